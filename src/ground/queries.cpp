// A batch is answered in two passes. The first takes every point whose tile is in the snapshot's
// flat table, prefetching a run of them before it reads any. The rest are sorted by tile, and each
// tile is fetched once, unless it has so few points that reading their own cells is cheaper.

#include "ground/queries.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include <hwy/cache_control.h>

#include "base/angles.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "ground/paint.hpp"

namespace berm {
namespace {

/// Points of a batch that are sorted by tile together.
constexpr std::size_t slice_points = std::size_t{1} << 18U;

/// With fewer points than this in a tile, reading their own cells is cheaper than building it.
constexpr std::size_t points_worth_a_tile = 12;

Sample sample_of(const Quad& quad, CellState cell, const PaintMix& paint, double x, double y,
                 double spacing) {
  const Vec3 normal = quad.normal(x, y, spacing);
  return {.height = to_metres(quad.height_mm(x, y)),
          .normal = normal,
          .slope = angle_of({normal.z, length(plan(normal))}) / radians_per_degree,
          .ground_class = cell.ground_class(),
          .hole = cell.hole(),
          .paint = paint};
}

/// `paint` is empty, or has `stride` posts to a row; `corner` is the cell's south-west one.
PaintMix paint_at(const std::vector<PaintMix>& paint, int corner, int stride, double x, double y) {
  if (paint.empty()) return {};
  return paint_in_cell(
      {paint[corner], paint[corner + 1], paint[corner + stride], paint[corner + stride + 1]}, x, y);
}

/// The 3 x 3 cells about one, read straight from the source.
class Neighbourhood {
 public:
  Result<void> read(const SurfaceSource& source, Cell middle) {
    const Window window{middle.x - 1, middle.y - 1, side, side};
    BERM_TRY(source.read_paint(window, paint_));
    return source.read(window, posts_, &cells_);
  }

  /// A point on the rim of the data belongs to the data, as does one that misses it by less than
  /// a millimetre: the centre of an outermost pixel must give that pixel.
  std::optional<Sample> sample(const Location& at, double spacing) const {
    if (quad(0, 0).whole()) return sample_in(0, 0, at.x, at.y, spacing);
    const double slack = to_metres(1) / spacing;
    const auto snapped = [&](double across) {
      return across <= slack ? 0 : across >= 1 - slack ? 1 : across;
    };
    const double x = snapped(at.x);
    const double y = snapped(at.y);
    for (int row = y == 0 ? -1 : 0; row <= (y == 1 ? 1 : 0); ++row) {
      for (int column = x == 0 ? -1 : 0; column <= (x == 1 ? 1 : 0); ++column) {
        if (quad(column, row).whole()) return sample_in(column, row, x - column, y - row, spacing);
      }
    }
    return lone_sample(x, y, spacing);
  }

 private:
  static constexpr int side = 4;

  Quad quad(int column, int row) const {
    return Quad::at(&posts_[(row + 1) * side + column + 1], side);
  }

  CellState cell(int column, int row) const {
    return cells_.empty() ? CellState{} : cells_[(row + 1) * (side - 1) + column + 1];
  }

  Sample sample_in(int column, int row, double x, double y, double spacing) const {
    return sample_of(quad(column, row), cell(column, row),
                     paint_at(paint_, (row + 1) * side + column + 1, side, x, y), x, y, spacing);
  }

  /// On a post, or between two, that no whole cell touches.
  std::optional<Sample> lone_sample(double x, double y, double spacing) const {
    const auto post = [&](bool east, bool north) {
      return posts_[(1 + int{north}) * side + 1 + int{east}];
    };
    const Quad narrowed{post(x == 1, y == 1), post(x > 0, y == 1), post(x == 1, y > 0),
                        post(x > 0, y > 0)};
    if (!narrowed.whole()) return std::nullopt;
    return sample_of(narrowed, cell(0, 0), paint_at(paint_, side + 1, side, x, y), x, y, spacing);
  }

  std::array<std::int32_t, std::size_t{side} * side> posts_{};
  Cells cells_;
  std::vector<PaintMix> paint_;
};

/// `tile` holds the point, or is null if the point is not worth one.
Result<std::optional<Sample>> sample_with(const ResidentSurface& surface, const Tile* tile,
                                          const Location& at) {
  const double spacing = surface.grid().spacing;
  if (tile != nullptr) {
    const Quad quad = Quad::at(tile->post(at.column(), at.row()));
    if (quad.whole()) {
      const PaintMix paint =
          paint_at(tile->paint, at.row() * tile_posts + at.column(), tile_posts, at.x, at.y);
      return sample_of(quad, tile->cell(at.column(), at.row()), paint, at.x, at.y, spacing);
    }
    if (quad.absent()) return std::nullopt;
  }
  Neighbourhood neighbourhood;
  BERM_TRY(neighbourhood.read(surface.source(), at.cell));
  return neighbourhood.sample(at, spacing);
}

/// A point of a batch that the flat table could not answer.
struct Pending {
  TileKey key;
  std::size_t index;
};

/// Answers pending points tile by tile, through `answer(index, sample)`, and clears them.
template <class Answer>
Result<void> resolve(const ResidentSurface& surface, const Executor& executor,
                     std::span<const Vec2> points, std::vector<Pending>& pending, Answer answer) {
  std::ranges::sort(pending, {},
                    [](const Pending& point) { return std::tie(point.key.y, point.key.x); });
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < pending.size(); ++i) {
    if (i == 0 || pending[i].key != pending[i - 1].key) starts.push_back(i);
  }
  const bool tiles_would_stay = starts.size() <= surface.capacity() / 2;
  starts.push_back(pending.size());

  return parallel_for(executor, starts.size() - 1, [&](std::size_t group) -> Result<void> {
    const auto members =
        std::span(pending).subspan(starts[group], starts[group + 1] - starts[group]);
    const TileKey key = members.front().key;
    const bool worth_a_tile = tiles_would_stay || members.size() >= points_worth_a_tile;
    const auto tile = worth_a_tile ? surface.fetch(key) : surface.find(key);
    BERM_TRY(tile);
    for (const Pending& member : members) {
      const auto sample = sample_with(surface, tile->get(), locate(surface, points[member.index]));
      BERM_TRY(sample);
      answer(member.index, *sample);
    }
    return {};
  });
}

/// Runs `quick(first, end, pending)` over slices of a batch, and resolves what it leaves.
template <class Quick, class Answer>
Result<void> in_slices(const ResidentSurface& surface, const Executor& executor,
                       std::span<const Vec2> points, Quick quick, Answer answer) {
  Result<void> outcome;
  std::vector<Pending> pending;
  for (std::size_t first = 0; first < points.size(); first += slice_points) {
    quick(first, std::min(points.size(), first + slice_points), pending);
    if (pending.empty()) continue;
    const Result<void> resolved = resolve(surface, executor, points, pending, answer);
    if (outcome) outcome = resolved;
    pending.clear();
  }
  return outcome;
}

/// Finds the posts of a run of points and prefetches them, and only then reads them, so that
/// their cache misses overlap.
void quick_heights(const ResidentSurface& surface, std::span<const Vec2> points, std::size_t first,
                   std::size_t end, std::span<double> out, std::vector<Pending>& pending) {
  struct Found {
    const std::int32_t* post;
    double x;
    double y;
  };
  static constexpr std::array<std::int32_t, tile_posts + 2> nowhere{no_data};
  std::array<Found, 64> run;
  for (; first < end; first += run.size()) {
    const std::size_t count = std::min(run.size(), end - first);
    for (std::size_t i = 0; i < count; ++i) {
      run[i].post = nowhere.data();
      if (!within_limits(points[first + i])) continue;
      const Location at = locate(surface, points[first + i]);
      const Tile* tile = surface.peek(tile_of(at.cell));
      if (tile == nullptr) continue;
      run[i] = {tile->post(at.column(), at.row()), at.x, at.y};
      hwy::Prefetch(run[i].post);
      hwy::Prefetch(run[i].post + tile_posts);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Quad quad = Quad::at(run[i].post);
      if (quad.whole()) [[likely]] {
        out[first + i] = to_metres(quad.height_mm(run[i].x, run[i].y));
        continue;
      }
      out[first + i] = std::numeric_limits<double>::quiet_NaN();
      if (!within_limits(points[first + i])) continue;
      pending.push_back({tile_of(locate(surface, points[first + i]).cell), first + i});
    }
  }
}

}  // namespace

Result<std::optional<Sample>> sample_at(const ResidentSurface& surface, Vec2 point) {
  if (!within_limits(point)) return std::nullopt;
  const Location at = locate(surface, point);
  const auto tile = surface.fetch(tile_of(at.cell));
  BERM_TRY(tile);
  return sample_with(surface, tile->get(), at);
}

Estimate estimate_at(const ResidentSurface& surface, Vec2 point) {
  if (!within_limits(point)) return {};
  const Location at = locate(surface, point);
  for (int level = 0; level == 0 || surface.levels() >> level != 0; ++level) {
    const Cell cell{at.cell.x >> level, at.cell.y >> level};
    const auto tile = surface.find(ancestor_of(tile_of(at.cell), level));
    if (!tile) continue;
    const auto across = [&](std::int64_t posts, double rest) {
      return std::ldexp(static_cast<double>(posts) + rest, -level);
    };
    const Location coarse{cell, across(at.cell.x - (cell.x << level), at.x),
                          across(at.cell.y - (cell.y << level), at.y)};
    const Quad quad = Quad::at(tile->post(coarse.column(), coarse.row()));
    if (quad.whole()) return {to_metres(quad.height_mm(coarse.x, coarse.y)), level};
    if (level == 0 && quad.absent()) return {};
  }
  const HeightRange range =
      surface.source().range({{at.cell.x, at.cell.y}, {at.cell.x + 1, at.cell.y + 1}});
  if (range.empty()) return {};
  return {to_metres(range.low / 2.0 + range.high / 2.0), limits::level};
}

Result<void> samples_at(const ResidentSurface& surface, const Executor& executor,
                        std::span<const Vec2> points, std::span<std::optional<Sample>> out) {
  const auto quick = [&](std::size_t first, std::size_t end, std::vector<Pending>& pending) {
    for (std::size_t index = first; index < end; ++index) {
      out[index].reset();
      if (!within_limits(points[index])) continue;
      const Location at = locate(surface, points[index]);
      if (const Tile* tile = surface.peek(tile_of(at.cell))) {
        if (const auto sample = sample_with(surface, tile, at)) {
          out[index] = *sample;
          continue;
        }
      }
      pending.push_back({tile_of(at.cell), index});
    }
  };
  return in_slices(
      surface, executor, points, quick,
      [&](std::size_t index, const std::optional<Sample>& sample) { out[index] = sample; });
}

Result<void> heights_at(const ResidentSurface& surface, const Executor& executor,
                        std::span<const Vec2> points, std::span<double> out) {
  const auto quick = [&](std::size_t first, std::size_t end, std::vector<Pending>& pending) {
    quick_heights(surface, points, first, end, out, pending);
  };
  return in_slices(surface, executor, points, quick,
                   [&](std::size_t index, const std::optional<Sample>& sample) {
                     if (sample) out[index] = sample->height;
                   });
}

}  // namespace berm
