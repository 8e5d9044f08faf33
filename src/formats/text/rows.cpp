#include "formats/text/rows.hpp"

#include <algorithm>

#include "formats/text/cells.hpp"

namespace berm {
namespace {

constexpr std::size_t longest_quoted_row = 4096;

/// A lone "#" may head a column of row numbers, and "#REF!" is a spreadsheet's failed value.
bool starts_comment(std::string_view cell, char separator) {
  if (!cell.starts_with('#')) return cell.starts_with("//");
  if (cell == "#") return separator == ' ';
  return cell.find(' ') != std::string_view::npos ||
         !(cell.ends_with('!') || cell.ends_with('?') || cell == "#N/A" || cell == "#NV");
}

/// A spreadsheet quotes a cell that has several lines. Any other odd quote stands for inches.
std::string_view first_row(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.find('"') == std::string_view::npos || line.starts_with('#')) return line;
  const auto is_border = [&](std::size_t at) {
    return at >= text.size() || std::string_view(",;\t\n").find(text[at]) != std::string_view::npos;
  };
  bool is_quoted = false;
  for (std::size_t at = 0; at < std::min(text.size(), longest_quoted_row); ++at) {
    if (text[at] == '\n' && !is_quoted) return text.substr(0, at);
    if (text[at] != '"') continue;
    if (is_quoted && text.substr(at).starts_with(R"("")")) {
      ++at;
    } else if (is_border(is_quoted ? at + 1 : at - 1)) {
      is_quoted = !is_quoted;
    } else {
      return line;
    }
  }
  return is_quoted || text.size() > longest_quoted_row ? line : text;
}

}  // namespace

bool Rows::next() {
  while (!rest_.empty()) {
    line_ += 1 + std::ranges::count(text_, '\n');
    text_ = first_row(rest_);
    rest_.remove_prefix(std::min(text_.size() + 1, rest_.size()));
    separator_ = split_cells(text_, cells_, preferred_);
    if (cells_.empty()) continue;
    if (!starts_comment(cells_[0], separator_)) return true;
    comment_ = text_;
  }
  return false;
}

void Rows::prefer(char separator) {
  preferred_ = separator;
  separator_ = split_cells(text_, cells_, preferred_);
}

std::size_t Rows::numerals() const {
  return std::ranges::count_if(
      cells_, [](std::string_view cell) { return read_numeral(cell).has_value(); });
}

}  // namespace berm
