// Files, as the launcher and the library both use them.
#pragma once

#include <string>
#include <string_view>

namespace warpsim::on_linux {

// A file's bytes, mapped read-only; empty if it cannot be read.
class MappedFile {
 public:
  explicit MappedFile(const std::string& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

// A file in memory that child processes can open by its path. Unlike a
// temporary file, it is never left behind.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view contents = {});
  ~MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  std::string path() const;

 private:
  int descriptor_;
};

// Where the shell would find a command; empty if nowhere.
std::string find_on_path(const std::string& command);

}  // namespace warpsim::on_linux
