#include "linux/binary/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <sstream>
#include <system_error>

namespace warpsim::on_linux {

MappedFile::MappedFile(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return;
  struct stat status{};
  fstat(file, &status);
  const auto size = static_cast<size_t>(status.st_size);
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (start != MAP_FAILED) bytes_ = {static_cast<char*>(start), size};
  close(file);
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

MemoryFile::MemoryFile(std::string_view contents)
    : descriptor_(memfd_create("warpsim", MFD_CLOEXEC)) {
  if (descriptor_ < 0 || write(descriptor_, contents.data(), contents.size()) !=
                             static_cast<ssize_t>(contents.size())) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot make a file in memory");
  }
}

MemoryFile::~MemoryFile() { close(descriptor_); }

std::string MemoryFile::path() const {
  return "/proc/" + std::to_string(getpid()) + "/fd/" +
         std::to_string(descriptor_);
}

std::string find_on_path(const std::string& command) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string candidate = folder.empty() ? "." : folder;
    candidate.append("/").append(command);
    struct stat status{};
    if (stat(candidate.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
        access(candidate.c_str(), X_OK) == 0) {
      return candidate;
    }
  }
  return {};
}

}  // namespace warpsim::on_linux
