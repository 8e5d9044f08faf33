#include "base/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "base/try.hpp"
#include "base/utf8.hpp"

namespace berm {
namespace {

constexpr std::size_t longest_quote = 48;

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + static_cast<std::size_t>(letter != b[i - 1]);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view word, std::span<const std::string_view> known,
                    std::size_t most_listed) {
  const std::string typed = lowercase(word.substr(0, longest_quote));
  const auto distance = [&](std::string_view name) { return edit_distance(typed, name); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest == known.end()) return "there are none";
  if (2 * distance(*nearest) <= std::max(typed.size(), nearest->size())) {
    return "did you mean " + quote(*nearest) + "?";
  }
  std::string list;
  for (const std::string_view name : known.first(std::min(known.size(), most_listed))) {
    list += (list.empty() ? "choose from " : ", ") + quote(name);
  }
  return known.size() > most_listed ? list + " and more" : list;
}

Result<std::size_t> find_name(std::string_view what, std::string_view name,
                              std::span<const std::string> names) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  return fail(ErrorCode::not_found, "no {} is named {}; {}", what, quote(name),
              suggest(name, std::vector<std::string_view>(names.begin(), names.end())));
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string quote(std::string_view text) {
  std::size_t size = std::min(text.size(), longest_quote);
  const auto continues_a_letter = [&](std::size_t at) {
    return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80;
  };
  while (size > 0 && continues_a_letter(size)) --size;
  std::string shown(text.substr(0, size));
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < 0x20; }, ' ');
  if (!is_utf8(shown, [](std::uint32_t /*code*/) { return true; }))
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte >= 0x80; }, '?');
  return '"' + shown + (size < text.size() ? "...\"" : "\"");
}

}  // namespace berm
