#pragma once

#include <vector>

#include "earthworks/design.hpp"
#include "ground/archive.hpp"

namespace berm {

/// See FeatureKind::number.
inline constexpr std::uint8_t corridor_method = 1;

/// A design as it is stored; docs/format.md gives the layout.
struct CorridorRecords {
  explicit CorridorRecords(const Design& design);

  std::vector<Record> pages;
  Record head;
};

/// Checks it as if it were new.
Result<Design> read_design(const Archive& archive, const Record& head);

}  // namespace berm
