pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

# The parts that need no JVM are a library of their own, so that unit tests can link them.
add_library(faults_core STATIC bytecode.c checked.c events.c mutf8.c plan.c)
target_link_libraries(faults_core PUBLIC jdk_headers PkgConfig::JANSSON)

add_library(spillway-agent MODULE
  agent.c ballast.c ballast_classes.c ballast_direct.c ballast_heap.c breakpoint.c classgen.c discards.c
  fault.c frames.c inspect.c jvm.c jvm_flags.c observer.c origin.c overflow.c sampler.c thread_state.c trigger.c usage.c)
file(GLOB sweep_sources CONFIGURE_DEPENDS sweep/*.c)
target_sources(spillway-agent PRIVATE ${sweep_sources})
target_link_libraries(spillway-agent PRIVATE faults_core)
# Each fork of a sweep would otherwise bind the same symbols again.
target_link_options(spillway-agent PRIVATE -Wl,-z,now)
set_target_properties(spillway-agent PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${SPILLWAY_LIB_DIR})
install(TARGETS spillway-agent LIBRARY DESTINATION lib/spillway)
