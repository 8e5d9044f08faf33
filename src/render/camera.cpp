// Framing tries views from all round the subject, at several heights, and keeps the one that shows
// it largest, least hidden and from lowest down.

#include "render/camera.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "render/height_grid.hpp"

namespace berm {
namespace {

constexpr std::size_t most_subject_points = 400;
constexpr int bearings = 24;
constexpr std::array pitches{13.0, 19.0, 26.0, 34.0, 45.0, 60.0};

/// How much of the picture's width and height the subject may take.
constexpr double frame_share = 0.9;

/// Endless ground with no features is shown as a landscape about this many cells across.
constexpr double landscape_cells = 5000;

struct Subject {
  Area area;
  /// Points of it, on the ground.
  std::vector<Vec3> points;
  Vec3 middle;
  /// The pitch, in degrees, from which such a subject looks best.
  double best_pitch = 0;
};

Area area_to_show(const Snapshot& ground, const std::vector<FeatureInfo>& features) {
  const std::optional<Area> bounds = ground.bounds();
  if (features.empty())
    return bounds.value_or(grown(Area{}, landscape_cells / 2 * ground.grid().spacing));
  Area area = features.front().area;
  for (const FeatureInfo& feature : features) area = joined(area, feature.area);
  return grown(bounds ? shared(area, *bounds) : area, ground.grid().spacing);
}

/// The earthworks, if there are any to be seen, and otherwise all the ground.
Result<Subject> find_subject(const Snapshot& ground) {
  const std::vector<FeatureInfo> features = ground.features();
  Subject subject{area_to_show(ground, features)};
  const Result<HeightGrid> grid = HeightGrid::read(ground, subject.area, 600);
  BERM_TRY(grid);
  std::vector<GroundClass> classes(grid->window().size());
  if (!features.empty()) BERM_TRY(ground.read(grid->window(), classes));

  std::vector<Vec3> all;
  std::vector<Vec3> worked;
  for (int index = 0; index < std::ssize(classes); ++index) {
    const Vec2 at = grid->position(index % grid->columns(), index / grid->columns());
    if (std::isnan(grid->heights()[index])) continue;
    all.push_back({at.x, at.y, grid->heights()[index]});
    if (classes[index] >= GroundClass::formation) worked.push_back(all.back());
  }
  if (all.empty()) all.push_back({centre(subject.area).x, centre(subject.area).y, 0});
  subject.best_pitch = !worked.empty() ? 24 : ground.bounds() ? 30 : 10;

  const std::vector<Vec3>& chosen = worked.empty() ? all : worked;
  // Steps of the golden ratio spread evenly, and never fall in with the rows of the grid.
  for (std::size_t i = 0; i < most_subject_points; ++i) {
    const double place = std::fmod(static_cast<double>(i) * std::numbers::phi, 1);
    subject.points.push_back(
        chosen[static_cast<std::size_t>(place * static_cast<double>(chosen.size()))]);
  }
  for (double Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const auto [low, high] = std::ranges::minmax(subject.points, {}, axis);
    subject.middle.*axis = (low.*axis + high.*axis) / 2;
  }
  return subject;
}

bool is_clear(const HeightGrid& land, Vec3 from, Vec3 to) {
  constexpr int steps = 48;
  for (int step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const Vec3 at = from + (to - from) * (share * share);
    if (land.height(plan(at)) > at.z + land.spacing() / 2) return false;
  }
  return true;
}

class Framer {
 public:
  Framer(const Subject& subject, const HeightGrid& land, Vec3 look, const RenderSettings& settings)
      : subject_(subject), land_(land), look_(look), settings_(settings) {}

  /// As near as it can be, in that direction, with all of the subject in the picture.
  Camera from(double bearing, double pitch) const {
    const Vec3 forward{std::sin(bearing) * std::cos(pitch), std::cos(bearing) * std::cos(pitch),
                       -std::sin(pitch)};
    const Camera aimed(look_ - forward, look_, settings_);
    double distance = 16 * land_.spacing();
    for (const Vec3& point : subject_.points) {
      const Vec3 offset = point - subject_.middle;
      const double aside = std::max(std::abs(dot(offset, aimed.right)) / aimed.spread.x,
                                    std::abs(dot(offset, aimed.up)) / aimed.spread.y);
      distance = std::max(distance, aside / frame_share - dot(offset, forward));
    }
    return {look_ - forward * distance, look_, settings_};
  }

  double score(const Camera& camera) const {
    const auto is_seen = [&](Vec3 point) { return is_clear(land_, point, camera.eye); };
    const double seen = static_cast<double>(std::ranges::count_if(subject_.points, is_seen)) /
                        static_cast<double>(subject_.points.size());
    // Ground that rises behind the subject makes a backdrop, and turns its slopes to the camera.
    double backdrop = 0;
    for (const double way : {0.15, 0.3, 0.6}) {
      const Vec2 step = plan(camera.forward) * (camera.focus * way);
      const double rise = land_.height(plan(look_) + step) - land_.height(plan(look_) - step);
      if (!std::isnan(rise)) backdrop += std::clamp(rise / length(step) / 3, -0.15, 0.15);
    }
    const double pitch = -std::asin(camera.forward.z) / radians_per_degree;
    const double northward = 0.04 * camera.forward.y;
    return seen + backdrop + northward - 0.5 * std::log(camera.focus) -
           std::abs(pitch - subject_.best_pitch) / 40;
  }

 private:
  const Subject& subject_;
  const HeightGrid& land_;
  Vec3 look_;
  const RenderSettings& settings_;
};

}  // namespace

Camera::Camera(Vec3 from, Vec3 toward, const RenderSettings& settings)
    : eye(from), forward(normalized(toward - from)), right{1, 0, 0}, focus(length(toward - from)) {
  if (length(plan(forward)) > 1e-9) right = normalized({forward.y, -forward.x, 0});
  up = {right.y * forward.z, -right.x * forward.z, right.x * forward.y - right.y * forward.x};
  const double half_height = std::tan(settings.field_of_view * radians_per_degree / 2);
  spread = {half_height * settings.width / settings.height, half_height};
}

Result<Camera> frame(const Snapshot& ground, const RenderSettings& settings) {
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
  const Area around = grown({plan(look), plan(look)}, 1.5 * length(extent(subject->area)));
  const Result<HeightGrid> land =
      HeightGrid::read(ground, shared(around, grown(Area{}, limits::coordinate)), 700);
  BERM_TRY(land);
  const Framer framer(*subject, *land, look, settings);
  Camera best = framer.from(0, pitches.back() * radians_per_degree);
  double best_score = -HUGE_VAL;
  for (int bearing = 0; bearing < bearings; ++bearing) {
    for (const double pitch : pitches) {
      const Camera camera =
          framer.from(360.0 * bearing / bearings * radians_per_degree, pitch * radians_per_degree);
      const double score = framer.score(camera);
      if (score <= best_score) continue;
      best = camera;
      best_score = score;
    }
  }
  return best;
}

}  // namespace berm
