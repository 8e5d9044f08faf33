#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/text/rows.hpp"
#include "formats/text/table.hpp"

namespace berm {

/// Where a table has each of a layout's columns, and in what unit.
struct Columns {
  static constexpr std::size_t nowhere = ~std::size_t{0};

  /// As in a table that has no header: in the layout's order, and in metres.
  static Columns in_order(const TableLayout& layout);
  /// Nothing if the line does not name the columns that the layout requires.
  static Result<std::optional<Columns>> of_header(std::string_view line, const TableLayout& layout,
                                                  const Log& log);

  /// Takes the units in a row of units, or in a row of headings whose names mean nothing here.
  Result<void> take_units(const Cells& cells, bool are_headings, const TableLayout& layout,
                          const Log& log);

  /// For each of the layout's columns, its place in a row and what its values are multiplied by.
  std::vector<std::size_t> places;
  std::vector<double> factors;
  std::size_t label_place = nowhere;
  /// The most cells that a row may have.
  std::size_t count = 0;
  /// The header's; 0 if there is none.
  char separator = 0;
  bool is_in_degrees = false;
};

}  // namespace berm
