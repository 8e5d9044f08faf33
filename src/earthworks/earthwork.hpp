#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "features/feature.hpp"

namespace berm {

/// The heights that the ground may have.
struct HeightLimits {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
};

/// A place where a feature's effect ends or changes, and what it allows on each side, in metres.
struct RimPoint {
  Vec2 position;
  double station = 0;
  HeightLimits inside;
  HeightLimits outside{};
};

/// A run of such places. A wall stands wherever the two sides differ.
struct Rim {
  Wall::Kind kind = Wall::Kind::retaining;
  Wall::Side side = Wall::Side::left;
  std::vector<RimPoint> points;
};

using VisitRim = std::function<Result<void>(const Rim&)>;

/// What a bake has given to its formation, numbered as the posts of its window's level are.
struct FormationMarks {
  struct Height {
    Post post;
    std::int32_t mm;
  };

  std::vector<Height> posts;
  /// Each by the post to its south-west.
  std::vector<Post> cells;
};

/// A point of the edge of a formation, in metres.
struct FormationEdge {
  Vec3 position;
  Vec2 outward;
  double station = 0;
  double cut_slope = 1;
  /// 0 on a bridge.
  double fill_slope = 1;
  /// How far in from here its running surface is, and how much of that the ground must keep off.
  double shoulder = 0;
  double verge = 0;
};

/// A run of such points.
using VisitEdge = std::function<Result<void>(Wall::Side side, std::span<const FormationEdge>)>;

struct Alignment;

/// A feature that cuts and fills, and has walls where its batters fall short of the ground.
class Earthwork : public Feature {
 public:
  const Earthwork* earthwork() const final { return this; }
  /// Null unless it is a line.
  virtual const Alignment* alignment() const { return nullptr; }

  /// The two halves of a bake. Among neighbours, holes wait until all have shaped the ground.
  /// `cells` and `marks` may be null.
  virtual void shape(const Grid& grid, const Window& window, std::span<std::int32_t> heights,
                     Cells* cells, FormationMarks* marks) const = 0;
  virtual void open_holes(const Grid& /*grid*/, const Window& /*window*/,
                          std::span<const std::int32_t> /*heights*/, Cells& /*cells*/) const {}
  void bake(const Grid& grid, const Window& window, std::span<std::int32_t> heights,
            Cells* cells) const final {
    shape(grid, window, heights, cells, nullptr);
    if (cells != nullptr) open_holes(grid, window, heights, *cells);
  }

  /// Raises each of a window's posts to how far it lies inside the formation, which is negative
  /// outside it. Posts that are more than `edge_cells` from the edge need not be exact.
  virtual void measure_formation(const Grid& grid, const Window& window,
                                 std::span<double> inside_mm) const = 0;

  /// As Feature::reaches, for its own bake alone.
  virtual bool may_shape(const Area& area) const { return reaches(area); }
  /// Writes what Feature::describe leaves out, since it matters only once the bakes are done.
  virtual void describe_running(const Area& /*area*/, ByteWriter& /*out*/) const {}
  /// Of a formation that is no line, in metres; nothing for a point that is off it.
  virtual std::optional<double> height_on(Vec2 /*point*/) const { return std::nullopt; }
  /// As `walk_rims`, for the edges of its formation.
  virtual Result<void> walk_edges(const Area& area, double step, const VisitEdge& visit) const = 0;

  /// Visits its rims, or at least those in an area, with points at most `step` metres apart, until
  /// `visit` fails.
  virtual Result<void> walk_rims(const Area& area, double step, const VisitRim& visit) const = 0;
};

}  // namespace berm
