#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace berm {

using Cells = std::vector<std::string_view>;

/// The rows of a typed text that hold anything, one at a time. Comments are passed over.
class Rows {
 public:
  explicit Rows(std::string_view text, char preferred_separator = 0)
      : rest_(text), preferred_(preferred_separator) {}

  bool next();
  /// Splits this row and the later ones at a separator, wherever they have it.
  void prefer(char separator);
  char preferred() const { return preferred_; }

  const Cells& cells() const { return cells_; }
  std::string_view text() const { return text_; }
  std::size_t line() const { return line_; }
  char separator() const { return separator_; }
  /// How many of the cells are numbers.
  std::size_t numerals() const;
  /// The last one before this row.
  std::string_view comment() const { return comment_; }

 private:
  std::string_view rest_;
  std::string_view text_;
  std::string_view comment_;
  std::size_t line_ = 0;
  Cells cells_;
  char separator_ = 0;
  char preferred_;
};

}  // namespace berm
