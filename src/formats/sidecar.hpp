#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <berm/result.hpp>

namespace berm {

/// What a heightmap cannot say for itself. It lies beside one, as `<file>.json`.
struct Sidecar {
  int width = 0;
  int height = 0;
  /// Height = value * z_scale + z_offset.
  double z_scale = 1;
  double z_offset = 0;
  std::optional<double> nodata;
  double spacing = 1;
  /// The south-west sample.
  std::array<double, 2> origin{};
  std::string crs;
  bool is_south_first = false;
};

std::string format_sidecar(const Sidecar& sidecar);

/// Nothing if the text is some other program's.
Result<std::optional<Sidecar>> parse_sidecar(std::string_view json);

}  // namespace berm
