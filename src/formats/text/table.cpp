#include "formats/text/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/text/cells.hpp"
#include "formats/text/headings.hpp"
#include "formats/text/rows.hpp"
#include "formats/text/unicode.hpp"

namespace berm {
namespace {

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
      if (read) read = take({values_, cell_at(label_place_), is_in_degrees_});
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
      const Result<bool> is_header = read_header(rows_.text());
      BERM_TRY(is_header);
      if (*is_header) {
        suspect.reset();
      } else if (is_like_data(numerals)) {
        if (!suspect) suspect = rows_;
      } else if (!titled_) {
        titled_ = rows_;
      }
    }
    if (!suspect && !header_.empty()) return false;
    if (!suspect) suspect = titled_;
    if (!suspect) return false;
    return resume_at(suspect);
  }

  /// Under a header there may be a row of units, but that has no digits.
  bool is_like_data(std::size_t numerals) const {
    if (!header_.empty() && rows_.text().find_first_of("0123456789") != std::string_view::npos)
      return true;
    return numerals > 0 && (rows_.separator() != ' ' || read_numeral(rows_.cells()[0]));
  }

  Result<bool> resume_at(const std::optional<Rows>& row) {
    if (row) rows_ = *row;
    if (header_.empty()) BERM_TRY(read_commented_header());
    if (row || !titled_) return true;
    if (header_.empty() && heads_numbered_rows(*titled_)) {
      return fail(
          "line {}: the first column seems to number the rows, and {} does not say which "
          "are {}; give those columns these names",
          titled_->line(), quote(titled_->text()), expected());
    }
    if (log_) {
      log_(
          fmt::format("line {} is taken for a title: {}", titled_->line(), quote(titled_->text())));
    }
    return true;
  }

  /// As numpy and gnuplot write one. Its "#" may also head a column.
  Result<void> read_commented_header() {
    const std::string_view comment = rows_.comment();
    Cells cells;
    for (const std::string_view text :
         {comment.substr(std::min(comment.find_first_not_of("#/ "), comment.size())), comment}) {
      split_cells(text, cells);
      if (header_.empty() && cells.size() == rows_.cells().size()) BERM_TRY(read_header(text));
    }
    return {};
  }

  /// Whether a title is really a header, over columns that cannot be taken in their order.
  bool heads_numbered_rows(const Rows& title) const {
    const Cells& cells = rows_.cells();
    if (cells.size() <= layout_.required || cells.size() != title.cells().size()) return false;
    if (Heading(title.cells()[0]).meaning == "id") return true;
    Rows second = rows_;
    return cells[0] == "1" && second.next() && second.cells()[0] == "2";
  }

  Result<bool> read_header(std::string_view text) {
    Cells cells;
    split_cells(text, cells);
    std::vector<Heading> headings(cells.begin(), cells.end());
    const auto place_of = [&](std::string_view column) {
      auto place = std::ranges::find(headings, column, &Heading::name);
      if (place == headings.end()) place = std::ranges::find(headings, column, &Heading::meaning);
      return place == headings.end() || column.empty()
                 ? nowhere
                 : static_cast<std::size_t>(place - headings.begin());
    };
    std::vector<std::size_t> places(layout_.columns.size());
    std::ranges::transform(layout_.columns, places.begin(), place_of);
    if (std::ranges::count(std::span(places).first(layout_.required), nowhere) > 0) {
      if (place_of("lat") == nowhere) return false;
      if (!layout_.takes_degrees || place_of("lon") == nowhere) {
        return fail(
            "line {}: the columns are latitude and longitude; give x and y in the world's "
            "coordinates",
            rows_.line());
      }
      places[0] = place_of("lon");
      places[1] = place_of("lat");
      is_in_degrees_ = true;
    }
    for (std::size_t column = 0; column < places.size(); ++column) {
      if (places[column] == nowhere || !headings[places[column]].is_in_feet) continue;
      const std::string heading = quote(cells[places[column]]);
      // The two kinds of foot differ by metres over a map's coordinates.
      if (layout_.columns[column] != "z")
        return fail("line {}: {} is in feet; give it in metres", rows_.line(), heading);
      if (log_) log_(fmt::format("{} is in feet; converting it to metres", heading));
      column_in_feet_ = column;
    }
    places_ = places;
    header_ = text;
    header_cells_ = cells.size();
    label_place_ = place_of(layout_.label);
    return true;
  }

  std::string expected() const {
    return fmt::format("{}", fmt::join(layout_.columns.first(layout_.required), ","));
  }

  std::string_view cell_at(std::size_t place) const {
    return place < rows_.cells().size() ? rows_.cells()[place] : "";
  }

  Result<void> read_row() {
    const Cells& cells = rows_.cells();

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
      values_[column] = *value * (column == column_in_feet_ ? 0.3048 : 1);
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
  std::size_t column_in_feet_ = nowhere;
  bool is_in_degrees_ = false;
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
