#include <cmath>

#include <berm/import.hpp>

#include "formats/text/operations.hpp"

namespace berm {
namespace {

Edit read_raise(Fields& fields, const EditFileSettings& /*settings*/) {
  Raise raise{read_brush(fields)};
  fields.required("amount", raise.amount);
  return raise;
}

Edit read_smooth(Fields& fields, const EditFileSettings& /*settings*/) {
  Smooth smooth{read_brush(fields)};
  fields.optional("strength", smooth.strength);
  return smooth;
}

Edit read_flatten(Fields& fields, const EditFileSettings& /*settings*/) {
  Flatten flatten{read_brush(fields)};
  fields.required("height", flatten.height);
  fields.optional("strength", flatten.strength);
  return flatten;
}

Edit read_ramp(Fields& fields, const EditFileSettings& /*settings*/) {
  Ramp ramp;
  fields.required("from", ramp.from);
  fields.required("to", ramp.to);
  fields.required("radius", ramp.radius);
  fields.optional("hardness", ramp.hardness);
  fields.optional("strength", ramp.strength);
  return ramp;
}

Edit read_paint(Fields& fields, const EditFileSettings& /*settings*/) {
  Paint paint{read_brush(fields)};
  fields.required("layer", paint.layer);
  fields.optional("strength", paint.strength);
  return paint;
}

Edit read_class(Fields& fields, const EditFileSettings& /*settings*/) {
  Classify classify{read_brush(fields)};
  std::array<std::string_view, ground_class_count> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = name_of(static_cast<GroundClass>(i));
  fields.choice("class", names, classify.ground_class, true);
  return classify;
}

Edit read_hole(Fields& fields, const EditFileSettings& /*settings*/) {
  Hole hole{read_brush(fields)};
  fields.optional("open", hole.open);
  return hole;
}

Edit read_layer_name(Fields& fields, const EditFileSettings& /*settings*/) {
  AddPaintLayer layer;
  fields.required("name", layer.name);
  return layer;
}

/// The keys that say how to read a file, as the flags of `berm import` do.
ImportSettings read_file_keys(Fields& fields) {
  ImportSettings settings;
  const auto choose = [&](std::string_view key, std::span<const std::string_view> names,
                          auto& value) {
    if (fields.find(key) != nullptr) fields.choice(key, names, value.emplace(), true);
  };
  using Two = std::array<std::string_view, 2>;
  if (const Json* nodata = fields.find("nodata"); nodata != nullptr && *nodata == "none") {
    settings.nodata = std::nan("");
  } else {
    fields.optional("nodata", settings.nodata);
  }
  choose("encoding", Two{"terrain-rgb", "terrarium"}, settings.encoding);
  choose("fill", std::array<std::string_view, 3>{"none", "interior", "all"}, settings.fill);
  choose("byte_order", Two{"little", "big"}, settings.byte_order);
  choose("sample_type", ImportSettings::sample_type_names, settings.sample_type);
  choose("tile_order", Two{"north-first", "south-first"}, settings.tile_order);
  if (fields.find("size") != nullptr) {
    std::vector<int> size;
    fields.optional("size", size);
    if (size.size() != 2) fields.refuse(fail(R"("size" must be [columns, rows])"));
    size.resize(2);
    settings.size = {size[0], size[1]};
  }
  fields.optional("flip", settings.flip);
  fields.optional("crs", settings.crs);
  fields.optional("z_scale", settings.z_scale);
  fields.optional("same_datum", settings.same_datum);
  settings.select = read_selection(fields, "select");
  return settings;
}

Edit read_stamp(Fields& fields, const EditFileSettings& settings) {
  Stamp stamp{read_brush(fields)};
  if (const Json* noise = fields.find("noise")) {
    fields.optional("seed", stamp.seed);
    read_object(*noise, "\"noise\"", fields,
                [&](Fields& inner) { stamp.pattern = read_noise(inner); });
    return stamp;
  }
  if (fields.find("file") == nullptr)
    fields.refuse(fail(R"(it has no pattern; give it "noise" or "file")"));
  const std::filesystem::path file = read_path(fields, settings);
  const ImportSettings how = read_file_keys(fields);
  double amount = 0;
  fields.required("amount", amount);
  read_file_into(stamp.pattern, fields, [&] { return read_heightmap(file, amount, how); });
  return stamp;
}

Edit read_import(Fields& fields, const EditFileSettings& settings) {
  const std::filesystem::path file = read_path(fields, settings);
  ImportSettings how = read_file_keys(fields);
  std::optional<Vec2> corner;
  fields.optional("at", corner);
  fields.optional("spacing", how.spacing);
  fields.optional("z_offset", how.z_offset);
  HostImport edit;
  read_file_into(edit, fields, [&]() -> Result<HostImport> {
    if (!settings.ground) return fail("its file is read onto a world's ground, and none was given");
    return read_host_import({file}, *settings.ground, how, settings.host, corner);
  });
  return edit;
}

}  // namespace

Brush read_brush(Fields& fields) {
  Brush brush;
  std::optional<Vec2> at;
  fields.optional("at", at);
  fields.optional("path", brush.path);
  if (at && !brush.path.empty()) fields.refuse(fail(R"(it has both "at" and "path"; give one)"));
  if (at) brush.path = {*at};
  fields.required("radius", brush.radius);
  fields.optional("hardness", brush.hardness);
  return brush;
}

std::span<const Operation> sculpting_operations() {
  static constexpr std::array<Operation, 10> operations{{{"raise", read_raise},
                                                         {"smooth", read_smooth},
                                                         {"flatten", read_flatten},
                                                         {"ramp", read_ramp},
                                                         {"stamp", read_stamp},
                                                         {"paint", read_paint},
                                                         {"class", read_class},
                                                         {"hole", read_hole},
                                                         {"paint_layer", read_layer_name},
                                                         {"import", read_import}}};
  return operations;
}

}  // namespace berm
