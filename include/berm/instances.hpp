#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <berm/art.hpp>
#include <berm/band.hpp>
#include <berm/brush.hpp>
#include <berm/geometry.hpp>
#include <berm/ground.hpp>

/// Things that stand on the ground, and follow it through every edit.

namespace berm {

/// Never 0. It is the same in every replica, and after undo, redo and saving.
using InstanceId = std::uint64_t;

/// As an Edit, it adds a type, or changes the one of that name. While a type has instances, its
/// `kind`, `mode`, `align` and `max_tilt` cannot change.
struct InstanceType {
  enum class Kind : std::uint8_t {
    foliage,  ///< Has one scale.
    mesh,     ///< Has a scale along each of its axes.
    actor,    ///< The same, and is reported rather than hidden; see Applied::stranded.
  };
  enum class Mode : std::uint8_t {
    follow,     ///< Keeps its offset from the ground.
    hide_only,  ///< Keeps its height.
    fixed,      ///< Ignores edits.
  };
  /// What stands for it in pictures and exports.
  enum class Model : std::uint8_t { conifer, broadleaf, bush, rock, post };

  std::string name{};
  Kind kind = Kind::foliage;
  Mode mode = Mode::follow;
  /// Whether it leans with the triangle under it, by up to `max_tilt` degrees.
  bool align = false;
  double max_tilt = 90;
  /// In degrees. It is hidden when its ground steepens past this.
  double max_slope = 90;
  /// How far from a feature's formation and batters it is cleared, in metres (0 to 100).
  double clear_margin = 0;
  /// By default it is guessed from the name and the kind.
  std::optional<Model> model{};
  /// At scale 1, in metres; by default one that suits the model. A bridge clears only those that
  /// would reach its deck.
  std::optional<double> height{};
  /// For an edit alone: it takes the place of the built-in model, scaled to `height` if that is
  /// given, until an edit gives one with no details. If an edit has only a name, this and perhaps a
  /// height, the rest of a known type stays as it is. Read it back with Snapshot::model.
  std::optional<TexturedModel> own_model{};

  friend bool operator==(const InstanceType&, const InstanceType&) = default;
};

/// Lengths and scales are kept to a thousandth, and angles to a hundredth of a degree.
struct Placement {
  Vec2 at{};
  /// Above the ground, in metres.
  double offset = 0;
  /// Of its x axis, in degrees anticlockwise from east. It is then turned about its own y axis, and
  /// last about its own x axis.
  double heading = 0;
  double pitch = 0;
  double roll = 0;
  /// 0.001 to 10,000. Those of foliage are all equal.
  Vec3 scale{1, 1, 1};
  /// In place of Place::type.
  std::string type{};
};

/// Puts instances exactly where they are asked for, whatever the ground is like there.
struct Place {
  std::string type{};
  std::vector<Placement> placements{};
};

/// Woods and glades. Rules that have the same seed and size of clumps share them.
struct Clumps {
  /// About how far across they are, in metres.
  double size = 200;
  /// About what share of the ground they take, 0 to 1.
  double cover = 0.6;
};

/// Where a type grows. It keeps off holes, and off ground that is steeper than its `max_slope`.
struct ScatterRule {
  std::string type{};
  /// In metres (0.5 to 10,000). There is one instance to each square of this side on average, and
  /// no two are nearer than 0.6 of it.
  double spacing = 5;
  std::uint64_t seed = 0;
  /// As in a recipe's Rule. Through a band's edge, fewer and fewer grow.
  std::optional<Band> height{};
  std::optional<Band> slope{};
  std::optional<Band> biome{};
  std::optional<Band> cluster{};
  std::optional<Band> room{};
  std::optional<Band> path{};
  /// Unless it is empty, they grow as thickly as this layer is painted.
  std::string paint{};
  /// Unless it is empty, they grow on these alone.
  std::vector<GroundClass> classes{};
  std::optional<Clumps> clumps{};
  /// Each instance draws its own from these ranges; see Placement.
  std::array<double, 2> scale{0.8, 1.2};
  std::array<double, 2> heading{0, 360};
  /// The most pitch and roll that one may draw, either way.
  double lean = 0;
  double offset = 0;
};

/// Fills an area, less its north and east edges. The pattern is fixed to the world, so areas that
/// meet or overlap give what one large area would.
struct Scatter {
  ScatterRule rule{};
  Area area{};
  /// Whether they may stand where a feature would clear them, and below Surface::water.
  bool on_features = false;
  bool under_water = false;
  /// Keeps them to this too, and `area` may then be left as it is. They grow as thickly as a mask
  /// is bright.
  std::optional<Region> region{};
};

/// Takes away all that are within a brush's radius, hidden or not.
struct Erase {
  Brush brush{};
  /// Empty for all types.
  std::string type{};
  /// In place of the brush. A grey mask takes that share of them.
  std::optional<Region> region{};
};

struct EraseById {
  std::vector<InstanceId> ids{};
};

/// Why ground is no place for an instance. Of several reasons, the first here is given.
enum class Unfit : std::uint8_t { hole, feature, slope, water };

/// The enumerators' names.
std::string_view name_of(Unfit reason);

/// An instance as it stands at one moment.
struct Instance {
  InstanceId id = 0;
  /// An index into Snapshot::instance_types().
  std::size_t type = 0;
  Vec3 position{};
  /// Its x and z axes, of unit length.
  Vec3 forward{1, 0, 0};
  Vec3 up{0, 0, 1};
  Vec3 scale{1, 1, 1};
  std::optional<Unfit> hidden{};

  friend bool operator==(const Instance&, const Instance&) = default;
};

/// An actor that an edit left on unfit ground.
struct Stranded {
  InstanceId id = 0;
  Unfit reason = Unfit::hole;

  friend bool operator==(const Stranded&, const Stranded&) = default;
};

/// What became of the instances between two moments. Each id is in one list at most.
struct InstanceChanges {
  std::vector<InstanceId> placed{};
  std::vector<InstanceId> erased{};
  /// Or turned; they are visible at both moments.
  std::vector<InstanceId> moved{};
  std::vector<InstanceId> hidden{};
  std::vector<InstanceId> returned{};
  /// Where water came or went over more of a recipe's instances than can be listed, as the sea does
  /// in an endless world. Those that it hid or gave back are not all in the lists above.
  std::vector<Area> unlisted{};

  friend bool operator==(const InstanceChanges&, const InstanceChanges&) = default;
};

/// The visible instances of one type in one tile, ready for instanced drawing.
struct InstanceBatch {
  std::size_t type = 0;
  /// What the transforms are relative to.
  Vec3 origin{};
  std::vector<InstanceId> ids{};
  /// Three rows of four: each takes a model's (x, y, z, 1) to one coordinate.
  std::vector<std::array<float, 12>> transforms{};
  /// From 0 up to 1: a share keeps those whose ranks are under it. Only foliage has any but 0.
  std::vector<float> ranks{};
};

struct BatchSettings {
  /// The share of the foliage to keep, 0 to 1. A smaller share keeps some of the same ones.
  double share = 1;
};

/// The built-in triangles of a type: z is up, and the origin is on the ground.
struct InstanceModel {
  std::vector<std::array<float, 3>> positions{};
  std::vector<std::array<float, 3>> normals{};
  /// Linear red, green and blue.
  std::vector<std::array<float, 3>> colours{};
  std::vector<std::uint16_t> indices{};
};

/// Detail 0 is for close views, with up to 9,000 triangles; 1, 2 and 3 have fewer and fewer, down
/// to about 10.
InstanceModel model_of(const InstanceType& type, int detail = 0);

}  // namespace berm
