#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "stencil/exercises/central_difference.cuh"
#include "stencil/exercises/short_rod.cuh"
#include "stencil/ladder.cuh"
#include "stencil/library.cuh"
#include "stencil/pass_along.cuh"
#include "stencil/reference.cuh"
#include "stencil/rod.cuh"
#include "support/compare.cuh"
#include "support/random.cuh"
#include "worked.cuh"

using namespace stencil;
using support::DeviceBuffer;

namespace {

constexpr double pi = 3.141592653589793;
constexpr float r = 0.15f;

template <typename Launch>
void check_windows(const char* name, Index n, Launch launch) {
  auto input = support::random_vector<float>(n, -1, 1, n);
  std::vector<double> expected(n);
  for (Index i = 0; i < n; ++i) {
    expected[i] = window_reference(input.data(), n, i);
  }
  DeviceBuffer<float> in(input), out(n);
  out.fill_bytes(0xff);
  launch(in.data(), out.data(), n);
  CUDA_FINISH();
  CHECK(support::matches(name, out.to_host(), expected, line_tolerance));
}

// The field starts `offset` floats into its allocation.
std::vector<float> heated(const HeatStep& step, std::vector<float> start,
                          int3 size, int offset = 0) {
  start.insert(start.begin(), offset, 0);
  DeviceBuffer<float> now(start), next(start.size());
  next.fill_bytes(0xff);
  step.launch({now.data() + offset, size.x, size.y, size.z},
              {next.data() + offset, size.x, size.y, size.z}, r);
  CUDA_FINISH();
  std::vector<float> result = next.to_host();
  return {result.begin() + offset, result.end()};
}

void check_heat(const HeatStep& step, int3 size, int offset = 0) {
  CAPTURE(size.x, size.y, size.z);
  if (step.dimensions == 2) size.z = 1;
  Index n = size.x * size.y * size.z;
  auto start = support::random_vector<float>(n, -1, 1, n);
  std::vector<double> expected(n);
  for (Index i = 0; i < n; ++i) {
    expected[i] = heat_reference(start.data(), size, step.dimensions, r, i);
  }
  CHECK(support::matches(step.name, heated(step, start, size, offset), expected,
                         heat_tolerance(r)));
}

// Half a sine wave over `n` inner points is an eigenvector of the second
// difference; `curvature` is its eigenvalue.
double arch(int i, int n) { return std::sin(pi * (i + 1) / (n + 1)); }
double curvature(int n) { return 2 * std::cos(pi / (n + 1)) - 2; }

}  // namespace

TEST_CASE("a number is passed only within a block") {
  DeviceBuffer<int> received(6);
  pass_along<<<2, 3>>>(received.data());
  CUDA_FINISH();
  CHECK(received.to_host() == std::vector{1, 2, 0, 4, 5, 3});
}

TEST_CASE("windows are summed at any length") {
  Index n =
      GENERATE(0, 1, 2, 3, 4, 7, 255, 256, 257, 259, 1023, 1024, 1027, 2500);
  for (const LineStep& step : line_ladder) {
    check_windows(step.name, n, step.launch);
  }
  check_windows("thrust", n, with_thrust);
}

TEST_CASE("a tile works in any block that can load its halo") {
  int threads = GENERATE(radius, 7, 33, 65);
  check_windows("shared_tile", 200, [=](const float* in, float* out, Index n) {
    shared_tile<<<support::ceil_div(n, threads), threads>>>(in, out, n);
  });
}

TEST_CASE("a sine wave on a rod decays by the same factor every step") {
  int n = GENERATE(0, 1, 2, 300);
  int steps = GENERATE(0, 1, 6);
  std::vector<double> start(n), expected(n);
  for (int i = 0; i < n; ++i) {
    start[i] = arch(i, n);
    expected[i] = start[i] * std::pow(1 + r * curvature(n), steps);
  }
  // Four roundings a step, of values below 4, and as many in the reference.
  double tolerance = (steps + 1) * 8 * 4 * 0x1p-53;
  CHECK(
      support::matches("rod", cool_rod(start, r, steps), expected, tolerance));
}

TEST_CASE("plates and volumes of any shape take a time step") {
  int3 size = GENERATE(int3{0, 3, 2}, int3{3, 0, 2}, int3{1, 1, 1},
                       int3{4, 1, 3}, int3{1, 17, 2}, int3{33, 9, 3},
                       int3{130, 3, 2}, int3{132, 10, 3});
  for (const HeatStep& step : heat_ladder) check_heat(step, size);
}

TEST_CASE("a field need not be aligned") {
  for (const HeatStep& step : heat_ladder) check_heat(step, {8, 3, 2}, 1);
}

TEST_CASE("a product of sine waves decays as theory says") {
  for (const HeatStep& step : heat_ladder) {
    bool is_plate = step.dimensions == 2;
    int3 size{12, 9, is_plate ? 1 : 5};
    double decay = 1 + r * (curvature(size.x) + curvature(size.y) +
                            (is_plate ? 0 : curvature(size.z)));
    std::vector<float> start;
    std::vector<double> expected;
    for (int i = 0; i < size.x * size.y * size.z; ++i) {
      double value = arch(i % size.x, size.x) *
                     arch(i / size.x % size.y, size.y) *
                     arch(i / size.x / size.y, size.z);
      start.push_back(value);
      expected.push_back(value * decay);
    }
    // Rounding the input to float costs one rounding more.
    CHECK(support::matches(step.name, heated(step, start, size), expected,
                           heat_tolerance(r) + 0x1p-24));
  }
}

TEST_CASE("a field too tall for one grid is refused") {
  Field tall{nullptr, 1, 1 << 20, 1};
  for (const HeatStep& step : heat_ladder) {
    CHECK_THROWS_AS(step.launch(tall, tall, r), std::length_error);
  }
}

TEST_CASE("the references give values worked on paper", "[worked]") {
  const float powers[] = {1, 2, 4, 8, 16, 32, 64, 128, 256};
  CHECK(window_reference(powers, 8, 0) == 1 + 2 + 4 + 8);
  CHECK(window_reference(powers, 8, 3) == 127);
  CHECK(window_reference(powers, 8, 4) == 254);
  CHECK(window_reference(powers, 8, 7) == 16 + 32 + 64 + 128);
  // 16 + (2 + 8 + 32 + 128 - 4 * 16) / 4, and 1 + (2 + 8 - 4 * 1) / 4.
  CHECK(heat_reference(powers, {3, 3, 1}, 2, 0.25, 4) == 42.5);
  CHECK(heat_reference(powers, {3, 3, 1}, 2, 0.25, 0) == 2.5);
  // 128 + (8 + 32 + 64 - 6 * 128) / 8.
  CHECK(heat_reference(powers, {2, 2, 2}, 3, 0.125, 7) == 45);
}

TEST_CASE("a rod and the exercises give values worked on paper", "[worked]") {
  // 4 + (0 - 8 + 8) / 4, 8 + (4 - 16 + 16) / 4, 16 + (8 - 32 + 0) / 4.
  CHECK(cool_rod({4, 8, 16}, 0.25, 1) == std::vector<double>{4, 9, 10});
  auto cool = [](float* rod) {
    short_rod<<<1, block_size>>>(rod, 3, 0.25f, 1);
  };
  CHECK(after<float>({4, 8, 16}, cool) == std::vector<float>{4, 9, 10});
  auto differences =
      result_of<float, float>({1, 2, 4, 8}, 4, [](float* in, float* out) {
        launch_line<central_difference>(in, out, 4);
      });
  CHECK(differences == std::vector<float>{1, 3, 6, 4});
}
