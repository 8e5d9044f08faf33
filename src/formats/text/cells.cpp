#include "formats/text/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace berm {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::string_view windows_no_break_space = "\xA0";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string_view trimmed(std::string_view text, std::string_view padding) {
  for (std::size_t before = npos; before != text.size();) {
    before = text.size();
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    text.remove_suffix(text.size() - (text.find_last_not_of(padding) + 1));
    if (text.starts_with(no_break_space)) text.remove_prefix(no_break_space.size());
    if (text.ends_with(no_break_space)) text.remove_suffix(no_break_space.size());
    if (text.starts_with(windows_no_break_space)) text.remove_prefix(1);
    // After any other byte, it may be the end of a letter in UTF-8.
    if (text.size() > 1 && text.ends_with(windows_no_break_space) &&
        is_digit(text[text.size() - 2]))
      text.remove_suffix(1);
  }
  return text;
}

/// Where the next separator outside quotes is.
std::size_t find_unquoted(std::string_view line, char separator) {
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    quoted = quoted != (line[at] == '"');
    if (!quoted && line[at] == separator) return at;
  }
  return npos;
}

void split_at(std::string_view line, char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  for (std::size_t end = 0; end != npos; line.remove_prefix(end == npos ? 0 : end + 1)) {
    end = find_unquoted(line, separator);
    const std::string_view cell = trimmed(line.substr(0, end), " \t\"");
    if (!cell.empty() || separator != ' ') cells.push_back(cell);
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

bool all_numerals(const std::vector<std::string_view>& cells) {
  return std::ranges::all_of(cells,
                             [](std::string_view cell) { return read_numeral(cell).has_value(); });
}

/// Whether `digits` are one to three digits and then threes, with `mark` between them.
bool groups_thousands(std::string_view digits, char mark) {
  if (digits.size() < 5 || digits.size() % 4 == 0 || digits.front() == '0') return false;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    if ((digits.size() - at) % 4 == 0 ? digits[at] != mark : !is_digit(digits[at])) return false;
  }
  return true;
}

#ifdef __EMSCRIPTEN__
/// Its library has no from_chars for doubles. It has no locales either, so strtod does as well.
std::optional<double> read_plain(std::string_view text) {
  if (text.empty() || text.find_first_of("+-") == 0 || text.find_first_of("xX \t\r\n\v\f") != npos)
    return std::nullopt;
  const std::string whole(text);
  char* stop = nullptr;
  const double value = std::strtod(whole.c_str(), &stop);
  return stop == std::to_address(whole.end()) ? std::optional(value) : std::nullopt;
}
#else
std::optional<double> read_plain(std::string_view text) {
  double value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, problem] = std::from_chars(std::to_address(text.begin()), end, value);
  if (text.empty() || text.front() == '-' || stop != end) return std::nullopt;
  if (problem == std::errc::result_out_of_range) return text.find('-') != npos ? 0 : HUGE_VAL;
  return value;
}
#endif

std::optional<Numeral> read_unsigned(std::string_view cell) {
  if (const std::optional<double> value = read_plain(cell)) {
    return Numeral{*value, cell.find('.') != npos ? '.' : '\0', groups_thousands(cell, '.')};
  }
  std::string text(cell);
  for (const std::string_view space :
       {no_break_space, std::string_view("\xE2\x80\xAF"), windows_no_break_space}) {
    for (std::size_t at = 0; (at = text.find(space)) != npos;) text.replace(at, space.size(), "'");
  }
  // The last mark is the decimal one, unless it is one of several alike.
  const std::size_t last = text.find_last_of(".,");
  const bool has_decimals = last != npos && text.find(text[last]) == last;
  Numeral numeral{0, has_decimals ? text[last] : '\0', groups_thousands(text, ',') && has_decimals};
  std::string whole = text.substr(0, has_decimals ? last : npos);
  for (const char mark : {',', '.', '\'', ' '}) {
    if (groups_thousands(whole, mark)) std::erase(whole, mark);
  }
  const std::optional<double> value =
      read_plain(has_decimals ? whole + '.' + text.substr(last + 1) : whole);
  if (!value) return std::nullopt;
  numeral.value = *value;
  return numeral;
}

}  // namespace

char split_cells(std::string_view line, std::vector<std::string_view>& cells, char preferred) {
  const auto has = [&](char separator) {
    return find_unquoted(trimmed(line, " \t"), separator) != npos;
  };
  // Spaces beside another separator are only padding.
  const auto is_padded = [&] {
    return std::ranges::any_of(std::array{", ", "; ", "\t"},
                               [&](const char* mark) { return line.find(mark) != npos; });
  };
  if (preferred != 0 && has(preferred) && !(preferred == ' ' && is_padded())) {
    split_at(line, preferred, cells);
    return preferred;
  }
  const bool comma_then_tab = line.find(",\t") != npos || line.find("\t,") != npos;
  char separator = has(';') ? ';' : has('\t') && !comma_then_tab ? '\t' : has(',') ? ',' : ' ';
  split_at(line, separator, cells);
  const auto has_gap = [](std::string_view cell) { return cell.find(' ') != npos; };
  if (separator == ',' && std::ranges::any_of(cells, has_gap)) {
    // As in "1,5 2,5", where the commas are decimal.
    std::vector<std::string_view> words;
    split_at(line, ' ', words);
    const auto ends_in_comma = [](std::string_view word) { return word.ends_with(','); };
    if (all_numerals(words) && std::ranges::none_of(words, ends_in_comma)) {
      cells = words;
      separator = ' ';
    }
  }
  return separator;
}

std::optional<Numeral> read_numeral(std::string_view cell) {
  constexpr std::string_view typeset_minus = "\xE2\x88\x92";
  const bool negative = cell.starts_with('-') || cell.starts_with(typeset_minus);
  if (negative || cell.starts_with('+'))
    cell.remove_prefix(cell.starts_with(typeset_minus) ? typeset_minus.size() : 1);
  std::optional<Numeral> numeral = read_unsigned(cell);
  if (numeral && negative) numeral->value = -numeral->value;
  return numeral;
}

}  // namespace berm
