// A point is in a region if the sides to its west wind round it. Each row of tiles is swept from
// the west. A side that has been passed counts for every later tile, but only by where its two ends
// lie, and the ends that sides share cancel. So a tile keeps the few sides that touch it and a
// short list of ends, however many polygons there are.

#include "sculpt/coverage.hpp"

#include <algorithm>
#include <map>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// A post's share is found at this many points each way.
constexpr int subsamples = 4;

/// Pairs of a side and a tile that it touches.
constexpr std::int64_t max_touches = std::int64_t{1} << 25U;

Result<void> validate(const Region::Mask& mask) {
  BERM_TRY(require_area("the mask's area", mask.area));
  const std::int64_t pixels = std::int64_t{mask.columns} * mask.rows;
  BERM_TRY(require_within_limit("the number of the mask's pixels", static_cast<double>(pixels), 1,
                                limits::mask_pixels));
  if (mask.columns > 0 && std::ssize(mask.shares) == pixels) return {};
  return fail("the mask is {} x {} pixels, and has {} values", mask.columns, mask.rows,
              mask.shares.size());
}

Result<void> validate(const Region& region) {
  if (region.mask && !region.polygons.empty())
    return fail("it has both polygons and a mask; give one");
  if (region.mask) return validate(*region.mask);
  if (region.polygons.empty()) return fail("its region has no polygon");
  std::size_t corners = 0;
  for (std::size_t index = 0; index < region.polygons.size(); ++index) {
    const auto& [outline, holes] = region.polygons[index];
    for (std::size_t ring = 0; ring <= holes.size(); ++ring) {
      const std::vector<Vec2>& own = ring == 0 ? outline : holes[ring - 1];
      BERM_TRY(require_within_limit("the number of corners",
                                    static_cast<double>(corners += own.size()), 0,
                                    limits::region_corners));
      const Result<void> sound = require_corners(own, limits::region_corners);
      if (!sound && region.polygons.size() > 1)
        return within(fmt::format("polygon {}", index + 1), sound.error());
      BERM_TRY(sound);
    }
  }
  return {};
}

bool is_anticlockwise(std::span<const Vec2> ring) {
  double twice_area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    twice_area += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice_area >= 0;
}

/// The tiles that come within a cell of a span of cells.
std::pair<std::int64_t, std::int64_t> tiles_about(double one, double other) {
  return {floor_to_int((std::min(one, other) - 1) / tile_cells),
          floor_to_int((std::max(one, other) + 1) / tile_cells)};
}

bool is_within_area(const Region& region, Vec2 point) {
  return !region.within || overlap(*region.within, {point, point});
}

}  // namespace

Coverage::Coverage(const Region& region, const Grid& grid, const Area& limit)
    : region_(&region), grid_(grid), posts_(posts_around(grid, limit)) {}

Result<Coverage> Coverage::make(const Region& region, const Grid& grid, const Area& limit,
                                std::size_t most_tiles) {
  BERM_TRY(validate(region));
  const Area area = region.mask ? shared(limit, region.mask->area) : limit;
  Coverage coverage(region, grid, is_empty(area) ? limit : area);
  if (is_empty(area)) return coverage;
  if (region.mask) {
    const TileBox box = tiles_owning(coverage.posts_);
    for (std::int64_t index = 0; index < box.count() && coverage.tiles_.size() <= most_tiles;
         ++index)
      coverage.tiles_.push_back(box[index]);
  } else {
    BERM_TRY(coverage.trace_polygons(most_tiles));
  }
  if (coverage.tiles_.size() <= most_tiles) return coverage;
  const double side = tile_cells * grid.spacing / 1000;
  return fail(ErrorCode::limit,
              "its region covers more than {:.4g} square kilometres, the limit for one edit; give "
              "it in parts",
              static_cast<double>(most_tiles) * side * side);
}

Result<void> Coverage::trace_polygons(std::size_t most_tiles) {
  const TileBox box = tiles_owning(posts_);
  std::map<std::int32_t, std::vector<Passage>> rows;
  std::int64_t touches = 0;
  const auto add_side = [&](const Side& side) {
    const auto [south, north] = tiles_about(side.south.y, side.north.y);
    for (std::int64_t row = std::max<std::int64_t>(south, box.min.y);
         row <= std::min<std::int64_t>(north, box.max.y) && touches <= max_touches; ++row) {
      const auto x_near = [&](std::int64_t y) {
        return side.x_at(std::clamp(static_cast<double>(y), side.south.y, side.north.y));
      };
      const auto [first, last] =
          tiles_about(x_near(row * tile_cells - 1), x_near((row + 1) * tile_cells + 1));
      touches += 1 + std::max<std::int64_t>(0, std::min<std::int64_t>(last, box.max.x) -
                                                   std::max<std::int64_t>(first, box.min.x));
      rows[static_cast<std::int32_t>(row)].push_back({first, last, side});
    }
  };
  const auto add_ring = [&](std::span<const Vec2> ring, bool is_hole) {
    const int winding = is_anticlockwise(ring) != is_hole ? -1 : 1;
    const auto in_cells = [&](Vec2 at) {
      return Vec2{(at.x - grid_.origin.x) / grid_.spacing, (at.y - grid_.origin.y) / grid_.spacing};
    };
    Vec2 from = in_cells(ring.back());
    for (const Vec2 corner : ring) {
      const Vec2 to = in_cells(corner);
      if (from.y != to.y)
        add_side(from.y < to.y ? Side{from, to, winding} : Side{to, from, -winding});
      from = to;
    }
  };
  for (const auto& [outline, holes] : region_->polygons) {
    add_ring(outline, false);
    for (const std::vector<Vec2>& hole : holes) add_ring(hole, true);
  }
  if (touches > max_touches)
    return fail(ErrorCode::limit, "its polygons' sides are too long in all; give them in parts");
  for (auto& [row, passages] : rows) sweep_row(row, std::move(passages), most_tiles);
  return {};
}

void Coverage::sweep_row(std::int32_t row, std::vector<Passage> passages, std::size_t most_tiles) {
  const TileBox box = tiles_owning(posts_);
  const double south = static_cast<double>(row) * tile_cells - 1;
  std::map<double, int> steps;
  const auto add_step = [&](double y, int winding) {
    if (y > south + tile_cells + 2) return;
    const auto step = steps.try_emplace(std::max(y, south)).first;
    step->second += winding;
    if (step->second == 0) steps.erase(step);
  };
  std::ranges::sort(passages, {}, &Passage::first);
  auto next = passages.begin();
  std::vector<Passage> touching;
  for (std::int64_t column = box.min.x; column <= box.max.x && tiles_.size() <= most_tiles;) {
    for (; next != passages.end() && next->first <= column; ++next) touching.push_back(*next);
    std::erase_if(touching, [&](const Passage& passage) {
      if (passage.last >= column) return false;
      add_step(passage.side.south.y, passage.side.winding);
      add_step(passage.side.north.y, -passage.side.winding);
      return true;
    });
    if (touching.empty() && steps.empty()) {
      if (next == passages.end()) return;
      column = next->first;
      continue;
    }
    tiles_.push_back({static_cast<std::int32_t>(column++), row});
    Outline& outline = outlines_.emplace_back(Outline{{steps.begin(), steps.end()}});
    for (const Passage& passage : touching) outline.sides.push_back(passage.side);
  }
}

int Coverage::Outline::winding_west_at(double y) const {
  int winding = 0;
  for (const auto& [from, step] : steps) winding += from <= y ? step : 0;
  return winding;
}

double Coverage::mask_at(Vec2 point) const {
  if (!region_->mask || !overlap(region_->mask->area, {point, point})) return 0;
  const Region::Mask& mask = *region_->mask;
  const auto place = [](double offset, double size, int count) {
    return std::clamp(offset / size * count - 0.5, 0.0, count - 1.0);
  };
  const double x = place(point.x - mask.area.min.x, extent(mask.area).x, mask.columns);
  const double y = place(point.y - mask.area.min.y, extent(mask.area).y, mask.rows);
  const int west = static_cast<int>(x);
  const int south = static_cast<int>(y);
  const auto along = [&](int row) {
    const std::uint8_t* shares = &mask.shares[static_cast<std::size_t>(row) * mask.columns];
    return shares[west] +
           (shares[std::min(west + 1, mask.columns - 1)] - shares[west]) * (x - west);
  };
  return (along(south) + (along(std::min(south + 1, mask.rows - 1)) - along(south)) * (y - south)) /
         255;
}

double Coverage::share_at(std::size_t index, Vec2 point) const {
  if (!is_within_area(*region_, point)) return 0;
  if (region_->mask) return mask_at(point);
  const double x = (point.x - grid_.origin.x) / grid_.spacing;
  const double y = (point.y - grid_.origin.y) / grid_.spacing;
  int winding = outlines_[index].winding_west_at(y);
  for (const Side& side : outlines_[index].sides)
    winding += side.south.y <= y && y < side.north.y && side.x_at(y) <= x ? side.winding : 0;
  return winding != 0 ? 1 : 0;
}

void Coverage::count_inside(std::size_t index, int row, std::span<double> counts) const {
  const Outline& outline = outlines_[index];
  const Window window = own_window_of(tiles_[index]);
  std::array<int, std::size_t{tile_cells} * subsamples + 1> crossings;
  for (int line = 0; line < subsamples; ++line) {
    const double y = static_cast<double>(window.y + row) + (line + 0.5) / subsamples - 0.5;
    crossings.fill(0);
    for (const Side& side : outline.sides) {
      if (y < side.south.y || y >= side.north.y) continue;
      const double samples =
          (side.x_at(y) - static_cast<double>(window.x) + 0.5) * subsamples - 0.5;
      crossings[ceil_to_int(std::clamp(samples, 0.0, 1.0 * tile_cells * subsamples))] +=
          side.winding;
    }
    int winding = outline.winding_west_at(y);
    for (int sample = 0; sample < tile_cells * subsamples; ++sample) {
      winding += crossings[sample];
      counts[sample / subsamples] += winding != 0 ? 1.0 / (subsamples * subsamples) : 0;
    }
  }
}

void Coverage::weigh(std::size_t index, Values& weights) const {
  const Window window = own_window_of(tiles_[index]);
  weights.fill(0);
  for (int y = 0; y < tile_cells; ++y) {
    const std::span row = std::span(weights).subspan(std::size_t{tile_cells} * y, tile_cells);
    if (!region_->mask) count_inside(index, y, row);
    for (int x = 0; x < tile_cells; ++x) {
      const Post post{window.x + x, window.y + y};
      if (region_->mask) row[x] = mask_at(position_of(grid_, post));
      if (is_empty(shared(posts_, {post, post})) ||
          !is_within_area(*region_, position_of(grid_, post)))
        row[x] = 0;
    }
  }
}

}  // namespace berm
