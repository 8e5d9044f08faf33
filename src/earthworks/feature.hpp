#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <berm/feature.hpp>
#include <berm/grid.hpp>

#include "base/bytes.hpp"
#include "ground/archive.hpp"
#include "ground/source.hpp"

namespace berm {

struct Alignment;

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

/// Something that shapes the ground below it without changing what is stored there. Immutable.
class Feature {
 public:
  /// The first byte of a feature's record. It fixes both the record's layout and the ground that
  /// the bake yields, so a bake that changes its output gets a new number.
  enum class Kind : std::uint8_t { corridor = 1, plate = 2 };

  static Result<std::shared_ptr<const Feature>> load(const Archive& archive, const Hash& hash);

  virtual ~Feature() = default;

  virtual const FeatureInfo& info() const = 0;
  virtual const Hash& hash() const = 0;
  virtual Result<void> save(Archive& archive) const = 0;

  /// False only if it leaves all of an area alone.
  virtual bool reaches(const Area& area) const = 0;

  /// Shapes a window, as SurfaceSource::read gives it. `cells` may be null.
  virtual void bake(const Grid& grid, const Window& window, std::span<std::int32_t> heights,
                    Cells* cells) const = 0;

  /// Whether its formation is within `margin` of something that reaches up to `top`. One in a
  /// tunnel never is, and one on a bridge only if its deck is that low.
  virtual bool runs_over(const Vec3& top, double margin) const = 0;

  /// The heights toward which it may move the ground in an area.
  virtual HeightRange range(const Area& area) const = 0;

  /// Visits its rims, or at least those in an area, with points at most `step` metres apart, until
  /// `visit` fails.
  virtual Result<void> walk_rims(const Area& area, double step, const VisitRim& visit) const = 0;

  /// Null unless it is a corridor.
  virtual const Alignment* alignment() const { return nullptr; }
  /// Null unless it is a plate.
  virtual const Plate* plate() const { return nullptr; }

  /// The name is valid.
  virtual std::shared_ptr<const Feature> renamed(const std::string& name) const = 0;

  /// The height, in metres, of the largest tunnel mouth in an area; 0 if there is none. Only level
  /// 0 has its hole.
  virtual double mouth_size(const Area& /*area*/) const { return 0; }

  /// Areas that hold all that it does and another form of it does not.
  virtual std::vector<Area> areas_unlike(const Feature& /*other*/) const { return {info().area}; }

  /// Writes all that its effect on an area depends on, and nothing if it has none.
  virtual void describe(const Area& area, ByteWriter& out) const = 0;
};

/// The tiles of level 0, within `limit`, that a feature may shape. A long diagonal line gives the
/// tiles along it, not those of its bounding box.
std::vector<TileKey> tiles_reached(const Feature& feature, const Grid& grid, const Area& limit);

}  // namespace berm
