add_library(report_samples STATIC sample.c)
target_link_libraries(report_samples PUBLIC reports)

foreach(test views outdir coverage merge compare)
  add_unit_test(test_${test} report_samples)
endforeach()

add_executable(write_samples write_samples.c)
target_link_libraries(write_samples PRIVATE report_samples)
add_test(NAME reports/samples COMMAND write_samples)
set_tests_properties(reports/samples PROPERTIES FIXTURES_SETUP report_samples LABELS quick)

add_test(NAME reports/formats COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/formats.sh)
add_test(NAME reports/page COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/page.sh)
set_tests_properties(reports/formats reports/page PROPERTIES FIXTURES_REQUIRED report_samples TIMEOUT 180)

add_test(NAME reports/commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh)
set_tests_properties(reports/commands PROPERTIES FIXTURES_REQUIRED test_programs)
set_tests_properties(reports/commands PROPERTIES TIMEOUT 300 ENVIRONMENT "BUILD=${CMAKE_BINARY_DIR};JDK=${SPILLWAY_JDK}")

get_target_property(sources reports SOURCES)
list(FILTER sources EXCLUDE REGEX "/(console|html|lesson_page|page|reports)\\.c$")
add_fuzz_test(fuzz_results SEEDS ${CMAKE_CURRENT_BINARY_DIR}/seeds RUNS 5000 LIBRARIES jansson z SOURCES ${sources})
set_tests_properties(fuzz_results PROPERTIES FIXTURES_REQUIRED "report_samples;test_programs")

add_test(NAME reports/recipes COMMAND yamllint --strict -d "{extends: relaxed, rules: {line-length: {max: 120}}}"
                                      ${PROJECT_SOURCE_DIR}/docs/recipes)
