// The tiles are drawn into a depth buffer, with the vertices that the shader would give them. For
// each pixel, the point that was drawn and the full-detail ground straight over or under it are
// compared: their difference in height, over the size of a pixel at that depth. Nothing is taken
// off for looking down on it.

#include "probe/true_error.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace berm::probe {
namespace {

double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
Vec3 times(Vec3 a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
Vec3 plus(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec3 unit(Vec3 a) { return times(a, 1 / std::sqrt(dot(a, a))); }

/// Points are in the camera's frame: z is the depth, and x / z and y / z are places in the buffer.
class DepthBuffer {
 public:
  DepthBuffer(const Viewer& viewer, int stride)
      : eye_(viewer.eye),
        forward_(unit(viewer.direction.value_or(Vec3{1, 0, 0}))),
        right_(forward_.x == 0 && forward_.y == 0 ? Vec3{1, 0, 0}
                                                  : unit(cross(forward_, {0, 0, 1}))),
        up_(cross(right_, forward_)),
        pixel_(2 * std::tan(viewer.field_of_view * std::numbers::pi / 360) / viewer.lines),
        step_(pixel_ * stride),
        columns_(static_cast<int>(viewer.lines * viewer.aspect / stride)),
        rows_(viewer.lines / stride),
        depths_(static_cast<std::size_t>(columns_) * rows_, HUGE_VAL),
        covers_(depths_) {}

  void draw(const KeepingHost::Kept& kept) {
    static const std::vector<std::uint16_t> grid = tile_grid();
    const TileImages& images = kept.tile.images;
    if (is_outside(kept.tile)) return;
    for (const Structure& part : kept.tile.structures) {
      const auto corner = [&](std::size_t index) {
        const auto [x, y, z] = part.positions[part.indices[index]];
        return seen(plus(part.origin, {x, y, z}));
      };
      for (std::size_t i = 0; i < part.indices.size(); i += 3)
        draw({corner(i), corner(i + 1), corner(i + 2)}, covers_);
    }
    std::vector<std::optional<Vec3>> points(images.heights.size());
    for (int index = 0; index < std::ssize(points); ++index) {
      if (const std::optional<Vec3> at = grid_vertex(images, kept.morph, index))
        points[index] = seen(plus(images.origin, *at));
    }
    for (std::size_t first = 0; first < grid.size() && !points.empty(); first += 3) {
      const auto [a, b, c] =
          std::tie(points[grid[first]], points[grid[first + 1]], points[grid[first + 2]]);
      if (a && b && c && (images.holes.empty() || images.holes[first / 6] == 0))
        draw({*a, *b, *c}, depths_);
    }
  }

  /// Calls `take(point, size)` with the ground that each pixel sees, and its size there in metres.
  template <class Take>
  void for_each_seen(Take take) const {
    for (int index = 0; index < std::ssize(depths_); ++index) {
      if (depths_[index] >= covers_[index]) continue;
      const Vec3 aside =
          plus(times(right_, (index % columns_ - (columns_ - 1) / 2.0) * step_),
               times(up_, (std::floor(1.0 * index / columns_) - (rows_ - 1) / 2.0) * step_));
      take(plus(eye_, times(plus(forward_, aside), depths_[index])), depths_[index] * pixel_);
    }
  }

 private:
  Vec3 seen(Vec3 point) const {
    const Vec3 from_eye = plus(point, times(eye_, -1));
    const double depth = dot(from_eye, forward_);
    return {dot(from_eye, right_) / step_ + depth * (columns_ - 1) / 2,
            dot(from_eye, up_) / step_ + depth * (rows_ - 1) / 2, depth};
  }

  /// A bit for each side of the picture that a point is beyond.
  unsigned sides_of(Vec3 at) const {
    return (at.x < 0 ? 1U : 0) | (at.y < 0 ? 2U : 0) | (at.x > columns_ * at.z ? 4U : 0) |
           (at.y > rows_ * at.z ? 8U : 0) | (at.z <= 0 ? 16U : 0);
  }

  bool is_outside(const StreamedTile& tile) const {
    unsigned sides = ~0U;
    for (const double x : {tile.area.min.x, tile.area.max.x}) {
      for (const double y : {tile.area.min.y, tile.area.max.y})
        sides &= sides_of(seen({x, y, tile.low})) & sides_of(seen({x, y, tile.high}));
    }
    return sides != 0;
  }

  void draw(const std::array<Vec3, 3>& corners, std::vector<double>& depths) const {
    const auto [a, b, c] = corners;
    if ((sides_of(a) & sides_of(b) & sides_of(c)) != 0) return;
    // One that reaches behind the eye may be anywhere in the picture.
    const bool is_ahead = std::min({a.z, b.z, c.z}) > 0;
    const auto span_of = [&](double Vec3::* axis, int count) {
      if (!is_ahead) return std::array{0, count - 1};
      const auto [low, high] = std::minmax({a.*axis / a.z, b.*axis / b.z, c.*axis / c.z});
      return std::array{static_cast<int>(std::ceil(std::clamp<double>(low, 0, count))),
                        static_cast<int>(std::floor(std::clamp<double>(high, -1, count - 1)))};
    };
    const auto [left, right] = span_of(&Vec3::x, columns_);
    const auto [bottom, top] = span_of(&Vec3::y, rows_);
    if (left > right || bottom > top) return;
    const std::array edges{cross(b, c), cross(c, a), cross(a, b)};
    const double volume = dot(a, edges[0]);
    for (int y = bottom; y <= top; ++y) {
      for (int x = left; x <= right; ++x) {
        const auto weight = [&](Vec3 edge) { return dot(edge, {1.0 * x, 1.0 * y, 1}) / volume; };
        const std::array weights{weight(edges[0]), weight(edges[1]), weight(edges[2])};
        const double sum = weights[0] + weights[1] + weights[2];
        // A pixel on the edge between two triangles must not fall through both.
        if (volume == 0 || sum <= 0 || std::ranges::min(weights) < -1e-9 * sum) continue;
        double& depth = depths[static_cast<std::size_t>(y) * columns_ + x];
        depth = std::min(depth, 1 / sum);
      }
    }
  }

  Vec3 eye_;
  Vec3 forward_;
  Vec3 right_;
  Vec3 up_;
  /// In radians: of a pixel, and from one that is drawn to the next.
  double pixel_;
  double step_;
  int columns_;
  int rows_;
  /// Of the ground, and of the structures that may hide it.
  std::vector<double> depths_;
  std::vector<double> covers_;
};

/// From the four posts about a point. Snapshot::height would make a whole tile for each far pixel.
Result<std::optional<double>> true_height(const Snapshot& ground, Vec3 at) {
  const Grid& grid = ground.grid();
  double x = (at.x - grid.origin.x) / grid.spacing;
  double y = (at.y - grid.origin.y) / grid.spacing;
  const Window cell{std::llround(std::floor(x)), std::llround(std::floor(y)), 2, 2};
  std::array<std::int32_t, 4> posts{};
  if (const Result<void> read = ground.read_heights(cell, posts); !read) return read.error();
  if (std::ranges::count(posts, no_data) > 0) return std::optional<double>();
  x -= std::floor(x);
  y -= std::floor(y);
  const double corner = posts[x >= y ? 1 : 2];
  return std::optional(
      (posts[0] + std::max(x, y) * (corner - posts[0]) + std::min(x, y) * (posts[3] - corner)) /
      1000);
}

}  // namespace

Result<void> TrueError::add(const KeepingHost& host, const Snapshot& ground, const Viewer& viewer,
                            int stride) {
  DepthBuffer buffer(viewer, stride);
  for (const auto& [name, kept] : host.tiles()) buffer.draw(kept);
  Result<void> status;
  buffer.for_each_seen([&](Vec3 point, double pixel) {
    const Result<std::optional<double>> height = true_height(ground, point);
    if (!height) {
      status = height.error();
    } else if (const std::optional<double> metres = *height) {
      errors_.push_back(std::abs(*metres - point.z) / pixel);
    }
  });
  std::ranges::sort(errors_);
  return status;
}

double TrueError::within(double share) const {
  if (errors_.empty()) return 0;
  return errors_[static_cast<std::size_t>(
      std::ceil(share * static_cast<double>(errors_.size() - 1)))];
}

}  // namespace berm::probe
