add_unit_test(test_agent_core faults_core)

set(spillway ${SPILLWAY_BIN_DIR}/spillway)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(cases ${PROJECT_SOURCE_DIR}/suites ${here}/cases)

add_test(NAME the_suite_passes_on_stock_17 COMMAND ${spillway} run ${cases} --vm ${SPILLWAY_JDK} --out stock)
add_test(NAME the_suite_passes_on_zero COMMAND ${here}/run-on-stock ${spillway} zero ${SPILLWAY_JDK} zero ${cases})
add_test(NAME the_suite_passes_on_other_jdks
         COMMAND ${here}/run-on-stock ${spillway} others ${SPILLWAY_JDK} others ${cases})
add_test(NAME faults_work_under_g1_and_parallel
         COMMAND ${spillway} run ${here}/cases/ballast.yaml --vm "${SPILLWAY_JDK} -XX:+UseG1GC"
                 --vm "${SPILLWAY_JDK} -XX:+UseParallelGC" --out collectors)
add_test(NAME a_fault_that_cannot_fire_says_why_on_stock_17
         COMMAND ${here}/check-never ${spillway} never-stock ${SPILLWAY_JDK})
set_tests_properties(the_suite_passes_on_zero the_suite_passes_on_other_jdks PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME the_suite_passes_on_the_builtin_vm COMMAND ${spillway} run ${cases} --out builtin)
add_test(NAME the_suite_passes_on_the_older_models
         COMMAND ${spillway} run ${PROJECT_SOURCE_DIR}/suites --tag permgen --tag intern --vm builtin:jdk6
                 --vm builtin:jdk7 --out models)
add_test(NAME a_fault_that_cannot_fire_says_why_on_the_builtin_vm
         COMMAND ${here}/check-never ${spillway} never-builtin builtin)

add_test(NAME the_seeded_defects_still_apply COMMAND ${here}/mutation/run check)
set_tests_properties(the_seeded_defects_still_apply PROPERTIES LABELS quick)
