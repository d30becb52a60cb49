# Each NAME/run.sh drives a program that we did not write, once on the stock VM and once on ours.
file(GLOB scenarios CONFIGURE_DEPENDS */run.sh)
foreach(scenario ${scenarios})
  cmake_path(GET scenario PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_test(NAME real/${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare_scenario.sh ${SPILLWAY_JDK} ${SPILLWAY_LIB_DIR} ${folder})
  set_tests_properties(real/${name} PROPERTIES LABELS real TIMEOUT 700)
endforeach()
