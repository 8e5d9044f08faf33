// The four cells about a post are given the formation's heights at their corners, and are compared
// with the surface that runs over them. Each corner of a cell sinks by the most that it rises.

#include "earthworks/junctions/sinking.hpp"

#include "earthworks/junctions/shared_ground.hpp"

namespace berm {

double sinking_of(const NearLine& line, Vec3 post, double spacing) {
  const double widest = line.alignment().widest_side;
  const Area about = grown({plan(post), plan(post)}, spacing);
  std::vector<Slice> slices;
  line.search(about, [&](const Element& element) {
    slices.push_back({&element, 0, line.running().edges(element, 0)});
  });
  if (slices.size() == 1 && slices.front().element->cant_change == 0) return 0;
  const double half = std::max(slices.empty() ? 0 : slices.front().edges.mean(), 1.0);
  std::ranges::copy(line.slices_in(grown(about, std::min(widest, 2 * half)), spacing / 8),
                    std::back_inserter(slices));

  std::array<std::array<double, 3>, 3> corners{};
  for (int corner = 0; corner < 9; ++corner) {
    const int row = corner / 3;
    const Vec3 at = post + Vec3{corner % 3 - 1.0, row - 1.0, 0} * spacing;
    const std::optional<Pass> pass = line.pass_near(at, 2 * spacing);
    // What lies further off is not known to every neighbourhood.
    const bool is_near = pass && length(in_metres(pass->element->point(pass->along)) - plan(post)) <
                                     junction_reach + widest;
    corners[row][corner % 3] = is_near ? pass->height : post.z;
  }
  double most = 0;
  double lowest = post.z;
  for (const Slice& slice : slices) {
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      const double lateral = mix(slice.edges.left, -slice.edges.right, share);
      const Vec2 at = (slice.point(lateral) - about.min) * (1 / spacing);
      if (slice.element->in_span || std::min(at.x, at.y) < 0 || std::max(at.x, at.y) >= 2) continue;
      const std::size_t x = at.x < 1 ? 0 : 1;
      const std::size_t y = at.y < 1 ? 0 : 1;
      const double east = at.x - static_cast<double>(x);
      const double north = at.y - static_cast<double>(y);
      const double beside = east > north ? corners[y][x + 1] : corners[y + 1][x];
      const double ground = corners[y][x] + std::max(east, north) * (beside - corners[y][x]) +
                            std::min(east, north) * (corners[y + 1][x + 1] - beside);
      most = std::max(most, ground - slice.height(lateral));
      lowest = std::min(lowest, slice.height());
    }
  }
  // The samples may miss the worst place by a little, and half of the asphalt may be taken up.
  return std::clamp(1.25 * most - road_top / 2, 0.0, post.z - lowest + to_metres(junction_rise_mm));
}

}  // namespace berm
