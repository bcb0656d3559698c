// The SIMD video instructions, on two halves or four bytes of a register.

#include <algorithm>
#include <cstdlib>

#include "machine/arithmetic/comparison.h"
#include "machine/arithmetic/families.h"

namespace warpsim::machine::arithmetic {
namespace {

enum Saturation : std::uint8_t { none, to_unsigned, to_signed };

struct Video {
  std::uint8_t width;   // Of an element, in bits.
  std::uint8_t detail;  // vset's comparison, or else a Saturation.
  bool a_signed;
  bool b_signed;
};

s32 add(s32 a, s32 b, Video /*video*/) { return a + b; }
s32 subtract(s32 a, s32 b, Video /*video*/) { return a - b; }
s32 difference(s32 a, s32 b, Video /*video*/) { return std::abs(a - b); }
s32 minimum(s32 a, s32 b, Video /*video*/) { return std::min(a, b); }
s32 maximum(s32 a, s32 b, Video /*video*/) { return std::max(a, b); }

// Halves round away from zero.
s32 average(s32 a, s32 b, Video /*video*/) {
  return (a + b + (a + b >= 0 ? 1 : 0)) >> 1;
}

s32 compare(s32 a, s32 b, Video video) {
  return (outcome_of(a, b) & video.detail) != 0 ? 1 : 0;
}

// The elements' results are added to c, or else set side by side.
template <auto operation, bool accumulates>
u32 on_elements(u32 a, u32 b, u32 c, Mode mode) {
  const auto video = options_of<Video>(mode);
  const auto ones = static_cast<s32>(low_ones(video.width));
  const bool saturates = operation != compare && video.detail != none;
  const s32 lowest = video.detail == to_signed ? -ones / 2 - 1 : 0;
  u32 result = accumulates ? c : 0;
  for (u32 at = 0; at < 32; at += video.width) {
    s32 value = operation(
        static_cast<s32>(extend(a >> at, video.width, video.a_signed)),
        static_cast<s32>(extend(b >> at, video.width, video.b_signed)), video);
    if (saturates) value = std::clamp(value, lowest, lowest + ones);
    result += accumulates ? value : static_cast<u32>(value & ones) << at;
  }
  return result;
}

template <auto operation>
void decode_video(Decoder& decoder) {
  Video video{};
  video.width = decoder.opcode().ends_with('2') ? 16 : 8;
  if (decoder.opcode().starts_with("vset")) {
    video.detail = take_comparison(decoder);
  } else {
    const Saturation range = take_signedness(decoder) ? to_signed : to_unsigned;
    video.detail = decoder.take("sat") ? range : none;
  }
  video.a_signed = take_signedness(decoder);
  video.b_signed = take_signedness(decoder);
  set_options(decoder, video);
  decoder.take("add") ? per_lane<on_elements<operation, true>>(decoder)
                      : per_lane<on_elements<operation, false>>(decoder);
}

constexpr Opcode opcodes[] = {
    {"vadd2", decode_video<add>},
    {"vadd4", decode_video<add>},
    {"vsub2", decode_video<subtract>},
    {"vsub4", decode_video<subtract>},
    {"vavrg2", decode_video<average>},
    {"vavrg4", decode_video<average>},
    {"vabsdiff2", decode_video<difference>},
    {"vabsdiff4", decode_video<difference>},
    {"vmin2", decode_video<minimum>},
    {"vmin4", decode_video<minimum>},
    {"vmax2", decode_video<maximum>},
    {"vmax4", decode_video<maximum>},
    {"vset2", decode_video<compare>},
    {"vset4", decode_video<compare>},
};

}  // namespace

Family video_family() { return opcodes; }

}  // namespace warpsim::machine::arithmetic
