// The built-in textures are drawn here, so that Berm ships no pictures. Each is a small relief:
// blades, stones or blocks are laid over each other, and its normals and shadows come of its
// heights.

#include "art/patterns.hpp"

#include <algorithm>

#include "art/pattern_canvas.hpp"

namespace berm {
namespace {

constexpr Vec3 white{1, 1, 1};

Vec3 blend(Vec3 from, Vec3 to, double share) {
  return from + (to - from) * std::clamp(share, 0.0, 1.0);
}

/// From cool and dark to warm and light.
Vec3 stone_colour(Dice& dice) {
  return blend({0.92, 0.98, 1.1}, {1.14, 1.0, 0.82}, dice.between(0, 1)) * dice.between(0.55, 1.5);
}

void lay_blade(Vec2 root, Vec2 run, double rise, Vec3 colour, PatternCanvas& canvas) {
  const int steps = static_cast<int>(length(run)) + 1;
  for (int step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const Vec2 at = root + run * share + left_of(run) * (0.25 * share * share);
    const double height = rise * share * (1.6 - 0.7 * share);
    const Vec3 lit = colour * (0.55 + 0.75 * share);
    canvas.lay(texel_at(floor_to_int(at.x), floor_to_int(at.y)), height, lit);
    if (share < 0.6)
      canvas.lay(texel_at(floor_to_int(at.x) + 1, floor_to_int(at.y)), height, lit * 0.85);
  }
}

/// A short sward, with longer tufts and dead leaves among it.
void draw_grass(PatternCanvas& canvas) {
  constexpr Vec3 lush{0.72, 1.0, 0.65};
  constexpr Vec3 pale{1.35, 1.25, 0.95};
  constexpr Vec3 straw{2.7, 1.7, 2.4};
  const std::vector<float> dryness = noise_field(4, 32, 0.85, 1);
  Dice dice(2);
  for (int texel = 0; texel < pattern_texels; ++texel)
    canvas.set(texel, -0.5, Vec3{0.55, 0.33, 0.5} * dice.between(0.6, 1.3));
  for (int tuft = 0; tuft < 3400; ++tuft) {
    const Vec2 centre = dice.place();
    const bool is_long = tuft % 12 == 0;
    const double dry = dryness[texel_at(floor_to_int(centre.x), floor_to_int(centre.y))];
    const Vec3 colour = blend(lush, pale, 0.45 + 1.8 * dry + dice.between(-0.35, 0.35)) *
                        dice.between(0.7, is_long ? 1 : 1.3);
    for (int blade = 0; blade < (is_long ? 46 : 11); ++blade) {
      const Vec2 way = dice.direction();
      const double reach = dice.between(0.4, 1) * (is_long ? 30 : 14);
      const bool is_dead = dice.between(0, 1) < 0.07 + 0.45 * dry;
      lay_blade(centre + dice.direction() * dice.between(0, 5), way * reach,
                reach * dice.between(0.1, 0.25),
                (is_dead ? straw : colour) * dice.between(0.75, 1.25), canvas);
    }
  }
}

void draw_earth(PatternCanvas& canvas) {
  const std::vector<float> lumps = noise_field(8, 256, 0.62, 3);
  const std::vector<float> damp = noise_field(4, 256, 0.9, 4);
  for (int texel = 0; texel < pattern_texels; ++texel)
    canvas.set(texel, 22 * lumps[texel], Vec3{1, 0.98, 0.92} * (1 + 0.75 * damp[texel]));
  Dice dice(5);
  for (int stone = 0; stone < 4200; ++stone) {
    const Vec2 centre = dice.place();
    const double size = dice.between(0, 1);
    const double radius = 1.3 + 2 * size + (stone % 24 == 0 ? 13 * size * size : 0);
    const int texel = texel_at(floor_to_int(centre.x), floor_to_int(centre.y));
    const Vec3 colour = stone_colour(dice);
    if (damp[texel] > dice.between(-0.3, 0.2)) {
      canvas.lay_stone(centre, radius, 22 * lumps[texel] - 0.2 * radius,
                       {colour.x * 1.1, colour.y * 1.3, colour.z * 1.6}, dice);
    }
  }
}

/// Splits the canvas into blocks about scattered points, each with a face and a shade of its own.
class Fractures {
 public:
  Fractures(int columns, int rows, std::uint64_t seed)
      : columns_(columns), rows_(rows), blocks_(static_cast<std::size_t>(columns) * rows) {
    Dice dice(seed);
    for (Block& block : blocks_) {
      block = {{dice.between(0, 1), dice.between(0, 1)},
               {dice.between(-1, 1), dice.between(-1, 1)},
               dice.between(-1, 1),
               dice.between(-1, 1)};
    }
  }

  struct Face {
    /// About -1 to 1.
    double height = 0;
    double shade = 0;
    /// How much nearer its own point is than the next, in blocks.
    double margin = 0;
    /// From its own point.
    double distance = 0;
  };

  Face at(Vec2 texel) const {
    const Vec2 place{(texel.x / pattern_side + 2) * columns_, (texel.y / pattern_side + 2) * rows_};
    Face face;
    double nearest = HUGE_VAL;
    double next = HUGE_VAL;
    for (int y = static_cast<int>(place.y) - 1; y <= static_cast<int>(place.y) + 1; ++y) {
      for (int x = static_cast<int>(place.x) - 1; x <= static_cast<int>(place.x) + 1; ++x) {
        const Block& block = blocks_[(y & (rows_ - 1)) * columns_ + (x & (columns_ - 1))];
        const Vec2 offset = place - Vec2{1.0 * x, 1.0 * y} - block.point;
        next = std::min(next, std::max(nearest, dot(offset, offset)));
        if (dot(offset, offset) >= nearest) continue;
        nearest = dot(offset, offset);
        face = {block.height + dot(block.tilt, offset), block.shade};
      }
    }
    face.distance = std::sqrt(nearest);
    face.margin = std::sqrt(next) - face.distance;
    return face;
  }

 private:
  struct Block {
    Vec2 point;
    Vec2 tilt;
    double height;
    double shade;
  };

  /// Each is a power of two.
  int columns_;
  int rows_;
  std::vector<Block> blocks_;
};

Vec2 place_of_texel(int texel) {
  const int row = texel / pattern_side;
  return {1.0 * (texel % pattern_side), 1.0 * row};
}

/// Level beds, which are broken into slabs and those into flakes.
void draw_rock(PatternCanvas& canvas) {
  const std::vector<float> bend = noise_field(4, 64, 0.55, 6);
  const std::vector<float> rough = noise_field(8, 256, 0.7, 7);
  const std::vector<float> stain = noise_field(4, 256, 0.85, 8);
  const Fractures slabs(4, 8, 9);
  const Fractures flakes(16, 32, 10);
  for (int texel = 0; texel < pattern_texels; ++texel) {
    const Vec2 at = place_of_texel(texel) + Vec2{70 * rough[texel], 60 * bend[texel]};
    const Fractures::Face slab = slabs.at(at);
    const Fractures::Face flake = flakes.at(at);
    const double crack =
        std::max(0.0, 1 - slab.margin / (0.05 + 0.14 * std::max(0.0F, stain[texel])));
    const double height = 9 * slab.height * std::min(1.0, 0.4 + 5 * slab.margin) +
                          2.2 * flake.height * std::min(1.0, 0.3 + 4 * flake.margin) +
                          16 * rough[texel] - 3 * crack;
    const Vec3 colour =
        blend({0.9, 0.98, 1.1}, {1.18, 1.02, 0.84}, 0.45 + 0.25 * slab.shade + 1.3 * bend[texel]);
    canvas.set(texel, height,
               colour * ((1 + 0.9 * stain[texel] + 0.13 * flake.shade) * (1 - 0.45 * crack)));
  }
}

void draw_grit(PatternCanvas& canvas) {
  const std::vector<float> drifts = noise_field(8, 64, 0.6, 11);
  const std::vector<float> blotches = noise_field(4, 128, 0.9, 12);
  Dice dice(13);
  for (int texel = 0; texel < pattern_texels; ++texel) {
    const double grain = dice.between(-1, 1);
    canvas.set(texel, 22 * drifts[texel] + 0.35 * grain,
               white * (1 + 0.25 * blotches[texel] + 0.2 * grain * grain * grain));
  }
}

void draw_stones(PatternCanvas& canvas) {
  for (int texel = 0; texel < pattern_texels; ++texel) canvas.set(texel, 0, white * 0.3);
  Dice dice(14);
  for (int stone = 0; stone < 5200; ++stone) {
    const Vec2 centre = dice.place();
    const double radius = dice.between(5, 11);
    const double foot = dice.between(0, 7);
    canvas.lay_stone(centre, radius, foot, stone_colour(dice), dice);
  }
}

void draw_masonry(PatternCanvas& canvas) {
  constexpr int course = pattern_side / 8;
  constexpr int block = pattern_side / 4;
  const std::vector<float> rough = noise_field(16, 256, 0.65, 15);
  const std::vector<float> stain = noise_field(4, 256, 0.85, 16);
  for (int texel = 0; texel < pattern_texels; ++texel) {
    const int y = texel / pattern_side;
    const int x = (texel + y / course * (3 * block / 8)) % pattern_side;
    Dice dice(100 + y / course * 4 + x / block);
    const double to_joint =
        std::min({x % block, block - x % block, y % course, course - y % course}) +
        5.0 * rough[texel];
    const Vec3 colour = to_joint < 1.5 ? white * 0.7 : blend(white, stone_colour(dice), 0.45);
    canvas.set(texel, std::min(0.9 * to_joint, 4 + 14.0 * rough[texel]),
               colour * (1 + 0.6 * stain[texel]));
  }
}

/// Appends a layer whose red is a height, whose green and blue are its slope, with a half for
/// level, and whose alpha is `other`.
void append_noise(const std::vector<float>& heights, const std::vector<float>& other,
                  double steepness, LookTexture& texture) {
  ++texture.layers;
  for (int texel = 0; texel < pattern_texels; ++texel) {
    const auto slope = [&](int east, int north) {
      const int x = texel % pattern_side;
      const int y = texel / pattern_side;
      return 0.5 + steepness * (heights[texel_at(x + east, y + north)] -
                                heights[texel_at(x - east, y - north)]);
    };
    for (const double channel :
         {double{heights[texel]}, slope(1, 0), slope(0, 1), double{other[texel]}}) {
      texture.rgba.push_back(
          static_cast<std::uint8_t>(round_to_int(std::clamp(channel, 0.0, 1.0) * 255)));
    }
  }
}

}  // namespace

void append_pattern(Pattern pattern, LookTexture& texture) {
  // With how much a texel of depth darkens each.
  constexpr std::array<std::pair<void (*)(PatternCanvas&), double>, 6> drawings{
      {{draw_grass, 0.12},
       {draw_earth, 0.14},
       {draw_rock, 0.09},
       {draw_grit, 0.03},
       {draw_stones, 0.13},
       {draw_masonry, 0.1}}};
  const auto& [draw, shade] = drawings[static_cast<std::size_t>(pattern)];
  PatternCanvas canvas;
  draw(canvas);
  canvas.finish(shade, texture);
}

LookTexture pattern_texture() {
  LookTexture texture{pattern_side, pattern_side, 0};
  std::array noises{noise_field(4, 128, 0.66, 17), noise_field(4, 128, 0.66, 18)};
  for (std::vector<float>& noise : noises) {
    for (float& value : noise) value = 0.5F + 0.8F * value;
  }
  append_noise(noises[0], noises[1], 4, texture);

  // A heap of domes, for the crowns of far woods. Each has a number of its own.
  const Fractures crowns(32, 32, 19);
  for (int texel = 0; texel < pattern_texels; ++texel) {
    const Fractures::Face crown = crowns.at(place_of_texel(texel));
    noises[0][texel] = static_cast<float>(std::max(0.0, 0.8 - 1.15 * crown.distance));
    noises[1][texel] = static_cast<float>(0.5 + crown.shade / 2);
  }
  append_noise(noises[0], noises[1], 3, texture);

  for (int pattern = 0; pattern <= static_cast<int>(Pattern::masonry); ++pattern)
    append_pattern(static_cast<Pattern>(pattern), texture);
  return texture;
}

}  // namespace berm
