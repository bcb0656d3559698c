add_executable(warpsim child.cpp main.cpp)
add_dependencies(warpsim warpsim_cudart)
target_compile_definitions(warpsim PRIVATE
  WARPSIM_LIBRARY_DIR="${WARPSIM_LIBRARY_DIR}"
  WARPSIM_FILE_CALLS="$<TARGET_FILE_NAME:warpsim_file_calls>"
  WARPSIM_LIBRARY="$<TARGET_FILE_NAME:warpsim_cudart>")
if(WARPSIM_SANITIZE)
  set(preloads "")
  foreach(library libasan.so libstdc++.so)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library}
                    OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND preloads ${path})
  endforeach()
  list(JOIN preloads ":" preloads)
  set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS
               WARPSIM_SANITIZER_PRELOADS="${preloads}")
endif()
target_link_libraries(warpsim PRIVATE
  warpsim_command_line warpsim_support ${WARPSIM_OWN_CXX_RUNTIME})
set_target_properties(warpsim PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin
  INSTALL_RPATH $ORIGIN/../${WARPSIM_LIBRARY_DIR})

install(TARGETS warpsim RUNTIME DESTINATION bin COMPONENT warpsim)
