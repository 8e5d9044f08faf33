#pragma once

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

/// The key "file".
inline std::filesystem::path read_path(Fields& fields, const EditFileSettings& settings) {
  std::string name;
  fields.required("file", name);
  return settings.folder / std::u8string(name.begin(), name.end());
}

/// The keys that a recipe's layer and a stamp share.
Noise read_noise(Fields& fields);

}  // namespace berm
