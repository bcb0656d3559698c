# The book adds this folder even without WARPSIM_TESTS, to know its recording.
include(../cuda_program.cmake)
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
set(CMAKE_CXX_STANDARD 20)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../../..")

# The GPU runs what ptxas makes of the very PTX that warpsim runs.
warpsim_cuda_program(profile_ladders ladders.cu
  -gencode=arch=compute_80,code=[compute_80,sm_90])
target_include_directories(profile_ladders PRIVATE "${root}/code")
add_executable(ncu_totals ncu_totals.cpp)

set(metrics inst_executed memory_l2_theoretical_sectors_global
  memory_l1_wavefronts_shared memory_l1_wavefronts_shared_ideal
  l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
  l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
  l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum launch__registers_per_thread)
list(JOIN metrics , metrics)
set(export "ncu --import report.ncu-rep --csv --print-units base")
string(JOIN " && " count_with_ncu
  "ncu --clock-control none --cache-control none --metrics ${metrics} -o report ./nsight > log"
  "${export} --page raw --print-kernel-base mangled > raw.csv"
  "${export} --page source --print-source sass > source.csv"
  "./ncu_totals raw.csv source.csv")

# The headers that ladders.cu includes, however deep.
set(sources ladders.cu ncu_totals.cpp)
set(unread "${CMAKE_CURRENT_SOURCE_DIR}/ladders.cu")
while(unread)
  list(POP_FRONT unread file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(STRINGS "${file}" headers REGEX "^#include \"")
  list(TRANSFORM headers REPLACE "^#include \"([^\"]*)\".*" "${root}code/\\1")
  list(REMOVE_ITEM headers ${sources})
  list(APPEND sources ${headers})
  list(APPEND unread ${headers})
endwhile()

if(WARPSIM_TESTS AND TARGET warpsim AND Python3_FOUND)
  set(agreement "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/agreement.py"
    $<TARGET_FILE:warpsim> $<TARGET_FILE:profile_ladders>
    "${root}recordings/nsight/ladders.json" "${root}docs/profile-agreement.csv")
  set(test TEST profile.agrees_with_nsight COMMAND ${agreement})
endif()
if(COMMAND warpbook_recording)
  warpbook_recording(nsight/ladders TARGET profile_ladders HELPERS ncu_totals
    SHELL "${count_with_ncu}" SOURCES ${sources} ${test})
elseif(test)
  add_test(NAME profile.agrees_with_nsight COMMAND ${agreement})
endif()

if(NOT test)
  return()
endif()
add_test(NAME profile.notices_disagreement COMMAND ${agreement} --prove)
add_custom_target(profile-agreement-table COMMAND ${agreement} --write VERBATIM)
