#include "blocks/block_set.hpp"

#include <algorithm>
#include <charconv>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "blocks/built_in.hpp"

namespace berm {
namespace {

constexpr std::size_t max_frames = 256;

template <class Entry>
Result<const Entry*> entry_named(std::string_view what, const std::vector<Entry>& entries,
                                 std::string_view name) {
  if (const auto place = place_of(entries, name)) return &entries[*place];
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    if (!entry.name.empty()) names.push_back(entry.name);
  }
  return find_name(what, name, names).error();
}

Result<void> require_tiles(std::span<const std::optional<int>> tiles, const AtlasInfo& atlas) {
  for (const std::optional<int>& tile : tiles) {
    if (!tile || (*tile >= 0 && *tile < atlas.tiles)) continue;
    return fail("tile {} is outside {}, which has tiles 0 to {}", *tile,
                atlas.name.empty() ? "the built-in atlas" : "the atlas " + quote(atlas.name),
                atlas.tiles - 1);
  }
  return {};
}

Result<void> check(const AtlasInfo& atlas, const BlockSet& /*set*/) {
  BERM_TRY(require_range("the tile size", atlas.tile_size, 1, max_tile_size));
  return require_range("the count of tiles", atlas.tiles, 1, max_atlas_tiles);
}

Result<void> check(const BlockAnimation& animation, const BlockSet& /*set*/) {
  if (animation.frames.empty()) return fail("its list of frames is empty; give it at least one");
  if (animation.frames.size() > max_frames) {
    return fail(ErrorCode::limit, "it has {} frames; the limit is {}", animation.frames.size(),
                max_frames);
  }
  for (const std::optional<int>& frame : animation.frames) {
    BERM_TRY(require_range("a frame's tile", frame.value_or(0), 0, max_atlas_tiles - 1));
  }
  return require_range("the divisor", animation.divisor, 1, 1e9);
}

Result<void> check(const BlockType& type, const BlockSet& set) {
  if (type.shape > BlockType::Shape::tip || type.opacity > Opacity::blended)
    return fail("its shape or opacity is none that Berm knows");
  BERM_TRY(require_range("the glow", type.glow, 0, 1));
  const auto atlas = entry_named("atlas", set.atlases, type.atlas);
  BERM_TRY(atlas);
  BERM_TRY(require_tiles(type.tiles, **atlas));
  if (type.animation.empty()) return {};
  const auto animation = entry_named("animation", set.animations, type.animation);
  BERM_TRY(animation);
  const Result<void> fits = require_tiles((*animation)->frames, **atlas);
  return fits ? fits : within("animation " + quote(type.animation), fits.error());
}

template <class Entry>
Result<void> check_named(std::string_view what, const Entry& entry, std::size_t place,
                         std::size_t most, const BlockSet& set) {
  if (place >= most)
    return fail(ErrorCode::limit, "no other {} can be added: the limit is {}", what, most);
  BERM_TRY(require_name("the name", entry.name));
  const Result<void> sound = check(entry, set);
  return sound ? sound : within(fmt::format("{} {}", what, quote(entry.name)), sound.error());
}

template <class Entry>
Result<void> check_all(const std::vector<Entry>& entries, const BlockSet& set) {
  for (std::size_t place = 0; place < entries.size(); ++place) {
    BERM_TRY(validate(entries[place], place, set));
  }
  return {};
}

void put_tile(const std::optional<int>& tile, ByteWriter& out) {
  out.put_count(tile ? *tile + 1 : 0);
}

int get_int(ByteReader& in) {
  return static_cast<int>(std::min<std::uint64_t>(in.get_count(), INT32_MAX));
}

std::optional<int> get_tile(ByteReader& in) {
  const int number = get_int(in);
  return number != 0 ? std::optional(number - 1) : std::nullopt;
}

void put_entry(const AtlasInfo& atlas, ByteWriter& out) {
  out.put_count(atlas.tile_size);
  out.put_count(atlas.tiles);
  out.put(atlas.hash);
}

void get_entry(AtlasInfo& atlas, ByteReader& in) {
  atlas.tile_size = get_int(in);
  atlas.tiles = get_int(in);
  in.get_into(atlas.hash);
}

void put_entry(const BlockAnimation& animation, ByteWriter& out) {
  out.put_count(animation.divisor);
  out.put_count(animation.frames.size());
  for (const std::optional<int>& frame : animation.frames) put_tile(frame, out);
}

void get_entry(BlockAnimation& animation, ByteReader& in) {
  animation.divisor = get_int(in);
  animation.frames.resize(in.get_size());
  for (std::optional<int>& frame : animation.frames) frame = get_tile(in);
}

void put_entry(const BlockType& type, ByteWriter& out) {
  // Adding zero turns -0 into 0, which would hash differently.
  out.put(type.shape, type.opacity, type.colour, type.glow + 0.0);
  out.put_text(type.atlas);
  out.put_text(type.animation);
  for (const std::optional<int>& tile : type.tiles) put_tile(tile, out);
}

void get_entry(BlockType& type, ByteReader& in) {
  in.get_into(type.shape, type.opacity, type.colour, type.glow);
  type.atlas = in.get_text();
  type.animation = in.get_text();
  for (std::optional<int>& tile : type.tiles) tile = get_tile(in);
}

template <class Entry>
void put_changed(const std::vector<Entry>& entries, const std::vector<Entry>& built_in,
                 ByteWriter& out) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i < built_in.size() && entries[i] == built_in[i]) continue;
    out.put_count(i + 1);
    out.put_text(entries[i].name);
    put_entry(entries[i], out);
  }
  out.put_count(0);
}

template <class Entry>
void get_changed(std::vector<Entry>& entries, ByteReader& in) {
  for (std::uint64_t number = in.get_count(); number != 0; number = in.get_count()) {
    if (number > entries.size() + 1 || number > max_block_types) {
      in.reject();
      return;
    }
    Entry& entry = number > entries.size() ? entries.emplace_back() : entries[number - 1];
    entry.name = in.get_text();
    get_entry(entry, in);
  }
}

BlockTraits traits_of(const BlockType& type, const BlockSet& set) {
  BlockTraits traits{.shape = type.shape, .opacity = type.opacity};
  traits.atlas = static_cast<std::uint16_t>(place_of(set.atlases, type.atlas).value_or(0));
  for (std::size_t face = 0; face < type.tiles.size(); ++face) {
    traits.tiles[face] = static_cast<std::uint16_t>(type.tiles[face].value_or(0));
    if (type.tiles[face]) traits.drawn |= static_cast<std::uint8_t>(1U << face);
  }
  const std::optional<std::size_t> animation = place_of(set.animations, type.animation);
  traits.is_animated = animation.has_value();
  const bool blinks =
      animation && std::ranges::count(set.animations[*animation].frames, std::optional<int>()) > 0;
  if (type.shape == BlockType::Shape::cube && !blinks) {
    traits.hides_all = type.opacity == Opacity::opaque && traits.drawn == 0x3F;
    traits.hides_own = type.opacity == Opacity::blended;
  }
  return traits;
}

}  // namespace

std::string_view name_of(Face face) {
  return name_in({"west", "east", "south", "north", "bottom", "top"}, face);
}

Result<void> validate(const BlockGrid& grid) {
  BERM_TRY(require_position("the blocks' origin", grid.origin));
  return require_range("the blocks' size", grid.size, 0.001, 1000);
}

Result<void> validate(const AtlasInfo& atlas, std::size_t place, const BlockSet& set) {
  if (place > 0) return check_named("atlas", atlas, place, max_atlases, set);
  if (atlas == built_in_blocks().atlases.front()) return {};
  return fail("the atlas has no name; give it one");
}

Result<void> validate(const BlockAnimation& animation, std::size_t place, const BlockSet& set) {
  return check_named("animation", animation, place, max_animations, set);
}

Result<void> validate(const BlockType& type, std::size_t place, const BlockSet& set) {
  if (place > 0) return check_named("block type", type, place, max_block_types, set);
  if (type == built_in_blocks().types.front()) return {};
  return fail("\"air\" is no block, and cannot be changed; choose another name");
}

Result<void> validate(const BlockSet& set) {
  BERM_TRY(validate(set.grid));
  BERM_TRY(check_all(set.atlases, set));
  BERM_TRY(check_all(set.animations, set));
  return check_all(set.types, set);
}

std::optional<BlockType> colour_type(std::string_view name) {
  if (name.size() != 7 || name.front() != '#') return std::nullopt;
  std::uint32_t rgb = 0;
  const char* end = name.data() + name.size();
  if (std::from_chars(name.data() + 1, end, rgb, 16).ptr != end) return std::nullopt;
  const auto part = [&](unsigned shift) { return static_cast<std::uint8_t>(rgb >> shift); };
  return BlockType{.name = lowercase(name), .colour = {part(16), part(8), part(0), 255}};
}

void write_block_set(const BlockSet& set, ByteWriter& out) {
  const Vec3 origin = set.grid.origin;
  out.put(origin.x + 0.0, origin.y + 0.0, origin.z + 0.0, set.grid.size);
  put_changed(set.atlases, built_in_blocks().atlases, out);
  put_changed(set.animations, built_in_blocks().animations, out);
  put_changed(set.types, built_in_blocks().types, out);
}

BlockSet read_block_set(ByteReader& in) {
  BlockSet set = built_in_blocks();
  in.get_into(set.grid.origin.x, set.grid.origin.y, set.grid.origin.z, set.grid.size);
  get_changed(set.atlases, in);
  get_changed(set.animations, in);
  get_changed(set.types, in);
  return set;
}

void BlockTable::update(std::size_t type, const BlockSet& set) {
  traits_.resize(set.types.size());
  traits_[type] = traits_of(set.types[type], set);
}

BlockTable::BlockTable(const BlockSet& set) {
  traits_.reserve(set.types.size());
  for (const BlockType& type : set.types) traits_.push_back(traits_of(type, set));
}

}  // namespace berm
