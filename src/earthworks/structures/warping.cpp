// A face is halved along grid lines until each piece is in one cell, or is small and lifted evenly.
// Pieces that needed no lifting are put together again.

#include "earthworks/structures/warping.hpp"

#include <map>

#include "base/units.hpp"

namespace berm {
namespace {

/// A piece of up to this many cells is left whole if its lift varies by less than `even_lift`.
constexpr double widest_even_piece = 4;
constexpr double even_lift = 0.001;

class Warper {
 public:
  Warper(const Lift& lift, double cell) : lift_(lift), cell_(cell) {}

  /// Appends the pieces of a face. False if that is the face itself, unchanged.
  bool add(const Polygon3& face, std::vector<Polygon3>& pieces) {
    // A corner that a cut has put on a line may be a rounding past it.
    const Area area = area_under(face);
    const Area box = grown({area.min * (1 / cell_), area.max * (1 / cell_)}, -1e-6);
    const Vec2 first{std::floor(box.min.x), std::floor(box.min.y)};
    const Vec2 lines = Vec2{std::floor(box.max.x), std::floor(box.max.y)} - first;
    const double widest = std::max(lines.x, lines.y);
    const std::size_t before = pieces.size();
    bool is_lifted = false;
    if (!lift_.acts_in(area)) {
      pieces.push_back(face);
      return false;
    }
    if (widest <= 0 || (widest < widest_even_piece && is_even(face))) {
      for (Vec3& corner : pieces.emplace_back(face)) {
        const double rise = lift_at(corner);
        corner.z += rise;
        is_lifted = is_lifted || std::abs(rise) > even_lift / 2;
      }
    } else {
      const auto axis = lines.x > lines.y ? &Vec3::x : &Vec3::y;
      const double cut = ((lines.x > lines.y ? first.x : first.y) + std::ceil(widest / 2)) * cell_;
      for (const double side : {1, -1}) {
        Polygon3 half = face;
        clip(half, [&](Vec3 point) { return side * (point.*axis - cut); });
        is_lifted = (half.size() >= 3 && add(half, pieces)) || is_lifted;
      }
    }
    if (is_lifted) return true;
    pieces.resize(before);
    pieces.push_back(face);
    return false;
  }

 private:
  double lift_at(Vec3 point) {
    const auto [known, is_new] = known_.try_emplace({to_mm(point.x), to_mm(point.y)});
    if (is_new) known->second = lift_.at(point);
    return known->second;
  }

  bool is_even(const Polygon3& face) {
    const double first = lift_at(face.front());
    const auto is_like_first = [&](Vec3 point) {
      return std::abs(lift_at(point) - first) < even_lift;
    };
    Vec3 middle;
    for (const Vec3 corner : face)
      middle = middle + corner * (1 / static_cast<double>(face.size()));
    return std::ranges::all_of(face, is_like_first) && is_like_first(middle);
  }

  const Lift& lift_;
  double cell_;
  std::map<std::pair<std::int64_t, std::int64_t>, double> known_;
};

}  // namespace

std::vector<Polygon3> warped(const Polygon3& face, const Lift& lift, double cell) {
  std::vector<Polygon3> pieces;
  Warper(lift, cell).add(face, pieces);
  return pieces;
}

}  // namespace berm
