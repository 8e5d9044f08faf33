#include "formats/export/tileset_node.hpp"

#include <nlohmann/json.hpp>

#include "base/coordinates.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "blocks/lattice.hpp"
#include "formats/export/pieces.hpp"
#include "ground/height_range.hpp"

namespace berm {
namespace {

constexpr std::array node_axes{&Vec3::x, &Vec3::y, &Vec3::z};

Result<void> include_ground(const ExportJob& job, NodeBounds& bounds) {
  // Whole cells of the node's level, by the posts of the next finer one.
  const int finer = std::max(0, job.level - 1);
  const int step = 1 << (job.level - finer);
  const PostBox box = posts_around(job.ground.grid(), job.area);
  const auto first = [&](std::int64_t post) { return (post >> job.level) * step; };
  const auto count = [&](std::int64_t from, std::int64_t to) {
    return static_cast<int>(-first(-to) - first(from) + 1);
  };
  const Window window{first(box.min.x), first(box.min.y), count(box.min.x, box.max.x),
                      count(box.min.y, box.max.y), finer};
  std::vector<std::int32_t> heights(window.size());
  BERM_TRY(job.ground.read_heights(window, heights));
  HeightRange range;
  for (int y = 0; y < window.height; ++y) {
    for (int x = 0; x < window.width; ++x) {
      const int post = y * window.width + x;
      // The coarse mesh has an edge between these two.
      const int aside = y % step * window.width + x % step;
      if (heights[post] == no_data) continue;
      range.include({heights[post], heights[post]});
      if (heights[post - aside] != no_data && heights[post + aside] != no_data) {
        bounds.error = std::max(bounds.error,
                                to_metres(std::abs(0.5 * heights[post - aside] +
                                                   0.5 * heights[post + aside] - heights[post])));
      }
    }
  }
  if (range.empty()) return {};
  bounds.include(Vec3{job.area.min.x, job.area.min.y, to_metres(range.low)});
  bounds.include(Vec3{job.area.max.x, job.area.max.y, to_metres(range.high)});
  return {};
}

NodeBounds bent(const NodeBounds& flat, const std::function<Vec3(Vec3)>& curvature) {
  constexpr double least_earth_radius = 6.3e6;
  const Vec3 size = flat.max - flat.min;
  // The surface bulges by no more than this between the points that are tried.
  const double bulge = dot(plan(size), plan(size)) / (16 * least_earth_radius);
  NodeBounds bounds{.error = flat.error};
  for (const double x : {0.0, size.x / 2, size.x}) {
    for (const double y : {0.0, size.y / 2, size.y}) {
      for (const double z : {0.0, size.z})
        bounds.include(curvature(flat.min + Vec3{x, y, z}), bulge);
    }
  }
  return bounds;
}

}  // namespace

void NodeBounds::include(Vec3 point, double margin) {
  for (const auto axis : node_axes) {
    min.*axis = std::min(min.*axis, point.*axis - margin);
    max.*axis = std::max(max.*axis, point.*axis + margin);
  }
}

void NodeBounds::include(const NodeBounds& other) {
  if (other.empty()) return;
  include(other.min);
  include(other.max);
  error = std::max(error, other.error);
}

nlohmann::json NodeBounds::to_json() const {
  std::array<double, 12> box{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double low = std::floor(min.*node_axes[axis] * 64) / 64;
    const double high = std::max(std::ceil(max.*node_axes[axis] * 64) / 64, low + 1.0 / 64);
    box[axis] = (low + high) / 2;
    box[3 + 4 * axis] = (high - low) / 2;
  }
  return {{"boundingVolume", {{"box", box}}}, {"geometricError", std::ceil(error * 64) / 64}};
}

NodeBounds NodeBounds::of(const nlohmann::json& node) {
  const std::array<double, 12> box = node.at("boundingVolume").at("box");
  const Vec3 middle{box[0], box[1], box[2]};
  const Vec3 half{box[3], box[7], box[11]};
  return {middle - half, middle + half, node.at("geometricError")};
}

Result<NodeBounds> measure_node(const ExportJob& job) {
  NodeBounds bounds;
  if (job.settings.with_ground) BERM_TRY(include_ground(job, bounds));
  if (const auto [lowest, highest] = job.other_heights; lowest <= highest) {
    bounds.include(Vec3{job.area.min.x, job.area.min.y, lowest});
    bounds.include(Vec3{job.area.max.x, job.area.max.y, highest});
  }
  const auto structures =
      job.settings.with_structures ? job.ground.structures(job.area) : std::vector<Structure>();
  BERM_TRY(structures);
  for (const Structure& structure : *structures) {
    for (const auto& [x, y, z] : structure.positions)
      bounds.include(structure.origin + Vec3{x, y, z});
  }
  const Result<std::vector<Instance>> instances = instances_of(job);
  BERM_TRY(instances);
  for (const auto& [id, type, position, forward, up, scale, hidden] : *instances) {
    const Result<const ExportArt::Model*> model = job.art.model(type);
    BERM_TRY(model);
    bounds.include(position, (*model)->reach * std::max({scale.x, scale.y, scale.z}));
  }
  const BlockGrid& grid = job.ground.block_set().grid;
  const Result<std::vector<ChunkKey>> chunks =
      job.settings.with_blocks ? job.ground.find_chunks(job.area) : std::vector<ChunkKey>();
  BERM_TRY(chunks);
  for (const ChunkKey key : *chunks) {
    const double half = grid.size * chunk_blocks / 2;
    bounds.include(corner_of(grid, first_block(key)) + Vec3{half, half, half}, half);
  }
  return job.curvature && !bounds.empty() ? bent(bounds, job.curvature) : bounds;
}

}  // namespace berm
