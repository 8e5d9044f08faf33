#include "formats/text/table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/text/cells.hpp"
#include "formats/text/unicode.hpp"

namespace berm {
namespace {

using Cells = std::vector<std::string_view>;

/// A lone "#" may head a column of row numbers, and "#REF!" is a spreadsheet's failed value.
bool starts_comment(std::string_view cell) {
  if (!cell.starts_with('#')) return cell.starts_with("//");
  const bool is_failure =
      cell.find(' ') == std::string_view::npos &&
      (cell.ends_with('!') || cell.ends_with('?') || cell == "#N/A" || cell == "#NV");
  return cell != "#" && !is_failure;
}

/// The rows of a text that hold anything, one at a time.
class Rows {
 public:
  explicit Rows(std::string_view text) : rest_(text) {}

  bool next() {
    while (!rest_.empty()) {
      text_ = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(text_.size() + 1, rest_.size()));
      ++line_;
      separator_ = split_cells(text_, cells_);
      if (!cells_.empty() && !starts_comment(cells_[0])) return true;
    }
    return false;
  }

  const Cells& cells() const { return cells_; }
  std::string_view text() const { return text_; }
  std::size_t line() const { return line_; }
  char separator() const { return separator_; }

  std::size_t numerals() const {
    return std::ranges::count_if(
        cells_, [](std::string_view cell) { return read_numeral(cell).has_value(); });
  }

 private:
  std::string_view rest_;
  std::string_view text_;
  std::size_t line_ = 0;
  Cells cells_;
  char separator_ = 0;
};

/// A heading as the layouts spell it: "Easting (m)" is "x".
std::string column_name(std::string_view heading) {
  std::string name = lowercase(heading.substr(0, heading.find_first_of("([")));
  std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  while (name.ends_with('_')) name.pop_back();
  if (name.ends_with("_m")) name.resize(name.size() - 2);
  constexpr std::array<std::array<std::string_view, 2>, 13> synonyms{
      {{"e", "x"},
       {"east", "x"},
       {"easting", "x"},
       {"n", "y"},
       {"north", "y"},
       {"northing", "y"},
       {"height", "z"},
       {"elevation", "z"},
       {"latitude", "lat"},
       {"rotation", "heading"},
       {"yaw", "heading"},
       {"species", "type"},
       {"maxdistance", "max_distance"}}};
  for (const auto& [synonym, usual] : synonyms) {
    if (name == synonym) return std::string(usual);
  }
  return name;
}

class TableReader {
 public:
  TableReader(std::string_view text, const TableLayout& layout, const Log& log)
      : text_(text), rows_(text), layout_(layout), log_(log) {}

  Result<void> run(const std::function<Result<void>(const TableRow&)>& take) {
    const Result<bool> has_rows = skip_preamble();
    BERM_TRY(has_rows);
    for (bool more = *has_rows; more; more = rows_.next()) {
      if (rows_.text() == header_) continue;  // As in files that were joined end to end.
      if (rows_.cells()[0] == "#") continue;  // Only a header may start so.
      Result<void> read = read_row();
      if (read) read = take({values_, cell_at(label_place_)});
      if (!read) return within(fmt::format("line {}", rows_.line()), read.error());
    }
    return {};
  }

 private:
  /// Passes titles and the header, and says whether a row of data follows. A row with some numbers
  /// is a title only if a header comes after it: otherwise it is data with a mistake.
  Result<bool> skip_preamble() {
    std::optional<Rows> suspect;
    while (rows_.next()) {
      const std::size_t numerals = rows_.numerals();
      const bool is_prose = rows_.separator() == ' ' && !read_numeral(rows_.cells()[0]) &&
                            rows_.cells().size() > numerals + 1 && header_.empty();
      if (numerals >= layout_.required && !is_prose) return resume_at(suspect);
      const Result<bool> is_header = read_header();
      BERM_TRY(is_header);
      if (*is_header) {
        suspect.reset();
      } else if (numerals > 0 && (rows_.separator() != ' ' || read_numeral(rows_.cells()[0]))) {
        if (!suspect) suspect = rows_;
      } else if (!titled_) {
        titled_ = rows_;
      }
    }
    if (!suspect && !header_.empty()) return false;
    if (!suspect) suspect = titled_;
    return suspect && resume_at(suspect);
  }

  bool resume_at(const std::optional<Rows>& row) {
    if (row) rows_ = *row;
    if (!row && titled_ && log_) {
      log_(
          fmt::format("line {} is taken for a title: {}", titled_->line(), quote(titled_->text())));
    }
    return true;
  }

  Result<bool> read_header() {
    std::vector<std::string> names(rows_.cells().size());
    std::ranges::transform(rows_.cells(), names.begin(), column_name);
    const auto place_of = [&](std::string_view column) {
      const auto place = std::ranges::find(names, column);
      return place == names.end() || column.empty()
                 ? nowhere
                 : static_cast<std::size_t>(place - names.begin());
    };
    std::vector<std::size_t> places(layout_.columns.size());
    std::ranges::transform(layout_.columns, places.begin(), place_of);
    if (std::ranges::count(std::span(places).first(layout_.required), nowhere) > 0) {
      if (std::ranges::find(names, "lat") == names.end()) return false;
      return fail(
          "line {}: the columns are latitude and longitude; give x and y in the world's "
          "coordinates",
          rows_.line());
    }
    places_ = places;
    header_ = rows_.text();
    header_cells_ = names.size();
    label_place_ = place_of(layout_.label);
    return true;
  }

  std::string_view cell_at(std::size_t place) const {
    return place < rows_.cells().size() ? rows_.cells()[place] : "";
  }

  Result<void> read_row() {
    const Cells& cells = rows_.cells();
    const auto expected = [&] {
      return fmt::format("{}", fmt::join(layout_.columns.first(layout_.required), ","));
    };
    if (cells.size() > (header_.empty() ? layout_.columns.size() : header_cells_)) {
      return fail(
          "{} has {} values, where {} is expected; name the columns in a header, and with decimal "
          "commas put semicolons between values",
          quote(rows_.text()), cells.size(), header_.empty() ? expected() : quote(header_));
    }
    values_.assign(layout_.columns.size(), std::nan(""));
    for (std::size_t column = 0; column < values_.size(); ++column) {
      const std::size_t place = header_.empty() ? column : places_[column];
      if (cell_at(place).empty()) {
        if (column >= layout_.required) continue;
        return fail("{} has no {}; each row needs {}", quote(rows_.text()), layout_.columns[column],
                    expected());
      }
      const Result<double> value = read_value(cells[place]);
      if (!value) {
        return fail("{} is {}, {}", layout_.columns[column], quote(cells[place]),
                    value.error().message);
      }
      values_[column] = *value;
    }
    return {};
  }

  Result<double> read_value(std::string_view cell) {
    const std::optional<Numeral> numeral = read_numeral(cell);
    if (!numeral) return fail("which is not a number");
    if (!std::isfinite(numeral->value)) return fail("and NaN and infinity are refused");
    const char mark = numeral->decimal_mark;
    if (!numeral->ambiguous || (mark == '.' && rows_.separator() == ',')) return numeral->value;
    const std::string& marks = marks_in_file();
    const bool is_usual = mark == '.' || rows_.separator() == ';';
    if (marks == std::string{mark} || (marks.empty() && is_usual)) return numeral->value;
    return fail(
        "which could have decimals or thousands; write numbers with a decimal point and no "
        "grouping");
  }

  /// The decimal marks that the file's numbers have beyond doubt.
  const std::string& marks_in_file() {
    if (marks_) return *marks_;
    std::string marks;
    for (Rows rows(text_); rows.next();) {
      for (const std::string_view cell : rows.cells()) {
        const Numeral numeral = read_numeral(cell).value_or(Numeral{});
        const char mark = numeral.decimal_mark;
        if (mark != 0 && !numeral.ambiguous && marks.find(mark) == std::string::npos) marks += mark;
      }
    }
    return marks_.emplace(marks);
  }

  static constexpr std::size_t nowhere = ~std::size_t{0};

  std::string_view text_;
  Rows rows_;
  const TableLayout& layout_;
  const Log& log_;
  std::optional<Rows> titled_;
  std::string_view header_;
  std::size_t header_cells_ = 0;
  std::vector<std::size_t> places_;
  std::size_t label_place_ = nowhere;
  std::optional<std::string> marks_;
  std::vector<double> values_;
};

}  // namespace

Result<void> read_table(std::string_view bytes, const TableLayout& layout, const Log& log,
                        const std::function<Result<void>(const TableRow&)>& take) {
  const Result<std::string> text = plain_text(bytes);
  BERM_TRY(text);
  return TableReader(*text, layout, log).run(take);
}

}  // namespace berm
