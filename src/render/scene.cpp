#include "render/scene.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "render/debug_looks.hpp"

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
  for (std::size_t i = 0; i < water.positions.size(); ++i) {
    // As water.glsl reads it.
    const auto [east, north, rapids] = water.flow.empty() ? std::array<float, 3>{} : water.flow[i];
    const auto byte = [](float value) {
      return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 255.0F)));
    };
    vertices.push_back({water.positions[i],
                        {0, 0, 1},
                        {},
                        {byte(128 + 20 * east), byte(128 + 20 * north), byte(255 * rapids), 255}});
  }
  return {Geometry::upload(vertices,
                           std::vector<std::uint32_t>(water.indices.begin(), water.indices.end())),
          water.origin};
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

Result<void> Scene::dress_as(const Snapshot& ground) {
  const Result<bool> is_new = textures_.follow(ground);
  BERM_TRY(is_new);
  if (*is_new) models_.clear();
  return {};
}

Result<void> Scene::prepare(const StreamedTile& tile) {
  BERM_TRY(dress_as(*tile.snapshot));
  std::vector<std::shared_ptr<const UploadedModel>> models;
  for (const InstanceBatch& batch : tile.instances) {
    const auto model = models_.of(*tile.snapshot, batch.type);
    BERM_TRY(model);
    models.push_back(*model);
  }
  const Vec3 origin = tile.images.origin;
  prepared_.erase(tile.key);
  Tile& own =
      prepared_
          .emplace(tile.key,
                   Tile{origin, to_glm(Vec3{tile.area.min.x, tile.area.min.y, tile.low} - origin),
                        to_glm(Vec3{tile.area.max.x, tile.area.max.y, tile.high} - origin),
                        TileFoliage(tile, std::move(models))})
          .first->second;
  if (!tile.images.heights.empty()) own.ground.emplace(tile.images);
  if (!tile.mesh.indices.empty()) {
    const auto dress = [&](std::size_t i, MeshVertex& vertex) {
      vertex.set_tint(debug_colour(look_, tile, i));
    };
    own.meshes.emplace_back(Geometry::of(tile.mesh, {}, dress), tile.mesh.origin);
  }
  for (const Structure& structure : tile.structures) {
    const MeshLook look{MeshLook::Kind::structure,
                        glm::vec3(static_cast<float>(structure.material))};
    const auto dress = [&](std::size_t i, MeshVertex& vertex) { vertex.uv = structure.uvs[i]; };
    own.meshes.emplace_back(Geometry::of(structure, look, dress), structure.origin);
  }
  if (!tile.water.indices.empty() && has_lake(tile)) own.lake.emplace(lake_of(tile.water));
  return gl::check_errors();
}

Result<void> Scene::create(const StreamedTile& tile) {
  if (!prepared_.contains(tile.key)) BERM_TRY(prepare(tile));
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
    for (const MeshPart& stand : tile.foliage.stands(camera, sides, detail))
      in_order_.push_back(placed(stand, nullptr, &stand));
    if (tile.lake) lakes_.push_back(placed(*tile.lake, nullptr, &*tile.lake));
  }
  std::ranges::stable_sort(in_order_, {}, [](const Placed& each) { return each.depths.nearest; });
  return blocks_.prepare(camera.eye, phase);
}

void Scene::draw(std::span<const Placed> parts, const Programs& programs, const glm::mat4& to_clip,
                 bool is_shadow) const {
  for (const Placed& part : parts) {
    if (is_outside(part.low, part.high, to_clip)) continue;
    if (part.ground != nullptr) {
      grid_.draw(programs, is_shadow, to_clip, *part.ground, part.offset);
    } else {
      const MeshLook& look = part.mesh->look();
      const gl::Program& for_shadow =
          look.is_cut_out() ? programs.cut_out_shadow : programs.mesh_shadow;
      const gl::Program& program =
          is_shadow ? for_shadow : programs.meshes[static_cast<std::size_t>(look.kind)];
      program.use();
      program.set("to_clip", to_clip);
      part.mesh->draw(program, part.offset);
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
