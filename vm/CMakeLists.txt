pkg_check_modules(FFI REQUIRED IMPORTED_TARGET libffi)
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE vm_sources CONFIGURE_DEPENDS *.c *.S)

# Unit tests link this archive; libjvm.so is all of it.
add_library(vm STATIC ${vm_sources})
target_compile_options(vm PUBLIC $<$<COMPILE_LANGUAGE:C>:-fno-strict-aliasing -fwrapv -fno-math-errno>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(vm PRIVATE -msse4.2 -mpopcnt)
endif()
target_link_libraries(vm PUBLIC jdk_headers PkgConfig::FFI ZLIB::ZLIB m)

add_library(jvm SHARED $<TARGET_OBJECTS:vm>)
target_link_libraries(jvm PRIVATE PkgConfig::FFI ZLIB::ZLIB m)
target_link_options(jvm PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map -Wl,-Bsymbolic)
set_target_properties(jvm PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${SPILLWAY_LIB_DIR})
install(TARGETS jvm LIBRARY DESTINATION lib/spillway)
