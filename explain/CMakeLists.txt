file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(explain STATIC ${sources})
target_link_libraries(explain PUBLIC reports)
