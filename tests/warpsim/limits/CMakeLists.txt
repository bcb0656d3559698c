warpsim_cuda_program(counted counted.cu)

add_executable(limits_test limits_test.cpp ../runtime/command.cpp)
target_link_libraries(limits_test PRIVATE warpsim_limits Catch2::Catch2WithMain)
target_compile_options(limits_test PRIVATE -O0)
target_compile_definitions(limits_test PRIVATE
  PROGRAMS_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  WARPSIM_BIN_DIR="$<TARGET_FILE_DIR:warpsim>")
add_dependencies(limits_test warpsim counted)
add_test(NAME limits.counts_and_statuses COMMAND limits_test)
