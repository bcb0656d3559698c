#include "linux/world.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "api/addresses.h"

namespace warpsim::on_linux {
namespace {

namespace fs = std::filesystem;

// A folder that holds one of these is a library's, with all beneath it: the
// toolkit's, the C++ and C libraries', and copies of CUB, Thrust and libcu++.
constexpr const char* landmarks[] = {"crt/host_defines.h",
                                     "bits/stl_algobase.h",
                                     "gnu/libc-version.h",
                                     "x86_64-linux-gnu/gnu/libc-version.h",
                                     "agent/single_pass_scan_operators.cuh",
                                     "detail/raw_pointer_cast.h",
                                     "std/__cccl/version.h"};

bool exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool lies_in_library(const fs::path& file) {
  // Built on another machine, it can only be known by the toolkit's layout.
  if (!on_linux::exists(file)) {
    return file.string().find("/targets/x86_64-linux/include/") !=
           std::string::npos;
  }
  std::error_code ignored;
  for (fs::path folder = fs::canonical(file, ignored).parent_path();
       folder.has_relative_path(); folder = folder.parent_path()) {
    if (std::ranges::any_of(landmarks, [&](const char* name) {
          return on_linux::exists(folder / name);
        }))
      return true;
  }
  return false;
}

}  // namespace

void LinuxWorld::print_error(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string LinuxWorld::read_file(const std::string& path,
                                  std::uint64_t most_bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error || size > most_bytes) return {};
  std::string text(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  stream.read(text.data(), static_cast<std::streamsize>(size));
  text.resize(stream.gcount());
  return text;
}

std::string LinuxWorld::display_path(const std::string& path) {
  std::error_code error;
  const fs::path full = fs::weakly_canonical(path, error);
  if (error || full.empty()) return path;
  const fs::path relative = full.lexically_relative(fs::current_path(error));
  return relative.empty() || *relative.begin() == ".." ? full : relative;
}

bool LinuxWorld::is_library_header(const std::string& path) {
  const auto [entry, is_new] = library_headers_.try_emplace(path);
  if (is_new) entry->second = lies_in_library(path);
  return entry->second;
}

std::vector<std::string> LinuxWorld::files_beside(const std::string& path) {
  std::vector<std::string> found;
  std::error_code ignored;
  for (const auto& entry :
       fs::directory_iterator(fs::path(path).parent_path(), ignored)) {
    if (entry.path().extension() == ".cu") found.push_back(entry.path());
  }
  return found;
}

bool LinuxWorld::is_host_address(std::uint64_t address) {
  const std::uint64_t page = sysconf(_SC_PAGESIZE);
  unsigned char resident = 0;
  return mincore(api::pointer_to(address / page * page), 1, &resident) == 0;
}

}  // namespace warpsim::on_linux
