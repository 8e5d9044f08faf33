#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/layers.hpp>

/// Playable space in a landscape: clusters of rectangular rooms, joined by paths. Lengths are
/// metres, and all of it lies within 1,000 km of the origin.

namespace berm {

struct Cluster {
  Vec2 centre{};
  /// Before its shift (1 m to 100 km).
  double radius = 100;
  /// In place of Rooms::cluster and Rooms::cluster_shift.
  std::optional<Landform> ground{};
  std::optional<Landform> shift{};
};

struct Room {
  Vec2 centre{};
  /// East to west, and south to north (1 m to 100 km).
  Vec2 size{40, 40};
  /// An index into Layout::clusters, if there are any.
  std::size_t cluster = 0;
  /// Generated rooms have "start", "end", "route", "hub" and "dead_end".
  std::vector<std::string> tags{};
  /// Where its paths cross its sides. If there are none they are worked out.
  std::vector<Vec2> doors{};
};

struct Path {
  /// Indices into Layout::rooms.
  std::size_t from = 0;
  std::size_t to = 0;
  /// Its middle line. If there are none it runs straight between the rooms' centres.
  std::vector<Vec2> points{};
  /// 0.1 to 1,000.
  double width = 8;
};

/// Up to 1,000 clusters, 10,000 rooms and 30,000 paths. Generated rooms are in order along the
/// longest route, each followed by the branches that leave it.
struct Layout {
  std::vector<Cluster> clusters{};
  std::vector<Room> rooms{};
  std::vector<Path> paths{};
};

/// How a layout is generated.
struct LayoutSettings {
  /// 1 to 100.
  int clusters = 5;
  /// The fewest and the most (1 to 50).
  std::array<int, 2> rooms_in_a_cluster{3, 6};
  /// The shortest and the longest side of a room (4 to 1,000).
  std::array<double, 2> room_size{30, 80};
  /// The least space between two rooms, and between two clusters (0 to 1,000).
  double room_gap = 30;
  double cluster_gap = 160;
  /// Extra paths, as a share of those that are needed to join all rooms (0 to 1).
  double loops = 0.15;
  /// The share of paths that are L-shaped; the others are straight.
  double bent_paths = 0.3;
  /// How far a path wanders, as a share of its length (0 to 0.5).
  double roughness = 0.16;
  double path_width = 8;
};

/// How a weight goes from 0 to 1.
enum class Easing : std::uint8_t {
  linear,
  sine_in,
  sine_out,
  sine_in_out,
  quadratic_in,
  quadratic_out,
  quadratic_in_out,
  cubic_in,
  cubic_out,
  cubic_in_out,
  quartic_in,
  quartic_out,
  quartic_in_out,
  quintic_in,
  quintic_out,
  quintic_in_out,
  exponential_in,
  exponential_out,
  exponential_in_out,
  circular_in,
  circular_out,
  circular_in_out
};

/// How a zone's ground gives way to what is about it.
struct Blend {
  /// How far beyond the zone that takes (0.1 m to 10 km).
  double margin = 30;
  Easing easing = Easing::quintic_in_out;
};

/// The ground goes from the recipe's own to the cluster's, and then, on paths and in rooms, to the
/// room's.
struct Rooms {
  /// If it is not set, one is generated from the world's seed.
  std::optional<Layout> layout{};
  LayoutSettings generate{};
  Landform cluster{};
  /// Not a height: metres by which a cluster's boundary is moved outward.
  Landform cluster_shift{};
  Landform room{};
  Blend cluster_blend{120};
  Blend path_blend{};
  Blend room_blend{};
};

/// Where a point lies. The first three are 0 outside their zone and 1 at its centre; all are 0 in a
/// world whose recipe has no rooms and no biome.
struct Context {
  double cluster = 0;
  double room = 0;
  double path = 0;
  double biome = 0;
};

/// Indices into a layout's lists; nothing for one that is empty.
struct NearestZones {
  std::optional<std::size_t> cluster{};
  std::optional<std::size_t> room{};
  std::optional<std::size_t> path{};
};

}  // namespace berm
