cmake_minimum_required(VERSION 3.25)
project(warpsim VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Runs programs built by nvcc on the CPU")

option(WARPSIM_TESTS "Build warpsim's tests" OFF)
option(WARPSIM_FULL_TESTS "Build its slow tests too" OFF)
option(WARPSIM_CORE_ONLY "Build only what needs no operating system and no CUDA" OFF)
option(WARPSIM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# An unoptimised interpreter is of use only to someone who asked for one.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(APPEND CMAKE_CXX_FLAGS " -Wall -Wextra")
if(WARPSIM_SANITIZE)
  string(APPEND CMAKE_CXX_FLAGS " -O1 -fno-omit-frame-pointer"
         " -fsanitize=address,undefined -fno-sanitize-recover=all")
  set(CMAKE_CXX_FLAGS_RELEASE "")
endif()
include_directories(${PROJECT_SOURCE_DIR})

# Where the command finds the library, in a build and in an installation.
set(WARPSIM_LIBRARY_DIR lib/warpsim)
# The program's own libstdc++ may be older than ours, and must not be disturbed.
if(NOT WARPSIM_SANITIZE)
  set(WARPSIM_OWN_CXX_RUNTIME -static-libstdc++ -static-libgcc)
endif()

find_package(nlohmann_json REQUIRED)

foreach(part ptx devices machine report checks trace profile limits runtime)
  add_subdirectory(${part})
endforeach()
if(WARPSIM_CORE_ONLY)
  return()
endif()

add_subdirectory(command)
if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

find_package(CUDAToolkit 13 REQUIRED)
add_subdirectory(linux)
add_subdirectory(launcher)

# conda's compiler writes its own environment into every RPATH.
install(CODE "
  set(prefix \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
  file(RPATH_SET FILE \"\${prefix}/bin/warpsim\"
       NEW_RPATH [[$ORIGIN/../${WARPSIM_LIBRARY_DIR}]])
  foreach(library $<TARGET_FILE_NAME:warpsim_cudart> $<TARGET_FILE_NAME:warpsim_file_calls>)
    file(RPATH_SET NEW_RPATH [[$ORIGIN]]
         FILE \"\${prefix}/${WARPSIM_LIBRARY_DIR}/\${library}\")
  endforeach()"
  COMPONENT warpsim)
install(FILES ../LICENSE ../docs/simulator.rst DESTINATION share/doc/warpsim
        COMPONENT warpsim OPTIONAL)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME warpsim)
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} warpsim warpsim /)
include(CPack)

if(WARPSIM_TESTS)
  enable_testing()
  add_subdirectory(../tests/warpsim tests)
endif()
