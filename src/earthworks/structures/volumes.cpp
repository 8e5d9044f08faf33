// A prism is taken from a face one side at a time: what lies outside a side is kept, and the rest
// goes on to the next. A face that the prism does not enter stays in one piece.

#include "earthworks/structures/volumes.hpp"

namespace berm {
namespace {

/// Twice the area of the least piece that is kept, in square metres.
constexpr double least_piece = 1e-7;

bool has_area(const Polygon3& polygon) { return length(normal_of(polygon)) > least_piece; }

}  // namespace

void Volumes::add(std::span<const Frame> frames, const SectionOf& section_of) {
  const auto ring_at = [&](const Frame& frame) {
    Polygon3 ring;
    for (const Vec2 point : section_of(frame)) ring.push_back(frame.point(point));
    return ring;
  };
  for (std::size_t frame = 1; frame < frames.size(); ++frame) {
    const Polygon3 back = ring_at(frames[frame - 1]);
    const Polygon3 front = ring_at(frames[frame]);
    Vec3 middle;
    for (std::size_t i = 0; i < back.size(); ++i)
      middle = middle + (back[i] - back[0]) + (front[i] - back[0]);
    middle = back[0] + middle * (0.5 / static_cast<double>(back.size()));
    Prism prism{.area = joined(area_under(back), area_under(front))};
    const auto add_side = [&](Vec3 point, Vec3 normal) {
      if (length(normal) == 0) return;
      prism.sides.push_back(
          {point, normalized(normal) * (dot(middle - point, normal) < 0 ? -1 : 1)});
    };
    for (std::size_t i = 0; i < back.size(); ++i) {
      const std::size_t next = (i + 1) % back.size();
      // A side that is twisted gets the plane that is midway between its diagonals.
      add_side((back[i] + back[next] + front[i] + front[next]) * 0.25,
               cross(front[next] - back[i], front[i] - back[next]));
    }
    for (const Frame& end : frames.subspan(frame - 1, 2))
      add_side(end.position, {-end.left.y, end.left.x, 0});
    prisms_.push_back(std::move(prism));
  }
}

void Volumes::index() {
  boxes_ =
      BoxTree(prisms_.size(), [&](std::size_t index) { return BoxTree::Box{prisms_[index].area}; });
}

void Volumes::subtract(const Prism& prism, Polygon3 face, std::vector<Polygon3>& pieces) {
  const auto is_beyond = [&](const HalfSpace& side) {
    return std::ranges::all_of(face, [&](Vec3 corner) { return side.depth_of(corner) <= 0; });
  };
  if (std::ranges::any_of(prism.sides, is_beyond)) {
    pieces.push_back(std::move(face));
    return;
  }
  const std::size_t before = pieces.size();
  Polygon3 rest = face;
  for (const HalfSpace& side : prism.sides) {
    Polygon3 beyond = rest;
    clip(beyond, [&](Vec3 point) { return -side.depth_of(point); });
    if (has_area(beyond)) pieces.push_back(std::move(beyond));
    clip(rest, [&](Vec3 point) { return side.depth_of(point); });
  }
  if (has_area(rest)) return;
  pieces.resize(before);
  pieces.push_back(std::move(face));
}

std::vector<Polygon3> Volumes::outside(Polygon3 face) const {
  const Area area = grown(area_under(face), 1e-6);
  std::vector<Polygon3> pieces{std::move(face)};
  boxes_.search(
      area, [&](const BoxTree::Box&) { return pieces.empty(); },
      [&](std::size_t index, const BoxTree::Box&) {
        for (Polygon3& piece : std::exchange(pieces, {}))
          subtract(prisms_[index], std::move(piece), pieces);
      });
  return pieces;
}

}  // namespace berm
