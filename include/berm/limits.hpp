#pragma once

#include <cstdint>

/// What Berm accepts. Anything beyond is refused at once, with an error that names the limit.

namespace berm::limits {

/// Distance of a coordinate from zero, in metres.
inline constexpr double coordinate = 50e6;
/// Distance of a height from zero, in metres.
inline constexpr double height = 100e3;
/// Distance between posts, in metres.
inline constexpr double min_spacing = 0.01;
inline constexpr double max_spacing = 1000;
/// The coarsest level.
inline constexpr int level = 28;
/// Samples in one imported grid.
inline constexpr std::int64_t samples = std::int64_t{1} << 34;
/// Posts that one brush or one set of arrays reaches.
inline constexpr std::int64_t brush_posts = std::int64_t{1} << 27;
/// Instances that one edit places, or one list holds.
inline constexpr std::int64_t instances = std::int64_t{1} << 24;
/// Distance of a block's index from zero: i and j, and k.
inline constexpr std::int32_t block_across = 1 << 30;
inline constexpr std::int32_t block_up = 1 << 17;
/// Chunks that one edit of blocks reaches.
inline constexpr std::int64_t chunks = std::int64_t{1} << 18;
/// Lines in one network, and their metres in all.
inline constexpr std::int64_t network_lines = 100'000;
inline constexpr double network_length = 10e6;
/// Posts in the rectangle about one Erode.
inline constexpr std::int64_t erosion_posts = std::int64_t{1} << 25;
/// Pixels along a side of a texture.
inline constexpr int image_side = 4096;
/// Materials that have textures of their own.
inline constexpr int textured_materials = 128;
/// Of one model: its vertices and its triangles, each in all levels of detail; and its images'
/// pixels.
inline constexpr std::int64_t model_vertices = std::int64_t{1} << 21;
inline constexpr std::int64_t model_pixels = std::int64_t{1} << 27;
/// Corners of a region's polygons, and pixels of its mask.
inline constexpr std::int64_t region_corners = std::int64_t{1} << 23;
inline constexpr std::int64_t mask_pixels = std::int64_t{1} << 28;
/// Memory that decode_edits lets its edits take, unless it is told otherwise.
inline constexpr std::uint32_t decoded_edit_bytes = 64U << 20U;

}  // namespace berm::limits
