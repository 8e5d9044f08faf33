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
};

/// Reads rows of numbers. `take` gets each row's values in the layout's order: the required ones,
/// and the optional ones that the row has. Errors, `take`'s too, begin with the line's number.
Result<void> read_table(std::string_view bytes, const TableLayout& layout, const Log& log,
                        const std::function<Result<void>(std::span<const double>)>& take);

}  // namespace berm
