add_unit_test(test_case_file harness)
add_unit_test(test_schema harness)
target_compile_definitions(test_schema PRIVATE SCHEMA_PATH="${PROJECT_SOURCE_DIR}/harness/share/case.schema.json")

file(GLOB loader_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/harness/cases/*.c)
foreach(name digest disk status str table units)
  list(APPEND loader_sources ${PROJECT_SOURCE_DIR}/harness/support/${name}.c)
endforeach()
add_fuzz_test(fuzz_case_file SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/seeds RUNS 20000 LIBRARIES yaml jansson
              SOURCES ${loader_sources} ${PROJECT_SOURCE_DIR}/reports/pool.c ${PROJECT_SOURCE_DIR}/reports/text.c)

# The end-to-end tests drive a copy of the harness that is built with ASan and UBSan.
get_target_property(harness_sources harness SOURCES)
add_executable(spillway-sanitized EXCLUDE_FROM_ALL
               ${PROJECT_SOURCE_DIR}/harness/main.c ${harness_sources} ${PROJECT_SOURCE_DIR}/reports/pool.c)
target_link_libraries(spillway-sanitized PRIVATE harness) # for what it links in turn
target_compile_options(spillway-sanitized PRIVATE -O0 -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_definitions(spillway-sanitized PRIVATE POOL_BLOCK_BYTES=0)
target_link_options(spillway-sanitized PRIVATE -fsanitize=address,undefined)
set_target_properties(spillway-sanitized PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SPILLWAY_BIN_DIR} EXPORT_COMPILE_COMMANDS OFF)
add_dependencies(spillway-sanitized spillway spillway-agent jvm)
add_dependencies(test_programs spillway-sanitized)

# add_harness_test(NAME SCRIPT LABEL VM)
function(add_harness_test name script label vm)
  add_test(NAME harness/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
  set_tests_properties(harness/${name} PROPERTIES LABELS ${label} TIMEOUT 600 FIXTURES_REQUIRED test_programs
                       ENVIRONMENT "BUILD=${CMAKE_BINARY_DIR};JDK=${SPILLWAY_JDK};VM=${vm}")
endfunction()

add_harness_test(verdicts-on-stock verdicts harness ${SPILLWAY_JDK})
add_harness_test(verdicts-on-builtin verdicts harness builtin)
add_harness_test(command-line command_line quick builtin)
foreach(script compiling full_disk forking stopping vms install)
  add_harness_test(${script} ${script} harness builtin)
endforeach()
add_harness_test(coverage coverage harness builtin)
add_harness_test(docs docs harness builtin)
