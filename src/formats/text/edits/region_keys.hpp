#pragma once

#include "formats/text/edits/value_forms.hpp"

/// The keys that give an edit a Region.

namespace berm {

/// One tag, or a list of them.
inline void declare_tags(EditKeys& keys, std::string_view key, std::vector<std::string>& tags,
                         std::string_view about) {
  Omissible<std::variant<std::string, std::vector<std::string>>> given;
  keys.optional(key, given, about);
  if (!given.given) return;
  const auto* list = std::get_if<std::vector<std::string>>(&*given.given);
  tags = list != nullptr ? *list : std::vector{std::get<std::string>(*given.given)};
}

inline void declare_keys(EditKeys& keys, Region::Polygon& polygon) {
  keys.required("outline", polygon.outline, "Its corners, either way round.",
                edit_limits::position);
  keys.optional("holes", polygon.holes, "The corners of each hole in it.", edit_limits::position);
}

/// One polygon with no holes is written as a list of its corners.
inline void declare_polygons(EditKeys& keys, std::vector<Region::Polygon>& polygons) {
  Omissible<std::vector<Vec2>> corners;
  if (polygons.size() == 1 && polygons.front().holes.empty())
    corners.given = std::exchange(polygons, {}).front().outline;
  keys.optional("polygon", corners, "It acts within these corners.", edit_limits::position);
  keys.optional("polygons", polygons, "It acts within any of these.");
  if (corners.given) polygons = {{*corners.given}};
}

/// It comes after the edit's other keys, since it may read a file.
inline void declare_region(EditKeys& keys, std::optional<Region>& region, RegionSettings how) {
  if (region && region->mask) keys.refuse_arrays();
  std::vector<Region::Polygon> polygons = region.value_or(Region{}).polygons;
  declare_polygons(keys, polygons);
  Omissible<std::string> file;
  Omissible<std::string> mask;
  keys.optional("file", file, "It acts within the polygons of this GIS file.");
  declare_tags(keys, "tags", how.tags, R"(Only those with one of these: "key=value", or "key".)");
  declare_tags(keys, "without", how.without, "Leaves out those that have one of these tags.");
  keys.optional("mask", mask, "It acts where this picture or GIS raster is white.");
  keys.optional("crs", how.crs, "What the file or the mask is in, in place of what it says.");
  std::string_view chosen;
  for (const std::string_view shape : {"at", "path", "polygon", "polygons", "file", "mask"}) {
    if (keys.given(shape) == nullptr) continue;
    if (!chosen.empty()) keys.refuse_beside(chosen, shape);
    chosen = shape;
  }
  if (!file.given && (!how.tags.empty() || !how.without.empty()))
    keys.refuse(fail(R"("tags" and "without" choose among the polygons of a "file"; give one)"));
  if (chosen.starts_with("polygon")) region = Region{std::move(polygons)};
  if (!file.given && !mask.given) return;
  keys.read_file(region.emplace(), [&](const EditSources& sources) -> Result<Region> {
    const auto& [settings, readers] = sources;
    const auto& read = file.given ? readers.polygons : readers.mask;
    const std::filesystem::path path = keys.path_of(file.given.value_or(mask.given.value_or("")));
    if (!settings.ground) return lacks_ground();
    how.log = settings.host.log;
    return read ? read(path, *settings.ground, how) : lacks_reader(path);
  });
}

}  // namespace berm
