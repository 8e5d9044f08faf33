#include "instances/plot_codec.hpp"

#include <algorithm>

namespace berm {
namespace {

/// An item's first byte says which of its rarer parts follow.
enum Parts : std::uint8_t { raised = 1, tilted = 2, stretched = 4, marked = 8 };

constexpr std::size_t least_item_bytes = 10;

void write_item(const Item& item, std::uint32_t previous, ByteWriter& out) {
  const auto [heading, pitch, roll] = item.turn;
  const bool is_even = item.scale[1] == item.scale[0] && item.scale[2] == item.scale[0];
  const auto parts = static_cast<std::uint8_t>(
      (item.z_mm != 0 ? raised : 0) | (pitch != 0 || roll != 0 ? tilted : 0) |
      (is_even ? 0 : stretched) | (item.state != 0 ? marked : 0));
  out.put(parts, item.x_mm, item.y_mm, heading);
  out.put_count(item.serial - previous);
  out.put_count(item.type);
  out.put_count(item.scale[0]);
  if ((parts & raised) != 0) out.put_signed(item.z_mm);
  if ((parts & tilted) != 0) out.put(pitch, roll);
  if ((parts & stretched) != 0) {
    out.put_count(item.scale[1]);
    out.put_count(item.scale[2]);
  }
  if ((parts & marked) != 0) {
    out.put(item.state);
    out.put_count(item.borne_slope);
    out.put_count(item.borne_features);
  }
}

void read_item(ByteReader& in, std::uint32_t previous, Item& item) {
  const auto count = [&] { return static_cast<std::uint32_t>(in.get_count()); };
  const auto parts = in.get<std::uint8_t>();
  in.get_into(item.x_mm, item.y_mm, item.turn[0]);
  item.serial = previous + count();
  item.type = static_cast<std::uint16_t>(count());
  item.scale.fill(count());
  if ((parts & raised) != 0) item.z_mm = static_cast<std::int32_t>(in.get_signed());
  if ((parts & tilted) != 0) in.get_into(item.turn[1], item.turn[2]);
  if ((parts & stretched) != 0) item.scale = {item.scale[0], count(), count()};
  if ((parts & marked) != 0) {
    in.get_into(item.state);
    item.borne_slope = static_cast<std::uint16_t>(count());
    item.borne_features = count();
  }
  const bool fits = item.x_mm < plot_mm && item.y_mm < plot_mm && item.serial >= previous &&
                    item.serial < 2 * Item::first_placed &&
                    (item.state < 2 * Item::bit_of(Unfit::water) || item.state == Item::erased);
  if (!fits) in.reject();
}

}  // namespace

Bytes encode_plot(std::span<const Item> items) {
  ByteWriter out;
  std::uint32_t previous = 0;
  for (const Item& item : items) {
    write_item(item, previous, out);
    previous = item.serial;
  }
  return out.bytes();
}

std::optional<Plot> decode_plot(std::span<const std::byte> bytes) {
  Plot plot;
  plot.reserve(bytes.size() / least_item_bytes);
  ByteReader in(bytes);
  for (std::uint32_t previous = 0; !in.at_end(); previous = plot.back().serial)
    read_item(in, previous, plot.emplace_back());
  if (in.failed()) return std::nullopt;
  return plot;
}

std::optional<Bytes> toggle_items(std::span<const std::byte> a, std::span<const std::byte> b) {
  const std::optional<Plot> first = decode_plot(a);
  const std::optional<Plot> second = decode_plot(b);
  if (!first || !second || !std::ranges::is_sorted(*first) || !std::ranges::is_sorted(*second))
    return std::nullopt;
  Plot alone;
  std::ranges::set_symmetric_difference(*first, *second, std::back_inserter(alone));
  return encode_plot(alone);
}

std::optional<std::int32_t> count_placed(std::span<const std::byte> bytes) {
  const std::optional<Plot> plot = decode_plot(bytes);
  if (!plot || std::ranges::adjacent_find(*plot, {}, &Item::serial) != plot->end())
    return std::nullopt;
  const auto placed = static_cast<std::size_t>(std::ranges::count_if(*plot, &Item::is_placed));
  if (placed > max_placed_in_plot) return std::nullopt;
  return static_cast<std::int32_t>(placed);
}

}  // namespace berm
