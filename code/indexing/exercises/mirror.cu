#include <algorithm>
#include <mirror.cuh>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

bool passes(unsigned width, unsigned height) {
  auto picture = support::random_vector<int>(width * height, 1, 9999, width);
  support::DeviceBuffer<int> in(picture), out(picture.size());
  out.fill_bytes(0);
  indexing::mirror::flip_picture(in.data(), out.data(), width, height);
  CUDA_FINISH();

  for (auto row = picture.begin(); row != picture.end(); row += width) {
    std::reverse(row, row + width);
  }
  support::Trial trial("a picture %u wide and %u high", width, height);
  return trial.matches_rows("out", out.to_host(), picture, width);
}

int main() {
  return passes(32, 32) && passes(48, 16) && passes(32, 21) && passes(37, 50) &&
                 passes(1, 1)
             ? 0
             : 1;
}
