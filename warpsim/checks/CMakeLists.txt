file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_checks STATIC ${sources})
target_link_libraries(warpsim_checks
  PUBLIC warpsim_report
  PRIVATE nlohmann_json::nlohmann_json)
