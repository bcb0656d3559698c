add_library(warpsim_limits STATIC blame.cpp counts.cpp limit.cpp meter.cpp verdict.cpp)
target_link_libraries(warpsim_limits PUBLIC warpsim_profile)
