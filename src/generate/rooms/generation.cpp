// Rooms are scattered about their cluster's centre and pushed apart, and then so are the clusters.
// Each is pushed outward along its own bearing until it is clear of those before it, which always
// ends.

#include "generate/rooms/generation.hpp"

#include <algorithm>
#include <numbers>

#include "base/angles.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "generate/rooms/routes.hpp"

namespace berm {
namespace {

/// A path is not roughened in pieces shorter than this many widths.
constexpr double shortest_piece = 2;
constexpr int deepest_roughening = 6;

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}

  double between(double low, double high) {
    bits_ = scramble(bits_);
    return low + (high - low) * (static_cast<double>(bits_ >> 11U) * 0x1p-53);
  }

  Vec2 bearing() { return direction_at(between(0, 2 * std::numbers::pi)); }

 private:
  std::uint64_t bits_;
};

Vec2 in_whole_metres(Vec2 point) {
  return {static_cast<double>(round_to_int(point.x)), static_cast<double>(round_to_int(point.y))};
}

/// The first place along a random bearing at which `is_clear(place)`.
template <class IsClear>
Vec2 pushed_clear(Dice& dice, double step, IsClear is_clear) {
  const Vec2 bearing = dice.bearing();
  for (double distance = dice.between(0, 4 * step);; distance += step) {
    if (const Vec2 place = in_whole_metres(bearing * distance); is_clear(place)) return place;
  }
}

/// About the origin.
std::vector<Room> scatter_rooms(const LayoutSettings& settings, Dice& dice) {
  const auto [shortest, longest] = settings.room_size;
  std::vector<Room> rooms;
  const std::int64_t count = floor_to_int(
      dice.between(settings.rooms_in_a_cluster[0], settings.rooms_in_a_cluster[1] + 1));
  Vec2 sum;
  while (std::ssize(rooms) < count) {
    const Vec2 size =
        in_whole_metres({dice.between(shortest, longest), dice.between(shortest, longest)});
    const Vec2 centre = pushed_clear(dice, (longest + settings.room_gap) / 16, [&](Vec2 place) {
      return std::ranges::all_of(rooms, [&](const Room& other) {
        const Vec2 needed = (size + other.size) * 0.5;
        return std::max(std::abs(place.x - other.centre.x) - needed.x,
                        std::abs(place.y - other.centre.y) - needed.y) >= settings.room_gap;
      });
    });
    rooms.push_back({centre, size});
    sum = sum + centre;
  }
  for (Room& room : rooms)
    room.centre = room.centre - in_whole_metres(sum * (1 / static_cast<double>(count)));
  return rooms;
}

void add_cluster(const LayoutSettings& settings, Dice& dice, Layout& layout) {
  const std::vector<Room> rooms = scatter_rooms(settings, dice);
  double radius = 0;
  for (const Room& room : rooms) {
    radius = std::max(
        radius, length(Vec2{std::abs(room.centre.x), std::abs(room.centre.y)} + room.size * 0.5));
  }
  radius = static_cast<double>(ceil_to_int(radius));
  const Vec2 centre = pushed_clear(dice, (radius + settings.cluster_gap) / 16, [&](Vec2 place) {
    return std::ranges::all_of(layout.clusters, [&](const Cluster& other) {
      return length(place - other.centre) >= radius + other.radius + settings.cluster_gap;
    });
  });
  for (const Room& room : rooms)
    layout.rooms.push_back({room.centre + centre, room.size, layout.clusters.size()});
  layout.clusters.push_back({centre, radius});
}

/// Midpoint displacement, from the last of `points` up to `to`.
void add_rough_piece(Vec2 to, int depth, const LayoutSettings& settings, Dice& dice,
                     std::vector<Vec2>& points) {
  const Vec2 run = to - points.back();
  if (depth == 0 || settings.roughness == 0 ||
      length(run) < 2 * shortest_piece * settings.path_width) {
    points.push_back(in_metres(rounded_mm(to)));
    return;
  }
  const Vec2 middle = points.back() + run * 0.5 +
                      left_of(run) * dice.between(-settings.roughness, settings.roughness);
  add_rough_piece(middle, depth - 1, settings, dice, points);
  add_rough_piece(to, depth - 1, settings, dice, points);
}

Path path_of(Link link, const Layout& layout, const LayoutSettings& settings, Dice& dice) {
  const Vec2 from = layout.rooms[link[0]].centre;
  const Vec2 to = layout.rooms[link[1]].centre;
  Path path{link[0], link[1], {from}, settings.path_width};
  if (dice.between(0, 1) < settings.bent_paths && from.x != to.x && from.y != to.y) {
    const Vec2 elbow = dice.between(0, 1) < 0.5 ? Vec2{from.x, to.y} : Vec2{to.x, from.y};
    add_rough_piece(elbow, deepest_roughening, settings, dice, path.points);
  }
  add_rough_piece(to, deepest_roughening, settings, dice, path.points);
  return path;
}

}  // namespace

Layout generate_layout(const LayoutSettings& settings, std::uint64_t seed) {
  Dice dice(seed);
  Layout layout;
  for (int i = 0; i < settings.clusters; ++i) add_cluster(settings, dice, layout);
  std::vector<Link> links = spanning_tree(layout.rooms);
  order_rooms(layout.rooms, links);
  const auto loops =
      static_cast<std::size_t>(round_to_int(settings.loops * static_cast<double>(links.size())));
  std::ranges::copy(extra_links(layout.rooms, links, loops), std::back_inserter(links));
  std::ranges::sort(links);
  tag_junctions(layout.rooms, links);
  for (const Link link : links) layout.paths.push_back(path_of(link, layout, settings, dice));
  return layout;
}

}  // namespace berm
