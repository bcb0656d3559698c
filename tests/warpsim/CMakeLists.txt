find_package(Catch2 3 REQUIRED)
include(cuda_program.cmake)

foreach(part layers ptx machine conformance programs runtime checks trace)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
