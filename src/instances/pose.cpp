// An instance stores only what an edit gave it. Its axes are worked out from the ground when it is
// read: the heading is lifted onto the plane that it stands on, and then pitched and rolled.

#include "instances/pose.hpp"

#include <algorithm>

#include "base/angles.hpp"
#include "base/spelling.hpp"
#include "base/vectors.hpp"
#include "ground/habitat.hpp"

namespace berm {
namespace {

using Mode = InstanceType::Mode;
using Model = InstanceType::Model;

constexpr std::int64_t half_turn = 18'000;

std::int16_t in_hundredths(double degrees) {
  const std::int64_t hundredths = round_to_int(degrees * 100);
  return static_cast<std::int16_t>(hundredths - floor_div(hundredths + half_turn, 2 * half_turn) *
                                                    2 * half_turn);
}

Vec2 direction_of(std::int16_t hundredths) {
  return direction_at(hundredths * (radians_per_degree / 100));
}

/// The gradient of the plane that an instance stands square to.
Vec2 lean_of(const InstanceType& type, const Footing& footing) {
  if (!type.align) return {};
  const double steepness = length(footing.gradient);
  const double most = gradient_at(type.max_tilt);
  return steepness <= most ? footing.gradient : footing.gradient * (most / steepness);
}

struct Axes {
  Vec3 forward;
  Vec3 up;
};

Axes axes_of(const std::array<std::int16_t, 3>& turn, Vec2 lean) {
  const Vec2 heading = direction_of(turn[0]);
  Axes axes{{heading.x, heading.y, 0}, {0, 0, 1}};
  if (lean != Vec2{}) {
    // Lifted onto the plane, it still points the same way in plan.
    axes = {normalized({heading.x, heading.y, dot(heading, lean)}),
            normalized({0 - lean.x, 0 - lean.y, 1})};
  }
  if (turn[1] == 0 && turn[2] == 0) return axes;
  const Vec2 pitch = direction_of(turn[1]);
  const Vec2 roll = direction_of(turn[2]);
  const Vec3 left = cross(axes.up, axes.forward);
  return {axes.forward * pitch.x - axes.up * pitch.y,
          (axes.up * pitch.x + axes.forward * pitch.y) * roll.x - left * roll.y};
}

/// The turn that gives those axes on level ground.
std::array<std::int16_t, 3> turn_of(const Axes& axes) {
  const auto angle = [](Vec2 vector) {
    return in_hundredths(angle_of(vector) / radians_per_degree);
  };
  const auto& [forward, up] = axes;
  return {angle(plan(forward)), angle({length(plan(forward)), -forward.z}),
          angle({up.z, cross(up, forward).z})};
}

/// Of "Scots pine", "scots_pine_2" or "ScotsPine", in lower case.
std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  bool follows_letter = false;
  bool follows_small = false;
  for (const char letter : name) {
    const bool is_small = letter >= 'a' && letter <= 'z';
    const bool is_capital = letter >= 'A' && letter <= 'Z';
    if ((is_small && !follows_letter) || (is_capital && (follows_small || !follows_letter)))
      words.emplace_back();
    if (is_small || is_capital) words.back() += lowercase(std::string(1, letter));
    follows_letter = is_small || is_capital;
    follows_small = is_small;
  }
  return words;
}

/// By the last word that tells: a stone pine is a pine.
Model guess_model(const InstanceType& type) {
  const bool is_foliage = type.kind == InstanceType::Kind::foliage;
  Model model = is_foliage ? Model::broadleaf : Model::post;
  for (const std::string& word : words_in(type.name)) {
    const auto is_one_of = [&](std::initializer_list<std::string> stems) {
      return std::ranges::any_of(stems, [&](const std::string& stem) {
        return word == stem || word == stem + "s" || word == stem + "es" || word == stem + "tree";
      });
    };
    if (is_one_of({"rock", "stone", "boulder"})) model = Model::rock;
    if (!is_foliage) continue;
    if (is_one_of({"pine", "spruce", "fir", "larch", "cedar", "conifer"})) model = Model::conifer;
    if (is_one_of({"bush", "shrub", "hedge", "fern", "grass"})) model = Model::bush;
  }
  return model;
}

}  // namespace

InstanceType completed(InstanceType type) {
  constexpr std::array<double, 5> usual_heights{17, 15, 2.4, 1.6, 2};
  const Model model = type.model.value_or(guess_model(type));
  type.model = model;
  type.height =
      type.height.value_or(usual_heights[static_cast<std::size_t>(model) % usual_heights.size()]);
  return type;
}

void set_pose(Item& item, const InstanceType& type, const Placement& placement,
              const Footing& footing) {
  item.z_mm = static_cast<std::int32_t>(
      to_mm(placement.offset + (type.mode == Mode::follow ? 0 : footing.height)));
  item.turn = {in_hundredths(placement.heading), in_hundredths(placement.pitch),
               in_hundredths(placement.roll)};
  if (type.mode == Mode::fixed && type.align)
    item.turn = turn_of(axes_of(item.turn, lean_of(type, footing)));
  const auto thousandths = [](double scale) { return static_cast<std::uint32_t>(to_mm(scale)); };
  item.scale = {thousandths(placement.scale.x), thousandths(placement.scale.y),
                thousandths(placement.scale.z)};
}

bool is_moved(const InstanceType& type, const Footing& before, const Footing& after) {
  if (type.mode == Mode::follow && before.height != after.height) return true;
  return type.mode != Mode::fixed && before.gradient != after.gradient &&
         lean_of(type, before) != lean_of(type, after);
}

Instance pose_of(const Item& item, const InstanceType& type, Vec2 position,
                 const Footing& footing) {
  const Axes axes = axes_of(item.turn, type.mode == Mode::fixed ? Vec2{} : lean_of(type, footing));
  return {.type = item.type,
          .position = {position.x, position.y, height_of(item, type, footing)},
          .forward = axes.forward,
          .up = axes.up,
          .scale = {to_metres(item.scale[0]), to_metres(item.scale[1]), to_metres(item.scale[2])},
          .hidden = item.hidden()};
}

}  // namespace berm
