// A ray marches from its start through tiles, large blocks, small blocks and cells (Amanatides and
// Woo's traversal, nested). At each size it is first cut to the slab between the lowest and highest
// post, which mostly leaves nothing. Over tiles that are not resident it leaps ahead by the
// source's height bounds, so it builds only the tiles that it might hit.

#include "ground/rays.hpp"

#include <algorithm>
#include <cmath>

#include "base/try.hpp"
#include "ground/queries.hpp"
#include "ground/tile_march.hpp"

namespace berm {
namespace {

using namespace march;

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

  /// Whether it starts above the ground and is later well below it, with no way through between.
  /// That takes one look at each tile, and settles most lines that are blocked.
  bool passes_under(const Location& start, double length) const {
    const Tile* tile = surface_.peek(home_);
    if (tile == nullptr || !tile->is_solid) return false;
    if (line_.z.start <=
        Quad::at(tile->post(start.column(), start.row())).height_mm(start.x, start.y) + 1)
      return false;
    for (int x = 0, y = 0; tile != nullptr && tile->is_solid;
         tile = surface_.peek({home_.x + x, home_.y + y})) {
      const double leave_x = line_.x.distance_to(double{tile_cells} * (x + line_.x.rising));
      const double leave_y = line_.y.distance_to(double{tile_cells} * (y + line_.y.rising));
      const double leave = std::min({leave_x, leave_y, length});
      const auto block = [&](const Axis& axis, int tiles) {
        return std::clamp(static_cast<int>(axis.at(leave) - double{tile_cells} * tiles), 0,
                          tile_cells - 1) /
               Tile::fan;
      };
      if (line_.z.at(leave) + 1 <
          tile->small[block(line_.y, y) * Tile::small_blocks + block(line_.x, x)].low)
        return true;
      if (leave >= length) break;
      const int across = -static_cast<int>(leave_x < leave_y);
      x += line_.x.step() & across;
      y += line_.y.step() & ~across;
    }
    return false;
  }

 private:
  void move_to(double distance) {
    x_ = static_cast<int>(floor_to_int(line_.x.at(distance)) >> tile_shift);
    y_ = static_cast<int>(floor_to_int(line_.y.at(distance)) >> tile_shift);
  }

  std::optional<Contact> cross(const Tile& tile, Stretch stretch) const {
    const Stretch inside = line_.z.between(tile.range, stretch);
    if (inside.empty()) return std::nullopt;
    RayAxes local = line_;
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
  RayAxes line_;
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

bool is_plainly_blocked(const ResidentSurface& surface, const Ray& ray) {
  const std::optional<Vec3> direction = direction_of(ray);
  if (!direction || !within_limits(plan(ray.origin + *direction * ray.max_distance))) return false;
  const Location start = locate(surface, plan(ray.origin));
  return SurfaceMarch(surface, start, ray.origin.z, *direction)
      .passes_under(start, ray.max_distance);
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
