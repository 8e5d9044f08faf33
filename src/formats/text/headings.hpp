#pragma once

#include <string>
#include <string_view>

#include <berm/result.hpp>

namespace berm {

/// What heads a column of a typed table.
struct Heading {
  explicit Heading(std::string_view typed);

  /// In lower case, without its unit: "Easting (m)" is "easting".
  std::string name;
  /// As the layouts spell that: "x".
  std::string meaning;
  /// As it is written: "(m)". It may also be some other remark.
  std::string unit;
};

/// What to multiply a column's values by to have them in metres, for a column that is a length.
/// `column` is as the layouts spell it. The error follows a heading in a sentence.
Result<double> factor_for(std::string_view column, std::string_view unit);

}  // namespace berm
