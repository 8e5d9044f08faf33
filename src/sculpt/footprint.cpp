// A brush is a path of capsules. Each segment is listed under the tiles that it reaches, found a
// row of tiles at a time, so a long diagonal stroke costs its length and not its box. A site's
// weight is the greatest that any segment of its tile gives it.

#include "sculpt/footprint.hpp"

#include <algorithm>
#include <map>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

constexpr std::size_t max_path_points = 100'000;

/// Pairs of a segment and a tile that it reaches; each takes some microseconds.
constexpr std::size_t max_pairs = std::size_t{1} << 22U;

constexpr double micrometres = 1e6;

/// A site that is on the rim, but for rounding, is inside.
constexpr double hair = 1;

double in_micrometres(double metres) {
  return static_cast<double>(round_to_int(metres * micrometres));
}

Result<void> validate(const Brush& brush, double spacing) {
  if (brush.path.empty()) return fail("the brush has no point; give it \"at\" or \"path\"");
  if (brush.path.size() > max_path_points) {
    return fail(ErrorCode::limit, "\"path\" has {} points; the limit is {}", brush.path.size(),
                max_path_points);
  }
  double way = 0;
  for (std::size_t i = 0; i < brush.path.size(); ++i) {
    if (!require_position("", brush.path[i])) {
      return require_position(brush.path.size() == 1 ? "\"at\"" : fmt::format("point {}", i + 1),
                              brush.path[i]);
    }
    if (i > 0) way += length(brush.path[i] - brush.path[i - 1]);
  }
  if (brush.radius <= 0) return fail("\"radius\" is {}; it must be more than 0", brush.radius);
  BERM_TRY(require_range("\"radius\"", brush.radius, 0, limits::coordinate));
  BERM_TRY(require_range("\"hardness\"", brush.hardness, 0, 1));

  const double width = std::max<double>(2 * brush.radius / spacing, tile_cells);
  const double posts = (way / spacing + width) * width;
  if (posts <= limits::brush_posts) return {};
  return fail(
      ErrorCode::limit,
      "the brush would reach {:.2g} posts, and the limit is {}; give it a smaller \"radius\"{}",
      posts, limits::brush_posts, way > 0 ? " or a shorter \"path\"" : "");
}

/// The point of a segment at a height in y, or its nearer end.
Vec2 at_northing(const Footprint::Segment& segment, double y, double if_level) {
  const double share = segment.run.y == 0 ? if_level : (y - segment.start.y) / segment.run.y;
  return segment.start + segment.run * std::clamp(share, 0.0, 1.0);
}

}  // namespace

Result<Footprint> Footprint::make(const Brush& brush, const Grid& grid,
                                  const std::optional<PostBox>& extent, Sites sites) {
  BERM_TRY(validate(brush, grid.spacing));
  Footprint footprint;
  footprint.spacing_ = grid.spacing * micrometres;
  footprint.radius_ = in_micrometres(brush.radius) + hair;
  footprint.hard_radius_ = in_micrometres(brush.radius * brush.hardness) + hair;
  footprint.extent_ = extent.value_or(posts_around(grid, grown(Area{}, limits::coordinate)));
  if (sites == Sites::cell_centres) {
    footprint.offset_ = footprint.spacing_ / 2;
    footprint.hard_radius_ = footprint.radius_;
    --footprint.extent_.max.x;
    --footprint.extent_.max.y;
  }

  const auto place = [&](Vec2 point) {
    return Vec2{in_micrometres(point.x - grid.origin.x), in_micrometres(point.y - grid.origin.y)};
  };
  std::vector<Segment> segments;
  for (std::size_t end = std::min<std::size_t>(1, brush.path.size() - 1); end < brush.path.size();
       ++end) {
    const Vec2 start = place(brush.path[end == 0 ? 0 : end - 1]);
    segments.push_back({start, place(brush.path[end]) - start});
  }
  BERM_TRY(footprint.find_touches(segments));
  return footprint;
}

PostBox Footprint::sites_near(Vec2 a, Vec2 b) const {
  const Area area = grown(joined(Area{a, a}, Area{b, b}), radius_ + hair);
  const auto index = [&](double position) { return (position - offset_) / spacing_; };
  return shared(extent_, {{ceil_to_int(index(area.min.x)), ceil_to_int(index(area.min.y))},
                          {floor_to_int(index(area.max.x)), floor_to_int(index(area.max.y))}});
}

Result<void> Footprint::find_touches(const std::vector<Segment>& segments) {
  std::map<TileKey, std::vector<Segment>, TileKeyOrder> found;
  std::size_t pairs = 0;
  for (const Segment& segment : segments) {
    const PostBox all = sites_near(segment.start, segment.start + segment.run);
    if (is_empty(all)) continue;
    for (std::int32_t y = tiles_owning(all).min.y; y <= tiles_owning(all).max.y; ++y) {
      const double south = static_cast<double>(y) * tile_cells * spacing_;
      const PostBox row =
          sites_near(at_northing(segment, south - radius_, 0),
                     at_northing(segment, south + tile_cells * spacing_ + radius_, 1));
      if (is_empty(row)) continue;
      for (std::int32_t x = tiles_owning(row).min.x; x <= tiles_owning(row).max.x; ++x, ++pairs)
        found[{x, y}].push_back(segment);
    }
    if (pairs > max_pairs) {
      return fail(
          ErrorCode::limit,
          "\"path\" has too many points for its radius: together they reach over {} tiles; leave "
          "some out",
          max_pairs);
    }
  }
  for (auto& [key, near] : found) touches_.push_back({key, std::move(near)});
  return {};
}

bool Footprint::weigh(const Touch& touch, Values& weights) const {
  const PostBox own = box_of(own_window_of(touch.key));
  weights.fill(0);
  bool reached = false;
  for (const Segment& segment : touch.segments) {
    const PostBox box = shared(own, sites_near(segment.start, segment.start + segment.run));
    if (is_empty(box)) continue;
    SiteLines lines;
    for (int i = 0; i < tile_cells; ++i) {
      // Sites beyond the box, which may be beyond the world, are put out of reach.
      const auto from_start = [&](std::int64_t site, std::int64_t first, std::int64_t last,
                                  double start) {
        return site < first || site > last ? 1e30
                                           : static_cast<double>(site) * spacing_ + offset_ - start;
      };
      lines.x[i] = from_start(own.min.x + i, box.min.x, box.max.x, segment.start.x);
      lines.y[i] = from_start(own.min.y + i, box.min.y, box.max.y, segment.start.y);
    }
    const TilePart part{
        static_cast<int>(box.min.x - own.min.x), static_cast<int>(box.min.y - own.min.y),
        static_cast<int>(box.max.x - own.min.x) + 1, static_cast<int>(box.max.y - own.min.y) + 1};
    reached = add_weights(lines, part, segment.run, hard_radius_, radius_, weights) || reached;
  }
  return reached;
}

}  // namespace berm
