// The pattern is one sheet of Poisson-disc points, thrown as darts on a torus and laid edge to
// edge. A seed slides the sheets, and each point is nudged by its own bits, so no two sheets are
// alike.

#include "instances/pattern.hpp"

#include <algorithm>
#include <span>

#include "base/hash.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// Lengths are in spacings.
constexpr std::int64_t sheet_side = 64;
constexpr double least_gap = 0.75;
constexpr double most_nudge = 0.05;

class Sheet {
 public:
  struct Point {
    /// From the corner of its unit square.
    Vec2 at;
    /// Of that square in its row, and of the point in that square.
    std::int32_t column;
    std::uint32_t number;
  };

  Sheet() {
    Squares squares(sheet_side * sheet_side);
    for (std::uint64_t dart = 0, landed = 0; landed < squares.size(); ++dart) {
      const std::uint64_t bits = scramble(dart);
      const auto x = static_cast<std::int64_t>((bits >> 32U) % sheet_side);
      const auto y = static_cast<std::int64_t>((bits >> 48U) % sheet_side);
      const Vec2 point{share_in(bits), share_in(bits >> 16U)};
      if (!has_room(squares, x, y, point)) continue;
      squares[index_of(x, y)].push_back(point);
      ++landed;
    }
    for (std::size_t square = 0; square < squares.size(); ++square) {
      for (std::uint32_t number = 0; const Vec2 point : squares[square])
        points_.push_back({point, static_cast<std::int32_t>(square % sheet_side), number++});
      starts_.push_back(points_.size());
    }
  }

  /// The points of some squares of a row, from the west. They do not pass the edge of a sheet.
  std::span<const Point> run(std::int64_t x, std::int64_t y, std::int64_t squares) const {
    const std::size_t first = index_of(x, y);
    return {points_.data() + starts_[first], points_.data() + starts_[first + squares]};
  }

 private:
  using Squares = std::vector<std::vector<Vec2>>;

  static std::size_t index_of(std::int64_t x, std::int64_t y) {
    return static_cast<std::size_t>((y & (sheet_side - 1)) * sheet_side + (x & (sheet_side - 1)));
  }

  static bool has_room(const Squares& squares, std::int64_t x, std::int64_t y, Vec2 point) {
    for (const int north : {0, -1, 1}) {
      for (const int east : {0, -1, 1}) {
        const Vec2 from = point - Vec2{static_cast<double>(east), static_cast<double>(north)};
        for (const Vec2 other : squares[index_of(x + east, y + north)]) {
          if (length(other - from) < least_gap) return false;
        }
      }
    }
    return true;
  }

  /// Square by square, so that a row is read with no branch for each; and where each square's
  /// begin.
  std::vector<Point> points_;
  std::vector<std::size_t> starts_{0};
};

std::uint64_t bits_at(std::int64_t x, std::int64_t y, std::uint64_t seed) {
  // A sum: an exclusive or of the two would be the same at -x, -y.
  return scramble(seed ^ (static_cast<std::uint64_t>(x) * 0x9E3779B97F4A7C15U +
                          static_cast<std::uint64_t>(y) * 0xC2B2AE3D27D4EB4FU));
}

}  // namespace

std::vector<Seedling> pattern_about(const Area& area, double spacing, std::uint64_t seed) {
  static const Sheet sheet;
  seed = scramble(seed);
  const Vec2 slide = Vec2{share_in(seed), share_in(seed >> 16U)} * sheet_side;
  const Area squares =
      grown({area.min * (1 / spacing) + slide, area.max * (1 / spacing) + slide}, 2 * most_nudge);
  std::vector<Seedling> seedlings;
  seedlings.reserve(static_cast<std::size_t>((extent(squares).x + 3) * (extent(squares).y + 3)));
  const std::int64_t end = floor_to_int(squares.max.x) + 1;
  for (std::int64_t y = floor_to_int(squares.min.y); y <= floor_to_int(squares.max.y); ++y) {
    for (std::int64_t first = floor_to_int(squares.min.x); first < end;) {
      const std::int64_t west = first & ~(sheet_side - 1);
      const std::int64_t next = std::min(end, west + sheet_side);
      for (const Sheet::Point& point : sheet.run(first, y, next - first)) {
        const std::int64_t x = west + point.column;
        const Vec2 corner = Vec2{static_cast<double>(x), static_cast<double>(y)} - slide;
        const std::uint64_t bits = bits_at(x, y, seed + point.number);
        const Vec2 nudge{share_in(bits >> 32U) - 0.5, share_in(bits >> 48U) - 0.5};
        seedlings.push_back({(corner + point.at + nudge * (2 * most_nudge)) * spacing, bits});
      }
      first = next;
    }
  }
  return seedlings;
}

double Clumpiness::value_in(Cell& cell, Vec2 point, std::uint64_t seed) {
  const std::int64_t x = floor_to_int(point.x);
  const std::int64_t y = floor_to_int(point.y);
  if (x != cell.x || y != cell.y) {
    cell = {x,
            y,
            {share_in(bits_at(x, y, seed)), share_in(bits_at(x + 1, y, seed)),
             share_in(bits_at(x, y + 1, seed)), share_in(bits_at(x + 1, y + 1, seed))}};
  }
  const auto eased = [](double share) { return share * share * (3 - 2 * share); };
  const double east = eased(point.x - static_cast<double>(x));
  const double north = eased(point.y - static_cast<double>(y));
  const auto row = [&](std::size_t first) {
    return cell.corners[first] * (1 - east) + cell.corners[first + 1] * east;
  };
  return row(0) * (1 - north) + row(2) * north;
}

double Clumpiness::at(Vec2 point) {
  constexpr std::array weights{0.58, 0.28, 0.14};
  // Each octave is turned against the last, which hides their lattices.
  double sum = 0;
  for (std::size_t octave = 0; octave < weights.size(); ++octave) {
    point = {0.8 * point.x - 0.6 * point.y, 0.6 * point.x + 0.8 * point.y};
    sum += weights[octave] * value_in(cells_[octave], point, seed_ + octave + 1);
    point = point * 2.3;
  }
  return std::clamp(0.5 + (sum - 0.5) * 2.2, 0.0, 1.0);
}

}  // namespace berm
