// What both of this chapter's graders ask of a product.
#pragma once

#include <vector>

#include "matmul/reference.cuh"
#include "support/trial.cuh"

namespace matmul {

/// Whether `c` is `a` times `b`. If not, says where, with both values.
inline bool product_matches(const support::Trial& trial,
                            const std::vector<float>& a,
                            const std::vector<float>& b,
                            const std::vector<float>& c, int depth,
                            int columns) {
  Reference is_right{a.data(), b.data(), c.data(), depth, columns};
  for (int i = 0; i < int(c.size()); ++i) {
    if (is_right(i)) continue;
    int row = i / columns, column = i % columns;
    double sum = 0;
    for (int k = 0; k < depth; ++k) {
      sum += double{a[row * depth + k]} * b[k * columns + column];
    }
    return trial.fail("row %d, column %d of c is %.9g, expected %.9g", row,
                      column, c[i], sum);
  }
  return true;
}

}  // namespace matmul
