add_library(warpsim_profile STATIC
  causes.cpp json.cpp pattern.cpp profiler.cpp record.cpp shape.cpp text.cpp
  traffic.cpp)
target_link_libraries(warpsim_profile
  PUBLIC warpsim_devices warpsim_report
  PRIVATE nlohmann_json::nlohmann_json)
