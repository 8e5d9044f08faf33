#include "editor/rig.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace berm::editor {
namespace {

constexpr double steepest = 1.55;
constexpr double driver_height = 2.8;
constexpr double driver_gaze = 40;

constexpr int spiral_steps = 300;

/// Of a spiral that fills an area from its middle.
Vec2 on_spiral(const Area& area, int step) {
  const Vec2 half = (area.max - area.min) * (0.5 * std::sqrt(1.0 * step / spiral_steps));
  return middle_of(area) + Vec2{half.x * std::cos(2.4 * step), half.y * std::sin(2.4 * step)};
}

Vec3 ground_near(const Snapshot& ground, const Area& area) {
  for (int step = 0; step < spiral_steps; ++step) {
    if (const std::optional<double> z = ground.height(on_spiral(area, step)))
      return at_height(on_spiral(area, step), *z);
  }
  return at_height(middle_of(area), 0);
}

/// Of endless ground: the origin, unless that is no place to build.
Area gentle_place(const Snapshot& ground) {
  constexpr double half_side = 128;
  constexpr double most_rise = 55;
  for (int step = 0; step < spiral_steps; ++step) {
    const Vec2 at = on_spiral({{-6000, -6000}, {6000, 6000}}, step);
    const auto post = [&](double metres) {
      return std::llround((metres - half_side) / ground.grid().spacing);
    };
    const int level = std::clamp(
        static_cast<int>(std::lround(std::log2(half_side / 2 / ground.grid().spacing))), 0, 20);
    std::array<std::int32_t, 25> heights_mm{};
    if (!ground.read_heights({post(at.x) >> level, post(at.y) >> level, 5, 5, level}, heights_mm))
      break;
    const auto [low, high] = std::ranges::minmax(heights_mm);
    if (high - low < most_rise * 1000) return {at, at};
  }
  return {};
}

}  // namespace

Vec3 Rig::forward() const {
  return at_height(Vec2{std::sin(angles_.x), std::cos(angles_.x)} * std::cos(angles_.y),
                   -std::sin(angles_.y));
}

Vec3 Rig::eye() const { return target_ - forward() * distance_; }

Sun Rig::good_sun() const {
  return {180 + std::remainder(angles_.x * 180 / std::numbers::pi + 75, 360), 32};
}

void Rig::frame(const Snapshot& ground) {
  const std::vector<FeatureInfo> features = ground.features();
  if (!features.empty()) {
    frame(ground, features.back().area);
    return;
  }
  if (const Result<BlockSummary> blocks = ground.block_summary(); blocks && blocks->count > 0) {
    frame(
        ground, blocks->centroid,
        std::min(1.3 * size_of(blocks->max - blocks->min) + 5, 200 * ground.block_set().grid.size));
    return;
  }
  const bool is_untouched = !ground.bounds() && ground.sequence() == 0 &&
                            ground.layout() == nullptr && ground.has_ground();
  const Area area = is_untouched ? gentle_place(ground) : ground.content_area();
  const double whole = ground.bounds() ? size_of(area.max - area.min) : HUGE_VAL;
  frame(ground, ground_near(ground, area),
        ground.has_ground() ? std::min(whole, 250 * ground.grid().spacing) : 30);
}

void Rig::frame(const Snapshot& ground, const Area& area) {
  frame(ground, ground_near(ground, area), std::clamp(size_of(area.max - area.min), 40.0, 3000.0));
}

void Rig::frame(const Snapshot& ground, Vec3 target, double distance) {
  line_.clear();
  target_ = target;
  distance_ = distance;
  const double bearing = angles_.x;
  Vec2 best = angles_;
  double best_score = -HUGE_VAL;
  for (int tried = 0; tried < 12 * 5; ++tried) {
    const int ring = tried / 12;
    angles_ = {bearing + tried * std::numbers::pi / 6, 0.28 + 0.22 * ring};
    // A little lower than the eye, so that the view does not graze the ground.
    const bool is_clear =
        ground.visible(target + Vec3{0, 0, 0.02 * distance}, eye() - Vec3{0, 0, 0.22 * distance});
    const std::optional<Hit> ahead =
        ground.raycast({eye(), at_height(in_plan(forward()), 0.02), 8 * distance});
    const double score =
        (is_clear ? 9 : 0) - 0.6 * ring + (ahead ? ahead->distance / (8 * distance) : 1);
    if (score < best_score + 0.1) continue;
    best = angles_;
    best_score = score;
  }
  angles_ = best;
}

void Rig::orbit(Vec2 turn) {
  line_.clear();
  angles_ = {angles_.x + turn.x, std::clamp(angles_.y + turn.y, -steepest, steepest)};
}

void Rig::look_about(Vec2 turn) {
  const Vec3 from = eye();
  orbit(turn);
  target_ = from + forward() * distance_;
}

void Rig::move(Vec3 step, bool is_level) {
  line_.clear();
  const Vec3 right{std::cos(angles_.x), -std::sin(angles_.x), 0};
  const Vec3 ahead = is_level ? Vec3{-right.y, right.x, 0} : forward();
  target_ = target_ + (right * step.x + ahead * step.y + Vec3{0, 0, step.z}) * distance_;
}

void Rig::zoom(double factor, Vec3 about) {
  line_.clear();
  factor = std::clamp(distance_ * factor, 1.0, 100e3) / distance_;
  target_ = about + (target_ - about) * factor;
  distance_ *= factor;
}

void Rig::lift(const Snapshot& ground) {
  const double clearance = std::min(2.0, distance_ / 4);
  target_.z +=
      std::max(0.0, ground.height(in_plan(eye())).value_or(-HUGE_VAL) + clearance - eye().z);
}

void Rig::settle(const Snapshot& ground) {
  if (is_riding()) return;
  lift(ground);
  const Vec3 from = eye();
  if (const std::optional<Hit> hit = ground.raycast({from, forward(), 4 * distance_}))
    distance_ = std::max(1.0, hit->distance);
  target_ = from + forward() * distance_;
}

void Rig::ride(std::vector<Station> line) {
  if (!is_riding()) before_ride_ = {target_, distance_, angles_};
  line_ = std::move(line);
  ridden_ = 0;
  advance(0);
}

void Rig::dismount() {
  if (is_riding()) std::tie(target_, distance_, angles_) = before_ride_;
  line_.clear();
}

Vec3 Rig::on_line(double distance) const {
  const auto next = std::ranges::upper_bound(line_.begin() + 1, line_.end() - 1, distance, {},
                                             &Station::distance);
  const Station& last = next[-1];
  return last.position + (next->position - last.position) *
                             ((distance - last.distance) / (next->distance - last.distance));
}

void Rig::advance(double metres) {
  if (!is_riding()) return;
  ridden_ += metres;
  if (line_.size() < 2 || ridden_ > line_.back().distance) {
    dismount();
    return;
  }
  const Vec3 gaze = on_line(ridden_ + driver_gaze) - on_line(ridden_);
  target_ = on_line(ridden_) + gaze + Vec3{0, 0, driver_height};
  distance_ = size_of(gaze);
  angles_ = {std::atan2(gaze.x, gaze.y), -std::asin(gaze.z / distance_)};
}

}  // namespace berm::editor
