add_library(warpsim_report STATIC
  arrays.cpp numbers.cpp requests.cpp sources.cpp words.cpp)
target_link_libraries(warpsim_report PUBLIC warpsim_machine)
