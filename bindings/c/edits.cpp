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

/// `change(world)` gives a Result<Applied>.
template <class Change>
berm_status change_world(berm_world* world, berm_applied* applied, Change change) {
  return guarded([&] {
    if (applied != nullptr) stride_of(applied, "`applied`");
    Applied done = value_of(change(world_of(world)));
    world->last_edit.emplace(std::move(done)).write_to(applied);
  });
}

}  // namespace

KeptApplied::KeptApplied(Applied done)
    : applied(std::move(done)), warnings(texts_in_c(applied.warnings)) {
  for (const auto& [id, reason] : applied.stranded) {
    stranded.push_back(id);
    reasons.push_back(1 + static_cast<int>(reason));
  }
}

void KeptApplied::write_to(berm_applied* out) const {
  if (out == nullptr) return;
  write(out, "`applied`",
        {0, applied.changed, applied.placed.data(), applied.placed.size(), stranded.data(),
         stranded.size(), applied.step, reasons.data(), warnings.data(), warnings.size()});
}

ApplySettings apply_settings_of(const berm_apply_settings* settings) {
  const berm_apply_settings own =
      settings != nullptr ? read(settings, "the settings") : berm_apply_settings{};
  return {.label = own.label != nullptr ? own.label : "",
          .progress = current_progress(),
          .hide_actors = own.hide_actors,
          .author = own.author != nullptr ? own.author : ""};
}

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

berm_status berm_edits_add_textures(berm_edits* edits, const berm_textures* textures) {
  return add_edit(edits, [&] {
    const berm_textures& own = read(textures, "the textures");
    const auto image = [&](const std::uint8_t* rgba) -> std::optional<RgbaImage> {
      if (rgba == nullptr) return std::nullopt;
      return RgbaImage{own.width, own.height,
                       copy_of<std::uint8_t>(rgba, 4 * count_of(own.width, own.height), "")};
    };
    return SetTextures{text_of(own.material, "the material"),
                       {image(own.albedo), image(own.normal), image(own.roughness),
                        own.scale != 0 ? std::optional(own.scale) : std::nullopt}};
  });
}

berm_status berm_world_apply(berm_world* world, const berm_edits* edits, const char* label,
                             berm_applied* applied) {
  const berm_apply_settings settings{sizeof settings, label};
  return berm_world_apply_with(world, edits, &settings, applied);
}

berm_status berm_world_apply_with(berm_world* world, const berm_edits* edits,
                                  const berm_apply_settings* settings, berm_applied* applied) {
  return change_world(world, applied, [&](World& own) {
    return own.apply(edits_of(edits), apply_settings_of(settings));
  });
}

berm_status berm_world_apply_json(berm_world* world, const char* json, berm_applied* applied) {
  return change_world(world, applied, [&](World& own) {
    return own.apply(value_of(parse_edits_with(without_gdal(), text_of(json, "the JSON"),
                                               {.ground = own.snapshot()})),
                     apply_settings_of(nullptr));
  });
}

berm_status berm_world_revert(berm_world* world, uint64_t step, const berm_apply_settings* settings,
                              berm_applied* applied) {
  return change_world(world, applied,
                      [&](World& own) { return own.revert(step, apply_settings_of(settings)); });
}
