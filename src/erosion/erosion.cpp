// Erosion goes from coarse to fine. At each scale, showers of drops alternate with slumping; what
// has moved is then carried to the next scale, whose cells are half as wide. So the coarsest cuts
// the valleys, the finest cuts the rills, and the work is in proportion to the area. Drops fall
// anywhere and run any way, so nothing follows the grid. A shower falls on blocks in four turns,
// and those of one turn are too far apart for their drops to meet, so threads may take them in any
// order.

#include "erosion/erosion.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "erosion/kernels.hpp"

namespace berm {
namespace {

constexpr int block_side = 2 * (drop_steps + 4);
/// For each cell, in one shower.
constexpr double drops_in_shower = 0.125;
constexpr int slumps_in_shower = 3;
/// At the coarsest scale, channels come to be about so many cells apart.
constexpr double cells_between_channels = 8;
constexpr int fewest_cells = 24;

/// At the coarsest scale, and strength 1. Each finer one has less to do, and far more cells.
constexpr double usual_showers = 60;
constexpr double usual_roughness = 0.65;
constexpr double effort_at_next_scale = 0.55;
constexpr double fewest_showers = 6;
constexpr float usual_appetite = 0.35F;
/// The share that the last shower has in ErosionLevel::flow.
constexpr float flow_memory = 0.3F;

/// Calls `work(y)` for the rows from `first` up to `end`.
template <class Work>
Result<void> for_rows(const Executor& executor, int first, int end, Work work) {
  constexpr int band = 32;
  return parallel_for(executor, std::max(0, end - first + band - 1) / band, [&](std::size_t index) {
    const int start = first + static_cast<int>(index) * band;
    for (int y = start; y < std::min(start + band, end); ++y) work(y);
    return Result<void>();
  });
}

/// Each value is `join` of the 4 x 4 finer ones that it has a share in, each given with that share.
template <class Join>
Field halved(const Field& fine, float start, Join join) {
  Field coarse{(fine.width + 1) / 2, (fine.height + 1) / 2};
  constexpr std::array shares{0.125F, 0.375F, 0.375F, 0.125F};
  for (int y = 0; y < coarse.height; ++y) {
    for (int x = 0; x < coarse.width; ++x) {
      float value = start;
      for (int near = 0; near < 16; ++near) {
        const float* row = fine.row(std::clamp(2 * y - 1 + near / 4, 0, fine.height - 1));
        value = join(value, row[std::clamp(2 * x - 1 + near % 4, 0, fine.width - 1)],
                     shares[near / 4] * shares[near % 4]);
      }
      coarse.row(y)[x] = value;
    }
  }
  return coarse;
}

/// Adds a coarser field, blended and times a factor. That keeps its sum, if it is zero at its
/// edges.
void add_doubled(const Field& coarse, float factor, Field& fine) {
  for (int y = 0; y < fine.height; ++y) {
    const float* near = coarse.row(y / 2);
    const float* far = coarse.row(std::clamp(y / 2 + y % 2 * 2 - 1, 0, coarse.height - 1));
    for (int x = 0; x < fine.width; ++x) {
      const int other = std::clamp(x / 2 + x % 2 * 2 - 1, 0, coarse.width - 1);
      fine.row(y)[x] +=
          (9 * near[x / 2] + 3 * (near[other] + far[x / 2]) + far[other]) * (factor / 16);
    }
  }
}

Field weights_of_cells(const Field& posts) {
  Field cells{posts.width, posts.height};
  for (int y = 1; y + 2 < posts.height; ++y) {
    for (int x = 1; x + 2 < posts.width; ++x) {
      cells.row(y)[x] = std::min(
          {posts.row(y)[x], posts.row(y)[x + 1], posts.row(y + 1)[x], posts.row(y + 1)[x + 1]});
    }
  }
  return cells;
}

/// On a slope that is quite even, water would run off as a sheet. So each cell trades a little
/// earth between its corners.
void roughen(float roughness, std::uint64_t seed, ErosionLevel& level) {
  const Field smooth = level.heights;
  for (int y = 1; y + 2 < smooth.height; ++y) {
    for (int x = 1; x + 2 < smooth.width; ++x) {
      const float* south = smooth.row(y) + x;
      const float* north = smooth.row(y + 1) + x;
      const float slope = std::sqrt(((north[1] - south[0]) * (north[1] - south[0]) +
                                     (north[0] - south[1]) * (north[0] - south[1])) /
                                    2);
      const float most = std::min(slope, 1.0F) * roughness * level.weights.row(y)[x];
      const std::uint64_t bits = scramble(seed + static_cast<std::uint64_t>(y) * smooth.width + x);
      const float rising = most * (static_cast<float>(bits & 0xFFFFU) * 0x1p-15F - 1);
      const float falling = most * (static_cast<float>(bits >> 48U) * 0x1p-15F - 1);
      level.heights.row(y)[x] -= rising;
      level.heights.row(y + 1)[x + 1] += rising;
      level.heights.row(y)[x + 1] -= falling;
      level.heights.row(y + 1)[x] += falling;
    }
  }
}

class Eroder {
 public:
  Eroder(const ErosionSettings& settings, const Executor& executor, const Progress& progress)
      : settings_(settings), executor_(executor), progress_(progress) {}

  /// `scale` is 0 for the posts themselves.
  Result<Eroded> erode(Field heights, const Field& weights, int scale) {
    const bool is_coarsest = std::min(heights.width, heights.height) < 2 * fewest_cells ||
                             (2 << scale) * cells_between_channels > settings_.size * 1.42;
    ErosionLevel level{heights, weights_of_cells(weights)};
    Field channels{heights.width, heights.height};
    if (is_coarsest) {
      coarsest_ = scale;
    } else {
      const auto mean = [](float sum, float value, float share) { return sum + value * share / 2; };
      const auto least = [](float so_far, float value, float /*share*/) {
        return std::min(so_far, value);
      };
      const Result<Eroded> coarse =
          erode(halved(heights, 0, mean), halved(weights, 1, least), scale + 1);
      BERM_TRY(coarse);
      add_doubled(coarse->rises, 2, level.heights);
      add_doubled(coarse->channels, 0.7F, channels);
    }
    BERM_TRY(weather(level, scale));
    for (std::size_t post = 0; post < heights.values.size(); ++post) {
      heights.values[post] = level.heights.values[post] - heights.values[post];
      const float own =
          std::clamp((level.flow.values[post] - 1.5F) / 2, 0.0F, 1.0F) * level.weights.values[post];
      channels.values[post] = std::max(channels.values[post], own);
    }
    return Eroded{std::move(heights), std::move(channels)};
  }

 private:
  Result<void> weather(ErosionLevel& level, int scale) {
    double effort = 1;
    for (int finer = scale; finer < coarsest_; ++finer) effort *= effort_at_next_scale;
    const double usual = std::max(usual_showers * effort, fewest_showers);
    const double wanted = settings_.strength * usual;
    const auto showers = static_cast<int>(ceil_to_int(std::max(wanted, usual / 2)));
    const auto share = static_cast<float>(wanted / showers);
    roughen(static_cast<float>(usual_roughness * effort * std::min(settings_.strength, 1.0)),
            scramble(settings_.seed - scale), level);
    Field mobility{level.heights.width, level.heights.height};
    Field slid = level.heights;
    for (int shower = 0; shower < showers; ++shower) {
      BERM_TRY(report(
          progress_, (1 + 1.0 * shower / showers) / static_cast<double>(std::int64_t{2} << scale)));
      BERM_TRY(
          rain(level, usual_appetite * share, scramble(scramble(settings_.seed + scale) + shower)));
      BERM_TRY(remember_flow(level));
      for (int turn = 0; turn < slumps_in_shower; ++turn) {
        const int last = level.heights.height - 1;
        BERM_TRY(for_rows(executor_, 1, last, [&](int y) {
          find_mobility(level, y, static_cast<float>(settings_.talus), share, mobility.row(y));
        }));
        BERM_TRY(
            for_rows(executor_, 1, last, [&](int y) { slide(level.heights, mobility, y, slid); }));
        std::swap(level.heights, slid);
      }
    }
    return {};
  }

  Result<void> remember_flow(ErosionLevel& level) const {
    constexpr auto per_visit = static_cast<float>(1 / (drops_in_shower * drop_steps));
    return for_rows(executor_, 0, level.flow.height, [&](int y) {
      float* flow = level.flow.row(y);
      float* visits = level.visits.row(y);
      for (int x = 0; x < level.flow.width; ++x)
        flow[x] += (std::exchange(visits[x], 0.0F) * per_visit - flow[x]) * flow_memory;
    });
  }

  Result<void> rain(ErosionLevel& level, float appetite, std::uint64_t seed) const {
    const int width = level.heights.width - 2;
    const int height = level.heights.height - 2;
    // The blocks lie elsewhere in each shower.
    const auto west = -static_cast<int>(seed % block_side);
    const auto south = -static_cast<int>((seed >> 32U) % block_side);
    const int pairs_across = (width - west) / (2 * block_side) + 1;
    const int pairs_up = (height - south) / (2 * block_side) + 1;
    for (const int turn : {0, 1, 2, 3}) {
      const auto rain_on_block = [&](std::size_t index) {
        const int x = west + (2 * (static_cast<int>(index) % pairs_across) + turn % 2) * block_side;
        const int y =
            south + (2 * (static_cast<int>(index) / pairs_across) + turn / 2) * block_side;
        const CellBlock block{std::max(x, 1), std::max(y, 1), std::min(x + block_side, width),
                              std::min(y + block_side, height)};
        const double cells =
            std::max(block.east - block.west, 0) * std::max(block.north - block.south, 0);
        std::uint64_t own = scramble(seed + 4 * static_cast<std::uint64_t>(index) + turn);
        const double luck = static_cast<double>(own >> 40U) * 0x1p-24;
        for (std::int64_t left = floor_to_int(cells * drops_in_shower / drops_together + luck);
             left > 0; --left)
          rain_on(block, appetite, own = scramble(own), level);
        return Result<void>();
      };
      BERM_TRY(parallel_for(executor_, static_cast<std::size_t>(pairs_across) * pairs_up,
                            rain_on_block));
    }
    return {};
  }

  ErosionSettings settings_;
  const Executor& executor_;
  const Progress& progress_;
  int coarsest_ = 0;
};

}  // namespace

Result<Eroded> erode(Field heights, const Field& weights, const ErosionSettings& settings,
                     const Executor& executor, const Progress& progress) {
  return Eroder(settings, executor, progress).erode(std::move(heights), weights, 0);
}

}  // namespace berm
