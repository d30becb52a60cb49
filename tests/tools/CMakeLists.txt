# Each script drives real tools against our VM. Where a tool's findings do not depend on the VM, they must equal those
# on the stock one.
set(tool_jars /usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar
              /usr/share/java/org.jacoco.core.jar /usr/share/java/asm-all.jar)
string(JOIN : tool_path ${tool_jars})
file(GLOB java_sources CONFIGURE_DEPENDS java/*.java)
add_custom_command(
  OUTPUT classes.stamp
  COMMAND ${SPILLWAY_JDK}/bin/javac -J-XX:TieredStopAtLevel=1 -g -proc:none -cp ${tool_path} -d classes ${java_sources}
  COMMAND ${CMAKE_COMMAND} -E touch classes.stamp
  DEPENDS ${java_sources}
  COMMENT "Compiling the programs that drive the tools")

add_library(survey_agent MODULE EXCLUDE_FROM_ALL survey_agent.c)
target_link_libraries(survey_agent PRIVATE jdk_headers)
add_executable(embedder EXCLUDE_FROM_ALL embedder.c)
target_link_libraries(embedder PRIVATE jdk_headers)
add_custom_target(tool_programs DEPENDS classes.stamp survey_agent embedder)
add_dependencies(test_programs tool_programs)

foreach(script agents attach debugger heap_dumps)
  add_test(NAME tools/${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
  set_tests_properties(tools/${script} PROPERTIES LABELS tools TIMEOUT 600 FIXTURES_REQUIRED test_programs
                       ENVIRONMENT "BUILD=${CMAKE_BINARY_DIR};JDK=${SPILLWAY_JDK};TOOL_PATH=${tool_path}")
endforeach()
