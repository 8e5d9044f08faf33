#include "formats/text/header.hpp"

#include <algorithm>
#include <numeric>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/text/cells.hpp"
#include "formats/text/headings.hpp"

namespace berm {
namespace {

std::optional<Columns> columns_named_in(const Cells& cells, const TableLayout& layout) {
  const std::vector<Heading> headings(cells.begin(), cells.end());
  const auto place_of = [&](std::string_view column) {
    auto place = std::ranges::find(headings, column, &Heading::name);
    if (place == headings.end()) place = std::ranges::find(headings, column, &Heading::meaning);
    return place == headings.end() || column.empty()
               ? Columns::nowhere
               : static_cast<std::size_t>(place - headings.begin());
  };
  Columns columns = Columns::in_order(layout);
  std::vector<std::size_t>& places = columns.places;
  std::ranges::transform(layout.columns, places.begin(), place_of);
  columns.is_in_degrees = places[0] == Columns::nowhere || places[1] == Columns::nowhere;
  if (columns.is_in_degrees) {
    places[0] = place_of("lon");
    places[1] = place_of("lat");
  }
  if (std::ranges::count(std::span(places).first(layout.required), Columns::nowhere) > 0)
    return std::nullopt;
  columns.label_place = place_of(layout.label);
  columns.count = cells.size();
  return columns;
}

}  // namespace

Columns Columns::in_order(const TableLayout& layout) {
  const std::size_t count = layout.columns.size();
  Columns columns{std::vector<std::size_t>(count), std::vector(count, 1.0), nowhere, count};
  std::iota(columns.places.begin(), columns.places.end(), 0);
  return columns;
}

Result<std::optional<Columns>> Columns::of_header(std::string_view line, const TableLayout& layout,
                                                  const Log& log) {
  Cells cells;
  // A heading may have another separator in it, as "name; note,x,y" has.
  for (const char preferred : {'\0', '\t', ','}) {
    const char separator = split_cells(line, cells, preferred);
    std::optional<Columns> columns = columns_named_in(cells, layout);
    if (!columns) continue;
    columns->separator = separator;
    BERM_TRY(columns->take_units(cells, true, layout, log));
    return columns;
  }
  const auto is_latitude = [](std::string_view cell) { return Heading(cell).meaning == "lat"; };
  if (std::ranges::none_of(cells, is_latitude)) return std::nullopt;
  return fail("the header names a latitude, and not all of longitude, latitude{}",
              layout.required > 2 ? " and the other columns" : "");
}

Result<void> Columns::take_units(const Cells& cells, bool are_headings, const TableLayout& layout,
                                 const Log& log) {
  for (std::size_t column = 0; column < places.size(); ++column) {
    if (places[column] >= cells.size()) continue;
    const std::string_view cell = cells[places[column]];
    const Result<double> factor =
        factor_for(is_in_degrees && column < 2 ? "lon" : layout.columns[column],
                   are_headings ? Heading(cell).unit : cell);
    if (!factor) return fail("{} {}", quote(cell), factor.error().message);
    if (*factor == 1) continue;
    factors[column] = *factor;
    if (!log) continue;
    log(fmt::format("{} is in units of {:.10g} m; converting it to metres", quote(cell), *factor));
  }
  return {};
}

}  // namespace berm
