set(junit junit4 junit-jupiter-api junit-jupiter-engine junit-platform-launcher mockito-core byte-buddy objenesis)
list(TRANSFORM junit REPLACE "(.+)" "/usr/share/java/\\1.jar")
list(JOIN junit ":" junit)
file(GLOB workloads CONFIGURE_DEPENDS workloads/*.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_custom_command(
  OUTPUT ${classes}/Planted.class
  COMMAND ${SPILLWAY_JDK}/bin/javac -g -nowarn -XDignore.symbol.file -cp ${junit} -d ${classes} ${workloads}
  DEPENDS ${workloads})
add_custom_target(sweep_workloads DEPENDS ${classes}/Planted.class)
add_dependencies(test_programs sweep_workloads)

foreach(scenario
    planted_faults_are_found_and_their_twins_are_clean
    sound_workloads_raise_no_alarm
    no_child_disturbs_the_users_files
    junit_tests_are_swept_unchanged
    an_assumption_or_a_factory_hides_no_fault
    mockitos_own_work_raises_no_alarm
    a_budget_covers_each_site_first
    lanes_and_shards_share_the_points
    known_findings_and_notes_decide_the_status
    a_finding_is_replayed_saved_and_confirmed
    what_cannot_be_swept_never_passes
    the_examples_find_real_faults)
  add_test(NAME sweep/${scenario} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.sh ${scenario})
  set_tests_properties(sweep/${scenario} PROPERTIES TIMEOUT 300 FIXTURES_REQUIRED test_programs ENVIRONMENT
                       "BUILD=${CMAKE_BINARY_DIR};JDK=${SPILLWAY_JDK};WORKLOADS=${classes}:${junit}")
endforeach()
