#pragma once

#include <string>
#include <string_view>

namespace berm {

/// What heads a column of a typed table.
struct Heading {
  explicit Heading(std::string_view cell);

  /// In lower case, without its unit: "Easting (m)" is "easting".
  std::string name;
  /// As the layouts spell that: "x".
  std::string meaning;
  bool is_in_feet = false;
};

}  // namespace berm
