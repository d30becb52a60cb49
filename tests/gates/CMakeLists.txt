# The product's VM, with two sweeps that look inside it.
add_library(test_vm SHARED EXCLUDE_FROM_ALL boot_sweep.c leak_sweep.c $<TARGET_OBJECTS:vm>)
target_link_libraries(test_vm PRIVATE vm) # for what it links in turn
set(wrapped boot_application boot_modules lowmem_alloc lowmem_free stacks_map stacks_release)
list(TRANSFORM wrapped PREPEND -Wl,--wrap=)
target_link_options(test_vm PRIVATE $<TARGET_PROPERTY:jvm,LINK_OPTIONS> ${wrapped})
set_target_properties(test_vm PROPERTIES OUTPUT_NAME jvm LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/vm)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_command(
  OUTPUT machinery/Machinery.class drivers/LeakSweep.class
  COMMAND ${SPILLWAY_JDK}/bin/javac -g -nowarn -d machinery ${here}/Machinery.java
  COMMAND ${SPILLWAY_JDK}/bin/javac -g -d drivers ${here}/Booted.java ${here}/LeakSweep.java
  DEPENDS Booted.java LeakSweep.java Machinery.java)
add_custom_target(gate_programs DEPENDS test_vm machinery/Machinery.class)
add_dependencies(test_programs gate_programs)

function(add_gate_test name script)
  add_test(NAME ${name} COMMAND ${here}/${script}.sh)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 FIXTURES_REQUIRED test_programs
                       ENVIRONMENT "BUILD=${CMAKE_BINARY_DIR};JDK=${SPILLWAY_JDK}")
endfunction()

add_gate_test(no_refusal_breaks_the_vm sweep_gates)
if(NOT SPILLWAY_INSTRUMENT) # a sanitizer has its own malloc, and gcov allocates at exit
  add_library(refuse_memory MODULE refuse_memory.c)
  add_gate_test(the_system_may_refuse_memory_anywhere host_memory)
endif()
