find_package(Catch2 3 REQUIRED)
include(cuda_program.cmake)

foreach(part ptx machine conformance programs runtime checks trace profile)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
