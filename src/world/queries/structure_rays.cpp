// A ray is halved again and again, the nearer half first, and a part that no feature reaches, or
// that is above them all, is passed over. What is left is tested against the triangles of the
// squares of 64 m that it crosses, by Möller and Trumbore's method. A square's are built when a ray
// first needs them.

#include "world/queries/structure_rays.hpp"

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "ground/box_tree.hpp"
#include "instances/plot.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// How far a parapet or a coping stands above a feature's heights and the ground's, in metres.
constexpr double structure_headroom = 3;

/// Each square has this many metres of its neighbours' triangles too, and a ray meets a triangle
/// this share beyond its edge, so that none slips between two.
constexpr double square_overlap = 0.01;
constexpr double edge_tolerance = 1e-6;

Vec3 corner_of(const Structure& structure, std::size_t index) {
  const auto [x, y, z] = structure.positions[structure.indices[index]];
  return structure.origin + Vec3{x, y, z};
}

}  // namespace

struct StructureRays::Patch {
  struct Triangle {
    std::uint32_t structure;
    std::uint32_t first_index;
  };

  std::vector<Structure> structures;
  std::vector<Triangle> triangles;
  BoxTree boxes;
};

struct StructureRays::Search {
  Vec3 at(double distance) const { return origin + direction * distance; }

  void test(const Structure& structure, std::size_t first) {
    const Vec3 corner = corner_of(structure, first);
    const Vec3 one = corner_of(structure, first + 1) - corner;
    const Vec3 other = corner_of(structure, first + 2) - corner;
    const Vec3 normal = cross(one, other);
    const double facing = -dot(direction, normal);
    if (std::abs(facing) <= 1e-12 * length(normal)) return;
    const Vec3 moment = cross(origin - corner, direction);
    const double u = dot(other, moment) / facing;
    const double v = -dot(one, moment) / facing;
    const double distance = dot(origin - corner, normal) / facing;
    if (std::min({u, v, 1 - u - v}) < -edge_tolerance || distance < 0 || distance > reach) return;
    reach = distance;
    hit = {at(distance),      distance,          normalized(normal), SceneHit::Kind::structure,
           structure.feature, structure.material};
  }

  Vec3 origin;
  Vec3 direction;
  /// Nothing further off matters.
  double reach;
  std::optional<SceneHit> hit{};
};

StructureRays::StructureRays(const Content& content, std::size_t memory)
    : content_(content), ground_(make_surface(content, Surface::modified)), memory_(memory) {}

Result<std::optional<SceneHit>> StructureRays::cast(Vec3 origin, Vec3 direction,
                                                    double max_distance) const {
  // No structure is further from any point that is within the limits.
  Search search{origin, direction, std::min(max_distance, 4 * limits::coordinate)};
  BERM_TRY(search_between(0, search.reach, search));
  return std::move(search.hit);
}

Result<void> StructureRays::search_between(double from, double to, Search& search) const {
  if (from > search.reach) return {};
  const Vec3 start = search.at(from);
  const Vec3 end = search.at(to);
  const Area part =
      shared(joined({plan(start), plan(start)}, {plan(end), plan(end)}), whole_area(content_));
  if (is_empty(part)) return {};
  // A wall is thicker than the step that it hides.
  const Area around = shared(grown(part, 2 * content_.grid.spacing), whole_area(content_));
  if (!content_.features.reaches(around)) return {};
  if (length(plan(end - start)) > to_metres(plot_mm)) {
    const double highest = to_metres(ground_->range(posts_around(content_.grid, around)).high) +
                           content_.features.bounds().mouth_size + structure_headroom;
    if (std::min(start.z, end.z) > highest) return {};
    BERM_TRY(search_between(from, (from + to) / 2, search));
    return search_between((from + to) / 2, to, search);
  }
  const TileBox squares = plots_in(content_.grid, part);
  for (std::int64_t index = 0; index < squares.count(); ++index) {
    const Result<std::shared_ptr<const Patch>> found = patch_at(squares[index]);
    BERM_TRY(found);
    const Patch& patch = **found;
    patch.boxes.search(
        grown(part, to_metres(1)), [](const BoxTree::Box&) { return false; },
        [&](std::size_t triangle, const BoxTree::Box&) {
          search.test(patch.structures[patch.triangles[triangle].structure],
                      patch.triangles[triangle].first_index);
        });
  }
  return {};
}

Result<std::shared_ptr<const StructureRays::Patch>> StructureRays::patch_at(TileKey square) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = patches_.find(square); found != patches_.end()) return found->second;
  }
  const auto patch = std::make_shared<Patch>();
  const Area area =
      shared(grown(plot_area(content_.grid, square), square_overlap), whole_area(content_));
  const auto near = features_of(content_.features.near(grown(area, 2 * content_.grid.spacing)));
  BERM_TRY(near);
  BERM_TRY(build_on_trail(content_, *near, area, patch->structures));
  for (std::uint32_t index = 0; index < patch->structures.size(); ++index) {
    for (std::uint32_t first = 0; first < patch->structures[index].indices.size(); first += 3)
      patch->triangles.push_back({index, first});
  }
  patch->boxes = BoxTree(patch->triangles.size(), [&](std::size_t index) {
    const auto [structure, first] = patch->triangles[index];
    BoxTree::Box box;
    for (std::size_t corner = first; corner < first + 3; ++corner) {
      const Vec2 at = plan(corner_of(patch->structures[structure], corner));
      box.area = joined(box.area, {at, at});
    }
    return box;
  });

  // With its vertices and its boxes.
  constexpr std::size_t triangle_bytes = 180;
  const std::scoped_lock lock(mutex_);
  if (bytes_ > memory_) {
    patches_.clear();
    bytes_ = 0;
  }
  bytes_ += triangle_bytes * (patch->triangles.size() + 2);
  return patches_[square] = patch;
}

}  // namespace berm
