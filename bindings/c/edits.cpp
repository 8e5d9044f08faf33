#include <berm/text.hpp>

#include "boundary.hpp"

namespace berm::c {
namespace {

/// The C library does not link GDAL, so it has none of the readers that need it.
FileReaders without_gdal() { return {}; }

template <class Make>
berm_status add_edit(berm_edits* edits, Make make) {
  return guarded([&] { need(edits, "the list of edits").edits.emplace_back(make()); });
}

std::size_t count_of(std::int64_t columns, std::int64_t rows) {
  if (columns > 0 && rows > 0 && columns * rows <= limits::brush_posts)
    return static_cast<std::size_t>(columns * rows);
  throw Failure{BERM_BAD_ARGUMENT, "an array is " + std::to_string(columns) + " x " +
                                       std::to_string(rows) + "; it must have from 1 to " +
                                       std::to_string(limits::brush_posts) + " values"};
}

void apply(berm_world* world, std::span<const Edit> edits, const char* label,
           berm_applied* applied) {
  if (applied != nullptr) stride_of(applied, "`applied`");
  Applied done = value_of(world_of(world).apply(edits, {label != nullptr ? label : ""}));
  world->placed = std::move(done.placed);
  world->stranded.clear();
  for (const Stranded& actor : done.stranded) world->stranded.push_back(actor.id);
  if (applied != nullptr) {
    write(applied, "`applied`",
          {0, done.changed, world->placed.data(), world->placed.size(), world->stranded.data(),
           world->stranded.size()});
  }
}

}  // namespace

}  // namespace berm::c

using namespace berm;
using namespace berm::c;

berm_status berm_edits_create(berm_edits** edits) {
  return guarded([&] {
    need(edits, "the place for the list") = nullptr;
    *edits = new berm_edits;
  });
}

void berm_edits_destroy(berm_edits* edits) { delete edits; }

berm_status berm_edits_add_json(berm_edits* edits, const char* json) {
  return guarded([&] {
    std::vector<Edit>& all = need(edits, "the list of edits").edits;
    std::ranges::move(value_of(parse_edits_with(without_gdal(), text_of(json, "the JSON"))),
                      std::back_inserter(all));
  });
}

berm_status berm_edits_add_arrays(berm_edits* edits, const berm_arrays* arrays) {
  return add_edit(edits, [&]() -> Edit {
    const berm_arrays& own = read(arrays, "the arrays");
    const auto posts = [&](const void* array) {
      return array != nullptr ? count_of(own.window.width, own.window.height) : 0;
    };
    Arrays copies{from_c(own.window),
                  copy_of<std::int32_t>(own.heights_mm, posts(own.heights_mm), ""),
                  copy_of<PaintMix>(own.paint, posts(own.paint), ""),
                  copy_of<GroundClass>(own.classes, posts(own.classes), "")};
    if (own.extension == nullptr && own.cover_mm == nullptr) return HostImport{std::move(copies)};
    return Extension{text_of(own.extension, "the extension's name"), std::move(copies),
                     copy_of<std::int32_t>(own.cover_mm, posts(own.cover_mm), "")};
  });
}

berm_status berm_edits_add_stamp(berm_edits* edits, const berm_stamp* stamp) {
  return add_edit(edits, [&] {
    const berm_stamp& own = read(stamp, "the stamp");
    return Stamp{{{from_c(own.at)}, own.radius, own.hardness},
                 Heightmap{own.columns, own.rows,
                           copy_of<std::int32_t>(own.heights_mm, count_of(own.columns, own.rows),
                                                 "heights_mm")}};
  });
}

berm_status berm_edits_add_placements(berm_edits* edits, const char* type,
                                      const berm_placement* placements, size_t count) {
  return add_edit(edits, [&] {
    Place place{text_of(type, "the type")};
    for (std::size_t i = 0; i < count; ++i) {
      const berm_placement& own = read(placements, "the placements", i);
      place.placements.push_back(
          {from_c(own.at), own.offset, own.heading, own.pitch, own.roll, from_c(own.scale)});
    }
    return place;
  });
}

berm_status berm_edits_add_blocks(berm_edits* edits, const char* const* types, size_t type_count,
                                  const berm_placed_block* blocks, size_t count) {
  return add_edit(edits, [&] {
    PlaceBlocks place{{}, copy_of<PlacedBlock>(blocks, count, "the blocks")};
    for (const char* type : array_of<const char* const>(types, type_count, "the types"))
      place.types.push_back(text_of(type, "a type"));
    return place;
  });
}

berm_status berm_edits_add_atlas(berm_edits* edits, const berm_atlas* atlas) {
  return add_edit(edits, [&] {
    const berm_atlas& own = read(atlas, "the atlas");
    return Atlas{text_of(own.name, "its name"),
                 own.width,
                 own.height,
                 copy_of<std::uint8_t>(own.rgba, 4 * count_of(own.width, own.height), "rgba"),
                 own.tile_size,
                 own.pitch != 0 ? own.pitch : own.tile_size,
                 own.margin};
  });
}

berm_status berm_world_apply(berm_world* world, const berm_edits* edits, const char* label,
                             berm_applied* applied) {
  return guarded([&] { c::apply(world, need(edits, "the list of edits").edits, label, applied); });
}

berm_status berm_world_apply_json(berm_world* world, const char* json, berm_applied* applied) {
  return guarded([&] {
    const EditFileSettings settings{.ground = world_of(world).snapshot()};
    c::apply(world, value_of(parse_edits_with(without_gdal(), text_of(json, "the JSON"), settings)),
             nullptr, applied);
  });
}
