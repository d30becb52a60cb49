pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(reports STATIC ${sources})
target_link_libraries(reports PUBLIC PkgConfig::JANSSON ZLIB::ZLIB)
