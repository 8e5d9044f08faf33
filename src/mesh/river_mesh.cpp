// A ribbon has a row of vertices for each cell of the river's length, and about as many across.
// Each lies on the water, or just over the tile's ground if that is higher. Those beyond the tile
// are moved onto its edge, where its neighbour has the same ground.

#include "mesh/river_mesh.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// In cells: the narrowest that is worth drawing, and how far a ribbon is lifted over the ground.
constexpr double narrowest_ribbon = 1.0 / 12;
constexpr double ribbon_lift = 0.06;
/// Under more ground than this many cells, it is in a culvert.
constexpr double deepest_ribbon = 0.7;
constexpr int most_across = 6;

std::array<float, 3> flow_in_floats(const ChannelPass& pass) {
  const Flow flow = pass.flow();
  return {static_cast<float>(flow.velocity.x), static_cast<float>(flow.velocity.y),
          static_cast<float>(flow.rapids)};
}

class RibbonMaker {
 public:
  RibbonMaker(const Grid& grid, const TilePosts& ground, WaterMesh& water)
      : ground_(ground),
        water_(water),
        cell_(spacing_at(grid, ground.key.level)),
        area_(area_of(grid, box_of(ground.key))) {}

  void add(const Watercourse& river) {
    for (const auto& [from, to] : river.stretches_in(area_, cell_)) {
      if ((from.is_open && to.is_open) || 2 * from.half_width < narrowest_ribbon * cell_) continue;
      const int across = static_cast<int>(
          std::min<std::int64_t>(ceil_to_int(2 * from.half_width / cell_), most_across));
      // The rows turn with the ribbon, and not with the bends that it leaves out.
      const auto vertex = [&](const ChannelSection& section, int column) {
        const Vec2 chord = river.section_at(section.distance + cell_).centre -
                           river.section_at(section.distance - cell_).centre;
        const double lateral = section.half_width * (1 - 2.0 * column / across);
        const Vec2 at =
            section.centre + left_of(chord == Vec2{} ? section.direction : unit(chord)) * lateral;
        return Corner{nearest_in(area_, at),
                      {section, &river, std::abs(lateral) - section.half_width}};
      };
      for (int column = 0; column < across; ++column) {
        add_quad({vertex(from, column), vertex(from, column + 1), vertex(to, column + 1),
                  vertex(to, column)});
      }
    }
  }

 private:
  struct Corner {
    Vec2 at;
    ChannelPass pass;
  };

  /// NaN where there is none.
  double ground_at(Vec2 point) const {
    const Vec2 posts = (point - area_.min) * (1 / cell_);
    const int x = std::clamp(static_cast<int>(posts.x), 0, tile_cells - 1);
    const int y = std::clamp(static_cast<int>(posts.y), 0, tile_cells - 1);
    const Vec2 share{posts.x - x, posts.y - y};
    const std::array<double, 3> corners{
        1.0 * *ground_.post(x, y),
        1.0 * *(share.x > share.y ? ground_.post(x + 1, y) : ground_.post(x, y + 1)),
        1.0 * *ground_.post(x + 1, y + 1)};
    if (std::ranges::count(corners, no_data) > 0) return NAN;
    const auto [less, more] = std::minmax(share.x, share.y);
    return to_metres(corners[0] * (1 - more) + corners[1] * (more - less) + corners[2] * less);
  }

  void add_quad(const std::array<Corner, 4>& corners) {
    const std::size_t first = water_.positions.size();
    if (first + corners.size() > UINT16_MAX ||
        cross(corners[2].at - corners[0].at, corners[3].at - corners[1].at) <= 0)
      return;
    std::array<double, 4> heights{};
    double shallowest = HUGE_VAL;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const double ground = ground_at(corners[i].at);
      if (std::isnan(ground)) return;
      heights[i] = std::max(corners[i].pass.level, ground + ribbon_lift * cell_);
      shallowest = std::min(shallowest, ground - corners[i].pass.level);
    }
    if (shallowest > deepest_ribbon * cell_) return;
    water_.flow.resize(first);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 at = Vec3{corners[i].at.x, corners[i].at.y, heights[i]} - water_.origin;
      water_.positions.push_back(
          {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
      water_.flow.push_back(flow_in_floats(corners[i].pass));
    }
    for (const std::size_t corner : {0, 1, 2, 0, 2, 3})
      water_.indices.push_back(static_cast<std::uint16_t>(first + corner));
  }

  const TilePosts& ground_;
  WaterMesh& water_;
  double cell_;
  Area area_;
};

}  // namespace

void add_flow(Watercourses rivers, double spacing, WaterMesh& water) {
  for (std::size_t vertex = 0; vertex < water.positions.size() && !rivers.empty(); ++vertex) {
    const auto [x, y, z] = water.positions[vertex];
    const std::optional<ChannelPass> pass =
        nearest_pass(rivers, plan(water.origin) + Vec2{x, y}, 2 * spacing);
    // A lake or the sea may lie over it.
    if (!pass || pass->is_open || water.origin.z + z > pass->level + pass->depth) continue;
    water.flow.resize(water.positions.size());
    water.flow[vertex] = flow_in_floats(*pass);
  }
}

void add_river_ribbons(Watercourses rivers, const Grid& grid, const TilePosts& ground,
                       WaterMesh& water) {
  water.origin = ground.origin(grid);
  RibbonMaker maker(grid, ground, water);
  for (const Watercourse* river : rivers) maker.add(*river);
}

}  // namespace berm
