#include "editor/tools/brush_tool.hpp"

#include <algorithm>

namespace berm::editor {
namespace {

/// In radii, and in seconds.
constexpr double dab_spacing = 0.25;
constexpr double dab_interval = 0.08;

/// A pointer that leaps further than this many radii has crossed a ridge.
constexpr double longest_leap = 24;

}  // namespace

BrushTool::BrushTool(ToolContext& context, Card card, bool is_hard)
    : Tool(context, std::move(card)),
      is_hard_(is_hard),
      radius_((is_hard ? 8 : 20) * ground().grid().spacing) {}

Form::Range BrushTool::radii() const {
  const double spacing = ground().grid().spacing;
  return {spacing, 400 * spacing, "%.1f m", true};
}

std::optional<Vec3> BrushTool::spot_of(const Pointer& pointer) const {
  const Snapshot surface = before_.value_or(ground());
  const std::optional<Vec3> hit = pointer.on(surface);
  if (hit || !surface.has_ground()) return hit;
  // Through a hole: where the ray passes under the heights that it still has.
  for (int step = 0; step < 500; ++step) {
    const Vec3 at = pointer.ray.origin +
                    pointer.ray.direction * (surface.grid().spacing * std::pow(1.016, step));
    const std::optional<double> z =
        surface.estimate(in_plan(at)).level == 0 ? surface.height(in_plan(at)) : std::nullopt;
    if (z && *z > at.z) return at_height(in_plan(at), *z);
  }
  return std::nullopt;
}

BrushTool::Dab BrushTool::dab_at(Vec2 at, const Pointer& pointer) const {
  return {{{at}, radius_, is_hard_ ? 1 : hardness_}, strength_, pointer.is_inverted, start_};
}

void BrushTool::press(const Pointer& pointer) {
  const std::optional<Vec3> spot = spot_of(pointer);
  if (!spot) return;
  before_ = ground();
  start_ = *spot;
  last_ = in_plan(start_);
  rested_ = 0;
  document().add(label(pointer.is_inverted), just(edit_of(dab_at(last_, pointer))));
}

void BrushTool::drag(const Pointer& pointer, double seconds) {
  if (!before_) {
    press(pointer);
    return;
  }
  const std::optional<Vec3> spot = spot_of(pointer);
  if (!spot) return;
  if (size_of(in_plan(*spot) - last_) > longest_leap * radius_) last_ = in_plan(*spot);
  const Vec2 way = in_plan(*spot) - last_;
  const double step = dab_spacing * radius_;
  std::vector<Edit> dabs;
  for (int left = static_cast<int>(size_of(way) / step); left > 0; --left) {
    last_ = last_ + way * (step / size_of(way));
    dabs.push_back(edit_of(dab_at(last_, pointer)));
  }
  rested_ += seconds;
  if (dabs.empty() && rested_ >= dab_interval && document().status().waiting == 0)
    dabs.push_back(edit_of(dab_at(in_plan(*spot), pointer)));
  if (dabs.empty()) return;
  rested_ = 0;
  document().add(label(pointer.is_inverted), [dabs](const Snapshot& /*ground*/) { return dabs; });
}

void BrushTool::scale(double size, double strength) {
  radius_ = std::clamp(radius_ * size, radii().least, radii().most);
  strength_ = std::clamp(strength_ * strength, 0.01, 1.0);
}

void BrushTool::outline(const Pointer& pointer, Overlay& overlay) const {
  const std::optional<Vec3> spot = spot_of(pointer);
  if (!spot) return;
  overlay.ring(ground(), *spot, radius_);
  if (!is_hard_) overlay.ring(ground(), *spot, radius_ * hardness_);
}

void BrushTool::show(Form& form) {
  form.number("Radius", radius_, radii());
  if (is_hard_) return;
  form.number("Strength", strength_, {0.01, 1});
  form.number("Hardness", hardness_, {0, 1});
}

}  // namespace berm::editor
