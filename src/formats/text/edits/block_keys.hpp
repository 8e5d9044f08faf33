#pragma once

#include <algorithm>
#include <charconv>

#include <fmt/ranges.h>

#include "blocks/atlas.hpp"
#include "blocks/block_set.hpp"
#include "formats/text/edits/value_forms.hpp"

namespace berm {

namespace edit_limits {
inline constexpr Limits tile{0, max_atlas_tiles - 1};
}  // namespace edit_limits

inline void declare_keys(EditKeys& keys, FillBlocks& fill) {
  keys.required("from", fill.from, "The block at one corner.");
  keys.required("to", fill.to, "The block at the opposite corner.");
  keys.required("type", fill.type, R"(A type's name, "air", or a colour such as "#c08040".)");
  int state = fill.state;
  keys.optional("state", state, "It turns a plate, and is otherwise yours.", {0, 255});
  if (state < 0 || state > 255)
    keys.refuse(fail("\"state\" is {}; it must be from 0 to 255", state));
  fill.state = static_cast<std::uint8_t>(state);
}

inline void declare_keys(EditKeys& keys, PlaceBlocks& place) {
  BlockIndex at;
  keys.optional("at", at, "Where the least corner of its voxels goes.");
  const std::filesystem::path file = keys.file("A .vox file.");
  keys.read_file(place, [&](const EditSources& /*sources*/) { return read_vox(file, at); });
}

inline void declare_keys(EditKeys& keys, BlocksToGround& fill) {
  keys.required("area", fill.area, "What to fill, as [x0, y0, x1, y1].");
  keys.optional("floor", fill.floor, "The height to fill from; by default 8 blocks under it all.",
                edit_limits::height);
  keys.optional("top", fill.top, "The top block's type; by default it follows class and paint.");
  keys.optional("soil", fill.soil, "The type under the top block.");
  keys.optional("soil_depth", fill.soil_depth, "How many blocks of soil there are.", {0, 1000});
  keys.optional("rock", fill.rock, "The type under the soil.");
  keys.optional("water", fill.water, "The type from the ground up to the water; empty for none.");
}

inline void declare_keys(EditKeys& keys, BlockGrid& grid) {
  keys.optional("origin", grid.origin, "The least corner of block [0, 0, 0].",
                edit_limits::position);
  keys.optional("size", grid.size, "The side of a block.", {0.001, 1000});
}

inline void declare_keys(EditKeys& keys, Atlas& atlas) {
  keys.required("name", atlas.name, "It takes the place of any sheet of this name.");
  keys.required("tile_size", atlas.tile_size, "The side of a tile, in pixels.", {1, max_tile_size});
  keys.optional("pitch", atlas.pitch, "The pixels from one tile to the next; by default its side.");
  keys.optional("margin", atlas.margin, "The pixels from the top and left edges to the first tile.",
                {0, max_sheet_side});
  const std::filesystem::path file = keys.file("A picture, such as a PNG.");
  Atlas sheet;
  keys.read_file(sheet, [&](const EditSources& sources) {
    return sources.readers.atlas ? sources.readers.atlas(file) : lacks_reader(file);
  });
  atlas.width = sheet.width;
  atlas.height = sheet.height;
  atlas.rgba = std::move(sheet.rgba);
}

inline void declare_keys(EditKeys& keys, BlockAnimation& animation) {
  keys.required("name", animation.name, "It takes the place of any animation of this name.");
  keys.required("frames", animation.frames, "Its tiles; null is a blank frame.", edit_limits::tile);
  keys.at_least("frames", 1);
  keys.optional("divisor", animation.divisor, "How many phases a frame lasts.", {1, 1e9});
}

/// A colour is its red, green, blue and alpha in hexadecimal. Alpha may be left as it is.
template <>
struct ValueForm<std::array<std::uint8_t, 4>> {
  using Colour = std::array<std::uint8_t, 4>;

  static Result<void> read(const Json& json, const KeyPlace& place, Colour& colour) {
    const std::string text = json.is_string() ? json.get<std::string>() : "";
    bool is_sound = text.starts_with('#') && (text.size() == 7 || text.size() == 9);
    for (std::size_t part = 0; is_sound && part < text.size() / 2; ++part) {
      const char* digits = &text[1 + 2 * part];
      is_sound = std::from_chars(digits, digits + 2, colour[part], 16).ptr == digits + 2;
    }
    return is_sound ? Result<void>() : place.must_be(json, R"("#rrggbb" or "#rrggbbaa")");
  }

  static OrderedJson write(const Colour& colour) {
    return fmt::format("#{:02x}", fmt::join(colour, ""));
  }

  static OrderedJson schema(Limits /*limits*/) {
    return {{"type", "string"}, {"pattern", "^#([0-9a-fA-F]{2}){3,4}$"}};
  }
};

/// Each key overrides the wider ones before it.
inline void declare_tiles(EditKeys& keys, std::span<std::optional<int>> tiles) {
  const auto declare = [&](std::string_view key, std::span<std::optional<int>> faces,
                           bool is_written, std::string_view about) {
    Omissible<std::optional<int>> tile;
    if (is_written) tile.given.emplace(faces.front());
    keys.optional(key, tile, about, edit_limits::tile);
    if (tile.given) std::ranges::fill(faces, *tile.given);
  };
  const bool is_even = std::ranges::count(tiles, tiles.front()) == std::ssize(tiles);
  declare("tile", tiles, is_even, "The tile of all six faces. A face with null is not drawn.");
  declare("sides", tiles.first(static_cast<std::size_t>(Face::bottom)), false,
          "The tile of the four upright faces.");
  for (std::size_t face = 0; face < tiles.size(); ++face) {
    declare(name_of(static_cast<Face>(face)), tiles.subspan(face, 1), !is_even,
            "The tile of this one face.");
  }
}

constexpr std::array<std::string_view, 5> names_of(BlockType::Shape /*tag*/) {
  return {"cube", "inner_box", "plate", "crossed_plates", "tip"};
}
constexpr std::array<std::string_view, 3> names_of(Opacity /*tag*/) {
  return {"opaque", "cut_out", "blended"};
}

inline void declare_keys(EditKeys& keys, BlockType& type) {
  keys.required("name", type.name, "It takes the place of any type of this name.");
  keys.optional("shape", type.shape, "The shape of each block.");
  keys.optional("opacity", type.opacity, "How its textures' alpha is drawn.");
  keys.optional("atlas", type.atlas, "The sheet that its tiles are in; by default the built-in.");
  declare_tiles(keys, type.tiles);
  keys.optional("animation", type.animation, "The frames that its faces show in place of tiles.");
  keys.optional("colour", type.colour, "It multiplies its textures.");
  keys.optional("glow", type.glow, "How much of its colour it gives off.", edit_limits::share);
}

}  // namespace berm
