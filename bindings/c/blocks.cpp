#include "boundary.hpp"

namespace berm::c {
namespace {

BlockMeshSettings block_settings_of(const berm_block_mesh_settings* settings) {
  const berm_block_mesh_settings own = read(settings, "the settings");
  return {one_of(own.mesher, Mesher::greedy, "the mesher"), own.ambient_occlusion};
}

}  // namespace

berm_block_mesh to_c(const BlockMesh& mesh, bool is_animated) {
  return {sizeof(berm_block_mesh),
          is_animated,
          to_c(mesh.origin),
          mesh.positions.size(),
          mesh.indices.size(),
          start_of<float>(mesh.positions),
          start_of<float>(mesh.normals),
          start_of<float>(mesh.uvs),
          start_of<std::uint16_t>(mesh.textures),
          mesh.types.data(),
          mesh.light.data(),
          mesh.indices.data(),
          {mesh.counts[0], mesh.counts[1], mesh.counts[2]}};
}

}  // namespace berm::c

using namespace berm;
using namespace berm::c;

berm_status berm_snapshot_block_summary(const berm_snapshot* snapshot,
                                        berm_block_summary* summary) {
  return guarded([&] {
    const BlockSummary own = value_of(ground_of(snapshot).block_summary());
    write(summary, "the summary", {0, own.count, to_c(own.centroid)});
  });
}

berm_status berm_snapshot_block_faces(const berm_snapshot* snapshot, berm_chunk_key chunk,
                                      const berm_block_mesh_settings* settings,
                                      berm_block_face* faces, size_t capacity, size_t* count) {
  return guarded([&] {
    copy_list(value_of(ground_of(snapshot).block_faces(std::bit_cast<ChunkKey>(chunk),
                                                       block_settings_of(settings))),
              faces, capacity, count);
  });
}

berm_status berm_snapshot_changed_chunks(const berm_snapshot* snapshot,
                                         const berm_snapshot* earlier,
                                         const berm_block_mesh_settings* settings,
                                         berm_chunk_key* chunks, size_t capacity, size_t* count) {
  return guarded([&] {
    copy_list(value_of(ground_of(snapshot).changed_chunks(ground_of(earlier),
                                                          block_settings_of(settings))),
              chunks, capacity, count);
  });
}

berm_status berm_snapshot_block(const berm_snapshot* snapshot, berm_block_index at,
                                berm_placed_block* block) {
  return guarded([&] {
    const Block found = value_of(ground_of(snapshot).block(std::bit_cast<BlockIndex>(at)));
    need(block, "the place for the block") = {at, found.type, found.state};
  });
}

berm_status berm_snapshot_raycast_blocks(const berm_snapshot* snapshot, const berm_ray* ray,
                                         berm_block_hit* hit) {
  return guarded([&] {
    std::optional<BlockHit> found;
    ask(snapshot, [&](const Snapshot& ground) {
      found = ground.raycast_blocks(std::bit_cast<Ray>(need(ray, "the ray")));
    });
    const auto [at, block, face, position, distance] = found.value_or(BlockHit{});
    write(hit, "the hit",
          {0,
           found.has_value(),
           {std::bit_cast<berm_block_index>(at), block.type, block.state},
           static_cast<int>(face),
           to_c(position),
           distance});
  });
}

berm_status berm_snapshot_chunks(const berm_snapshot* snapshot, const berm_area* area,
                                 berm_chunk_key* chunks, size_t capacity, size_t* count) {
  return guarded([&] {
    const std::vector<ChunkKey> found =
        value_of(ground_of(snapshot).find_chunks(area_if_any(area)));
    copy_list(found, chunks, capacity, count);
  });
}

berm_status berm_snapshot_block_meshes(const berm_snapshot* snapshot, berm_chunk_key chunk,
                                       const berm_block_mesh_settings* settings,
                                       berm_take_block_mesh take, void* user) {
  return guarded([&] {
    const berm_block_mesh_settings& own = read(settings, "the settings");
    ChunkMeshes meshes = value_of(ground_of(snapshot).block_meshes(std::bit_cast<ChunkKey>(chunk),
                                                                   block_settings_of(settings)));
    const auto give = [&](const BlockMesh& mesh, bool is_animated) {
      const berm_block_mesh given = to_c(mesh, is_animated);
      need(take, "the callback")(user, &given);
    };
    if (meshes.still) give(*meshes.still, false);
    if (!meshes.animated) return;
    if (!own.has_phase) {
      give(*meshes.animated, true);
      return;
    }
    BlockAnimator animator(snapshot->ground.block_set(), std::move(*meshes.animated));
    animator.update(own.phase);
    if (animator.mesh()) give(*animator.mesh(), true);
  });
}

berm_status berm_snapshot_block_look(const berm_snapshot* snapshot, uint16_t type, uint64_t phase,
                                     berm_block_look* look) {
  return guarded([&] {
    const BlockSet& set = ground_of(snapshot).block_set();
    const BlockType& own = set.types[one_of(type, set.types.size() - 1, "the type")];
    const auto animation = std::ranges::find(set.animations, own.animation, &BlockAnimation::name);
    const auto [red, green, blue, alpha] = own.colour;
    write(look, "the look",
          {0,
           {red, green, blue, alpha},
           own.glow,
           animation != set.animations.end() ? animation->frame_at(phase).value_or(-2) : -1});
  });
}

berm_status berm_snapshot_block_texture(const berm_snapshot* snapshot, uint16_t atlas,
                                        uint16_t tile, uint8_t* rgba, size_t capacity,
                                        size_t* count) {
  return guarded([&] {
    copy_list(value_of(ground_of(snapshot).block_texture({atlas, tile})).rgba, rgba, capacity,
              count);
  });
}
