#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm {

/// The columns that a typed table should have.
struct TableLayout {
  /// In the order that they have when no header says otherwise.
  std::span<const std::string_view> columns;
  /// So many of the first must be there.
  std::size_t required;
  /// A column of words, which only a header can name.
  std::string_view label{};
  /// Whether a column after the first two may have NaN.
  bool has_voids = false;
};

struct TableRow {
  /// One for each of the layout's columns; NaN for an optional one that the row lacks.
  std::span<const double> values;
  std::string_view label;
  /// Whether the first two are longitude and latitude, as a header may say.
  bool is_in_degrees;
  /// What each value was multiplied by, for the unit in its heading.
  std::span<const double> factors;
};

/// Reads rows of numbers, with lengths in metres. Errors, `take`'s too, begin with the line's
/// number.
Result<void> read_table(std::string_view bytes, const TableLayout& layout, const Log& log,
                        const std::function<Result<void>(const TableRow&)>& take);

}  // namespace berm
