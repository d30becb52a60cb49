# -DSPILLWAY_INSTRUMENT=coverage or =sanitizers, for scripts/coverage and scripts/sanitize.
set(SPILLWAY_INSTRUMENT "" CACHE STRING "coverage, sanitizers, or empty")
if(NOT SPILLWAY_INSTRUMENT)
  return()
endif()

# A compiler cache may rewrite the paths by which gcov finds its sources and counts.
unset(CMAKE_C_COMPILER_LAUNCHER)
set(CMAKE_C_FLAGS_RELEASE "-O1 -g1")
add_compile_definitions(SPILLWAY_INSTRUMENTED)
# Which of gcc's flow warnings fire depends on the options; the plain build holds the code to them.
add_compile_options(-Wno-error)
if(SPILLWAY_INSTRUMENT STREQUAL coverage)
  add_library(counted_exit OBJECT ${CMAKE_CURRENT_LIST_DIR}/counted_exit.c)
  add_compile_options(--coverage -fprofile-abs-path)
  add_link_options(--coverage -Wl,--wrap=_exit)
  link_libraries($<TARGET_OBJECTS:counted_exit>)
elseif(SPILLWAY_INSTRUMENT STREQUAL sanitizers)
  # An object's fields may lie off their C alignment, and Unsafe reaches any address.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=alignment -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
else()
  message(FATAL_ERROR "SPILLWAY_INSTRUMENT is `coverage` or `sanitizers`, not `${SPILLWAY_INSTRUMENT}`")
endif()
