#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <berm/edit.hpp>
#include <berm/feature.hpp>
#include <berm/grid.hpp>

#include "base/bytes.hpp"
#include "features/site.hpp"
#include "ground/archive.hpp"
#include "ground/source.hpp"

namespace berm {

class Earthwork;
class Feature;
class TrueLine;
class Watercourse;
using SharedFeature = std::shared_ptr<const Feature>;

/// A named thing that lies on the ground without changing what is stored there: a road, a platform
/// or a lake, say. It is immutable, and answers every question about itself, so that no caller need
/// know its kind. A kind overrides only the groups that it has something to say about.
class Feature {
 public:
  virtual ~Feature() = default;

  /// Its area holds all that it does, to within a millimetre.
  virtual const FeatureInfo& info() const = 0;
  /// The hash of the last record that `save` puts, whose first byte is its FeatureKind::number.
  virtual const Hash& hash() const = 0;
  virtual Result<void> save(Archive& archive) const = 0;

  // Its edits. Those that it lacks are refused.

  /// The edit that would lay it as it stands.
  virtual Result<Edit> as_edit() const;
  /// Whether it goes with the Network that its name starts with.
  virtual bool is_in_a_network() const { return false; }
  /// The name is valid.
  virtual Result<SharedFeature> renamed(const std::string& name) const;
  virtual Result<SharedFeature> moved(const MovePoint& move, const BuildingSite& site) const;

  // What it does to the ground.

  /// False only if it leaves all of an area alone.
  virtual bool reaches(const Area& area) const;
  /// About how many posts that is true of.
  virtual double posts_reached(double spacing) const;
  /// Shapes a window, as SurfaceSource::read gives it. `cells` may be null.
  virtual void bake(const Grid& /*grid*/, const Window& /*window*/,
                    std::span<std::int32_t> /*heights*/, Cells* /*cells*/) const {}
  /// The heights toward which it may move the ground in an area.
  virtual HeightRange range(const Area& /*area*/) const { return {}; }
  /// Writes all that its bake of an area depends on, and nothing if it has no effect there.
  virtual void describe(const Area& area, ByteWriter& out) const;
  /// Areas that hold all that it does and another form of it does not.
  virtual std::vector<Area> areas_unlike(const Feature& /*other*/) const { return {info().area}; }
  /// The height, in metres, of the largest tunnel mouth in an area; 0 if there is none. Only level
  /// 0 has its hole.
  virtual double mouth_size(const Area& /*area*/) const { return 0; }

  /// Null unless it has a formation, which its neighbours' batters must leave alone.
  virtual const Earthwork* earthwork() const { return nullptr; }

  // Its water.

  /// Null unless its water runs in a channel, which lines must leave open.
  virtual const Watercourse* watercourse() const { return nullptr; }
  /// The heights of all of its water; empty if it has none.
  virtual HeightRange water_range() const { return {}; }
  /// Adds its water to a window of Surface::water, which is `no_data` where it is dry.
  virtual void flood(const Grid& /*grid*/, const Window& /*window*/,
                     std::span<std::int32_t> /*heights*/) const {}

  // What is built on it.

  virtual Result<std::vector<Wall>> walls(const BuildingSite& site) const;
  /// Appends the meshes of all that it has built in a scope.
  virtual Result<void> build(const BuildingSite& site, const BuildScope& scope,
                             std::vector<Structure>& structures) const;
  /// How far from a change of the ground under it, in metres, what it has built may change too.
  virtual double footing_reach(const Area& /*changed*/, double /*spacing*/) const { return 0; }
  /// Whether its running surface is within `margin` of something that reaches up to `top`. One in a
  /// tunnel never is, and one on a bridge only if its deck is that low.
  virtual bool runs_over(const Vec3& /*top*/, double /*margin*/) const { return false; }

  // Its line. One that has none refuses these.

  /// It lasts as long as the feature. Null if it has none.
  virtual const TrueLine* true_line() const { return nullptr; }
  /// Its long section, every `step` metres and at its end. Station::ground is left unset.
  virtual Result<std::vector<Station>> stations(double step) const;
  virtual Result<std::optional<TightestCurve>> tightest_curve() const;
  /// Gives the metres from its start to the place on it that is nearest to a point, which is in
  /// millimetres. The function serves the points of `area`, and is empty if it does not go there.
  virtual std::function<double(Vec2)> distances_in(const Area& /*area*/) const { return {}; }

  Error has_no_line() const;
};

/// All that the store must know of a kind of feature.
struct FeatureKind {
  /// The first byte of its record. It fixes both the record's layout and the ground that the bake
  /// yields, so a bake that changes its output gets a new number.
  std::uint8_t number;
  /// Safe on any bytes. Other records that it links to are in `archive`.
  Result<SharedFeature> (*load)(const Archive& archive, const Record& record);
};

/// A list that outlives every world that uses it.
using FeatureKinds = std::span<const FeatureKind>;

Result<SharedFeature> load_feature(FeatureKinds kinds, const Archive& archive, const Hash& hash);

/// Holds the areas of all the features that reach `area`.
Area with_tolerance(const Area& area);

/// The parts of an area, at most `side` metres across, that any of some features reaches or comes
/// within `margin` of.
std::vector<Area> parts_reached(const Area& area, std::span<const Feature* const> features,
                                double margin, double side);

/// The tiles of level 0, within `limit`, that a feature may shape. A long diagonal line gives the
/// tiles along it, not those of its bounding box.
std::vector<TileKey> tiles_reached(const Feature& feature, const Grid& grid, const Area& limit);

}  // namespace berm
