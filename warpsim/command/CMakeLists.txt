find_package(CLI11 REQUIRED)

add_library(warpsim_settings STATIC settings.cpp)
target_link_libraries(warpsim_settings PUBLIC warpsim_devices PRIVATE nlohmann_json::nlohmann_json)

add_library(warpsim_command_line STATIC command_line.cpp)
target_compile_definitions(warpsim_command_line PRIVATE WARPSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpsim_command_line PUBLIC warpsim_settings
  PRIVATE warpsim_limits CLI11::CLI11)
# Parsing one command line needs no speed, and CLI11 is slow to optimise.
set_property(SOURCE command_line.cpp PROPERTY COMPILE_OPTIONS -O0)

add_library(warpsim_observers STATIC observers.cpp)
target_link_libraries(warpsim_observers PUBLIC
  warpsim_settings warpsim_runtime warpsim_checks warpsim_trace warpsim_profile warpsim_limits)
