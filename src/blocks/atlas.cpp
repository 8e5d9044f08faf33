#include "blocks/atlas.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "base/try.hpp"
#include "blocks/block_set.hpp"

namespace berm {
namespace {

constexpr std::size_t pixel_bytes = 4;
constexpr std::byte tile_end{1};

Result<void> validate(const Atlas& atlas) {
  BERM_TRY(require_range("the width", atlas.width, 1, max_sheet_side));
  BERM_TRY(require_range("the height", atlas.height, 1, max_sheet_side));
  if (const std::size_t bytes = pixel_bytes * atlas.width * atlas.height;
      atlas.rgba.size() != bytes) {
    return fail("it has {} bytes, and {} x {} pixels need {}", atlas.rgba.size(), atlas.width,
                atlas.height, bytes);
  }
  BERM_TRY(require_within_limit("the tile size", atlas.tile_size, 1, max_tile_size));
  BERM_TRY(require_range("the pitch", atlas.pitch.value_or(atlas.tile_size), atlas.tile_size,
                         max_sheet_side));
  BERM_TRY(require_range("the margin", atlas.margin, 0, max_sheet_side));
  if (atlas.margin + atlas.tile_size <= std::min(atlas.width, atlas.height)) return {};
  return fail("no tile of {} pixels, after a margin of {}, fits in its {} x {} pixels",
              atlas.tile_size, atlas.margin, atlas.width, atlas.height);
}

}  // namespace

Result<std::vector<Bytes>> cut_tiles(const Atlas& atlas) {
  BERM_TRY(validate(atlas));
  const int pitch = atlas.pitch.value_or(atlas.tile_size);
  const auto fitting = [&](int side) {
    return (side - atlas.margin - atlas.tile_size) / pitch + 1;
  };
  const int columns = fitting(atlas.width);
  const int count = columns * fitting(atlas.height);
  if (count > max_atlas_tiles)
    return fail(ErrorCode::limit, "it has {} tiles; the limit is {}", count, max_atlas_tiles);

  const std::span<const std::byte> sheet = std::as_bytes(std::span(atlas.rgba));
  std::vector<Bytes> tiles(count);
  for (int tile = 0; tile < count; ++tile) {
    const std::size_t left = atlas.margin + tile % columns * pitch;
    const std::size_t top = atlas.margin + tile / columns * pitch;
    tiles[tile].reserve(pixel_bytes * atlas.tile_size * atlas.tile_size + 1);
    for (std::size_t y = top; y < top + atlas.tile_size; ++y) {
      const auto row =
          sheet.subspan((y * atlas.width + left) * pixel_bytes, atlas.tile_size * pixel_bytes);
      tiles[tile].insert(tiles[tile].end(), row.begin(), row.end());
    }
    tiles[tile].push_back(tile_end);
  }
  return tiles;
}

std::optional<TilePixels> read_tile(std::span<const std::byte> bytes, int size) {
  if (bytes.size() != pixel_bytes * size * size + 1) return std::nullopt;
  TilePixels tile{size, std::vector<std::uint8_t>(bytes.size() - 1)};
  std::memcpy(tile.rgba.data(), bytes.data(), tile.rgba.size());
  colour_clear_pixels(tile);
  return tile;
}

void colour_clear_pixels(TilePixels& tile) {
  std::array<std::uint64_t, 3> sums{};
  std::uint64_t weight = 0;
  for (std::size_t at = 0; at < tile.rgba.size(); at += pixel_bytes) {
    const std::uint64_t alpha = tile.rgba[at + 3];
    weight += alpha;
    for (std::size_t part = 0; part < 3; ++part) sums[part] += tile.rgba[at + part] * alpha;
  }
  if (weight == 0) return;
  for (std::size_t at = 0; at < tile.rgba.size(); at += pixel_bytes) {
    if (tile.rgba[at + 3] != 0) continue;
    for (std::size_t part = 0; part < 3; ++part)
      tile.rgba[at + part] = static_cast<std::uint8_t>(sums[part] / weight);
  }
}

std::optional<std::int32_t> count_tile(std::span<const std::byte> bytes) {
  if (bytes.size() % pixel_bytes != 1 || bytes.back() != tile_end) return std::nullopt;
  return 1;
}

std::optional<Bytes> toggle_tiles(std::span<const std::byte> a, std::span<const std::byte> b) {
  if (a.size() < b.size()) std::swap(a, b);
  Bytes toggled(a.begin(), a.end());
  for (std::size_t i = 0; i < b.size(); ++i) toggled[i] ^= b[i];
  while (!toggled.empty() && toggled.back() == std::byte{0}) toggled.pop_back();
  return toggled;
}

}  // namespace berm
