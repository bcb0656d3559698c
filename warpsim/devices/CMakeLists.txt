# The built-in profiles are compiled in.
file(GLOB profiles CONFIGURE_DEPENDS *.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${profiles})
set(entries "")
foreach(profile ${profiles})
  cmake_path(GET profile STEM name)
  file(READ ${profile} text)
  string(APPEND entries "{\"${name}\", R\"json(${text})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_profiles.inc CONTENT "@entries@" @ONLY)

add_library(warpsim_devices STATIC occupancy.cpp profile.cpp)
target_include_directories(warpsim_devices PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(warpsim_devices PRIVATE nlohmann_json::nlohmann_json)

install(FILES ${profiles} DESTINATION share/warpsim/devices COMPONENT warpsim)
