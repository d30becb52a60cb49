# What is installed beside the programs, and the Debian package that `cpack` makes of it all.
add_custom_command(
  OUTPUT spillway.1
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/make_manual.sh $<TARGET_FILE:spillway> spillway.1
  DEPENDS spillway packaging/make_manual.sh packaging/spillway.1.in
  VERBATIM)
add_custom_target(manual ALL DEPENDS spillway.1)

install(DIRECTORY examples suites DESTINATION share/spillway)
install(DIRECTORY docs DESTINATION share/doc/spillway)
install(FILES CHANGELOG.md README.md DESTINATION share/doc/spillway)
install(FILES LICENSE DESTINATION share/doc/spillway RENAME copyright)
install(FILES ${CMAKE_BINARY_DIR}/spillway.1 DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME spillway)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/suites ${CMAKE_BINARY_DIR}/share/spillway/suites SYMBOLIC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Spillway authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "JVM and test harness for out-of-memory and stack-overflow faults")
set(CPACK_PACKAGE_DESCRIPTION "Spillway makes a JVM run out of each kind of memory on purpose, and proves
that the right error arose in the right region.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The shipped suites have cases in assembly and in C.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openjdk-17-jdk-headless, libasmtools-java, gcc, libc6-dev")
include(CPack)
