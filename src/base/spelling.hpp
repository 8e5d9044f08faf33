#pragma once

#include <span>
#include <string>
#include <string_view>

#include <berm/result.hpp>

namespace berm {

/// The way out for a word that is not one of `known`: `did you mean "reach"?` if one is near,
/// and otherwise the list to choose from.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

/// The place of a name in a list, or an error that suggests one. `what` is "paint layer", say.
Result<std::size_t> find_name(std::string_view what, std::string_view name,
                              std::span<const std::string> names);

/// ASCII letters in lower case, whatever the locale.
std::string lowercase(std::string_view text);

/// A user's text in quotes, cut short and made safe for a one-line message.
std::string quote(std::string_view text);

}  // namespace berm
