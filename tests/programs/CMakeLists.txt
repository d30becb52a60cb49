# Each AREA/Name.java is run on the stock VM and on ours, which must print the same and exit the same way.
# Name.c beside it becomes the JNI library libName.so. See compare_program.sh for what a program's first lines may say.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.java)
list(FILTER programs EXCLUDE REGEX "^support/")
file(GLOB support CONFIGURE_DEPENDS support/*.java)
set(areas)
foreach(program ${programs})
  cmake_path(GET program PARENT_PATH area)
  cmake_path(GET program STEM name)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${program})
  set(classes ${CMAKE_CURRENT_BINARY_DIR}/${area})
  list(APPEND areas ${area})
  list(APPEND ${area}_sources ${source})

  file(GLOB library_source CONFIGURE_DEPENDS ${area}/${name}.c)
  if(library_source)
    add_library(${area}_${name} MODULE ${library_source})
    target_link_libraries(${area}_${name} PRIVATE jdk_headers)
    set_target_properties(${area}_${name} PROPERTIES OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${classes})
    list(APPEND ${area}_libraries ${area}_${name})
  endif()

  add_test(NAME programs/${area}/${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare_program.sh ${SPILLWAY_JDK} ${SPILLWAY_LIB_DIR} ${source} ${classes})
  set_tests_properties(programs/${area}/${name} PROPERTIES LABELS programs TIMEOUT 400)
endforeach()

# One compilation for each area, so that areas may use the same class names.
list(REMOVE_DUPLICATES areas)
foreach(area ${areas})
  # Classes that the programs of an area share.
  file(GLOB area_support CONFIGURE_DEPENDS ${area}/support/*.java)
  list(APPEND ${area}_sources ${area_support})
  add_custom_command(
    OUTPUT ${area}.stamp
    COMMAND ${SPILLWAY_JDK}/bin/javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -g -parameters -encoding UTF-8 -nowarn
            -XDignore.symbol.file @${CMAKE_CURRENT_SOURCE_DIR}/exports.txt -d ${area} ${support} ${${area}_sources}
    COMMAND ${CMAKE_COMMAND} -E touch ${area}.stamp
    DEPENDS ${support} ${${area}_sources} exports.txt
    COMMENT "Compiling the programs in ${area}")
  add_custom_target(programs_${area} ALL DEPENDS ${area}.stamp ${${area}_libraries})
endforeach()
