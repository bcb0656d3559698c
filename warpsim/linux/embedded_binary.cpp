#include "linux/embedded_binary.h"

#include <fatbinary_section.h>

#include <algorithm>
#include <utility>

#include "linux/binary/excerpt.h"
#include "linux/binary/fatbin.h"
#include "linux/binary/resource_cache.h"
#include "machine/kernel.h"

namespace warpsim::on_linux {
namespace {

std::optional<Image> image_in(const void* fat_binary, Image::Kind kind,
                              int architecture) {
  const std::vector<Image> images = read_images(fat_binary_at(fat_binary));
  const Image* best = best_image(images, kind, architecture);
  return best ? std::optional(*best) : std::nullopt;
}

// ptxas refuses the PTX of a later toolkit by its version alone, though it
// seldom holds anything new. False if it is no later than CUDA 13.0's.
bool lower_version(std::string& ptx) {
  constexpr std::string_view oldest = "\n.version 9.0";
  const std::size_t at = ptx.find(oldest.substr(0, oldest.size() - 1));
  return at != std::string::npos &&
         std::exchange(ptx[at + oldest.size() - 1], '0') != '0';
}

// Empty if the kernel is in another unit, or if ptxas is of no help.
std::optional<Resources> assemble(const Image& image,
                                  const machine::Kernel& code,
                                  int architecture) {
  const std::string kernel(code.name);
  // ptxas cannot target a card that is older than the PTX.
  architecture = std::max(architecture, image.architecture);
  const CachedResources cached(image, architecture, kernel);
  if (auto known = cached.read()) return known;

  const std::string text = image.unpack();
  if (text.find(".entry " + kernel + "(") == std::string::npos) return {};
  std::set<std::string_view> used;
  for (const auto& [pointer, function] : code.functions)
    used.insert(function.name);
  const auto run_ptxas = [&](const std::string& ptx) {
    return resources_from_ptxas(ptx, image.ptxas_options, architecture, kernel);
  };
  std::string excerpt = ptx_excerpt(text, used);
  auto found = run_ptxas(excerpt);
  if (!found && lower_version(excerpt)) found = run_ptxas(excerpt);
  if (found) cached.write(*found);
  return found;
}

// nvcc links libcudadevrt, for launches from kernels, into every -rdc program.
bool is_device_runtime(const std::string& ptx) {
  return ptx.find("cudaCDP2GetErrorName") != std::string::npos &&
         ptx.find("cudaCDP2MemcpyAsync") != std::string::npos;
}

}  // namespace

EmbeddedBinary::EmbeddedBinary(const void* wrapper) {
  const auto& fat = *static_cast<const __fatBinC_Wrapper_t*>(wrapper);
  linked_ = fat.data;
  if (fat.version != FATBINC_LINK_VERSION) {
    units_ = {linked_};
    return;
  }
  for (auto* unit = static_cast<void**>(fat.filename_or_fatbins); *unit;
       ++unit) {
    units_.push_back(*unit);
  }
}

std::vector<std::string> EmbeddedBinary::ptx(int architecture) const {
  std::vector<std::string> texts;
  for (const void* unit : units_) {
    if (const auto image = image_in(unit, Image::Kind::ptx, architecture)) {
      texts.push_back(image->unpack());
      if (units_.size() > 1 && is_device_runtime(texts.back()))
        texts.pop_back();
    }
  }
  return texts;
}

std::optional<Resources> EmbeddedBinary::resources(const machine::Kernel& code,
                                                   int architecture) const {
  const auto cubin = image_in(linked_, Image::Kind::cubin, architecture);
  const auto embedded =
      cubin ? resources_in_cubin(cubin->unpack(), code.name) : std::nullopt;
  if (embedded && cubin->architecture / 10 == architecture / 10)
    return embedded;

  for (const void* unit : units_) {
    const auto image = image_in(unit, Image::Kind::ptx, architecture);
    if (!image) continue;
    if (auto assembled = assemble(*image, code, architecture)) return assembled;
  }
  return embedded;
}

}  // namespace warpsim::on_linux
