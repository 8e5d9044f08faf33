#include "render/scene.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

bool has_lake(const StreamedTile& tile) {
  const std::optional<double> sea = tile.snapshot->sea_level();
  return std::ranges::any_of(tile.water.positions, [&](const std::array<float, 3>& at) {
    return !sea || std::abs(tile.water.origin.z + at[2] - *sea) > 0.002;
  });
}

MeshPart lake_of(const WaterMesh& water) {
  std::vector<MeshVertex> vertices;
  vertices.reserve(water.positions.size());
  for (const std::array<float, 3>& position : water.positions)
    vertices.push_back({position, {0, 0, 1}, {}});
  return {Geometry::upload(vertices, water.indices), water.origin};
}

}  // namespace

SceneParts Scene::parts_for(DebugLook look, const InstanceRange& instances,
                            double structure_distance) {
  const bool is_plain = look == DebugLook::none;
  return {.ground = is_plain ? GroundForm::images : GroundForm::meshes,
          .instances = is_plain ? std::optional(instances) : std::nullopt,
          .structure_distance = structure_distance,
          .water = true};
}

Result<void> Scene::prepare(const StreamedTile& tile) {
  const Vec3 origin = tile.images.origin;
  prepared_.erase(tile.key);
  Tile& own =
      prepared_
          .emplace(tile.key,
                   Tile{origin, to_glm(Vec3{tile.area.min.x, tile.area.min.y, tile.low} - origin),
                        to_glm(Vec3{tile.area.max.x, tile.area.max.y, tile.high} - origin),
                        TileFoliage(tile)})
          .first->second;
  if (!tile.images.heights.empty()) own.ground.emplace(tile.images);
  if (!tile.mesh.indices.empty()) {
    own.meshes.emplace_back(
        Geometry::of(tile.mesh, [&](std::size_t vertex) { return Look::of(look_, tile, vertex); }),
        tile.mesh.origin);
  }
  for (const Structure& structure : tile.structures) {
    own.meshes.emplace_back(Geometry::of(structure, [look = Look::of(structure.material)](
                                                        std::size_t /*vertex*/) { return look; }),
                            structure.origin);
  }
  if (!tile.water.indices.empty() && has_lake(tile)) own.lake.emplace(lake_of(tile.water));
  return gl::check_errors();
}

Result<void> Scene::create(const StreamedTile& tile) {
  if (!prepared_.contains(tile.key)) BERM_TRY(prepare(tile));
  grid_.set_paint_layers(tile.snapshot->paint_layers());
  tiles_.insert(prepared_.extract(tile.key));
  ++changes_;
  return {};
}

void Scene::morph(TileKey key, const TileMorph& morph) {
  if (std::optional<TileTextures>& ground = tiles_.at(key).ground) ground->morph = morph;
  ++changes_;
}

Result<void> Scene::arrange(const Camera& camera, const FoliageDetail& detail,
                            std::uint64_t phase) {
  in_order_.clear();
  lakes_.clear();
  const auto placed = [&](const auto& part, const TileTextures* ground, const MeshPart* mesh) {
    const glm::vec3 offset = to_glm(part.origin - camera.eye);
    return Placed{ground,
                  mesh,
                  offset,
                  offset + part.low,
                  offset + part.high,
                  DepthRange::of(offset + part.low, offset + part.high)};
  };
  const glm::mat4 sides = camera.sides();
  for (auto& [key, tile] : tiles_) {
    if (tile.ground) in_order_.push_back(placed(tile, &*tile.ground, nullptr));
    for (const MeshPart& mesh : tile.meshes) in_order_.push_back(placed(mesh, nullptr, &mesh));
    for (const MeshPart& stand : tile.foliage.stands(camera, sides, detail, models_))
      in_order_.push_back(placed(stand, nullptr, &stand));
    if (tile.lake) lakes_.push_back(placed(*tile.lake, nullptr, &*tile.lake));
  }
  std::ranges::stable_sort(in_order_, {}, [](const Placed& each) { return each.depths.nearest; });
  return blocks_.prepare(camera.eye, phase);
}

void Scene::draw(std::span<const Placed> parts, const Programs& programs, const glm::mat4& to_clip,
                 bool is_shadow) const {
  const gl::Program& for_meshes = is_shadow ? programs.geometry_shadow : programs.geometry;
  for_meshes.use();
  for_meshes.set("to_clip", to_clip);
  for (const Placed& part : parts) {
    if (is_outside(part.low, part.high, to_clip)) continue;
    if (part.ground != nullptr) {
      grid_.draw(programs, is_shadow, to_clip, *part.ground, part.offset);
    } else {
      for_meshes.use();
      part.mesh->draw(for_meshes, part.offset);
    }
  }
}

void Scene::draw(const Programs& programs, const glm::mat4& to_clip, bool is_shadow) const {
  blocks_.draw_solid(is_shadow ? programs.block_shadow : programs.block, to_clip);
  draw(in_order_, programs, to_clip, is_shadow);
}

void Scene::draw_lakes(const Programs& programs, const glm::mat4& to_clip) const {
  draw(lakes_, programs, to_clip, false);
}

DepthRange Scene::depth_range() const {
  DepthRange range = blocks_.depth_range();
  for (const Placed& each : in_order_) range.add(each.depths);
  for (const Placed& each : lakes_) range.add(each.depths);
  return range;
}

}  // namespace berm
