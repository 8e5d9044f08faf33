#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

/// The members of a plain struct, in order, without a list of their names. Their number is the most
/// initialisers that it takes, and a structured binding of that length then names them.

namespace berm {

struct AnyMember {
  template <class T>
  operator T() const;
};

template <class Struct, class... Members>
constexpr std::size_t member_count() {
  if constexpr (requires { Struct{Members{}..., AnyMember{}}; }) {
    return member_count<Struct, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that it declares.
#define BERM_MEMBERS_OF(count, ...)                                \
  template <class Struct>                                          \
    requires(member_count<std::remove_const_t<Struct>>() == count) \
  auto members_of(Struct& value) {                                 \
    auto& [__VA_ARGS__] = value;                                   \
    return std::tie(__VA_ARGS__);                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

// A struct with another number of members needs a line here.
BERM_MEMBERS_OF(1, a)
BERM_MEMBERS_OF(2, a, b)
BERM_MEMBERS_OF(3, a, b, c)
BERM_MEMBERS_OF(4, a, b, c, d)
BERM_MEMBERS_OF(5, a, b, c, d, e)
BERM_MEMBERS_OF(6, a, b, c, d, e, f)
BERM_MEMBERS_OF(7, a, b, c, d, e, f, g)
BERM_MEMBERS_OF(8, a, b, c, d, e, f, g, h)
BERM_MEMBERS_OF(9, a, b, c, d, e, f, g, h, i)
BERM_MEMBERS_OF(10, a, b, c, d, e, f, g, h, i, j)
BERM_MEMBERS_OF(11, a, b, c, d, e, f, g, h, i, j, k)
BERM_MEMBERS_OF(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
BERM_MEMBERS_OF(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)

#undef BERM_MEMBERS_OF

}  // namespace berm
