#include "callback_host.hpp"

namespace berm::c {
namespace {

berm_collider collider_in_c(const Collider& collider) {
  const auto& [ground_class, structure, block_type] = collider.material;
  return {sizeof(berm_collider),
          ground_class ? static_cast<int>(*ground_class) : -1,
          block_type ? *block_type : -1,
          structure ? name_of(*structure).data()
                    : nullptr,  // NOLINT(*-stringview-data-usage): it is a literal.
          to_c(collider.origin),
          collider.positions.size(),
          collider.indices.size(),
          start_of<float>(collider.positions),
          collider.indices.data()};
}

berm_tile_images images_in_c(const TileImages& images) {
  return {sizeof(berm_tile_images),
          to_c(images.origin),
          images.spacing,
          images.heights.data(),
          start_of<std::uint8_t>(images.normals),
          start_of<std::uint8_t>(images.classes),
          start_of<std::uint8_t>(images.holes),
          images.layers.size(),
          start_of<std::uint8_t>(images.layers),
          start_of<std::uint8_t>(images.paint),
          start_of<std::uint8_t>(images.earthworks)};
}

Result<void> outcome_of(bool is_taken, const char* what) {
  if (is_taken) return {};
  return Error{std::string("the host refused a ") + what};
}

}  // namespace

Result<void> CallbackHost::lend(const StreamedTile& tile,
                                bool (*take)(void*, const berm_tile*)) const {
  const berm_mesh mesh = to_c(tile.mesh);
  berm_mesh water = triangles_in_c(tile.water, tile.water.origin);
  water.flow = start_of<float>(tile.water.flow);
  const berm_tile_images images = images_in_c(tile.images);
  const auto in_c = [](const auto& part) { return to_c(part); };
  const LentList<berm_instance_batch> batches(tile.instances, in_c);
  const LentList<berm_mesh> structures(tile.structures, in_c);
  const LentList<berm_collider> colliders(tile.colliders, collider_in_c);
  const berm_snapshot snapshot{*tile.snapshot};
  const berm_tile own{.size = sizeof own,
                      .key = std::bit_cast<berm_tile_key>(tile.key),
                      .area = to_c(tile.area),
                      .low = tile.low,
                      .high = tile.high,
                      .error = tile.error,
                      .instance_share = tile.instance_share,
                      .wants_collider = tile.wants_collider,
                      .mesh = mesh.vertex_count > 0 ? &mesh : nullptr,
                      .water = water.vertex_count > 0 ? &water : nullptr,
                      .images = tile.images.heights.empty() ? nullptr : &images,
                      .batch_count = tile.instances.size(),
                      .structure_count = tile.structures.size(),
                      .collider_count = tile.colliders.size(),
                      .batches = batches.data(),
                      .structures = structures.data(),
                      .colliders = colliders.data(),
                      .snapshot = &snapshot};
  return outcome_of(take(calls_.user, &own), "tile");
}

Result<void> CallbackHost::prepare(const StreamedTile& tile) {
  return calls_.prepare != nullptr ? lend(tile, calls_.prepare) : Result<void>();
}

void CallbackHost::abandon(TileKey key) {
  if (calls_.abandon != nullptr) calls_.abandon(calls_.user, std::bit_cast<berm_tile_key>(key));
}

Result<void> CallbackHost::create(const StreamedTile& tile) {
  if (calls_.create_tile != nullptr) return lend(tile, calls_.create_tile);
  const berm_mesh mesh = to_c(tile.mesh);
  return outcome_of(
      calls_.create == nullptr || calls_.create(calls_.user, std::bit_cast<berm_tile_key>(tile.key),
                                                &mesh, tile.wants_collider),
      "tile");
}

void CallbackHost::remove(TileKey key) {
  if (calls_.remove != nullptr) calls_.remove(calls_.user, std::bit_cast<berm_tile_key>(key));
}

void CallbackHost::morph(TileKey key, const TileMorph& morph) {
  const auto own = std::bit_cast<berm_tile_morph>(morph);
  if (calls_.morph != nullptr) calls_.morph(calls_.user, std::bit_cast<berm_tile_key>(key), &own);
}

Result<void> CallbackHost::create_chunk(const StreamedChunk& chunk) {
  std::array<berm_block_mesh, 2> meshes{};
  std::size_t count = 0;
  if (chunk.meshes.still) meshes[count++] = to_c(*chunk.meshes.still, false);
  if (chunk.meshes.animated) meshes[count++] = to_c(*chunk.meshes.animated, true);
  const std::array<const berm_block_mesh*, 2> each{meshes.data(), &meshes[1]};
  const auto key = std::bit_cast<berm_chunk_key>(chunk.key);
  if (calls_.create_whole_chunk == nullptr) {
    return outcome_of(
        calls_.create_chunk == nullptr || calls_.create_chunk(calls_.user, key, each.data(), count),
        "chunk");
  }
  const LentList<berm_collider> colliders(chunk.colliders, collider_in_c);
  const berm_snapshot snapshot{chunk.snapshot};
  const berm_chunk own{sizeof own,       key,      count, chunk.colliders.size(), each.data(),
                       colliders.data(), &snapshot};
  return outcome_of(calls_.create_whole_chunk(calls_.user, &own), "chunk");
}

void CallbackHost::remove_chunk(ChunkKey key) {
  if (calls_.remove_chunk != nullptr)
    calls_.remove_chunk(calls_.user, std::bit_cast<berm_chunk_key>(key));
}

}  // namespace berm::c
