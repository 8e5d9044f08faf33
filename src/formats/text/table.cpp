#include "formats/text/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/text/cells.hpp"
#include "formats/text/header.hpp"
#include "formats/text/headings.hpp"
#include "formats/text/rows.hpp"
#include "formats/text/unicode.hpp"

namespace berm {
namespace {

class TableReader {
 public:
  TableReader(std::string_view text, const TableLayout& layout, const Log& log)
      : text_(text), rows_(text), layout_(layout), log_(log), columns_(Columns::in_order(layout)) {}

  Result<void> run(const std::function<Result<void>(const TableRow&)>& take) {
    const Result<bool> has_rows = skip_preamble();
    BERM_TRY(has_rows);
    for (bool more = *has_rows; more; more = rows_.next()) {
      if (rows_.text() == header_) continue;  // As in files that were joined end to end.
      if (rows_.cells()[0] == "#") continue;  // Only a header may start so.
      Result<void> read = read_row();
      if (read) {
        read = take(
            {values_, cell_at(columns_.label_place), columns_.is_in_degrees, columns_.factors});
      }
      if (!read) return in_line(rows_, read.error());
    }
    return {};
  }

 private:
  static Error in_line(const Rows& row, const Error& error) {
    return within(fmt::format("line {}", row.line()), error);
  }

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
      } else if (!header_.empty()) {
        const Result<void> taken = columns_.take_units(rows_.cells(), false, layout_, log_);
        if (!taken) return in_line(rows_, taken.error());
      } else {
        if (!titled_) titled_ = rows_;
        last_title_ = rows_;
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
    if (header_.empty() && last_title_ && last_title_->cells().size() == rows_.cells().size()) {
      const Result<void> taken = columns_.take_units(last_title_->cells(), true, layout_, log_);
      if (!taken) return in_line(*last_title_, taken.error());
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
    Cells row;
    for (const std::string_view text :
         {comment.substr(std::min(comment.find_first_not_of("#/ "), comment.size())), comment}) {
      split_cells(rows_.text(), row, split_cells(text, cells));
      if (header_.empty() && cells.size() == row.size()) BERM_TRY(read_header(text));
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
    const Result<std::optional<Columns>> named = Columns::of_header(text, layout_, log_);
    if (!named) return in_line(rows_, named.error());
    const std::optional<Columns>& columns = *named;
    if (!columns) return false;
    columns_ = *columns;
    header_ = text;
    rows_.prefer(columns_.separator);
    return true;
  }

  std::string_view name_of_column(std::size_t column) const {
    if (columns_.is_in_degrees && column < 2) return column == 0 ? "lon" : "lat";
    return layout_.columns[column].empty() ? "a further value" : layout_.columns[column];
  }

  std::string expected() const {
    std::string names;
    for (std::size_t column = 0; column < layout_.required; ++column)
      names.append(column == 0 ? "" : ",").append(name_of_column(column));
    return names;
  }

  std::string_view cell_at(std::size_t place) const {
    return place < rows_.cells().size() ? rows_.cells()[place] : "";
  }

  Result<void> read_row() {
    const Cells& cells = rows_.cells();

    if (cells.size() > columns_.count) {
      return fail(
          "{} has {} values, where {} is expected; name the columns in a header, and with decimal "
          "commas put semicolons between values",
          quote(rows_.text()), cells.size(), header_.empty() ? expected() : quote(header_));
    }
    values_.assign(layout_.columns.size(), std::nan(""));
    for (std::size_t column = 0; column < values_.size(); ++column) {
      const std::size_t place = columns_.places[column];
      if (cell_at(place).empty()) {
        if (column >= layout_.required) continue;
        return fail("{} has no {}; each row needs {}", quote(rows_.text()), name_of_column(column),
                    expected());
      }
      const Result<double> value = read_value(cells[place], layout_.has_voids && column >= 2);
      if (!value) {
        return fail("{} is {}, {}", name_of_column(column), quote(cells[place]),
                    value.error().message);
      }
      values_[column] = *value * columns_.factors[column];
    }
    if (columns_.is_in_degrees && (std::abs(values_[0]) > 360 || std::abs(values_[1]) > 90)) {
      return fail("longitude {} and latitude {} are not on the globe; are the headings right?",
                  values_[0], values_[1]);
    }
    return {};
  }

  Result<double> read_value(std::string_view cell, bool may_be_void) {
    const std::optional<Numeral> numeral = read_numeral(cell);
    if (!numeral) return fail("which is not a number");
    if (!std::isfinite(numeral->value) && !may_be_void)
      return fail("and NaN and infinity are refused");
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
    for (Rows rows(text_, rows_.preferred()); rows.next();) {
      for (const std::string_view cell : rows.cells()) {
        const Numeral numeral = read_numeral(cell).value_or(Numeral{});
        const char mark = numeral.decimal_mark;
        if (mark != 0 && !numeral.ambiguous && marks.find(mark) == std::string::npos) marks += mark;
      }
    }
    return marks_.emplace(marks);
  }

  std::string_view text_;
  Rows rows_;
  const TableLayout& layout_;
  const Log& log_;
  Columns columns_;
  /// The first and the last row above the data that are not a header.
  std::optional<Rows> titled_;
  std::optional<Rows> last_title_;
  std::string_view header_;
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
