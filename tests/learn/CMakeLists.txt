add_test(NAME learn/lessons COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lessons.sh)
set_tests_properties(learn/lessons PROPERTIES FIXTURES_REQUIRED test_programs)
set_tests_properties(learn/lessons PROPERTIES TIMEOUT 600 ENVIRONMENT "BUILD=${CMAKE_BINARY_DIR};JDK=${SPILLWAY_JDK}")
