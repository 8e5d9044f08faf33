#include <charconv>

#include <berm/import.hpp>

#include "formats/text/operations.hpp"

namespace berm {
namespace {

BlockIndex read_index(Fields& fields, std::string_view key, bool is_required = true) {
  std::vector<int> index(3);
  if (is_required) {
    fields.required(key, index);
  } else {
    fields.optional(key, index);
  }
  if (index.size() == 3) return {index[0], index[1], index[2]};
  fields.refuse(fail("\"{}\" has {} numbers; it must be [i, j, k]", key, index.size()));
  return {};
}

Edit read_fill(Fields& fields, const EditFileSettings& /*settings*/) {
  FillBlocks fill{read_index(fields, "from"), read_index(fields, "to")};
  fields.required("type", fill.type);
  int state = 0;
  fields.optional("state", state);
  if (state < 0 || state > 255)
    fields.refuse(fail("\"state\" is {}; it must be from 0 to 255", state));
  fill.state = static_cast<std::uint8_t>(state);
  return fill;
}

Edit read_scene(Fields& fields, const EditFileSettings& settings) {
  const BlockIndex at = read_index(fields, "at", false);
  const std::filesystem::path file = read_path(fields, settings);
  PlaceBlocks place;
  read_file_into(place, fields, [&] { return read_vox(file, at); });
  return place;
}

Edit read_to_ground(Fields& fields, const EditFileSettings& /*settings*/) {
  BlocksToGround fill{read_area(fields)};
  fields.optional("floor", fill.floor);
  fields.optional("top", fill.top);
  fields.optional("soil", fill.soil);
  fields.optional("soil_depth", fill.soil_depth);
  fields.optional("rock", fill.rock);
  fields.optional("water", fill.water);
  return fill;
}

Edit read_block_grid(Fields& fields, const EditFileSettings& /*settings*/) {
  BlockGrid grid;
  fields.optional("origin", grid.origin);
  fields.optional("size", grid.size);
  return grid;
}

Edit read_sheet(Fields& fields, const EditFileSettings& settings) {
  Atlas atlas;
  fields.required("name", atlas.name);
  fields.required("tile_size", atlas.tile_size);
  fields.optional("pitch", atlas.pitch);
  fields.optional("margin", atlas.margin);
  const std::filesystem::path file = read_path(fields, settings);
  Atlas sheet;
  read_file_into(sheet, fields, [&] { return read_atlas(file); });
  atlas.width = sheet.width;
  atlas.height = sheet.height;
  atlas.rgba = std::move(sheet.rgba);
  return atlas;
}

Edit read_animation(Fields& fields, const EditFileSettings& /*settings*/) {
  BlockAnimation animation;
  fields.required("name", animation.name);
  fields.required("frames", animation.frames);
  fields.optional("divisor", animation.divisor);
  return animation;
}

void read_colour(Fields& fields, std::array<std::uint8_t, 4>& colour) {
  std::string text = "#ffffff";
  fields.optional("colour", text);
  bool is_sound = text.starts_with('#') && (text.size() == 7 || text.size() == 9);
  for (std::size_t part = 0; is_sound && part < text.size() / 2; ++part) {
    const char* digits = &text[1 + 2 * part];
    is_sound = std::from_chars(digits, digits + 2, colour[part], 16).ptr == digits + 2;
  }
  if (!is_sound)
    fields.refuse(fail(R"("colour" is {}; it must be "#rrggbb" or "#rrggbbaa")", quote(text)));
}

Edit read_block_type(Fields& fields, const EditFileSettings& /*settings*/) {
  static constexpr std::array<std::string_view, 5> shapes{"cube", "inner_box", "plate",
                                                          "crossed_plates", "tip"};
  static constexpr std::array<std::string_view, 3> opacities{"opaque", "cut_out", "blended"};
  static constexpr std::array<std::string_view, 6> faces{"west",  "east",   "south",
                                                         "north", "bottom", "top"};
  BlockType type;
  fields.required("name", type.name);
  fields.choice("shape", shapes, type.shape, false);
  fields.choice("opacity", opacities, type.opacity, false);
  fields.optional("atlas", type.atlas);
  // Each key overrides the wider ones before it.
  for (std::size_t face = 0; face < faces.size(); ++face) {
    fields.optional("tile", type.tiles[face]);
    if (face < static_cast<std::size_t>(Face::bottom)) fields.optional("sides", type.tiles[face]);
    fields.optional(faces[face], type.tiles[face]);
  }
  fields.optional("animation", type.animation);
  read_colour(fields, type.colour);
  fields.optional("glow", type.glow);
  return type;
}

}  // namespace

std::span<const Operation> block_operations() {
  static constexpr std::array<Operation, 7> operations{{{"blocks", read_fill},
                                                        {"vox", read_scene},
                                                        {"blocks_to_ground", read_to_ground},
                                                        {"block_grid", read_block_grid},
                                                        {"atlas", read_sheet},
                                                        {"block_animation", read_animation},
                                                        {"block_type", read_block_type}}};
  return operations;
}

}  // namespace berm
