#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include <berm/result.hpp>

namespace berm {

/// The way out for a word that is not one of `known`: `did you mean "reach"?` if one is near,
/// and otherwise the list to choose from, up to `most_listed` of it.
std::string suggest(std::string_view word, std::span<const std::string_view> known,
                    std::size_t most_listed = 20);

/// The place of a name in a list, or an error that suggests one. `what` is "paint layer", say.
Result<std::size_t> find_name(std::string_view what, std::string_view name,
                              std::span<const std::string> names);

/// The name of an enumerator in a list of them all; empty if it has none.
template <class Enum>
std::string_view name_in(std::initializer_list<std::string_view> names, Enum value) {
  const auto index = static_cast<std::size_t>(value);
  return index < names.size() ? names.begin()[index] : "";
}

/// ASCII letters in lower case, whatever the locale.
std::string lowercase(std::string_view text);

/// A user's text in quotes, cut short and made safe for a one-line message.
std::string quote(std::string_view text);

}  // namespace berm
