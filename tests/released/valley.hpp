#pragma once

#include "scenario.hpp"

/// A world with the kinds of edit that version 0.2 added. Every later one must make it as it is.

namespace berm::released {

/// The ground that it starts from.
World bare_valley(const Host& host = {});

/// One undo step each.
std::vector<Edit> valley_edits();

/// It has those edits, one of them reverted, and one more step to be redone.
World valley(const Host& host = {});

inline constexpr std::string_view valley_hash = "039f7d18099947d096e9a40a2afbca98";
inline constexpr std::uint64_t valley_digest = 0x5e3fe263672453d;

}  // namespace berm::released
