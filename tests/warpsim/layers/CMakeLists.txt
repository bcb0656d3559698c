# The core alone, as a system with one thread and no files would use it.
add_executable(core_test core_test.cpp)
target_link_libraries(core_test PRIVATE
  warpsim_runtime warpsim_checks Catch2::Catch2WithMain)
add_test(NAME layers.core_runs_alone COMMAND core_test)

if(WARPSIM_SANITIZE)
  return()
endif()

set(libraries ptx devices machine report checks trace profile limits runtime)
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:warpsim_\\0>")
add_test(NAME layers.includes_and_imports COMMAND bash
  ${CMAKE_CURRENT_SOURCE_DIR}/imports_test.sh ${PROJECT_SOURCE_DIR} ${CMAKE_NM} ${libraries})

set(configure ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -G ${CMAKE_GENERATOR}
    -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
add_test(NAME layers.core_needs_no_toolkit COMMAND ${configure} -B core_only
  -DWARPSIM_CORE_ONLY=ON -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON)

# The linker sees two types of one name only with -flto, and needs no optimising for it.
add_test(NAME layers.one_definition_each COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${PROJECT_SOURCE_DIR} one_definition --build-noclean
  --build-generator ${CMAKE_GENERATOR} --build-target warpsim_cudart
  --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_BUILD_TYPE=Plain
  "-DCMAKE_CXX_FLAGS=-flto -ffat-lto-objects -Werror=odr")
set_tests_properties(layers.one_definition_each PROPERTIES PROCESSORS 2 TIMEOUT 1800)
