# The memory model beside HotSpot's Serial collector. Programs that must print the same on both are in
# tests/programs/memory; these scripts check what needs many runs, a tolerance, or flags that HotSpot lacks.
add_unit_test(test_hash_index vm)
add_unit_test(test_lowmem vm)

file(GLOB sources CONFIGURE_DEPENDS *.java)
add_custom_command(
  OUTPUT classes.stamp
  COMMAND ${SPILLWAY_JDK}/bin/javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -g -nowarn -XDignore.symbol.file -d classes
          ${sources}
  COMMAND ${CMAKE_COMMAND} -E touch classes.stamp
  DEPENDS ${sources}
  COMMENT "Compiling the memory tests' programs")
add_custom_target(memory_programs ALL DEPENDS classes.stamp)

foreach(name arguments geometry hooks leaks logs metaspace permgen recovery stack)
  add_test(NAME memory/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${SPILLWAY_JDK} ${SPILLWAY_LIB_DIR}
                                       ${CMAKE_CURRENT_BINARY_DIR}/classes)
  set_tests_properties(memory/${name} PROPERTIES LABELS memory TIMEOUT 600)
endforeach()
