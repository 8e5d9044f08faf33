#include "generate/rooms/zones.hpp"

#include <ranges>

#include "base/units.hpp"

namespace berm {
namespace {

/// Where a path first leaves the room that it starts in.
template <class Points>
void add_door(const Points& points, Room& room) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    Vec2 inside = points[i - 1];
    Vec2 outside = points[i];
    if (way_out_of(room, inside) > 1 || way_out_of(room, outside) <= 1) continue;
    while (length(outside - inside) > 1e-5) {
      const Vec2 middle = (inside + outside) * 0.5;
      (way_out_of(room, middle) <= 1 ? inside : outside) = middle;
    }
    room.doors.push_back(in_metres(rounded_mm(inside)));
    return;
  }
}

}  // namespace

Zones::Zones(Layout layout) : layout_(std::move(layout)) {
  std::vector<Room>& rooms = layout_.rooms;
  std::vector<bool> has_doors(rooms.size());
  for (std::size_t i = 0; i < rooms.size(); ++i) has_doors[i] = !rooms[i].doors.empty();
  for (std::size_t index = 0; index < layout_.paths.size(); ++index) {
    Path& path = layout_.paths[index];
    if (path.points.empty()) path.points = {rooms[path.from].centre, rooms[path.to].centre};
    if (!has_doors[path.from]) add_door(path.points, rooms[path.from]);
    if (!has_doors[path.to]) add_door(std::views::reverse(path.points), rooms[path.to]);
    for (std::size_t i = 1; i < path.points.size(); ++i)
      strides_.push_back({path.points[i - 1], path.points[i], path.width / 2, index});
  }
  clusters_ = BoxTree(layout_.clusters.size(), [&](std::size_t i) {
    const Cluster& cluster = layout_.clusters[i];
    return BoxTree::Box{grown({cluster.centre, cluster.centre}, cluster.radius)};
  });
  rooms_ = BoxTree(rooms.size(), [&](std::size_t i) { return BoxTree::Box{area_of(rooms[i])}; });
  paths_ =
      BoxTree(strides_.size(), [&](std::size_t i) { return BoxTree::Box{strides_[i].area()}; });
}

Area Zones::area() const {
  return joined(clusters_.whole().area, joined(rooms_.whole().area, paths_.whole().area));
}

NearestZones Zones::nearest(Vec2 point) const {
  NearestZones found{
      clusters_.nearest(point,
                        [&](std::size_t i) {
                          return length(point - layout_.clusters[i].centre) -
                                 layout_.clusters[i].radius;
                        }),
      rooms_.nearest(point,
                     [&](std::size_t i) {
                       return length(nearest_in(area_of(layout_.rooms[i]), point) - point);
                     }),
      paths_.nearest(point, [&](std::size_t i) {
        return strides_[i].distance_to(point) - strides_[i].half_width;
      })};
  if (found.path) found.path = strides_[*found.path].path;
  return found;
}

}  // namespace berm
