#pragma once

#include <optional>
#include <span>

#include "instances/plot.hpp"

/// Plots as bytes; docs/format.md gives the layout. No bytes are an empty plot.

namespace berm {

/// The items are in order.
Bytes encode_plot(std::span<const Item> items);
/// Safe on any bytes. Serials may repeat, as they do in what `toggle_items` gives.
std::optional<Plot> decode_plot(std::span<const std::byte> bytes);

/// The items that are in one of two plots alone. Of two states it gives their difference, and of
/// either state and that difference, the other.
std::optional<Bytes> toggle_items(std::span<const std::byte> a, std::span<const std::byte> b);

/// How many of a plot's items were placed; nothing unless it is a sound plot.
std::optional<std::int32_t> count_placed(std::span<const std::byte> bytes);

}  // namespace berm
