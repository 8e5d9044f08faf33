// Framing tries views from all round the subject, at several heights, and keeps the one that shows
// it largest, least hidden and from lowest down.

#include "render/framing.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "render/drivers_view.hpp"
#include "render/foliage.hpp"
#include "render/height_grid.hpp"

namespace berm {
namespace {

constexpr std::size_t most_subject_points = 400;
constexpr int bearings = 36;
constexpr std::array pitches{4.0, 8.0, 12.0, 17.0, 23.0, 30.0, 40.0, 55.0};

/// How much of the picture's width and height the subject may take.
constexpr double frame_share = 0.86;

/// Endless ground with no features is shown as a landscape about this many cells across.
constexpr double landscape_cells = 5000;

struct Subject {
  Area area;
  /// Points of it, on the ground.
  std::vector<Vec3> points;
  Vec3 middle;
  /// The pitch, in degrees, from which such a subject looks best.
  double best_pitch = 0;
  /// How far up the picture it may reach, from -1 to 1. What is left is for the land behind it.
  double top = frame_share;
  /// The eye should be this far above the ground, in metres.
  double canopy = 0;
  /// Then the camera looks straight at the middle, and across a corner if it can.
  bool is_of_blocks = false;
};

Result<Area> area_to_show(const Snapshot& ground) {
  const std::optional<Area> bounds = ground.bounds();
  if (!bounds) {
    const Result<std::optional<Area>> edited = ground.edited_area();
    BERM_TRY(edited);
    const Area landscape = ground.layout() != nullptr
                               ? ground.content_area()
                               : grown(Area{}, landscape_cells / 2 * ground.grid().spacing);
    return grown(edited->value_or(landscape), ground.grid().spacing);
  }
  const Result<std::vector<FeatureInfo>> features = ground.features(*bounds);
  BERM_TRY(features);
  if (features->empty()) return *bounds;
  Area all = features->front().area;
  for (const FeatureInfo& feature : *features) all = joined(all, feature.area);
  return grown(shared(all, *bounds), ground.grid().spacing);
}

/// Its rooms, and some of the ground about each.
std::vector<Vec3> points_about(const Snapshot& ground, const Layout& layout) {
  std::vector<Vec3> points;
  for (const Room& room : layout.rooms) {
    for (const double corner : {-1.5, 1.5}) {
      const Vec2 at = room.centre + room.size * corner;
      points.push_back({at.x, at.y, ground.height(at).value_or(0)});
    }
  }
  return points;
}

/// The earthworks and, in endless ground, the other edits; failing those, all the ground.
Result<Subject> subject_on(const Snapshot& ground) {
  const bool has_features = ground.feature_count() > 0;
  const Result<Area> area = area_to_show(ground);
  BERM_TRY(area);
  Subject subject{*area};
  const Result<HeightGrid> grid = HeightGrid::read(ground, subject.area, 600);
  BERM_TRY(grid);
  std::vector<GroundClass> classes(grid->window().size());
  if (has_features) BERM_TRY(ground.read_classes(grid->window(), classes));

  const bool is_endless = !ground.bounds();
  std::vector<Vec3> all;
  std::vector<Vec3> worked;
  for (int index = 0; index < std::ssize(classes); ++index) {
    const Vec2 at = grid->position(index % grid->columns(), index / grid->columns());
    if (std::isnan(grid->heights()[index])) continue;
    all.push_back({at.x, at.y, grid->heights()[index]});
    if (classes[index] >= GroundClass::formation || (is_endless && ground.is_hand_made({at, at})))
      worked.push_back(all.back());
  }
  // In a real place, ground at exactly zero is the sea.
  const auto is_sea = [&](Vec3 point) { return point.z == 0 && !ground.crs().empty(); };
  if (!std::ranges::all_of(all, is_sea)) std::erase_if(all, is_sea);
  if (all.empty()) all.push_back({centre(subject.area).x, centre(subject.area).y, 0});
  const bool is_whole_world = worked.empty() && !is_endless;
  subject.best_pitch = is_whole_world || (!has_features && !worked.empty()) ? 26 : 8;
  if (has_foliage(ground)) {
    subject.canopy = 45;
    subject.best_pitch = std::max(subject.best_pitch, 20.0);
  }
  if (!is_whole_world) subject.top = worked.empty() || !has_features ? 0.5 : 0.1;

  if (worked.empty() && is_endless && ground.layout() != nullptr) {
    worked = points_about(ground, *ground.layout());
    subject.best_pitch = 38;
    subject.top = frame_share;
  }

  const std::vector<Vec3>& chosen = worked.empty() ? all : worked;
  // Steps of the golden ratio spread evenly, and never fall in with the rows of the grid.
  for (std::size_t i = 0; i < most_subject_points; ++i) {
    const double place = std::fmod(static_cast<double>(i) * std::numbers::phi, 1);
    subject.points.push_back(
        chosen[static_cast<std::size_t>(place * static_cast<double>(chosen.size()))]);
  }
  for (double Vec3::* const axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const auto [low, high] = std::ranges::minmax(subject.points, {}, axis);
    subject.middle.*axis = (low.*axis + high.*axis) / 2;
  }
  return subject;
}

/// The corners of the box about them. The camera looks at their centroid.
Subject subject_of(const BlockSummary& blocks) {
  Subject subject{{plan(blocks.min), plan(blocks.max)}, {}, blocks.centroid, 28};
  for (const double x : {blocks.min.x, blocks.max.x}) {
    for (const double y : {blocks.min.y, blocks.max.y}) {
      for (const double z : {blocks.min.z, blocks.max.z}) subject.points.push_back({x, y, z});
    }
  }
  subject.is_of_blocks = true;
  return subject;
}

Result<Subject> find_subject(const Snapshot& ground) {
  if (ground.feature_count() > 0) return subject_on(ground);
  const Result<BlockSummary> blocks = ground.block_summary();
  BERM_TRY(blocks);
  return blocks->count > 0 ? subject_of(*blocks) : subject_on(ground);
}

class Framer {
 public:
  Framer(const Subject& subject, const HeightGrid& land, const RenderSettings& settings)
      : subject_(subject), land_(land), settings_(settings) {}

  /// Facing that way, and as near as it can be with all of the subject in its part of the picture.
  Camera facing(double bearing, double pitch) const {
    const Vec3 forward{std::sin(bearing) * std::cos(pitch), std::cos(bearing) * std::cos(pitch),
                       -std::sin(pitch)};
    const Camera aimed({}, forward, settings_);
    const Fit across =
        fit(aimed.right, forward, -frame_share * aimed.spread.x, frame_share * aimed.spread.x);
    const Fit upward =
        fit(aimed.up, forward, -frame_share * aimed.spread.y, subject_.top * aimed.spread.y);
    if (subject_.is_of_blocks) {
      const Vec3 look = settings_.look.value_or(subject_.middle);
      return {look - forward * std::max(across.unshifted(), upward.unshifted()), look, settings_};
    }
    const double distance = std::max({across.distance, upward.distance, 16 * land_.spacing()});
    const Vec3 look = settings_.look.value_or(
        subject_.middle + aimed.right * across.shift(distance) + aimed.up * upward.shift(distance));
    return {look - forward * distance, look, settings_};
  }

  double score(const Camera& camera) const {
    double seen = 0;
    double size = 0;
    for (const Vec3& point : subject_.points) {
      seen += land_.is_clear(point, camera.eye) ? 1 : 0;
      size -= std::log(length(point - camera.eye));
    }
    // Ground that rises behind the subject makes a backdrop, and turns its slopes to the camera.
    double backdrop = 0;
    for (const double way : {0.3, 0.8, 1.8}) {
      const Vec2 step = plan(camera.forward) * (camera.focus * way);
      const double rise = land_.height(plan(subject_.middle) + step) - subject_.middle.z;
      backdrop += std::isnan(rise) ? -0.05 : std::clamp(rise / length(step), -0.2, 0.2) / 2;
    }
    const double pitch = -std::asin(camera.forward.z) / radians_per_degree;
    // From low down, everything is near and nothing has a shape.
    const double grazing = std::max(0.0, 0.25 - normalized(camera.eye - subject_.middle).z);
    const double among_trees =
        camera.eye.z < land_.height(plan(camera.eye)) + subject_.canopy ? 1 : 0;
    const double northward = subject_.is_of_blocks
                                 ? 1.5 * dot(unit(plan(camera.forward)), {-0.5, 0.87})
                                 : 0.04 * camera.forward.y;
    return (2 * seen + 0.6 * size) / static_cast<double>(subject_.points.size()) + backdrop +
           northward - among_trees - 2 * grazing - std::abs(pitch - subject_.best_pitch) / 35;
  }

 private:
  /// The two planes that hold the subject on one axis of the picture. At a distance `d` behind its
  /// middle, the eye must be between `least - high * d` and `most - low * d` along that axis.
  struct Fit {
    double low;
    double high;
    double least = -HUGE_VAL;
    double most = HUGE_VAL;
    /// Where the planes meet.
    double distance = 0;

    double shift(double at) const { return (least + most - (low + high) * at) / 2; }
    /// How far behind the middle, with no shift.
    double unshifted() const { return std::max(least / high, most / low); }
  };

  Fit fit(Vec3 axis, Vec3 forward, double low, double high) const {
    Fit planes{low, high};
    for (const Vec3& point : subject_.points) {
      const Vec3 offset = point - subject_.middle;
      planes.least = std::max(planes.least, dot(offset, axis) - high * dot(offset, forward));
      planes.most = std::min(planes.most, dot(offset, axis) - low * dot(offset, forward));
    }
    planes.distance = (planes.least - planes.most) / (high - low);
    return planes;
  }

  const Subject& subject_;
  const HeightGrid& land_;
  const RenderSettings& settings_;
};

}  // namespace

Result<Camera> frame(const Snapshot& ground, const RenderSettings& settings) {
  if (settings.along) return camera_along(ground, *settings.along, settings);
  if (settings.eye && settings.look) {
    if (length(*settings.eye - *settings.look) < 1e-6)
      return fail("the eye and the point to look at are the same; move one");
    return Camera(*settings.eye, *settings.look, settings);
  }
  const Result<Subject> subject = find_subject(ground);
  BERM_TRY(subject);
  if (settings.eye) {
    const bool apart = length(*settings.eye - subject->middle) > 1e-6;
    return Camera(*settings.eye, subject->middle + Vec3{0, apart ? 0.0 : 1.0, 0}, settings);
  }

  const Vec3 look = settings.look.value_or(subject->middle);
  const Area around = grown({plan(look), plan(look)}, 2 * length(extent(subject->area)));
  const Result<HeightGrid> land =
      HeightGrid::read(ground, shared(around, grown(Area{}, limits::coordinate)), 700);
  BERM_TRY(land);
  const Framer framer(*subject, *land, settings);
  Camera best = framer.facing(0, pitches.back() * radians_per_degree);
  double best_score = -HUGE_VAL;
  for (int bearing = 0; bearing < bearings; ++bearing) {
    for (const double pitch : pitches) {
      const Camera camera = framer.facing(360.0 * bearing / bearings * radians_per_degree,
                                          pitch * radians_per_degree);
      const double score = framer.score(camera);
      if (score <= best_score) continue;
      best = camera;
      best_score = score;
    }
  }
  return best;
}

}  // namespace berm
