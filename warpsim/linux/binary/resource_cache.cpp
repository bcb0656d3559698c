#include "linux/binary/resource_cache.h"

#include <sys/stat.h>

#include <cstdlib>
#include <fstream>

namespace warpsim::on_linux {
namespace {

std::filesystem::path setting(const char* variable) {
  const char* value = std::getenv(variable);
  return value ? value : "";
}

std::filesystem::path cache_folder() {
  std::filesystem::path root = setting("XDG_CACHE_HOME");
  if (root.empty()) root = setting("HOME") / ".cache";
  if (root.is_relative() || setting("CUDA_CACHE_DISABLE") == "1") return {};
  return root / "warpsim" / "registers-v1";
}

std::string hash_of(std::string_view bytes) {
  return std::to_string(std::hash<std::string_view>()(bytes));
}

}  // namespace

CachedResources::CachedResources(const Image& ptx, int architecture,
                                 const std::string& kernel) {
  const std::filesystem::path folder = cache_folder();
  struct stat ptxas{};
  if (folder.empty() || stat(find_ptxas().c_str(), &ptxas) != 0) return;
  const std::string how = kernel + ' ' + std::to_string(architecture) + ' ' +
                          std::string(ptx.ptxas_options) + ' ' +
                          std::to_string(ptxas.st_size) + ' ' +
                          std::to_string(ptxas.st_mtime);
  file_ = folder / (hash_of(ptx.payload) + '-' + hash_of(how));
}

// The final word shows that the file is whole.
std::optional<Resources> CachedResources::read() const {
  Resources found;
  std::string last;
  std::ifstream(file_) >> found.registers >> found.local_bytes >> last;
  return last == "end" ? std::optional(found) : std::nullopt;
}

void CachedResources::write(const Resources& resources) const {
  std::error_code ignored;
  std::filesystem::create_directories(file_.parent_path(), ignored);
  std::ofstream(file_) << resources.registers << ' ' << resources.local_bytes
                       << " end\n";
}

}  // namespace warpsim::on_linux
