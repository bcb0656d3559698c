# One small program, packed in each way that nvcc can.
warpsim_cuda_program(packed packed.cu)
warpsim_cuda_program(packed_plain packed.cu --no-compress)
warpsim_cuda_program(packed_native packed.cu -gencode=arch=compute_80,code=sm_80)
warpsim_cuda_program(packed_targets packed.cu --compress-mode=speed
  -gencode=arch=compute_75,code=compute_75
  -gencode=arch=compute_90,code=[compute_90,sm_90])
warpsim_cuda_program(packed_static packed.cu)
set_target_properties(packed_static PROPERTIES CUDA_RUNTIME_LIBRARY Static)
warpsim_cuda_program(packed_linked packed.cu packed_other.cu)
set_target_properties(packed_linked PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_link_options(packed_linked PRIVATE $<DEVICE_LINK:-arch=compute_80>)

warpsim_cuda_program(scenarios ordering.cu endings.cu)
file(STRINGS ordering.cu scenarios REGEX "^SCENARIO")
list(TRANSFORM scenarios REPLACE "^SCENARIO\\((.*)\\).*" "\\1")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ordering.cu)
foreach(name ${scenarios})
  add_test(NAME runtime.${name}
           COMMAND warpsim --device-count 2 $<TARGET_FILE:scenarios> ${name})
  set_tests_properties(runtime.${name} PROPERTIES TIMEOUT 120)
endforeach()
# Under ASan the peak creeps up, even with no quarantine, where a plain build's is flat.
if(WARPSIM_SANITIZE)
  set_tests_properties(runtime.replays_of_a_graph_cost_no_memory PROPERTIES DISABLED ON)
endif()

add_executable(runtime_test
  binary_test.cpp command.cpp command_test.cpp profile_test.cpp)
target_link_libraries(runtime_test PRIVATE
  warpsim_devices warpsim_support Catch2::Catch2WithMain)
target_compile_options(runtime_test PRIVATE -O0)
target_compile_definitions(runtime_test PRIVATE
  PROGRAMS_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  WARPSIM_BIN_DIR="$<TARGET_FILE_DIR:warpsim>"
  OUR_CUDART="$<TARGET_FILE:warpsim_cudart>"
  REAL_CUDART="${CUDA_cudart_LIBRARY}")
add_dependencies(runtime_test warpsim scenarios packed packed_plain
  packed_native packed_targets packed_static packed_linked)
add_test(NAME runtime.command_profiles_and_binaries COMMAND runtime_test)

if(WARPSIM_FULL_TESTS AND NOT WARPSIM_SANITIZE)
  add_test(NAME runtime.install_and_archive
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND}
            ${CMAKE_CPACK_COMMAND} ${CMAKE_BINARY_DIR} $<TARGET_FILE:packed>)
  set_tests_properties(runtime.install_and_archive PROPERTIES LABELS full)
endif()
