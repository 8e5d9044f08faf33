// What a host needs, beside the tiles themselves, to draw them with the shipped shaders.

#include "boundary.hpp"

using namespace berm;
using namespace berm::c;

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
