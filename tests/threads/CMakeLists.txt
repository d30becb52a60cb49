add_unit_test(test_timers vm)

set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
set(sources ${CMAKE_CURRENT_SOURCE_DIR}/Extremes.java ${CMAKE_CURRENT_SOURCE_DIR}/Seeded.java)
add_custom_command(
  OUTPUT ${classes}/Seeded.class
  COMMAND ${SPILLWAY_JDK}/bin/javac -g -d ${classes} ${sources}
  DEPENDS ${sources})
add_library(Extremes MODULE Extremes.c ${classes}/Seeded.class)
target_link_libraries(Extremes PRIVATE jdk_headers)
set_target_properties(Extremes PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${classes})

foreach(scenario
    a_race_ends_the_same_way_100_times_under_load
    other_seeds_give_other_orders
    a_seed_fixes_clocks_hashes_collections_and_randomness
    compiling_changes_no_order_and_no_depth
    ten_thousand_threads_run
    a_thread_with_no_room_fails_as_on_hotspot
    recursion_in_c_names_its_java_caller
    a_crash_reports_its_stack_and_command
    sigterm_runs_the_hooks_of_a_spinning_program)
  add_test(NAME threads/${scenario}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.sh ${SPILLWAY_JDK} ${SPILLWAY_LIB_DIR} ${classes} ${scenario})
  set_tests_properties(threads/${scenario} PROPERTIES TIMEOUT 200)
endforeach()
