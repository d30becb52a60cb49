pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(reports STATIC ${sources})
target_link_libraries(reports PUBLIC PkgConfig::JANSSON ZLIB::ZLIB)

file(GLOB page CONFIGURE_DEPENDS html/*)
set_source_files_properties(html.c lesson_page.c page.c PROPERTIES OBJECT_DEPENDS "${page}"
                            COMPILE_DEFINITIONS HTML_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/html")
