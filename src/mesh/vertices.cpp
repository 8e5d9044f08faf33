#include "mesh/vertices.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/vertices.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Rows end with a vector that overlaps the one before, so wider ones would only waste more.
constexpr hn::CappedTag<float, 8> floats;
constexpr hn::RebindToSigned<decltype(floats)> wholes;

void positions_kernel(const std::int32_t* heights, double spacing, std::int32_t datum, float* out) {
  const int lanes = static_cast<int>(hn::Lanes(floats));
  std::array<float, tile_posts> offsets{};
  for (int i = 0; i < tile_posts; ++i) offsets[i] = static_cast<float>(i * spacing);
  std::array<float, std::size_t{bordered_posts} * tile_posts> metres;
  for (std::size_t i = 0; i < metres.size(); ++i) {
    const std::int32_t height = heights[bordered_posts + i];
    metres[i] = static_cast<float>(to_metres((height == no_data ? datum : height) - datum));
  }
  for (int y = 0; y < tile_posts; ++y) {
    for (int next = 0; next < tile_posts; next += lanes) {
      const int x = std::min(next, tile_posts - lanes);
      hn::StoreInterleaved3(hn::LoadU(floats, &offsets[x]), hn::Set(floats, offsets[y]),
                            hn::LoadU(floats, &metres[y * bordered_posts + x + 1]), floats,
                            out + 3 * (y * tile_posts + x));
    }
  }
}

void normals_kernel(const std::int32_t* heights, float run, float* out) {
  const int lanes = static_cast<int>(hn::Lanes(floats));
  const auto up = hn::Set(floats, run);
  for (int y = 0; y < tile_posts; ++y) {
    for (int next = 0; next < tile_posts; next += lanes) {
      const int x = std::min(next, tile_posts - lanes);
      const std::int32_t* post = heights + (y + 1) * bordered_posts + x + 1;
      const auto east =
          hn::ConvertTo(floats, hn::LoadU(wholes, post - 1) - hn::LoadU(wholes, post + 1));
      const auto north = hn::ConvertTo(floats, hn::LoadU(wholes, post - bordered_posts) -
                                                   hn::LoadU(wholes, post + bordered_posts));
      const auto scale = hn::Set(floats, 1) / hn::Sqrt(east * east + north * north + up * up);
      hn::StoreInterleaved3(east * scale, north * scale, up * scale, floats,
                            out + 3 * (y * tile_posts + x));
    }
  }
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(positions_kernel);
HWY_EXPORT(normals_kernel);

void write_positions(std::span<const std::int32_t> heights, double spacing, std::int32_t datum,
                     std::span<std::array<float, 3>> positions) {
  HWY_DYNAMIC_DISPATCH(positions_kernel)(heights.data(), spacing, datum,
                                         reinterpret_cast<float*>(positions.data()));
}

void write_normals(std::span<const std::int32_t> heights, float run,
                   std::span<std::array<float, 3>> normals) {
  HWY_DYNAMIC_DISPATCH(normals_kernel)(heights.data(), run,
                                       reinterpret_cast<float*>(normals.data()));
}

}  // namespace berm
#endif
