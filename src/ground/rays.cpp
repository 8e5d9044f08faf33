// A ray marches from its start through tiles, large blocks, small blocks and cells (Amanatides and
// Woo's traversal, nested). At each size it is first cut to the slab between the lowest and highest
// post, which mostly leaves nothing. Over tiles that are not resident it leaps ahead by the
// source's height bounds, so it builds only the tiles that it might hit.

#include "ground/rays.hpp"

#include <algorithm>
#include <cmath>

#include "base/try.hpp"
#include "ground/queries.hpp"

namespace berm {
namespace {

/// A ray this near the surface touches it. It is far above the rounding errors, so that no ray
/// slips between two cells.
constexpr double touch_mm = 1e-5;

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

struct Line {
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
  TileMarch(const Tile& tile, const Line& line, double spacing)
      : tile_(tile), line_(line), spacing_(spacing) {}

  std::optional<Contact> run(Stretch stretch) {
    if (!march<large_cells, Tile::large_blocks>(0, 0, stretch)) return std::nullopt;
    return contact_;
  }

 private:
  static constexpr int large_cells = Tile::fan * Tile::fan;

  /// Visits, in order, those of `count` x `count` squares of `size` cells that the line crosses.
  template <int size, int count>
  bool march(int west, int south, Stretch stretch) {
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
      return !inside.empty() && march<size / Tile::fan, Tile::fan>(x, y, inside);
    }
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
  Line line_;
  double spacing_;
  Contact contact_{};
};

/// A line's way from tile to tile. Its x and y are measured from the corner of the tile that it
/// starts in, so that it is as exact far from the origin as near it.
class SurfaceMarch {
 public:
  SurfaceMarch(const ResidentSurface& surface, const Location& start, double height, Vec3 direction)
      : surface_(surface),
        home_(tile_of(start.cell)),
        line_{{start.column() + start.x, direction.x * surface.posts_per_metre()},
              {start.row() + start.y, direction.y * surface.posts_per_metre()},
              {height * mm_per_metre, direction.z * mm_per_metre}} {}

  Result<std::optional<Contact>> run(Stretch rest) {
    rest = line_.z.between(HeightRange{-max_height_mm, max_height_mm}, rest);
    if (rest.empty()) return std::nullopt;
    move_to(rest.from);
    for (;;) {
      const double leave_x = line_.x.distance_to(double{tile_cells} * (x_ + line_.x.rising));
      const double leave_y = line_.y.distance_to(double{tile_cells} * (y_ + line_.y.rising));
      const Stretch here{rest.from, std::max(rest.from, std::min({leave_x, leave_y, rest.to}))};
      const TileKey key{home_.x + x_, home_.y + y_};
      std::optional<Contact> contact;
      if (const Tile* tile = surface_.peek(key)) {
        contact = cross(*tile, here);
      } else if (const auto resident = surface_.find(key)) {
        contact = cross(*resident, here);
      } else if (might_meet(here)) {
        const auto built = surface_.fetch(key);
        BERM_TRY(built);
        contact = cross(**built, here);
      } else if (const double clear = leap({here.to, rest.to}); clear > here.to) {
        if (clear >= rest.to) return std::nullopt;
        rest.from = clear;
        move_to(clear);
        continue;
      }
      if (contact || here.to >= rest.to) return contact;
      if (leave_x < leave_y) {
        x_ += line_.x.step();
      } else {
        y_ += line_.y.step();
      }
      rest.from = here.to;
    }
  }

 private:
  void move_to(double distance) {
    x_ = static_cast<int>(floor_to_int(line_.x.at(distance)) >> tile_shift);
    y_ = static_cast<int>(floor_to_int(line_.y.at(distance)) >> tile_shift);
  }

  std::optional<Contact> cross(const Tile& tile, Stretch stretch) const {
    const Stretch inside = line_.z.between(tile.range, stretch);
    if (inside.empty()) return std::nullopt;
    Line local = line_;
    local.x.start -= double{tile_cells} * x_;
    local.y.start -= double{tile_cells} * y_;
    return TileMarch(tile, local, surface_.grid().spacing).run(inside);
  }

  bool might_meet(Stretch stretch) const {
    const Post corner = box_of(home_).min;
    const auto post = [&](int x_end, int y_end) {
      return Post{corner.x + floor_to_int(line_.x.at(x_end != 0 ? stretch.to : stretch.from)),
                  corner.y + floor_to_int(line_.y.at(y_end != 0 ? stretch.to : stretch.from))};
    };
    const PostBox box{post(1 - line_.x.rising, 1 - line_.y.rising),
                      post(line_.x.rising, line_.y.rising)};
    const HeightRange range = surface_.source().range(grown(box, 1));
    return !range.empty() && !line_.z.between(range, stretch).empty();
  }

  /// How far the line is certainly clear, found in strides that double.
  double leap(Stretch rest) const {
    for (double stride = 2 * tile_cells * surface_.grid().spacing; rest.from < rest.to;
         stride *= 2) {
      const Stretch next{rest.from, std::min(rest.from + stride, rest.to)};
      if (might_meet(next)) break;
      rest.from = next.to;
    }
    return rest.from;
  }

  const ResidentSurface& surface_;
  TileKey home_;
  Line line_;
  int x_ = 0;  // The present tile, counted from `home_`.
  int y_ = 0;
};

/// A plumb ray is a height query, and so agrees with one even on the very rim of the data.
Result<std::optional<Hit>> cast_plumb(const ResidentSurface& surface, const Ray& ray) {
  const auto found = sample_at(surface, plan(ray.origin));
  BERM_TRY(found);
  const std::optional<Sample>& sample = *found;
  if (!sample || sample->hole) return std::nullopt;
  const double distance =
      ray.direction.z > 0 ? sample->height - ray.origin.z : ray.origin.z - sample->height;
  if (distance < -to_metres(touch_mm) || distance > ray.max_distance) return std::nullopt;
  return Hit{{ray.origin.x, ray.origin.y, sample->height}, std::max(distance, 0.0), sample->normal};
}

/// The unit vector along one of any size; nothing if it has no direction.
}  // namespace

std::optional<Vec3> direction_of(const Ray& ray) {
  const bool starts_inside =
      within_limits(plan(ray.origin)) && std::abs(ray.origin.z) <= limits::coordinate;
  if (!starts_inside || !(ray.max_distance >= 0)) return std::nullopt;
  const Vec3 vector = ray.direction;
  const double square = dot(vector, vector);
  if (square > 1e-200 && square < 1e200) return vector * (1 / std::sqrt(square));
  const double size = std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
  if (std::isnan(square) || size == 0 || std::isinf(size)) return std::nullopt;
  return normalized({vector.x / size, vector.y / size, vector.z / size});
}

Result<std::optional<Hit>> cast_ray(const ResidentSurface& surface, const Ray& ray) {
  const std::optional<Vec3> direction = direction_of(ray);
  if (!direction) return std::nullopt;
  if (direction->x == 0 && direction->y == 0) return cast_plumb(surface, ray);

  Stretch stretch{0, ray.max_distance};
  if (!within_limits(plan(ray.origin + *direction * ray.max_distance))) {
    for (const Axis& axis : {Axis(ray.origin.x, direction->x), Axis(ray.origin.y, direction->y)}) {
      stretch = axis.between(-limits::coordinate, limits::coordinate, stretch);
    }
  }
  const auto found =
      SurfaceMarch(surface, locate(surface, plan(ray.origin)), ray.origin.z, *direction)
          .run(stretch);
  BERM_TRY(found);
  const std::optional<Contact>& contact = *found;
  if (!contact) return std::nullopt;
  return Hit{ray.origin + *direction * contact->distance, contact->distance, contact->normal};
}

}  // namespace berm
