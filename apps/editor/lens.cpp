#include "editor/lens.hpp"

#include <numbers>

namespace berm::editor {

bool Pointer::is_on(Vec3 point) const {
  constexpr double handle_pixels = 12;
  const double distance = along(point - ray.origin, ray.direction);
  return size_of(ray.origin + ray.direction * distance - point) <
         handle_pixels * pixel_angle * distance;
}

std::optional<Vec3> Pointer::on(const Snapshot& ground) const {
  const std::optional<Hit> hit =
      ground.raycast({ray.origin, ray.direction, 20e3 * std::max(1.0, ground.grid().spacing)});
  return hit ? std::optional(hit->position) : std::nullopt;
}

std::optional<Vec3> Pointer::on_level(double height) const {
  const double distance = (height - ray.origin.z) / ray.direction.z;
  if (!(distance > 0 && distance < ray.max_distance)) return std::nullopt;
  return ray.origin + ray.direction * distance;
}

Lens::Lens(const ViewSettings& view)
    : eye_(view.eye),
      forward_((view.look - view.eye) * (1 / size_of(view.look - view.eye))),
      right_(Vec3{forward_.y, -forward_.x, 0} * (1 / size_of(in_plan(forward_)))),
      up_{right_.y * forward_.z, -right_.x * forward_.z,
          right_.x * forward_.y - right_.y * forward_.x},
      spread_(Vec2{1.0 * view.width / view.height, 1} *
              std::tan(view.field_of_view * std::numbers::pi / 360)) {}

Ray Lens::ray_through(Vec2 place) const {
  const Vec3 way =
      forward_ + right_ * ((2 * place.x - 1) * spread_.x) + up_ * ((1 - 2 * place.y) * spread_.y);
  return {eye_, way * (1 / size_of(way))};
}

std::optional<Vec2> Lens::place_of(Vec3 point) const {
  const Vec3 way = point - eye_;
  const double depth = along(way, forward_);
  if (depth < 0.1) return std::nullopt;
  return Vec2{0.5 + along(way, right_) / (2 * depth * spread_.x),
              0.5 - along(way, up_) / (2 * depth * spread_.y)};
}

}  // namespace berm::editor
