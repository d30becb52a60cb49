cmake_minimum_required(VERSION 3.20)
project(spillway VERSION 0.1.0 LANGUAGES C ASM)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
endif()

# The build tree has the layout of an installed prefix, so programs find their parts one way.
set(SPILLWAY_BIN_DIR ${CMAKE_BINARY_DIR}/bin)
set(SPILLWAY_LIB_DIR ${CMAKE_BINARY_DIR}/lib/spillway)

add_compile_definitions(_GNU_SOURCE SPILLWAY_VERSION="${PROJECT_VERSION}")
add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wall$<SEMICOLON>-Wextra$<SEMICOLON>-Wshadow$<SEMICOLON>-Werror>
                    $<$<COMPILE_LANGUAGE:C>:-Wno-unused-parameter>)
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)
include(cmake/Jdk17.cmake)
include(cmake/Instrument.cmake)
include(CTest)

foreach(part vm faults reports explain harness tests)
  add_subdirectory(${part})
endforeach()
include(packaging/Packaging.cmake)
