#include <catch2/catch_test_macros.hpp>
#include <random>
#include <stdexcept>

#include "linux/binary/elf.h"
#include "linux/binary/excerpt.h"
#include "linux/binary/fatbin.h"
#include "linux/binary/file.h"
#include "linux/binary/resources.h"

using namespace warpsim::on_linux;

namespace {

std::string device_code_of(const std::string& program) {
  const MappedFile file(PROGRAMS_DIR "/" + program);
  return std::string(Elf(file.bytes()).section(".nv_fatbin"));
}

// The registers of the test kernel, summed over the cubins.
uint32_t read_everything(std::string_view device_code) {
  uint32_t registers = 0;
  for (const Image& image : read_images(device_code)) {
    if (image.unpacked_size > (1 << 20)) continue;
    const auto found = resources_in_cubin(image.unpack(), "_Z6reportv");
    if (found) registers += found->registers;
  }
  return registers;
}

}  // namespace

TEST_CASE("the test programs cover each way of packing") {
  const std::pair<const char*, Image::Packing> programs[] = {
      {"packed", Image::Packing::zstd},
      {"packed_targets", Image::Packing::lz4},
      {"packed_plain", Image::Packing::plain}};
  for (const auto& [program, packing] : programs) {
    const std::string code = device_code_of(program);
    const std::vector<Image> images = read_images(code);
    const Image* ptx = best_image(images, Image::Kind::ptx, 90);
    REQUIRE(ptx != nullptr);
    CHECK(ptx->packing == packing);
    CHECK(ptx->unpack().find(".entry _Z6reportv") != std::string::npos);
  }
}

TEST_CASE("an excerpt of the PTX needs the registers that the whole does") {
  const std::string code = device_code_of("packed_targets"),
                    kernel = "_Z6reportv";
  const std::vector<Image> images = read_images(code);
  const std::string ptx = best_image(images, Image::Kind::ptx, 90)->unpack();
  const auto registers = [&](const std::set<std::string_view>& kept) {
    const auto found =
        resources_from_ptxas(ptx_excerpt(ptx, kept), "", 90, kernel);
    return found ? found->registers : 0;
  };
  CHECK(registers({kernel}) == read_everything(code));
  CHECK(registers({}) > 0);
  CHECK(registers({}) < registers({kernel}));
}

TEST_CASE("damaged device code gets an error, never a crash or a hang") {
  const std::string good = device_code_of("packed_targets");
  REQUIRE(read_everything(good) > 0);
  std::mt19937 random(1);
  int refused = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string bad = good;
    for (int k = 0; k < 8; ++k)
      bad[random() % bad.size()] = static_cast<char>(random());
    if (i % 4 == 0) bad.resize(random() % bad.size());
    try {
      read_everything(bad);
    } catch (const std::runtime_error&) {
      ++refused;
    }
  }
  CHECK(refused > 500);
}
