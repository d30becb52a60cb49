add_test(NAME no_refusal_breaks_the_vm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/sweep_gates.sh ${SPILLWAY_BIN_DIR}/spillway 20s)
set_tests_properties(no_refusal_breaks_the_vm PROPERTIES TIMEOUT 300)
