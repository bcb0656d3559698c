file(GLOB sources CONFIGURE_DEPENDS *.cpp graphs/*.cpp)
add_library(warpsim_runtime STATIC ${sources})
target_link_libraries(warpsim_runtime PUBLIC warpsim_devices warpsim_report)
