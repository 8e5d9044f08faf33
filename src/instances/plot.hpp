#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <berm/instances.hpp>

#include "base/bytes.hpp"
#include "base/coordinates.hpp"
#include "base/vectors.hpp"

/// Instances are kept by plots: squares of 64 m from the grid's origin, whatever its spacing. Where
/// one stands is not kept, only how it stands to the ground. So to follow the ground costs no
/// storage and no record, and cannot drift.

namespace berm {

inline constexpr int plot_mm = 64'000;

/// The grid whose tiles are a world's plots.
inline Grid plot_grid(const Grid& grid) { return {grid.origin, 1}; }
inline Area plot_area(const Grid& grid, TileKey plot) {
  return area_of(plot_grid(grid), box_of(plot));
}
/// Holds all that can stand in a plot, and nothing of its neighbours'.
inline Area inside_of_plot(const Grid& grid, TileKey plot) {
  const Area whole = plot_area(grid, plot);
  return {whole.min, whole.max - Vec2{to_metres(0.5), to_metres(0.5)}};
}
/// Of an area that is within the limits.
TileBox plots_in(const Grid& grid, const Area& area);

/// What is kept of one instance.
struct Item {
  /// A recipe's are numbered from 1 as they are sown. Those from here up were placed.
  static constexpr std::uint32_t first_placed = 1U << 19U;
  /// Stands for one of a recipe's that was erased.
  static constexpr std::uint8_t erased = 0x80;
  static constexpr std::uint8_t bit_of(Unfit reason) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(reason));
  }

  /// Unique in its plot.
  std::uint32_t serial = 0;
  std::uint16_t type = 0;
  /// From the plot's south-west corner.
  std::uint16_t x_mm = 0;
  std::uint16_t y_mm = 0;
  /// Heading, pitch and roll, in hundredths of a degree.
  std::array<std::int16_t, 3> turn{};
  /// Above the ground if it follows, and otherwise above zero.
  std::int32_t z_mm = 0;
  /// In thousandths.
  std::array<std::uint32_t, 3> scale{1000, 1000, 1000};

  /// A bit for each reason for which it is hidden, or `erased`.
  std::uint8_t state = 0;
  /// What it put up with before it was hidden, and so will again: a slope beyond its type's, in
  /// hundredths of a degree, and the features that covered it, as Covering::former.
  std::uint16_t borne_slope = 0;
  std::uint32_t borne_features = 0;

  bool is_placed() const { return serial >= first_placed; }
  bool has(Unfit reason) const { return (state & bit_of(reason)) != 0; }
  void set(Unfit reason, bool holds) {
    state = static_cast<std::uint8_t>(holds ? state | bit_of(reason) : state & ~bit_of(reason));
  }
  std::optional<Unfit> hidden() const;

  friend auto operator<=>(const Item&, const Item&) = default;
};

/// In the order of their serials.
using Plot = std::vector<Item>;

/// The most that edits may place in one plot.
inline constexpr std::size_t max_placed_in_plot = Item::first_placed / 2;

/// A point to the millimetre, as a plot and a place in it.
struct PlotPoint {
  TileKey plot;
  std::uint16_t x_mm;
  std::uint16_t y_mm;
};
PlotPoint plot_point(const Grid& grid, Vec2 position);

inline Vec2 position_of(const Grid& grid, TileKey plot, const Item& item) {
  return grid.origin + Vec2{to_metres(std::int64_t{plot.x} * plot_mm + item.x_mm),
                            to_metres(std::int64_t{plot.y} * plot_mm + item.y_mm)};
}

/// Whether a point is in an area and not on its north or east edge, so that areas which meet share
/// nothing.
inline bool is_owned_by(const Area& area, Vec2 point) {
  return point.x >= area.min.x && point.x < area.max.x && point.y >= area.min.y &&
         point.y < area.max.y;
}

/// An id is its plot and its serial. Within 2,000 km of the grid's origin it fits in a double.
InstanceId id_of(TileKey plot, std::uint32_t serial);
TileKey plot_of(InstanceId id);
std::uint32_t serial_of(InstanceId id);

/// Adds items, and gives them serials that come of what they are: so a stale id does not lead to a
/// newcomer. With `once`, one whose twin stands there already is left out. It is true if a serial
/// was taken, so that one depends on what else is in the plot.
bool add_items(Plot& plot, std::span<Item> items, bool once);

/// A recipe's items, with those that are stored in their place or beside them.
Plot overlaid(Plot sown, const Plot& stored);
/// What must be stored for `overlaid` to give a plot.
Plot to_store(Plot plot, const Plot& sown);

}  // namespace berm
