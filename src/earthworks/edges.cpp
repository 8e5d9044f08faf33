// A formation's edge is where the distance inside it passes through zero, and a batter's is where
// its depth does. Both change evenly between posts, so a GPU's own blending finds the line.

#include "earthworks/edges.hpp"

#include <algorithm>

#include "earthworks/canvas.hpp"

namespace berm {
namespace {

/// A coarser tile's cells are about a pixel wide, so its classes will do.
constexpr int coarsest_measured_level = 2;

/// A batter is whole where it is this many cells deep.
constexpr double whole_batter_cells = 0.6;

double inside_of(const Element& element, Vec2 point) {
  const auto [along, lateral] = element.local(point);
  const double half_width = element.half_width_at(along, lateral);
  const bool is_last = element.ends_line || element.before_span;
  const bool is_first = element.starts_line() || element.after_span;
  // It is square at an end of the formation, and round where another element goes on.
  const double to_end =
      std::min(is_first ? along : HUGE_VAL, is_last ? element.length - along : HUGE_VAL);
  return std::min(to_end, half_width - length(Vec2{element.overshoot(along), lateral}));
}

/// Of the four cells about a post of the tile.
int count_about(const Cells& cells, int x, int y, GroundClass wanted) {
  constexpr int row = tile_cells + 2;
  int count = 0;
  for (int corner = 0; corner < 4 && !cells.empty(); ++corner)
    count += cells[(y + corner / 2) * row + x + corner % 2].ground_class() == wanted ? 1 : 0;
  return count;
}

std::uint8_t byte_of(double signed_share) {
  return static_cast<std::uint8_t>(round_to_int(127 + 127 * std::clamp(signed_share, -1.0, 1.0)));
}

}  // namespace

void measure_formation(std::span<const Element* const> elements, const Grid& grid,
                       const Window& window, std::span<double> inside_mm) {
  const double cell = spacing_at(grid, window.level) * mm_per_metre;
  const Vec2 corner = position_in(grid, window, 0, 0);
  for (const Element* element : elements) {
    if (element->in_span) continue;
    double reach = 0;
    for (const double along : {0.0, element->length}) {
      reach =
          std::max({reach, element->half_width_at(along, 1), element->half_width_at(along, -1)});
    }
    reach += edge_cells * cell;
    const Area area = grown(element->area(), reach);
    const auto index = [&](double offset, int count) {
      return static_cast<int>(std::clamp(offset / cell + 1, 0.0, static_cast<double>(count)));
    };
    for (int y = index(area.min.y - corner.y, window.height);
         y < index(area.max.y - corner.y, window.height); ++y) {
      for (int x = index(area.min.x - corner.x, window.width);
           x < index(area.max.x - corner.x, window.width); ++x) {
        const Vec2 point = position_in(grid, window, x, y);
        double& inside = inside_mm[y * window.width + x];
        if (inside < edge_cells * cell && std::abs(element->local(point).y) < reach)
          inside = std::max(inside, inside_of(*element, point));
      }
    }
  }
}

EarthworkEdges edges_of_earthworks(std::span<const Feature* const> features, const Grid& grid,
                                   TileKey key, const GroundStage& natural,
                                   const GroundStage& modified) {
  const auto is_worked = [](CellState cell) {
    return cell.ground_class() >= GroundClass::formation;
  };
  if (features.empty() && std::ranges::none_of(modified.cells, is_worked)) return {};
  const Window window = window_of(key);
  const double band = edge_cells * spacing_at(grid, key.level) * mm_per_metre;
  const bool is_measured = key.level <= coarsest_measured_level;
  std::vector<double> inside_mm(window.size(), -band);
  for (const Feature* feature : is_measured ? features : features.first(0)) {
    if (const Earthwork* earthwork = feature->earthwork())
      earthwork->measure_formation(grid, window, inside_mm);
  }
  const bool has_river = std::ranges::any_of(features, &Feature::watercourse);
  const double whole_batter =
      whole_batter_cells * spacing_at(grid, std::min(key.level, 1)) * mm_per_metre;
  const Cells& brushed = natural.cells;
  EarthworkEdges edges(window.size());
  for (int index = 0; index < std::ssize(edges); ++index) {
    const int x = index % tile_posts;
    const int y = index / tile_posts;
    const int post = (y + 1) * (tile_posts + 2) + x + 1;
    const int level =
        count_about(is_measured ? brushed : modified.cells, x, y, GroundClass::formation);
    // A river may have taken the formation away.
    if (has_river && inside_mm[index] > -band / edge_cells / 2 &&
        count_about(modified.cells, x, y, GroundClass::formation) == 0)
      inside_mm[index] = -band;
    const double depth = static_cast<double>(natural.heights[post]) - modified.heights[post];
    const int dug = count_about(brushed, x, y, GroundClass::cut) -
                    count_about(brushed, x, y, GroundClass::fill);
    edges[index] = {byte_of(std::max(inside_mm[index] / band, level > 0 ? (level - 2) / 8.0 : -1)),
                    byte_of(depth / whole_batter + dug / 4.0)};
  }
  const auto is_bare = [](std::array<std::uint8_t, 2> edge) {
    return edge[0] <= byte_of(-0.5 / edge_cells) && edge[1] == byte_of(0);
  };
  return std::ranges::all_of(edges, is_bare) ? EarthworkEdges() : edges;
}

}  // namespace berm
