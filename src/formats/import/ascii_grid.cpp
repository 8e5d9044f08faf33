#include "formats/import/ascii_grid.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <string>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

constexpr std::size_t longest_word = 500;

bool is_number(std::string_view word) {
  return word.find_first_not_of("0123456789+-.,eE") == std::string_view::npos &&
         word.find_first_of("0123456789") != std::string_view::npos;
}

/// The ways in which programs write that there is no value.
bool is_blank(std::string_view word) {
  constexpr std::array<std::string_view, 6> blanks{"nan", "-nan", "null", "*", "1.#qnan", "\x1a"};
  return std::ranges::find(blanks, lowercase(word)) != blanks.end();
}

/// Takes a file's letters one by one. The body starts with the first line that starts with a value.
class Scanner {
 public:
  /// False at the end of a word that is no value.
  bool take(char letter) {
    if (letter != ' ' && letter != '\t' && letter != '\r' && letter != '\n') {
      if (word_.size() < longest_word) word_ += letter;
      return true;
    }
    if (!word_.empty()) {
      const bool is_value = is_number(word_) || is_blank(word_);
      if (in_body_ && !is_value) return false;
      in_body_ = in_body_ || (starts_line_ && is_value);
      starts_line_ = false;
      word_.clear();
    }
    if (letter == '\n') ++line_;
    starts_line_ = starts_line_ || letter == '\n' || letter == '\r';
    return true;
  }

  Error error() const { return fail("line {}: {} is not a number", line_, quote(word_)); }

 private:
  std::string word_;
  std::int64_t line_ = 1;
  bool starts_line_ = true;
  bool in_body_ = false;
};

}  // namespace

Result<void> require_numbers_in_grid(GDALDataset& dataset) {
  const std::string_view driver = dataset.GetDriverName();
  if (driver != "AAIGrid" && driver != "GRASSASCIIGrid") return {};
  const std::unique_ptr<VSILFILE, decltype(&VSIFCloseL)> file(
      VSIFOpenL(dataset.GetDescription(), "rb"), VSIFCloseL);
  if (!file) return fail(ErrorCode::io, "cannot be read");
  Scanner scanner;
  std::string chunk(std::size_t{1} << 16U, 0);
  while (const std::size_t size = VSIFReadL(chunk.data(), 1, chunk.size(), file.get())) {
    for (const char letter : std::string_view(chunk).substr(0, size)) {
      if (!scanner.take(letter)) return scanner.error();
    }
  }
  if (!scanner.take(' ')) return scanner.error();
  return {};
}

}  // namespace berm
