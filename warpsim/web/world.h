// The files that the page has given us, and the program's stack.
#pragma once

#include <map>

#include "report/world.h"

namespace warpsim::web {

using Files = std::map<std::string, std::string>;

class PageWorld final : public report::World {
 public:
  explicit PageWorld(Files files) : files_(std::move(files)) {}

  void print_error(std::string_view text) override;
  std::string read_file(const std::string& path,
                        std::uint64_t most_bytes) override;
  // The reader's own have relative paths.
  bool is_library_header(const std::string& path) override {
    return path.starts_with('/');
  }
  std::vector<std::string> source_files() override;
  bool is_host_address(std::uint64_t address) override;
  report::HostStack capture(const machine::HostCall& call) override;
  std::vector<report::HostFrame> frames(
      const report::HostStack& stack) override;

 private:
  Files files_;
};

}  // namespace warpsim::web
