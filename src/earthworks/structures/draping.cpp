// A face is halved along the ground's cell lines, and at last along a diagonal, until each piece
// lies over one triangle. Both are then flat, so lifting its corners lifts all of it clear. Pieces
// that needed no lifting are put together again.

#include "earthworks/structures/draping.hpp"

#include <cmath>

namespace berm {
namespace {

/// In cells; about a tenth of a pixel where such a tile is shown.
constexpr double draped_clearance = 1.0 / 32;

class Draper {
 public:
  Draper(const BuildScope::CoarseGround& ground, double height)
      : ground_(ground), height_(height) {}

  /// Appends the pieces of a face. False if that is the face itself, unchanged.
  bool add(const Polygon3& face, std::vector<Polygon3>& pieces) const {
    Area box{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (const Vec3 corner : face) box = joined(box, {in_cells(corner), in_cells(corner)});
    // A corner that a cut has put on a line may be a rounding past it.
    box = grown(box, -1e-6);
    const Vec2 first{std::floor(box.min.x), std::floor(box.min.y)};
    const Vec2 lines = Vec2{std::floor(box.max.x), std::floor(box.max.y)} - first;
    const bool is_in_one_cell = lines.x <= 0 && lines.y <= 0;
    const auto side_of = [&](Vec3 point) {
      const Vec2 at = in_cells(point) - first;
      if (is_in_one_cell) return at.x - at.y;
      return lines.x > lines.y ? at.x - std::ceil(lines.x / 2) : at.y - std::ceil(lines.y / 2);
    };

    const std::size_t before = pieces.size();
    bool is_lifted = false;
    for (const double side : {1, -1}) {
      Polygon3 half = face;
      clip(half, [&](Vec3 point) { return side * side_of(point); });
      if (half.size() < 3) continue;
      is_lifted =
          (is_in_one_cell ? lift(pieces.emplace_back(std::move(half))) : add(half, pieces)) ||
          is_lifted;
    }
    if (is_lifted) return true;
    pieces.resize(before);
    pieces.push_back(face);
    return false;
  }

 private:
  Vec2 in_cells(Vec3 point) const { return (plan(point) - ground_.corner) * (1 / ground_.cell); }

  bool lift(Polygon3& piece) const {
    bool is_lifted = false;
    for (Vec3& corner : piece) {
      const double least = ground_.top(plan(corner)) + height_;
      if (!(least > corner.z)) continue;
      corner.z = least;
      is_lifted = true;
    }
    return is_lifted;
  }

  const BuildScope::CoarseGround& ground_;
  double height_;
};

}  // namespace

std::vector<Polygon3> draped(Polygon3 face, const BuildScope::CoarseGround& ground, double rise) {
  const double clearance = ground.cell * draped_clearance;
  for (Vec3& point : face) point.z += clearance;
  std::vector<Polygon3> pieces;
  Draper(ground, clearance + rise).add(face, pieces);
  return pieces;
}

}  // namespace berm
