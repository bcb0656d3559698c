#include "linux/binary/inspect.h"

#include <algorithm>
#include <stdexcept>

#include "linux/binary/elf.h"
#include "linux/binary/fatbin.h"
#include "linux/binary/file.h"

namespace warpsim::on_linux {
namespace {

// These reach the GPU through the driver, behind the runtime's back.
constexpr std::string_view driver_clients[] = {
    "libcuda.so", "libcublas",   "libcudnn",    "libcufft", "libcurand",
    "libnccl",    "libcusolver", "libcusparse", "libnpp"};

bool links_shared_runtime(const Elf& elf) {
  bool found = false;
  for (const std::string_view needed : elf.needed_libraries()) {
    const std::string library(needed);
    if (library == "libcudart.so.13") {
      found = true;
    } else if (library.starts_with("libcudart.so.")) {
      throw std::runtime_error("it needs " + library +
                               ", and warpsim stands in for libcudart.so.13. "
                               "Rebuild it with the nvcc of CUDA 13.");
    } else if (std::ranges::any_of(driver_clients, [&](auto name) {
                 return library.starts_with(name);
               })) {
      throw std::runtime_error("it needs " + library +
                               ", which works only with a real GPU. Build it "
                               "without that library, or run it on a GPU.");
    }
  }
  return found;
}

void require_ptx(const Elf& elf) {
  bool has_code = false;
  for (const char* section : {".nv_fatbin", "__nv_relfatbin"}) {
    for (const Image& image : read_images(elf.section(section))) {
      if (image.kind == Image::Kind::ptx) return;
      has_code = true;
    }
  }
  if (has_code) {
    throw std::runtime_error(
        "it holds no PTX, only native GPU code. Rebuild it with "
        "-arch=compute_80, or add -gencode arch=compute_80,code=compute_80.");
  }
}

void inspect(const Elf& elf) {
  if (links_shared_runtime(elf)) {
    require_ptx(elf);
  } else if (!elf.section(".nvFatBinSegment").empty()) {
    throw std::runtime_error(
        "the CUDA runtime is statically linked into it, so warpsim cannot "
        "stand in. Rebuild it with nvcc -cudart shared (in CMake, "
        "-DCMAKE_CUDA_RUNTIME_LIBRARY=Shared).");
  }
}

}  // namespace

void require_known_calls(const std::string& program,
                         const std::string& runtime) {
  const MappedFile file(program), library(runtime);
  if (!Elf::recognises(file.bytes())) return;
  const std::set<std::string_view> known =
      Elf(library.bytes()).dynamic_symbols(true);
  std::string unknown;
  for (const std::string_view name : Elf(file.bytes()).dynamic_symbols(false)) {
    if ((name.starts_with("cuda") || name.starts_with("__cuda")) &&
        !known.contains(name)) {
      unknown.append(unknown.empty() ? "" : ", ").append(name);
    }
  }
  if (unknown.empty()) return;
  throw std::runtime_error(
      program + " uses " + unknown +
      ", which came with a later CUDA than warpsim simulates. "
      "Do without that, or run the program on a GPU.");
}

void require_simulable(const std::string& program) {
  const MappedFile file(program);
  if (!Elf::recognises(file.bytes())) return;
  try {
    inspect(Elf(file.bytes()));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot run " + program + ": " + error.what());
  }
}

}  // namespace warpsim::on_linux
