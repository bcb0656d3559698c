add_library(warpsim_report STATIC sources.cpp words.cpp)
target_link_libraries(warpsim_report PUBLIC warpsim_machine)
