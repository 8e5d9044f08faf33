// Laplace's equation by cascadic multigrid: solve at half the resolution, take that as the first
// guess, and smooth it with sweeps of over-relaxation.

#include "formats/import/membrane.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace berm {
namespace {

constexpr double over_relaxation = 1.6;
/// Sweeps end when none moves a height by more than this many metres, or after so many. Coarse
/// grids get more, since they are cheap and settle the broad shape.
constexpr double settled = 2e-5;
constexpr std::size_t max_sweeps = 160;
constexpr std::size_t max_coarse_updates = 30'000'000;

/// Each value is the mean of the known ones among four.
Membrane halved(const Membrane& fine) {
  Membrane coarse{(fine.width + 1) / 2, (fine.height + 1) / 2, {}};
  for (int y = 0; y < fine.height; y += 2) {
    for (int x = 0; x < fine.width; x += 2) {
      double sum = 0;
      int known = 0;
      for (int corner = 0; corner < 4; ++corner) {
        const double value = fine.values[std::min(y + corner / 2, fine.height - 1) * fine.width +
                                         std::min(x + corner % 2, fine.width - 1)];
        if (std::isnan(value)) continue;
        sum += value;
        ++known;
      }
      coarse.values.push_back(known > 0 ? sum / known : std::numeric_limits<double>::quiet_NaN());
    }
  }
  return coarse;
}

}  // namespace

double Membrane::at(double x, double y) const {
  x = std::clamp(x, 0.0, width - 1.0);
  y = std::clamp(y, 0.0, height - 1.0);
  const int column = static_cast<int>(x);
  const int row = static_cast<int>(y);
  const auto along = [&](int line) {
    return std::lerp(values[line * width + column],
                     values[line * width + std::min(column + 1, width - 1)], x - column);
  };
  return std::lerp(along(row), along(std::min(row + 1, height - 1)), y - row);
}

void Membrane::relax() {
  struct Unknown {
    int x;
    int y;
  };
  std::vector<Unknown> unknown;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (int i = 0; i < width * height; ++i) {
    if (std::isnan(values[i])) unknown.push_back({i % width, i / width});
    low = std::fmin(low, values[i]);
    high = std::fmax(high, values[i]);
  }
  if (unknown.empty() || low > high) return;

  Membrane coarse = halved(*this);
  coarse.relax();
  for (const auto [x, y] : unknown) values[y * width + x] = coarse.at((x - 0.5) / 2, (y - 0.5) / 2);
  // Like the squares of a chessboard, so that no update waits for the one before it.
  std::ranges::stable_partition(unknown, [](Unknown at) { return (at.x + at.y) % 2 == 0; });
  double moved = HUGE_VAL;
  const std::size_t sweeps = std::max(max_sweeps, max_coarse_updates / unknown.size());
  for (std::size_t sweep = 0; sweep < sweeps && moved > settled; ++sweep) {
    moved = 0;
    for (const auto [x, y] : unknown) {
      double* value = &values[y * width + x];
      const double mean = (value[x > 0 ? -1 : 0] + value[x + 1 < width ? 1 : 0] +
                           value[y > 0 ? -width : 0] + value[y + 1 < height ? width : 0]) /
                          4;
      moved = std::max(moved, std::abs(mean - *value));
      *value = std::clamp(*value + (mean - *value) * over_relaxation, low, high);
    }
  }
}

}  // namespace berm
