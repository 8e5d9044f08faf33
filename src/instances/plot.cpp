#include "instances/plot.hpp"

#include <algorithm>
#include <bit>

#include "base/hash.hpp"
#include "base/spelling.hpp"

namespace berm {
namespace {

constexpr unsigned serial_bits = 20;
constexpr unsigned plot_bits = 22;

std::uint32_t first_choice(const Item& item) {
  const std::uint64_t place =
      std::uint64_t{item.type} << 32U | std::uint64_t{item.x_mm} << 16U | item.y_mm;
  const std::uint64_t pose = std::uint64_t{static_cast<std::uint32_t>(item.z_mm)} << 32U ^
                             std::uint64_t{static_cast<std::uint16_t>(item.turn[0])} << 16U ^
                             item.scale[0];
  return static_cast<std::uint32_t>(scramble(scramble(place) ^ pose) % Item::first_placed);
}

/// The serials that placed items have, less Item::first_placed.
class Serials {
 public:
  explicit Serials(std::size_t most) : slots_(std::bit_ceil(2 * most + 2), vacant) {}

  /// False if it was taken already.
  bool take(std::uint32_t serial) {
    for (std::size_t slot = serial;; ++slot) {
      std::uint32_t& held = slots_[slot & (slots_.size() - 1)];
      if (held == serial) return false;
      if (held != vacant) continue;
      held = serial;
      return true;
    }
  }

 private:
  static constexpr std::uint32_t vacant = ~0U;
  std::vector<std::uint32_t> slots_;
};

}  // namespace

std::string_view name_of(Unfit reason) {
  return name_in({"hole", "feature", "slope", "water"}, reason);
}

std::optional<Unfit> Item::hidden() const {
  if (state == 0) return std::nullopt;
  return static_cast<Unfit>(std::countr_zero(state));
}

PlotPoint plot_point(const Grid& grid, Vec2 position) {
  const std::int64_t x = to_mm(position.x - grid.origin.x);
  const std::int64_t y = to_mm(position.y - grid.origin.y);
  const TileKey plot{static_cast<std::int32_t>(floor_div(x, plot_mm)),
                     static_cast<std::int32_t>(floor_div(y, plot_mm))};
  return {plot, static_cast<std::uint16_t>(x - std::int64_t{plot.x} * plot_mm),
          static_cast<std::uint16_t>(y - std::int64_t{plot.y} * plot_mm)};
}

TileBox plots_in(const Grid& grid, const Area& area) {
  return {plot_point(grid, area.min).plot, plot_point(grid, area.max).plot};
}

InstanceId id_of(TileKey plot, std::uint32_t serial) {
  // The plot's numbers are zigzagged and their bits interleaved, so near plots have short ids.
  const auto spread = [](std::int32_t index) {
    std::uint64_t bits =
        static_cast<std::uint32_t>(index) << 1U ^ static_cast<std::uint32_t>(index >> 31U);
    bits = (bits | bits << 16U) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8U) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4U) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2U) & 0x3333333333333333U;
    return (bits | bits << 1U) & 0x5555555555555555U;
  };
  return (spread(plot.x) | spread(plot.y) << 1U) << serial_bits | serial;
}

TileKey plot_of(InstanceId id) {
  const auto gather = [](std::uint64_t spread) {
    std::uint32_t bits = 0;
    for (unsigned bit = 0; bit < plot_bits; ++bit)
      bits |= static_cast<std::uint32_t>(spread >> 2 * bit & 1U) << bit;
    return static_cast<std::int32_t>(bits >> 1U ^ (0 - (bits & 1U)));
  };
  return {gather(id >> serial_bits), gather(id >> (serial_bits + 1))};
}

std::uint32_t serial_of(InstanceId id) {
  return static_cast<std::uint32_t>(id % (1U << serial_bits));
}

bool add_items(Plot& plot, std::span<Item> items, bool once) {
  const auto site_of = [](const Item& item) { return std::tuple(item.type, item.x_mm, item.y_mm); };
  Plot standing = once ? plot : Plot();
  std::ranges::sort(standing, {}, site_of);
  Serials serials(plot.size() + items.size());
  for (const Item& item : plot) {
    if (item.is_placed()) serials.take(item.serial - Item::first_placed);
  }
  bool is_crowded = false;
  for (Item& item : items) {
    if (std::ranges::binary_search(standing, site_of(item), {}, site_of)) continue;
    std::uint32_t serial = first_choice(item);
    // Long steps keep a heap of twins from searching through each other.
    const std::uint32_t step = static_cast<std::uint32_t>(scramble(plot.size())) | 1U;
    for (; !serials.take(serial); is_crowded = true) serial = (serial + step) % Item::first_placed;
    item.serial = Item::first_placed + serial;
    plot.push_back(item);
  }
  std::ranges::sort(plot, {}, &Item::serial);
  return is_crowded;
}

Plot overlaid(Plot sown, const Plot& stored) {
  if (stored.empty()) return sown;
  Plot plot;
  plot.reserve(sown.size() + stored.size());
  std::ranges::set_union(stored, sown, std::back_inserter(plot), {}, &Item::serial, &Item::serial);
  std::erase_if(plot, [](const Item& item) { return item.state == Item::erased; });
  return plot;
}

Plot to_store(Plot plot, const Plot& sown) {
  if (sown.empty()) return plot;
  Plot stored;
  std::ranges::set_difference(sown, plot, std::back_inserter(stored), {}, &Item::serial,
                              &Item::serial);
  for (Item& gone : stored) gone = {.serial = gone.serial, .state = Item::erased};
  std::ranges::set_difference(plot, sown, std::back_inserter(stored));
  std::ranges::sort(stored, {}, &Item::serial);
  return stored;
}

}  // namespace berm
