#pragma once

#include <utility>

#include "formats/text/edits/region_keys.hpp"

/// The keys of the edits that name a brush or an elevation file.

namespace berm {

void declare_footprint(EditKeys& keys, auto& brush) {
  keys.required("radius", brush.radius, "How far it acts; more than 0.", {0, limits::coordinate});
  keys.optional("hardness", brush.hardness, "The share of the radius that gets the full effect.",
                edit_limits::share);
}

inline void declare_keys(EditKeys& keys, Brush& brush) {
  std::optional<Vec2> at;
  if (brush.path.size() == 1) at = std::exchange(brush.path, {}).front();
  keys.optional("at", at, "The one point at which it acts.", edit_limits::position);
  keys.optional("path", brush.path, "A line along which it acts, in place of one point.",
                edit_limits::position);
  keys.require_either("at", "path");
  if (at && !brush.path.empty()) keys.refuse_beside("at", "path");
  if (at) brush.path = {*at};
  declare_footprint(keys, brush);
}

/// It comes after the edit's other keys.
inline void declare_brush_or_region(EditKeys& keys, Brush& brush, std::optional<Region>& region) {
  const auto of_brush = [&] { declare_keys(keys, brush); };
  const auto of_region = [&] {
    RegionSettings how{.area = region ? region->within : std::nullopt};
    keys.optional(
        "area", how.area,
        "It acts only within this, and a mask with no place on the map is stretched over it.",
        edit_limits::position);
    declare_region(keys, region, how);
    if (region) region->within = how.area;
  };
  if (region && !brush.path.empty())
    keys.refuse(fail("it has both a brush and a region; give one"));
  keys.either_of({"polygon", "polygons", "file", "mask"}, region.has_value(), of_region, of_brush);
}

inline void declare_strength(EditKeys& keys, double& strength) {
  keys.optional("strength", strength, "The share of the way to go.", edit_limits::share);
}

inline void declare_keys(EditKeys& keys, Raise& raise) {
  declare_keys(keys, raise.brush);
  keys.required("amount", raise.amount, "The metres to add; less than 0 lowers.",
                edit_limits::height);
}

inline void declare_keys(EditKeys& keys, Smooth& smooth) {
  declare_keys(keys, smooth.brush);
  declare_strength(keys, smooth.strength);
}

inline void declare_keys(EditKeys& keys, Flatten& flatten) {
  declare_keys(keys, flatten.brush);
  keys.required("height", flatten.height, "The height to move to.", edit_limits::height);
  declare_strength(keys, flatten.strength);
}

inline void declare_keys(EditKeys& keys, Ramp& ramp) {
  keys.required("from", ramp.from, "One end, with its height.", edit_limits::position);
  keys.required("to", ramp.to, "The other end, with its height.", edit_limits::position);
  declare_footprint(keys, ramp);
  declare_strength(keys, ramp.strength);
}

inline void declare_keys(EditKeys& keys, Paint& paint) {
  keys.required("layer", paint.layer, "grass, dirt, rock, sand, snow, or a layer that was added.");
  declare_strength(keys, paint.strength);
  declare_brush_or_region(keys, paint.brush, paint.region);
}

inline void declare_keys(EditKeys& keys, Erode& erode) {
  const auto of_area = [&] {
    keys.required("area", erode.area, "Where it acts, in place of a brush.", edit_limits::position);
    keys.optional("hardness", erode.brush.hardness,
                  "1 for no fading at its rim, and 0 for the most.", edit_limits::share);
  };
  if (erode.area && !erode.brush.path.empty())
    keys.refuse(fail("it has both a brush and an area; give one"));
  keys.either("area", erode.area.has_value(), of_area, [&] { declare_keys(keys, erode.brush); });
  keys.optional("strength", erode.strength, "How long it rains.", {0, 10});
  keys.optional("size", erode.size, "About how far apart its largest channels are.", {0.01, 1e6});
  keys.optional("slump", erode.slump, "Slopes that are steeper than so many degrees slump.",
                {5, 90});
  keys.optional("worn", erode.worn, "A paint layer for its channels.");
  keys.optional("deposited", erode.deposited, "A paint layer for what it lays down.");
  keys.optional("seed", erode.seed, "Another seed gives other channels.", {0, HUGE_VAL});
}

inline void declare_keys(EditKeys& keys, Classify& classify) {
  declare_keys(keys, classify.brush);
  keys.required("class", classify.ground_class, "The class that the cells get.");
}

inline void declare_keys(EditKeys& keys, Hole& hole) {
  declare_keys(keys, hole.brush);
  keys.optional("open", hole.open, "Whether the cells become holes, or ground again.");
}

constexpr std::array<std::string_view, 2> names_of(ImportSettings::Encoding /*tag*/) {
  return {"terrain-rgb", "terrarium"};
}
constexpr std::array<std::string_view, 3> names_of(ImportSettings::Fill /*tag*/) {
  return {"none", "interior", "all"};
}
constexpr std::array<std::string_view, 2> names_of(ImportSettings::ByteOrder /*tag*/) {
  return {"little", "big"};
}
constexpr auto names_of(ImportSettings::SampleType /*tag*/) {
  return ImportSettings::sample_type_names;
}
constexpr std::array<std::string_view, 2> names_of(ImportSettings::TileOrder /*tag*/) {
  return {"north-first", "south-first"};
}
enum class NoneWord : std::uint8_t { none };
constexpr std::array<std::string_view, 1> names_of(NoneWord /*tag*/) { return {"none"}; }

/// These say how to read a file, as the flags of `berm import` do.
inline ImportSettings declare_import_settings(EditKeys& keys) {
  ImportSettings how;
  Omissible<std::variant<std::optional<double>, NoneWord>> nodata;
  keys.optional("nodata", nodata, R"(A value that means no data; "none" says that there is none.)");
  if (nodata.given) {
    const auto* value = std::get_if<std::optional<double>>(&*nodata.given);
    how.nodata = value != nullptr ? *value : std::nan("");
  }
  keys.optional("encoding", how.encoding, "How a colour image holds heights.");
  keys.optional("fill", how.fill, "Which voids to fill.");
  keys.optional("byte_order", how.byte_order, "The byte order of a RAW file.");
  keys.optional("sample_type", how.sample_type, "The type of a RAW file's samples.");
  keys.optional("tile_order", how.tile_order, "Which row of a set of tiles is y0.");
  keys.optional("size", how.size, "The [columns, rows] of a RAW file.");
  keys.optional("flip", how.flip, "Whether the rows are the other way up than is usual.");
  keys.optional("crs", how.crs, "What a file that names no coordinate system is in.");
  keys.optional("z_scale", how.z_scale, "The metres in one unit of the file's values.");
  keys.optional("same_datum", how.same_datum, "Whether to join different vertical datums.");
  FileSelection select;
  keys.optional("select", select, "Which of the file's surfaces, bands, channels or rasters.");
  how.select = select.text;
  return how;
}

inline void declare_keys(EditKeys& keys, Warp& warp) {
  keys.of_recipe_part(warp, {{"wavelength", "The wavelength of the bends."},
                             {"distance", "About the furthest that a point is moved."}});
}

inline void declare_keys(EditKeys& keys, Mask& mask) {
  keys.of_recipe_part(mask, {{"wavelength", "The wavelength of the mask's own noise."},
                             {"from", "The value of that noise at which there is no effect."},
                             {"to", "The value at which there is the full effect."}});
}

inline void declare_keys(EditKeys& keys, Noise& noise) {
  keys.of_recipe_part(noise, {{"basis", "The kind of noise in each octave."},
                              {"shape", "Rounded hills, sharp crests or sharp valleys."},
                              {"wavelength", "The wavelength of the first octave."},
                              {"amplitude", "The most that the first octave adds or takes away."},
                              {"octaves", "How many octaves are added."},
                              {"gain", "Each octave's amplitude over that of the one before."},
                              {"fade", "The heights at which it has no effect and all of it."},
                              {"mask", "Keeps it to some regions."},
                              {"lacunarity", "Each octave's wavelength over that of the next."},
                              {"warp", "Bends the noise."}});
}

inline void declare_keys(EditKeys& keys, Stamp& stamp) {
  declare_keys(keys, stamp.brush);
  const auto of_noise = [&] {
    keys.required("noise", std::get<Noise>(stamp.pattern), "The noise to add, as in a recipe.");
    keys.optional("seed", stamp.seed, "The seed of the noise.", {0, HUGE_VAL});
  };
  const auto of_file = [&] {
    if (keys.is_reading() && keys.given("file") == nullptr)
      keys.refuse(fail(R"(it has no pattern; give it "noise" or "file")"));
    const std::filesystem::path file = keys.file("A heightmap, stretched over the brush.");
    const ImportSettings how = declare_import_settings(keys);
    double amount = 0;
    keys.required("amount", amount, "What the file's highest sample adds; its lowest adds 0.",
                  edit_limits::height);
    keys.read_file(stamp.pattern.emplace<Heightmap>(), [&](const EditSources& sources) {
      const auto& read = sources.readers.heightmap;
      return read ? read(file, amount, how) : lacks_reader(file);
    });
  };
  keys.either("noise", std::holds_alternative<Noise>(stamp.pattern), of_noise, of_file);
}

inline void declare_keys(EditKeys& keys, HostImport& edit) {
  const std::filesystem::path file = keys.file("An elevation file.");
  ImportSettings how = declare_import_settings(keys);
  std::optional<Vec2> corner;
  keys.optional("at", corner, "Where a heightmap's south-west sample goes.", edit_limits::position);
  keys.optional("spacing", how.spacing, "The distance between a heightmap's samples.");
  keys.optional("z_offset", how.z_offset, "The metres to add to each height.");
  keys.read_file(edit, [&](const EditSources& sources) -> Result<HostImport> {
    const auto& [settings, readers] = sources;
    if (!settings.ground) return lacks_ground();
    if (!readers.host_import) return lacks_reader(file);
    return readers.host_import({file}, *settings.ground, how, settings.host, corner);
  });
}

}  // namespace berm
