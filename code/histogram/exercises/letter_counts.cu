#include <cstdlib>
#include <letter_counts.cuh>
#include <vector>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (int n : {5003, 77, 1}) {
    for (int threads : {128, 7}) {
      auto text = support::random_vector<char>(n, ' ', '~', n);
      std::vector<unsigned> expected(26);
      for (char letter : text) {
        if (letter >= 'a' && letter <= 'z') expected[letter - 'a'] += 1;
      }

      support::DeviceBuffer<char> in(text);
      support::DeviceBuffer<unsigned> bins(26);
      bins.fill_bytes(0);
      histogram::letter_counts::count_letters<<<3, threads>>>(in.data(), n,
                                                              bins.data());
      CUDA_FINISH();
      support::Trial trial("n = %d and <<<3, %d>>>", n, threads);
      if (!trial.matches("bins", bins.to_host(), expected)) {
        return EXIT_FAILURE;
      }
    }
  }
}
