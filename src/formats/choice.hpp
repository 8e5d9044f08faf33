#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <berm/result.hpp>

/// Choosing one of the things in a file: a line, a surface, a profile, a band or a channel.

namespace berm {

struct Choice {
  /// May be empty, or the same as another's.
  std::string name;
  /// What helps a user to tell it from the others, such as "700 m".
  std::string detail{};
  /// The numbers that the file itself knows it by. Only a thing that has none is known by its place
  /// in the list.
  std::vector<std::string> ids{};
  /// The listing starts with the greatest.
  double rank = 0;
};

/// How a refusal words the question.
struct Question {
  /// In the singular: "surface".
  std::string_view thing;
  /// Such as `give --select` or `set "select" to`.
  std::string_view how;
};

/// The place of the one that `select` names, or of the only one if it is empty. Otherwise the error
/// lists exactly what to type for each. There is at least one choice.
Result<std::size_t> choose(std::span<const Choice> choices, const std::string& select,
                           const Question& question);

/// The same error, for a caller that matches in its own way.
Error ask_which(std::span<const Choice> choices, const std::string& select,
                const Question& question);

}  // namespace berm
