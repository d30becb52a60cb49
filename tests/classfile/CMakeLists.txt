# The fuzzers' seeds are the specimens that the Mutants program damages, and jars of each kind that hold one class.
set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
set(support ${PROJECT_SOURCE_DIR}/tests/programs/loading/support)
add_custom_command(
  OUTPUT seeds.stamp
  COMMAND ${SPILLWAY_JDK}/bin/javac -g -parameters -encoding UTF-8 -nowarn -d ${seeds}/classes ${support}/Specimens.java
  COMMAND ${SPILLWAY_JDK}/bin/java ${support}/Jars.java ${seeds}/jars ${seeds}/classes/Specimens.class
  COMMAND ${CMAKE_COMMAND} -E touch seeds.stamp
  DEPENDS ${support}/Specimens.java ${support}/Jars.java)
add_custom_target(class_file_seeds DEPENDS seeds.stamp)
add_dependencies(test_programs class_file_seeds)

set(vm ${PROJECT_SOURCE_DIR}/vm)
file(GLOB class_file_sources CONFIGURE_DEPENDS ${vm}/classfile/*.c)
add_fuzz_test(fuzz_class_file SEEDS ${seeds}/classes RUNS 20000 SOURCES ${class_file_sources} ${vm}/base/base.c
              ${vm}/base/arena.c ${vm}/base/text_stream.c)
add_fuzz_test(fuzz_jar SEEDS ${seeds}/jars RUNS 20000 SOURCES ${vm}/loader/jar.c ${vm}/base/base.c LIBRARIES z)
