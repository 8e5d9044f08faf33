// What a host needs, beside the tiles themselves, to draw them with the shipped shaders.

#include <cmath>

#include "boundary.hpp"

using namespace berm;
using namespace berm::c;

berm_status berm_grid_vertex(const berm_tile_images* images, const berm_tile_morph* morph,
                             int32_t index, berm_vec3* position) {
  return guarded([&] {
    constexpr int posts = TileImages::posts * TileImages::posts;
    const berm_tile_images own = read(images, "the images");
    const TileImages tile{.spacing = own.spacing,
                          .heights = copy_of<float>(own.heights, posts, "the heights")};
    const auto bend = std::bit_cast<TileMorph>(need(morph, "the morph"));
    need(position, "the place for the position") =
        to_c(grid_vertex(tile, bend, one_of(index, posts - 1, "the index"))
                 .value_or(Vec3{NAN, NAN, NAN}));
  });
}

berm_status berm_tile_grid(int32_t skip, uint16_t* indices, size_t capacity, size_t* count) {
  return guarded(
      [&] { copy_list(tile_grid(one_of(skip, 3, "the skip")), indices, capacity, count); });
}

berm_status berm_snapshot_palette_texture(const berm_snapshot* snapshot, uint8_t* rgba,
                                          size_t capacity, size_t* count) {
  return guarded([&] {
    copy_list(palette_texture(ground_of(snapshot).paint_layers()).rgba, rgba, capacity, count);
  });
}

berm_status berm_pattern_texture(uint8_t* rgba, size_t capacity, size_t* count) {
  return guarded([&] { copy_list(pattern_texture().rgba, rgba, capacity, count); });
}

berm_status berm_albedo_of(const char* name, double* albedo) {
  return guarded([&] {
    std::ranges::copy(albedo_of(text_of(name, "the name")),
                      &need(albedo, "the place for the albedo"));
  });
}
