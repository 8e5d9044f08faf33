#pragma once

#include <string_view>
#include <utility>

#include <fmt/core.h>

#include <berm/result.hpp>

/// Returns the error of a Result that failed.
#define BERM_TRY(expression) BERM_TRY_AS(BERM_JOIN(tried_, __COUNTER__), expression)

// Each use has a name of its own, so that one inside another's lambda shadows nothing.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared.
#define BERM_TRY_AS(name, result) \
  if (const auto& name = (result); !(name)) return (name).error()
// NOLINTEND(bugprone-macro-parentheses)
#define BERM_JOIN(a, b) BERM_JOIN_EXPANDED(a, b)
#define BERM_JOIN_EXPANDED(a, b) a##b

namespace berm {

template <class... Arguments>
Error fail(ErrorCode code, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return {fmt::format(format, std::forward<Arguments>(arguments)...), code};
}

/// For bad input.
template <class... Arguments>
Error fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return {fmt::format(format, std::forward<Arguments>(arguments)...)};
}

/// The same error, with the place where it happened in front.
inline Error within(std::string_view place, const Error& error) {
  return {fmt::format("{}: {}", place, error.message), error.code};
}

}  // namespace berm
