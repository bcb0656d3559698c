// Files and the program's own code, for reports.
#pragma once

#include <functional>
#include <map>

#include "report/world.h"

namespace warpsim::on_linux {

class LinuxWorld final : public report::World {
 public:
  explicit LinuxWorld(
      std::function<std::vector<std::string>()> source_files = {})
      : source_files_(std::move(source_files)) {}

  void print_error(std::string_view text) override;
  std::string read_file(const std::string& path,
                        std::uint64_t most_bytes) override;
  // Relative to the working directory if it lies below, else in full.
  std::string display_path(const std::string& path) override;
  bool is_library_header(const std::string& path) override;
  std::vector<std::string> source_files() override { return source_files_(); }
  std::vector<std::string> files_beside(const std::string& path) override;
  bool is_host_address(std::uint64_t address) override;

  // These are in host_stack.cpp. frames() runs binutils' addr2line, and gives
  // nothing where that is not installed.
  report::HostStack capture(const machine::HostCall& call) override;
  std::vector<report::HostFrame> frames(
      const report::HostStack& stack) override;

 private:
  std::function<std::vector<std::string>()> source_files_;
  std::map<std::string, bool> library_headers_;
  std::map<report::HostStack, std::vector<report::HostFrame>> frames_;
};

}  // namespace warpsim::on_linux
