cmake_minimum_required(VERSION 3.25)
project(WarpByWarp LANGUAGES CXX)

include(warpbook/cmake/Warpbook.cmake)

option(BUILD_WARPSIM "Build the simulator, if its libraries are installed" ON)
find_package(CLI11 QUIET)
find_package(nlohmann_json QUIET)
if(BUILD_WARPSIM AND CLI11_FOUND AND nlohmann_json_FOUND)
  if(NOT WARPBOOK_WARPSIM)
    add_subdirectory(warpsim)
  endif()
  # Its recordings count among the book's, whether or not its tests are built.
  if(NOT TARGET conform AND NOT WARPBOOK_ONLY)
    add_subdirectory(tests/warpsim/conformance EXCLUDE_FROM_ALL)
    add_subdirectory(tests/warpsim/profile EXCLUDE_FROM_ALL)
  endif()
elseif(BUILD_WARPSIM)
  message(STATUS "No CLI11 or nlohmann_json: not building warpsim")
endif()

warpbook_add_chapters()
