#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include <berm/text.hpp>

#include "formats/text/json.hpp"

namespace berm {

/// One value of "op" in an edit file.
struct Operation {
  std::string_view op;
  /// Faults go to Fields::refuse.
  Edit (*read)(Fields& fields, const EditFileSettings& settings);
};

std::span<const Operation> earthwork_operations();
/// Those that name a brush, an elevation file or a paint layer.
std::span<const Operation> sculpting_operations();
std::span<const Operation> instance_operations();
std::span<const Operation> block_operations();

/// The key "file".
inline std::filesystem::path read_path(Fields& fields, const EditFileSettings& settings) {
  std::string name;
  fields.required("file", name);
  // As it may have been typed on Windows.
  std::u8string path(name.begin(), name.end());
  if (std::error_code ignored; !std::filesystem::exists(settings.folder / path, ignored))
    std::ranges::replace(path, u8'\\', u8'/');
  return settings.folder / path;
}

/// A key that chooses among the things in a file, by a name or a number. Empty if it is not there.
inline std::string read_selection(Fields& fields, std::string_view key) {
  const Json* json = fields.find(key);
  if (json == nullptr) return {};
  return json->is_string() ? json->get<std::string>() : json->dump();
}

/// Reads a file only once all of the keys are known to be sound.
template <class Value, class Read>
void read_file_into(Value& value, Fields& fields, Read read) {
  if (!fields.finish()) return;
  if (auto result = read()) {
    value = std::move(*result);
  } else {
    fields.refuse(result.error());
  }
}

/// The key "area".
inline Area read_area(Fields& fields) {
  std::vector<double> area(4);
  fields.required("area", area);
  if (area.size() == 4) return {{area[0], area[1]}, {area[2], area[3]}};
  fields.refuse(fail("\"area\" has {} numbers; it must be [x0, y0, x1, y1]", area.size()));
  return {};
}

/// The keys "at" or "path", "radius" and "hardness".
Brush read_brush(Fields& fields);

/// The keys that an edit shares with a part of a recipe.
Noise read_noise(Fields& fields);
InstanceType read_instance_type(Fields& fields);
ScatterRule read_scatter_rule(Fields& fields);

}  // namespace berm
