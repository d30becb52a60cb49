add_test(NAME includes_point_one_way COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(includes_point_one_way PROPERTIES LABELS quick)
