#include "render/height_grid.hpp"

#include <algorithm>
#include <cmath>

#include "base/coordinates.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {

Result<HeightGrid> HeightGrid::read(const Snapshot& ground, const Area& area, int max_side) {
  const PostBox box = posts_around(ground.grid(), area);
  const auto count = [](std::int64_t first, std::int64_t last, int level) {
    return -(-last >> level) - (first >> level) + 1;
  };
  int level = 0;
  while (std::max(count(box.min.x, box.max.x, level), count(box.min.y, box.max.y, level)) >
         max_side)
    ++level;

  HeightGrid grid;
  grid.window_ = {box.min.x >> level, box.min.y >> level,
                  static_cast<int>(count(box.min.x, box.max.x, level)),
                  static_cast<int>(count(box.min.y, box.max.y, level)), level};
  grid.corner_ = position_of(ground.grid(), box_of(grid.window_).min);
  grid.spacing_ = spacing_at(ground.grid(), level);
  std::vector<std::int32_t> millimetres(grid.window_.size());
  BERM_TRY(ground.read_heights(grid.window_, millimetres));
  grid.heights_.resize(millimetres.size());
  std::ranges::transform(millimetres, grid.heights_.begin(), [](std::int32_t mm) {
    return mm == no_data ? NAN : static_cast<float>(to_metres(mm));
  });
  return grid;
}

float HeightGrid::post(int column, int row) const {
  return heights_[static_cast<std::size_t>(std::clamp(row, 0, rows() - 1)) * columns() +
                  std::clamp(column, 0, columns() - 1)];
}

Vec2 HeightGrid::position(int column, int row) const {
  return corner_ + Vec2{column * spacing_, row * spacing_};
}

Vec2 HeightGrid::locate(Vec2 point) const { return (point - corner_) * (1 / spacing_); }

double HeightGrid::height(Vec2 point) const {
  const Vec2 at = locate(point);
  if (!(at.x >= 0 && at.y >= 0 && at.x <= columns() - 1 && at.y <= rows() - 1)) return NAN;
  const int x = static_cast<int>(at.x);
  const int y = static_cast<int>(at.y);
  const auto along = [&](int row) {
    return post(x, row) + (post(x + 1, row) - post(x, row)) * (at.x - x);
  };
  return along(y) + (along(y + 1) - along(y)) * (at.y - y);
}

bool HeightGrid::is_clear(Vec3 from, Vec3 to) const {
  constexpr int steps = 48;
  for (int step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const Vec3 at = from + (to - from) * (share * share);
    if (height(plan(at)) > at.z + spacing_ / 2) return false;
  }
  return true;
}

}  // namespace berm
