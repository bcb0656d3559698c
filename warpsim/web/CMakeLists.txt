# warpsim.wasm. Whoever adds this folder sets WARPSIM_CUDA_HEADERS, the folder of the
# cuda_runtime_api.h that programs are compiled with, WARPSIM_ERROR_TEXTS, which
# api/list_errors.cpp wrote.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../api/*.cpp)
list(FILTER sources EXCLUDE REGEX "list_errors|unsupported")
add_executable(warpsim_web ${sources})
cmake_path(GET WARPSIM_ERROR_TEXTS PARENT_PATH texts_folder)
target_include_directories(warpsim_web PRIVATE ${WARPSIM_CUDA_HEADERS} ${texts_folder})
target_link_libraries(warpsim_web PRIVATE
  warpsim_observers warpsim_command_line nlohmann_json::nlohmann_json)
# The sizes that api/ hands back came from the program, so they fit.
target_compile_options(warpsim_web PRIVATE -Wno-c++11-narrowing)
set_target_properties(warpsim_web PROPERTIES OUTPUT_NAME warpsim SUFFIX .wasm)

set(exports "")
foreach(source IN LISTS sources)
  file(READ ${source} text)
  string(REGEX MATCHALL "\n[^ \n/][^\n(]* (__)?cuda[A-Z][A-Za-z0-9_]*\\(" found "${text}")
  list(TRANSFORM found REPLACE ".* (.*)\\(" "LINKER:--export-if-defined=\\1")
  list(APPEND exports ${found})
endforeach()
# It lives from 9 to 16 MiB, between the stack and the data of the program.
target_link_options(warpsim_web PRIVATE --no-entry ${exports} LINKER:--export=malloc
  -sALLOW_TABLE_GROWTH -sGLOBAL_BASE=9437184 -sINITIAL_MEMORY=16MB)
