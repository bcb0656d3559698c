find_package(Catch2 3 REQUIRED)
include(cuda_program.cmake)

# A choice among real cards could leave warpsim no device. A book's tests may need it.
if(PROJECT_IS_TOP_LEVEL)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/all_devices.cmake)
  file(CONFIGURE OUTPUT ${script} CONTENT "unset(ENV{CUDA_VISIBLE_DEVICES})\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endif()

foreach(part layers ptx machine conformance programs runtime checks trace profile limits)
  add_subdirectory(${part})
endforeach()
