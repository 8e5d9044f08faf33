#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <hwy/cache_control.h>

#include "ground/quad.hpp"
#include "ground/tile.hpp"

namespace berm::march {

/// A ray this near the surface touches it. It is far above the rounding errors, so that no ray
/// slips between two cells.
inline constexpr double touch_mm = 1e-5;

/// Metres along the ray.
struct Stretch {
  double from;
  double to;

  bool empty() const { return from > to; }
};

/// One coordinate of the ray: cells for x and y, millimetres for z.
struct Axis {
  Axis(double origin, double per_metre)
      : start(origin),
        rate(std::abs(per_metre) < 1e-100 ? 0 : per_metre),
        metres_per_unit(rate == 0 ? 1e200 : 1 / rate),
        rising(static_cast<int>(rate >= 0)) {}

  double at(double distance) const { return start + rate * distance; }
  double distance_to(double value) const { return (value - start) * metres_per_unit; }
  int step() const { return 2 * rising - 1; }

  /// The part of a stretch that lies between two values.
  Stretch between(double low, double high, Stretch stretch) const {
    return {std::max(stretch.from, distance_to(rising != 0 ? low : high)),
            std::min(stretch.to, distance_to(rising != 0 ? high : low))};
  }

  Stretch between(HeightRange range, Stretch stretch) const {
    return between(range.low - 0.5, range.high + 0.5, stretch);
  }

  double start;
  double rate;
  double metres_per_unit;
  int rising;
};

struct RayAxes {
  Axis x;
  Axis y;
  Axis z;
};

/// Where a line met a tile.
struct Contact {
  double distance;
  Vec3 normal;
};

/// A line's way through one tile, from whose south-west corner its x and y are measured.
class TileMarch {
 public:
  TileMarch(const Tile& tile, const RayAxes& line, double spacing)
      : tile_(tile), line_(line), spacing_(spacing) {}

  std::optional<Contact> run(Stretch stretch) {
    if (!walk<large_cells, Tile::large_blocks>(0, 0, stretch)) return std::nullopt;
    return contact_;
  }

 private:
  static constexpr int large_cells = Tile::fan * Tile::fan;

  /// Visits, in order, those of `count` x `count` squares of `size` cells that the line crosses.
  template <int size, int count>
  bool walk(int west, int south, Stretch stretch) {
    const auto first = [&](const Axis& axis, int edge) {
      return edge +
             std::clamp(static_cast<int>(axis.at(stretch.from)) - edge, 0, size * count - 1) /
                 size * size;
    };
    int x = first(line_.x, west);
    int y = first(line_.y, south);
    for (;;) {
      const double leave_x = line_.x.distance_to(x + size * line_.x.rising);
      const double leave_y = line_.y.distance_to(y + size * line_.y.rising);
      const double leave = std::max(stretch.from, std::min({leave_x, leave_y, stretch.to}));
      if (visit<size>(x, y, {stretch.from, leave})) return true;
      if (leave >= stretch.to) return false;
      const int across = -static_cast<int>(leave_x < leave_y);
      x += size * line_.x.step() & across;
      y += size * line_.y.step() & ~across;
      if (static_cast<unsigned>((x - west) | (y - south)) >= size * count) return false;
      stretch.from = leave;
    }
  }

  template <int size>
  bool visit(int x, int y, Stretch stretch) {
    if constexpr (size == 1) {
      return meets_cell(x, y, stretch);
    } else {
      const unsigned block =
          static_cast<unsigned>(y) / size * (tile_cells / size) + static_cast<unsigned>(x) / size;
      const Stretch inside =
          line_.z.between(size == large_cells ? tile_.large[block] : tile_.small[block], stretch);
      if (inside.empty()) return false;
      if constexpr (size == large_cells) prefetch_about(inside);
      return walk<size / Tile::fan, Tile::fan>(x, y, inside);
    }
  }

  /// The posts that the line will most likely meet then come along with the small blocks, rather
  /// than after them.
  HWY_INLINE void prefetch_about(Stretch stretch) const {
    constexpr int reach = 3;
    const double middle = (stretch.from + stretch.to) / 2;
    const int x = std::clamp(static_cast<int>(line_.x.at(middle)), 0, tile_cells);
    const int y = std::clamp(static_cast<int>(line_.y.at(middle)), reach, tile_cells - reach);
    for (int row = y - reach; row <= y + reach; ++row) hwy::Prefetch(tile_.post(x, row));
  }

  /// The line's height over the ground is linear on each side of the diagonal, so it is enough to
  /// know it where the line enters, crosses the diagonal, and leaves.
  bool meets_cell(int column, int row, Stretch stretch) {
    const Quad quad = Quad::at(tile_.post(column, row));
    if (!quad.whole()) return false;
    const auto place = [&](double distance) {
      return Vec2{line_.x.at(distance) - column, line_.y.at(distance) - row};
    };
    const auto clearance = [&](double distance) {
      return line_.z.at(distance) - quad.height_mm(place(distance).x, place(distance).y);
    };
    const double side_from = place(stretch.from).x - place(stretch.from).y;
    const double side_to = place(stretch.to).x - place(stretch.to).y;
    const double share = side_from / (side_from - side_to);
    const double diagonal =
        stretch.from + (stretch.to - stretch.from) * std::min(1.0, std::max(0.0, share));

    const double at_from = clearance(stretch.from);
    const double at_diagonal = clearance(diagonal);
    const double at_to = clearance(stretch.to);
    if (std::min({at_from, at_diagonal, at_to}) > touch_mm) return false;
    if (std::max({at_from, at_diagonal, at_to}) < -touch_mm) return false;
    if (tile_.cell(column, row).hole()) return false;

    const auto touches = [](double a, double b) {
      return std::min(a, b) <= touch_mm && std::max(a, b) >= -touch_mm;
    };
    const bool before = diagonal > stretch.from && touches(at_from, at_diagonal);
    const Stretch part = before ? Stretch{stretch.from, diagonal} : Stretch{diagonal, stretch.to};
    const double first = before ? at_from : at_diagonal;
    const double last = before ? at_diagonal : at_to;
    const double way = std::abs(first) <= touch_mm ? 0 : std::min(1.0, first / (first - last));
    const Vec2 middle = place((part.from + part.to) / 2);
    contact_ = {part.from + (part.to - part.from) * way, quad.normal(middle.x, middle.y, spacing_)};
    return true;
  }

  const Tile& tile_;
  RayAxes line_;
  double spacing_;
  Contact contact_{};
};

}  // namespace berm::march
