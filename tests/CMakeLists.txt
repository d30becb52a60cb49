if(NOT BUILD_TESTING)
  return()
endif()
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "The tests are left out, since they need cmocka; scripts/test installs it")
  return()
endif()

# Slow builds that only tests use hang from this target, so that building the product does not wait for them.
add_custom_target(test_programs)
add_test(NAME test_programs_build COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --target test_programs)
set_tests_properties(test_programs_build PROPERTIES FIXTURES_SETUP test_programs RUN_SERIAL ON)

# add_unit_test(NAME library...) builds NAME.c as a cmocka program in the quick subset.
function(add_unit_test name)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE PkgConfig::CMOCKA ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS quick TIMEOUT 120)
endfunction()

# add_fuzz_test(NAME SEEDS folder RUNS n SOURCES file... LIBRARIES name...) builds NAME.c and the sources with libFuzzer,
# ASan and UBSan, and makes a short seeded run a test. For a long run, start build/tests/AREA/NAME by hand.
find_program(CLANG clang)
function(add_fuzz_test name)
  if(NOT CLANG)
    message(WARNING "${name} is left out, since it needs clang")
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 FUZZ "" "SEEDS;RUNS" "SOURCES;LIBRARIES")
  list(TRANSFORM FUZZ_LIBRARIES PREPEND -l)
  set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  set(objects)
  foreach(source ${CMAKE_CURRENT_SOURCE_DIR}/${name}.c ${FUZZ_SOURCES})
    file(RELATIVE_PATH object ${PROJECT_SOURCE_DIR} ${source}.o)
    string(REPLACE / - object ${name}/${object})
    list(APPEND objects ${object})
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${CLANG} -std=gnu11 -D_GNU_SOURCE -DPOOL_BLOCK_BYTES=0 -O1 -g ${sanitize} -I${PROJECT_SOURCE_DIR} -I${SPILLWAY_JDK}/include
              -I${SPILLWAY_JDK}/include/linux -MD -MF ${object}.d -MT ${CMAKE_CURRENT_BINARY_DIR}/${object} -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/${object}.d)
  endforeach()
  add_custom_command(OUTPUT ${name} COMMAND ${CLANG} ${sanitize} ${objects} ${FUZZ_LIBRARIES} -o ${name} DEPENDS ${objects})
  add_custom_target(build_${name} DEPENDS ${name})
  if(NOT SPILLWAY_INSTRUMENT) # gcov cannot count what clang builds
    add_dependencies(test_programs build_${name})
  endif()
  add_test(NAME ${name}
           COMMAND sh -c [[rm -rf "$0.corpus" && mkdir "$0.corpus" && exec "./$0" -seed=1 -verbosity=0 -max_len=8192 -timeout=20 "$1" "$0.corpus" "$2"]]
                   ${name} -runs=${FUZZ_RUNS} ${FUZZ_SEEDS})
  set_tests_properties(${name} PROPERTIES LABELS fuzz TIMEOUT 300 FIXTURES_REQUIRED test_programs)
endfunction()

file(GLOB groups CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(group ${groups})
  cmake_path(GET group PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
