#include "blocks/built_in.hpp"

namespace berm {
namespace {

using Art = BuiltInTile;
using FaceTiles = std::array<std::optional<int>, 6>;

int number_of(Art tile) { return static_cast<int>(tile); }

FaceTiles faces(Art sides, Art bottom, Art top) {
  const int side = number_of(sides);
  return {side, side, side, side, number_of(bottom), number_of(top)};
}

FaceTiles faces(Art all) { return faces(all, all, all); }

BlockAnimation flowing(std::string name, Art first, int divisor) {
  BlockAnimation animation{.name = std::move(name), .divisor = divisor};
  for (int frame = 0; frame < liquid_frames; ++frame)
    animation.frames.emplace_back(number_of(first) + frame);
  return animation;
}

BlockSet make_built_in() {
  using enum BlockType::Shape;
  using enum Opacity;
  return {
      .atlases = {{.tile_size = built_in_tile_size, .tiles = built_in_tiles}},
      .animations = {flowing("water", Art::water, 1),
                     flowing("lava", Art::lava, 1),
                     {"blink", {number_of(Art::lamp), {}, number_of(Art::dim_lamp), {}}, 1}},
      .types = {
          {.name = "air", .tiles = {}},
          {.name = "stone", .tiles = faces(Art::stone)},
          {.name = "dirt", .tiles = faces(Art::dirt)},
          {.name = "grass", .tiles = faces(Art::grass_side, Art::dirt, Art::grass_top)},
          {.name = "sand", .tiles = faces(Art::sand)},
          {.name = "snow", .tiles = faces(Art::snow)},
          {.name = "gravel", .tiles = faces(Art::gravel)},
          {.name = "log", .tiles = faces(Art::bark, Art::rings, Art::rings)},
          {.name = "planks", .tiles = faces(Art::planks)},
          {.name = "brick", .tiles = faces(Art::brick)},
          {.name = "lava", .tiles = faces(Art::lava), .animation = "lava", .glow = 1},
          {.name = "leaves", .opacity = cut_out, .tiles = faces(Art::leaves)},
          {.name = "glass", .opacity = blended, .tiles = faces(Art::glass)},
          {.name = "water", .opacity = blended, .tiles = faces(Art::water), .animation = "water"},
          {.name = "blink", .tiles = faces(Art::lamp), .animation = "blink", .glow = 0.75},
          {.name = "crate", .shape = inner_box, .tiles = faces(Art::crate)},
          {.name = "grate", .shape = plate, .opacity = cut_out, .tiles = faces(Art::grate)},
          {.name = "tuft", .shape = crossed_plates, .opacity = cut_out, .tiles = faces(Art::tuft)},
          {.name = "spike", .shape = tip, .tiles = faces(Art::stone)},
      }};
}

}  // namespace

const BlockSet& built_in_blocks() {
  static const BlockSet set = make_built_in();
  return set;
}

}  // namespace berm
