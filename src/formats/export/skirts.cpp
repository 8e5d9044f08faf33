#include "formats/export/skirts.hpp"

#include <algorithm>

#include "base/coordinates.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/tileset_node.hpp"

namespace berm {
namespace {

constexpr double on_the_side = 1e-4;

/// A line of posts along which two nodes meet.
class Seam {
 public:
  /// It lies where `across` is `position`.
  Seam(const ExportJob& job, double Vec2::* across, double position)
      : job_(job),
        across_(across),
        along_(across == &Vec2::x ? &Vec2::y : &Vec2::x),
        position_(position),
        line_(round_to_int((position - job.ground.grid().origin.*across) /
                           job.ground.grid().spacing)) {}

  bool holds(Vec2 point) const { return std::abs(point.*across_ - position_) < on_the_side; }

  /// The lowest that any level draws it at a point, in metres. Finer levels may dip between this
  /// one's posts, so those count for a cell to either side.
  Result<double> lowest_at(Vec2 point) const {
    const Grid& grid = job_.ground.grid();
    const double posts = (point.*along_ - grid.origin.*along_) / grid.spacing;
    const int reach = 1 << job_.level;
    const Result<std::vector<std::int32_t>> finest =
        read(round_to_int(posts) - reach, job_.level > 0 ? 2 * reach + 1 : 0, 0);
    BERM_TRY(finest);
    double lowest = HUGE_VAL;
    for (const std::int32_t height : *finest)
      lowest = height != no_data ? std::min<double>(lowest, height) : lowest;
    const double widest =
        std::max(extent(job_.whole.value_or(Area{})).x, extent(job_.whole.value_or(Area{})).y);
    // A coarser node ends here only if the line is on its own lattice.
    for (int level = job_.level + 1;
         level <= limits::level && line_ % (std::int64_t{node_cells} << level) == 0 &&
         spacing_at(grid, level) < widest;
         ++level) {
      const double place = posts / static_cast<double>(std::int64_t{1} << level);
      const Result<std::vector<std::int32_t>> ends = read(floor_to_int(place), 2, level);
      BERM_TRY(ends);
      if (std::ranges::count(*ends, no_data) == 0) {
        lowest =
            std::min(lowest, std::lerp(ends->front(), ends->back(), place - std::floor(place)));
      }
    }
    return to_metres(lowest);
  }

 private:
  Result<std::vector<std::int32_t>> read(std::int64_t first, int count, int level) const {
    const std::int64_t line = line_ >> level;
    std::vector<std::int32_t> heights(count);
    BERM_TRY(job_.ground.read_heights(across_ == &Vec2::x ? Window{line, first, 1, count, level}
                                                          : Window{first, line, count, 1, level},
                                      heights));
    return heights;
  }

  const ExportJob& job_;
  double Vec2::* across_;
  double Vec2::* along_;
  double position_;
  std::int64_t line_;
};

std::vector<Seam> seams_of(const ExportJob& job) {
  std::vector<Seam> seams;
  for (const auto corner : {&Area::min, &Area::max}) {
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      if (job.area.*corner.*axis != job.whole.value_or(job.area).*corner.*axis)
        seams.emplace_back(job, axis, job.area.*corner.*axis);
    }
  }
  return seams;
}

}  // namespace

Result<Piece> skirt_of(const Piece& ground, const ExportJob& job) {
  Piece skirt{"skirt of " + ground.name, ground.origin, false, Piece::Kind::skirt};
  // On the globe, a long edge also cuts under the curve.
  const double sag = job.curvature ? spacing_at(job.ground.grid(), job.level) / 8 : 0;
  const auto place_of = [&](std::uint16_t vertex) {
    return plan(ground.origin + ground.vertices[vertex].position);
  };
  const auto hang = [&](const Seam& seam, std::array<std::uint16_t, 2> edge,
                        const Makeup& makeup) -> Result<void> {
    std::array<Piece::Vertex, 4> quad{ground.vertices[edge[0]], ground.vertices[edge[1]],
                                      ground.vertices[edge[0]], ground.vertices[edge[1]]};
    bool is_needed = false;
    for (std::size_t end = 0; end < edge.size(); ++end) {
      const Result<double> lowest = seam.lowest_at(place_of(edge[end]));
      BERM_TRY(lowest);
      double& z = quad[2 + end].position.z;
      const double depth = std::max(0.0, ground.origin.z + z - *lowest) + sag;
      is_needed = is_needed || depth > to_metres(1);
      z -= depth + 0.01;
    }
    if (!is_needed) return {};
    // It faces outward, as the edge runs anticlockwise about the node.
    for (const std::size_t corner : {0, 2, 3, 0, 3, 1})
      skirt.triangles[makeup].push_back(static_cast<std::uint16_t>(skirt.vertices.size() + corner));
    skirt.vertices.insert(skirt.vertices.end(), quad.begin(), quad.end());
    return {};
  };
  for (const Seam& seam : seams_of(job)) {
    for (const auto& [makeup, indices] : ground.triangles) {
      for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const std::array edge{indices[corner], indices[corner % 3 == 2 ? corner - 2 : corner + 1]};
        if (seam.holds(place_of(edge[0])) && seam.holds(place_of(edge[1])))
          BERM_TRY(hang(seam, edge, makeup));
      }
    }
  }
  return skirt;
}

}  // namespace berm
