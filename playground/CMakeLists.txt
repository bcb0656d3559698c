# The playground's tools, in tools/ of the build folder. Configure it with emcmake.
cmake_minimum_required(VERSION 3.25)
project(playground LANGUAGES CXX)

set(HOST_PREFIX "" CACHE PATH "The environment that holds nvcc, g++, Node, CLI11 and nlohmann_json")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(APPEND CMAKE_CXX_FLAGS " -fwasm-exceptions -msimd128")
# Emscripten comes with a C library already built, and with too old an optimiser to link at -O2.
set(CMAKE_EXE_LINKER_FLAGS "-sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB \
  -sSTACK_SIZE=4MB -sERROR_ON_UNDEFINED_SYMBOLS=0 -nolibc")
set(CMAKE_CXX_STANDARD_LIBRARIES "-lc-debug -ldlmalloc -O1")
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/embuilder build libdlmalloc
                OUTPUT_QUIET ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)

# Both are only headers, and the environment's other headers must stay out of sight.
foreach(folder CLI nlohmann)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libraries)
  file(CREATE_LINK ${HOST_PREFIX}/include/${folder} ${PROJECT_BINARY_DIR}/libraries/${folder} SYMBOLIC)
endforeach()
foreach(library CLI11 nlohmann_json)
  add_library(${library}::${library} INTERFACE IMPORTED)
  target_include_directories(${library}::${library} INTERFACE ${PROJECT_BINARY_DIR}/libraries)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${library}Config.cmake "")
endforeach()

cmake_path(SET warpsim NORMALIZE ${PROJECT_SOURCE_DIR}/../warpsim)
set(WARPSIM_CUDA_HEADERS ${PROJECT_SOURCE_DIR}/include)
set(WARPSIM_ERROR_TEXTS ${PROJECT_BINARY_DIR}/error_texts.inc)
add_custom_command(OUTPUT ${WARPSIM_ERROR_TEXTS} DEPENDS ${warpsim}/api/list_errors.cpp
  COMMAND ${HOST_PREFIX}/bin/nvcc -ccbin ${HOST_PREFIX}/bin/g++ ${warpsim}/api/list_errors.cpp -o list_errors
  COMMAND ./list_errors ${WARPSIM_ERROR_TEXTS} VERBATIM)
add_custom_target(error_texts DEPENDS ${WARPSIM_ERROR_TEXTS})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(${warpsim} warpsim)
add_dependencies(warpsim_web error_texts)

file(GLOB sources CONFIGURE_DEPENDS lowering/*.cpp)
add_executable(lowering ${sources})
target_include_directories(lowering PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(lowering PRIVATE -O1 -Wall -Wextra)
set_target_properties(lowering PROPERTIES SUFFIX .wasm UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Never built: it tells clang-tidy how to read each file alone.
file(GLOB others CONFIGURE_DEPENDS host/*.cpp ${warpsim}/web/*.cpp)
add_library(for_tidy OBJECT EXCLUDE_FROM_ALL ${sources} ${others})
target_include_directories(for_tidy PRIVATE ${PROJECT_SOURCE_DIR} ${warpsim} ${WARPSIM_CUDA_HEADERS})
target_link_libraries(for_tidy PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(for_tidy PRIVATE --target=wasm32-unknown-emscripten
  --sysroot=${EMSCRIPTEN_SYSROOT} -isystem${EMSCRIPTEN_SYSROOT}/include/compat)

# Most of the time would otherwise go to reading the same standard headers.
foreach(part machine checks runtime web)
  target_precompile_headers(warpsim_${part} PRIVATE
    <algorithm> <array> <deque> <functional> <map> <memory> <optional> <set> <span> <string>
    <unordered_map> <variant> <vector>)
endforeach()
set_target_properties(warpsim_web lowering PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

set(node ${CMAKE_COMMAND} -E env --modify PATH=path_list_prepend:${HOST_PREFIX}/bin)
set(packages ${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${packages} DEPENDS package-lock.json
  COMMAND ${node} npm ci --ignore-scripts --silent WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)

file(GLOB_RECURSE system_sources CONFIGURE_DEPENDS include/* host/*)
set(strip ${EMSCRIPTEN_ROOT_PATH}/emstrip --strip-debug)
set(libraries ${EMSCRIPTEN_SYSROOT}/lib/wasm32-emscripten)
add_custom_command(OUTPUT usr.tar
  COMMAND ${strip} ${libraries}/libc++abi-legacyexcept.a -o libc++abi.a
  COMMAND ${strip} ${libraries}/libunwind-legacyexcept.a -o libunwind.a
  COMMAND ${node} node ${PROJECT_SOURCE_DIR}/tools/system.ts ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}
  DEPENDS ${packages} ${system_sources} tools/system.ts tools/clang.ts engine/compiler/commands.ts VERBATIM)
# Linking it is what makes Emscripten build the libraries.
add_custom_target(system DEPENDS usr.tar)
add_dependencies(system lowering)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS engine/* page/* tools/* licences/*)
add_custom_command(OUTPUT packed
  COMMAND ${node} node ${PROJECT_SOURCE_DIR}/tools/pack.ts ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}
          ${EMSCRIPTEN_ROOT_PATH}
  COMMAND ${CMAKE_COMMAND} -E touch packed
  DEPENDS ${scripts} usr.tar warpsim_web lowering VERBATIM)
add_custom_target(pack ALL DEPENDS packed)
add_dependencies(pack system)
