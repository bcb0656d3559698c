enable_language(CUDA)

# Test programs are built as a reader would build them: assertions stay on.
set(CMAKE_CUDA_FLAGS "")
set(CMAKE_CUDA_FLAGS_RELEASE "")

# warpsim_cuda_program(NAME FILE.cu... [nvcc flags])
# An executable target, built with -arch=compute_80 -cudart shared -lineinfo.
# -arch=... or -gencode=... replaces the first of these, and -G the last.
function(warpsim_cuda_program name)
  set(sources ${ARGN})
  set(flags ${ARGN})
  list(FILTER sources INCLUDE REGEX "\\.cu$")
  list(FILTER flags EXCLUDE REGEX "\\.cu$")
  if(NOT flags MATCHES "-arch|-gencode")
    list(APPEND flags -arch=compute_80)
  endif()
  if(NOT "-G" IN_LIST flags)
    list(APPEND flags -lineinfo)
  endif()
  add_executable(${name} ${sources})
  target_compile_options(${name} PRIVATE ${flags})
  set_target_properties(${name} PROPERTIES
    CUDA_ARCHITECTURES OFF CUDA_RUNTIME_LIBRARY Shared
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
