// Draws the built-in atlas. Every pattern repeats with the tile, so none shows a seam.

#include <algorithm>
#include <cmath>

#include "base/units.hpp"
#include "blocks/atlas.hpp"
#include "blocks/built_in.hpp"

namespace berm {
namespace {

constexpr int tile_side = built_in_tile_size;

/// sRGB and alpha, out of 255.
struct Texel {
  double red, green, blue, alpha = 255;

  Texel operator*(double shade) const { return {red * shade, green * shade, blue * shade, alpha}; }
};

constexpr Texel clear_texel{0, 0, 0, 0};

Texel blend(const Texel& a, const Texel& b, double share) {
  const double t = std::clamp(share, 0.0, 1.0);
  const auto part = [&](double from, double to) { return from + (to - from) * t; };
  return {part(a.red, b.red), part(a.green, b.green), part(a.blue, b.blue), part(a.alpha, b.alpha)};
}

/// From -1 to 1.
double speck(std::int64_t x, std::int64_t y, unsigned seed) {
  auto bits = static_cast<std::uint32_t>(x * 0x2C1B3C6D + y * 0x297A2D39) + seed * 0x9E3779B9U;
  for (const std::uint32_t odd : {0x7FEB352DU, 0x846CA68BU}) bits = (bits ^ bits >> 15U) * odd;
  return static_cast<double>(bits >> 16U) / 32768 - 1;
}

/// Smooth noise with so many humps across and down the tile; powers of two.
double mottle(double x, double y, int across, int down, unsigned seed) {
  const double u = x * across / tile_side;
  const double v = y * down / tile_side;
  const std::int64_t i = floor_to_int(u);
  const std::int64_t j = floor_to_int(v);
  const auto eased = [](double t) { return t * t * (3 - 2 * t); };
  const auto along = [&](std::int64_t row) {
    return std::lerp(speck(i & (across - 1), row & (down - 1), seed),
                     speck((i + 1) & (across - 1), row & (down - 1), seed),
                     eased(u - static_cast<double>(i)));
  };
  return std::lerp(along(j), along(j + 1), eased(v - static_cast<double>(j)));
}

struct Pebble {
  /// From -1 to 1, and the same all over it.
  double tone = 0;
  /// About how far its edge is, in pebbles.
  double inside = 0;
};

/// The nearest of some scattered points, `count` to a side.
Pebble pebble_at(double x, double y, int count, unsigned seed) {
  const double u = x * count / tile_side;
  const double v = y * count / tile_side;
  double nearest = 9;
  double next = 9;
  double tone = 0;
  for (int about = 0; about < 9; ++about) {
    const std::int64_t i = floor_to_int(u) + about % 3 - 1;
    const std::int64_t j = floor_to_int(v) + about / 3 - 1;
    const auto draw = [&](unsigned which) {
      return speck(i & (count - 1), j & (count - 1), seed + which);
    };
    const double east = static_cast<double>(i) + 0.5 + 0.38 * draw(0) - u;
    const double south = static_cast<double>(j) + 0.5 + 0.38 * draw(1) - v;
    const double distance = std::sqrt(east * east + south * south);
    next = std::min(next, std::max(nearest, distance));
    if (distance < nearest) tone = draw(2);
    nearest = std::min(nearest, distance);
  }
  return {tone, next - nearest};
}

Texel grainy(const Texel& colour, int x, int y, double strength) {
  const auto seed = static_cast<unsigned>(colour.red);
  return colour * (1 + strength * (0.6 * mottle(x, y, 8, 8, seed) + 0.6 * speck(x, y, seed)));
}

Texel paved(const Texel& colour, int x, int y, int count, double contrast) {
  const Pebble pebble = pebble_at(x, y, count, 11);
  const double joint = std::max(0.0, 1 - pebble.inside * 7);
  return grainy(colour, x, y, 0.05) * (1 + contrast * (0.6 * pebble.tone - 1.3 * joint));
}

Texel dirt_at(int x, int y) { return grainy({124, 92, 64}, x, y, 0.12); }
Texel turf_at(int x, int y) { return grainy({98, 138, 58}, x, y, 0.11); }

Texel grass_side_at(int x, int y) {
  const double fringe = 9 + 2.5 * mottle(x, 0, 8, 1, 3) + 1.5 * speck(x, 0, 4);
  if (y < fringe) return turf_at(x, y);
  return dirt_at(x, y) * (y < fringe + 2 ? 0.78 : 1);
}

/// How many pixels lie between one and the tile's edge.
int inset_of(int x, int y) { return std::min({x, y, tile_side - 1 - x, tile_side - 1 - y}); }

Texel bark_at(int x, int y) {
  return Texel{102, 76, 50} * (1 + 0.22 * mottle(x, y, 16, 2, 5) + 0.05 * speck(x, y, 6));
}

Texel rings_at(int x, int y) {
  if (inset_of(x, y) < 2) return bark_at(x, y);
  const double radius = std::sqrt((x - 15.5) * (x - 15.5) + (y - 15.5) * (y - 15.5));
  return grainy({190, 152, 100}, x, y, 0.04) * (floor_to_int(radius) % 4 == 0 ? 0.82 : 1);
}

Texel planks_at(int x, int y) {
  const int board = y / 8;
  const bool is_joint = y % 8 == 7 || x == (board * 13 + 5) % tile_side;
  return Texel{178, 138, 86} *
         (is_joint ? 0.6 : 1 + 0.06 * speck(board, 0, 7) + 0.07 * mottle(x, y, 2, 32, 8));
}

Texel brick_at(int x, int y) {
  const int along = (x + y / 8 % 2 * 8) % tile_side;
  if (y % 8 == 7 || along % 16 == 15) return grainy({188, 178, 164}, x, y, 0.05);
  return grainy({160, 80, 60}, x, y, 0.07) * (1 + 0.12 * speck(along / 16, y / 8, 9));
}

Texel leaves_at(int x, int y) {
  const Pebble leaf = pebble_at(x, y, 8, 21);
  if (leaf.tone < -0.62) return clear_texel;
  return Texel{62, 112, 46} * (0.8 + 0.16 * leaf.tone + 0.45 * leaf.inside);
}

Texel glass_at(int x, int y) {
  if (inset_of(x, y) == 0) return {226, 238, 242, 235};
  const bool is_glint = x + y == 15 || x + y == 16 || x + y == 21;
  return {200, 228, 238, is_glint ? 130.0 : 50.0};
}

Texel lamp_at(int x, int y, const Texel& light) {
  if (inset_of(x, y) < 2) return grainy({70, 60, 52}, x, y, 0.08);
  return blend(light, {255, 252, 232}, (inset_of(x, y) - 4) / 14.0);
}

Texel crate_at(int x, int y) {
  const int from_batten = std::min(inset_of(x, y) - 3, std::abs(x - y) - 2);
  if (from_batten <= 0) return grainy({190, 148, 90}, x, y, 0.06);
  return planks_at(y, x) * (from_batten == 1 ? 0.55 : 0.8);
}

Texel grate_at(int x, int y) {
  const bool is_bar = (x + 1) % 8 < 2 || (y + 1) % 8 < 2 || inset_of(x, y) < 2;
  return is_bar ? grainy({92, 96, 104}, x, y, 0.1) : clear_texel;
}

Texel tuft_at(int x, int y) {
  const double up = tile_side - y;
  for (int blade = 0; blade < 9; ++blade) {
    const double share = up / (21 + 8 * speck(blade, 0, 31));
    const double middle = 15.5 + (blade - 4) * (1.6 + 1.9 * share * share);
    if (std::abs(x - middle) < 1.3 - 0.8 * share && share < 1)
      return blend({72, 112, 42}, {142, 176, 78}, share + 0.2 * speck(blade, 1, 31));
  }
  return clear_texel;
}

/// Two patterns that slide across each other, and are back where they began after the last frame.
double swirl(int x, int y, int frame, unsigned seed) {
  const double slid = static_cast<double>(frame) * tile_side / liquid_frames;
  return 0.5 * (mottle(x + slid, y, 4, 4, seed) + mottle(x, y - slid, 4, 4, seed + 1));
}

Texel water_at(int x, int y, int frame) {
  return blend({34, 104, 168, 176}, {104, 172, 216, 196},
               0.75 - 6 * std::abs(swirl(x, y, frame, 41)));
}

Texel lava_at(int x, int y, int frame) {
  const double heat = 1 - 2.6 * std::abs(swirl(x, y, frame, 51)) + 0.06 * speck(x, y, 53);
  return blend(blend({104, 18, 8}, {232, 78, 12}, heat * 1.8), {255, 204, 64}, heat * 3 - 2.1);
}

Texel texel_at(int tile, int x, int y) {
  using enum BuiltInTile;
  if (tile >= static_cast<int>(lava)) return lava_at(x, y, tile % liquid_frames);
  if (tile >= static_cast<int>(water)) return water_at(x, y, tile % liquid_frames);
  switch (static_cast<BuiltInTile>(tile)) {
    case stone:
      return paved({132, 131, 128}, x, y, 4, 0.11);
    case dirt:
      return dirt_at(x, y);
    case grass_top:
      return turf_at(x, y);
    case grass_side:
      return grass_side_at(x, y);
    case sand:
      return grainy({214, 196, 146}, x, y, 0.045);
    case snow:
      return grainy({236, 240, 246}, x, y, 0.02);
    case gravel:
      return paved({142, 134, 124}, x, y, 8, 0.24);
    case bark:
      return bark_at(x, y);
    case rings:
      return rings_at(x, y);
    case planks:
      return planks_at(x, y);
    case leaves:
      return leaves_at(x, y);
    case brick:
      return brick_at(x, y);
    case glass:
      return glass_at(x, y);
    case lamp:
      return lamp_at(x, y, {255, 200, 70});
    case dim_lamp:
      return lamp_at(x, y, {240, 110, 50});
    case crate:
      return crate_at(x, y);
    case grate:
      return grate_at(x, y);
    case tuft:
      return tuft_at(x, y);
    default:
      return {255, 255, 255};
  }
}

}  // namespace

TilePixels draw_built_in(int tile) {
  TilePixels pixels{tile_side};
  for (int i = 0; i < tile_side * tile_side; ++i) {
    const auto [red, green, blue, alpha] = texel_at(tile, i % tile_side, i / tile_side);
    for (const double part : {red, green, blue, alpha})
      pixels.rgba.push_back(static_cast<std::uint8_t>(round_to_int(std::clamp(part, 0.0, 255.0))));
  }
  colour_clear_pixels(pixels);
  return pixels;
}

}  // namespace berm
