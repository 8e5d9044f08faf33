#pragma once

#include <optional>
#include <string_view>
#include <vector>

/// The cells of a typed row, and the numbers in them.

namespace berm {

/// Splits a line at the `preferred` separator if it has that, and otherwise at its semicolons, or
/// else at its tabs, commas or spaces. Cells lose their quotes and padding, and empty ones at the
/// end are dropped. Gives the separator.
char split_cells(std::string_view line, std::vector<std::string_view>& cells, char preferred = 0);

/// A number, and what its spelling says about the file's decimal mark.
struct Numeral {
  /// May be NaN or infinite, if it is spelled so.
  double value = 0;
  /// '.' or ',', or 0 for a whole number.
  char decimal_mark = 0;
  /// As in "1,234": `value` takes the mark for a decimal one, but it might group thousands.
  bool ambiguous = false;
};

/// Nothing if the cell is not a number.
std::optional<Numeral> read_numeral(std::string_view cell);

}  // namespace berm
