pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
find_package(Threads REQUIRED)

# add_harness_jar(NAME FOLDER class...) builds classes of a folder for Java 8, the oldest JVM that they run on.
function(add_harness_jar name folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/${folder}/\\1.java" OUTPUT_VARIABLE java)
  set(classes ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(jar ${SPILLWAY_LIB_DIR}/${name}.jar)
  add_custom_command(
    OUTPUT ${jar}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${classes} ${SPILLWAY_LIB_DIR}
    COMMAND ${SPILLWAY_JDK}/bin/javac -source 8 -target 8 -Xlint:all,-options -Werror -d ${classes} ${java}
    COMMAND ${SPILLWAY_JDK}/bin/jar --create --file ${jar} -C ${classes} .
    DEPENDS ${java}
    VERBATIM)
  add_custom_target(${name} DEPENDS ${jar})
  add_dependencies(spillway ${name})
  install(FILES ${jar} DESTINATION lib/spillway)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(harness STATIC ${sources})
target_link_libraries(harness PUBLIC explain reports PkgConfig::YAML PkgConfig::JANSSON Threads::Threads)

add_executable(spillway main.c)
target_link_libraries(spillway PRIVATE harness)
set_target_properties(spillway PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SPILLWAY_BIN_DIR})
install(TARGETS spillway RUNTIME DESTINATION bin)

add_harness_jar(spillway-probe harness/java/spillway/harness Probe Witness)
add_harness_jar(spillway-compiler harness/java/spillway/harness Assembler Batch ClassFile Javac Program Source)
add_harness_jar(spillway-sweep faults/java/spillway/sweep
                Agent ClassWorkload Driver JUnit4Workload JUnit5Workload MainWorkload TestWorkload Workload)

file(GLOB shared_files CONFIGURE_DEPENDS share/*)
foreach(file ${shared_files})
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${CMAKE_BINARY_DIR}/share/spillway/${name} COPYONLY)
endforeach()
install(FILES ${shared_files} DESTINATION share/spillway)
