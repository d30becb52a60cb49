add_library(dump_writer STATIC dump_writer.c)
add_unit_test(test_explain explain dump_writer report_samples)

foreach(script dumps running)
  add_test(NAME explain/${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
  set_tests_properties(explain/${script} PROPERTIES FIXTURES_REQUIRED test_programs)
  set_tests_properties(explain/${script} PROPERTIES TIMEOUT 600 ENVIRONMENT "BUILD=${CMAKE_BINARY_DIR};JDK=${SPILLWAY_JDK}")
endforeach()

add_executable(write_seeds write_seeds.c)
target_link_libraries(write_seeds PRIVATE dump_writer)
add_test(NAME explain/seeds COMMAND write_seeds)
set_tests_properties(explain/seeds PROPERTIES FIXTURES_SETUP hprof_seeds)

get_target_property(sources explain SOURCES)
add_fuzz_test(fuzz_hprof SEEDS ${CMAKE_CURRENT_BINARY_DIR}/seeds RUNS 8000 LIBRARIES jansson z
              SOURCES ${sources} ${PROJECT_SOURCE_DIR}/reports/pool.c ${PROJECT_SOURCE_DIR}/reports/text.c)
set_tests_properties(fuzz_hprof PROPERTIES FIXTURES_REQUIRED "hprof_seeds;test_programs")
