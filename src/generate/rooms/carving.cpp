// Each zone visits only the posts that it can reach, so a far tile that holds the whole layout
// costs no more than a near one. Paths and rooms each have one ground, so where two meet the nearer
// counts; clusters may have their own, and go over each other in turn. All of it is continuous.

#include "generate/rooms/carving.hpp"

#include <utility>

#include "base/hash.hpp"
#include "generate/bounds.hpp"
#include "generate/evaluate.hpp"
#include "generate/rooms/easing.hpp"
#include "generate/rooms/generation.hpp"

namespace berm {
namespace {

/// What is added to the world's seed for each part.
enum Salt : std::uint8_t { of_layout = 1, of_cluster, of_shift, of_room };

std::uint64_t salted(std::uint64_t seed, Salt salt) { return scramble(seed) + salt; }

double shifted_radius(const Cluster& cluster, double shift) {
  return std::max(cluster.radius + shift, cluster.radius / 4);
}

void include_cluster(const Cluster& cluster, double shift, Vec2 point, Context& context) {
  context.cluster = std::max(context.cluster,
                             1 - length(point - cluster.centre) / shifted_radius(cluster, shift));
}

void include_room(const Room& room, Vec2 point, Context& context) {
  context.room = std::max(context.room, 1 - way_out_of(room, point));
}

void include_stride(const Zones::Stride& stride, Vec2 point, Context& context) {
  context.path = std::max(context.path, 1 - stride.distance_to(point) / stride.half_width);
}

/// Moves a height toward that of a zone which is `gap` metres away.
void blend_toward(double goal, double gap, const Blend& blend, double& height) {
  const double weight = ease(blend.easing, 1 - gap / blend.margin);
  height = weight == 1 ? goal : height + (goal - height) * weight;
}

std::vector<std::int32_t> values_of(const Program& program, const Window& window) {
  std::vector<std::int32_t> values(window.size());
  evaluate(program, window, values);
  return values;
}

}  // namespace

Carving::Carving(const Rooms& rooms, std::uint64_t seed, const Grid& grid,
                 const std::shared_ptr<const Program>& biome)
    : grid_(grid),
      zones_(rooms.layout ? *rooms.layout
                          : generate_layout(rooms.generate, salted(seed, of_layout))),
      room_(Program::compile(rooms.room, salted(seed, of_room), grid.spacing, biome)),
      cluster_blend_(rooms.cluster_blend),
      path_blend_(rooms.path_blend),
      room_blend_(rooms.room_blend) {
  const auto compile = [&](const Landform& landform, Salt salt) {
    return std::make_shared<const Program>(
        Program::compile(landform, salted(seed, salt), grid.spacing, biome));
  };
  const Landforms usual{compile(rooms.cluster, of_cluster), compile(rooms.cluster_shift, of_shift)};
  constexpr PostBox everywhere{{}, {std::int64_t{1} << 40U, std::int64_t{1} << 40U}};
  for (const Cluster& cluster : zones_.layout().clusters) {
    clusters_.push_back({cluster.ground ? compile(*cluster.ground, of_cluster) : usual.ground,
                         cluster.shift ? compile(*cluster.shift, of_shift) : usual.shift});
    greatest_shift_ =
        std::max(greatest_shift_, to_metres(bound(*clusters_.back().shift, everywhere).high));
  }
}

template <class Visit>
void Carving::for_posts_in(const Window& window, const Area& area, Visit visit) const {
  const PostBox box = shared(posts_in(grid_, area), box_of(window));
  const int level = window.level;
  for (std::int64_t y = -(-box.min.y >> level); y <= box.max.y >> level; ++y) {
    for (std::int64_t x = -(-box.min.x >> level); x <= box.max.x >> level; ++x) {
      visit((y - window.y) * window.width + x - window.x,
            position_of(grid_, {x << level, y << level}));
    }
  }
}

template <class Visit>
void Carving::for_clusters_near(const Window& window, double margin, Visit visit) const {
  const Program* known = nullptr;
  std::vector<std::int32_t> shifts;
  margin += greatest_shift_;
  zones_.for_clusters_in(grown(area_of(grid_, box_of(window)), margin), [&](std::size_t index) {
    const Cluster& cluster = zones_.layout().clusters[index];
    const Program* shift = clusters_[index].shift.get();
    if (std::exchange(known, shift) != shift) shifts = values_of(*shift, window);
    for_posts_in(
        window, grown({cluster.centre, cluster.centre}, cluster.radius + margin),
        [&](std::size_t post, Vec2 at) { visit(index, to_metres(shifts[post]), post, at); });
  });
}

void Carving::carve(const Window& window, std::span<std::int32_t> heights) const {
  if (range(box_of(window)).empty()) return;
  std::vector<double> blended(heights.begin(),
                              heights.begin() + static_cast<std::ptrdiff_t>(window.size()));
  const Program* known = nullptr;
  std::vector<std::int32_t> goals;
  const auto goal_at = [&](const Program& ground, std::size_t post) {
    if (std::exchange(known, &ground) != &ground) goals = values_of(ground, window);
    return goals[post];
  };
  for_clusters_near(window, cluster_blend_.margin,
                    [&](std::size_t index, double shift, std::size_t post, Vec2 at) {
                      const Cluster& cluster = zones_.layout().clusters[index];
                      blend_toward(goal_at(*clusters_[index].ground, post),
                                   length(at - cluster.centre) - shifted_radius(cluster, shift),
                                   cluster_blend_, blended[post]);
                    });

  const Area area = area_of(grid_, box_of(window));
  std::vector<double> to_path(window.size(), HUGE_VAL);
  zones_.for_strides_in(grown(area, path_blend_.margin), [&](const Zones::Stride& stride) {
    for_posts_in(window, grown(stride.area(), path_blend_.margin), [&](std::size_t post, Vec2 at) {
      to_path[post] = std::min(to_path[post], stride.distance_to(at) - stride.half_width);
    });
  });
  std::vector<double> to_room(window.size(), HUGE_VAL);
  zones_.for_rooms_in(grown(area, room_blend_.margin), [&](const Room& room) {
    for_posts_in(window, grown(area_of(room), room_blend_.margin), [&](std::size_t post, Vec2 at) {
      to_room[post] = std::min(to_room[post], length(nearest_in(area_of(room), at) - at));
    });
  });
  for (std::size_t post = 0; post < blended.size(); ++post) {
    if (heights[post] == no_data) continue;
    if (to_path[post] < path_blend_.margin)
      blend_toward(goal_at(room_, post), to_path[post], path_blend_, blended[post]);
    if (to_room[post] < room_blend_.margin)
      blend_toward(goal_at(room_, post), to_room[post], room_blend_, blended[post]);
    heights[post] = clamp_height(round_to_int(blended[post]));
  }
}

HeightRange Carving::range(const PostBox& box) const {
  const Area area = area_of(grid_, box);
  HeightRange range;
  const Program* known = nullptr;
  const auto include = [&](const Program& ground) {
    if (std::exchange(known, &ground) != &ground) range.include(bound(ground, box));
  };
  zones_.for_clusters_in(grown(area, cluster_blend_.margin + greatest_shift_),
                         [&](std::size_t index) { include(*clusters_[index].ground); });
  zones_.for_rooms_in(grown(area, room_blend_.margin), [&](const Room&) { include(room_); });
  zones_.for_strides_in(grown(area, path_blend_.margin),
                        [&](const Zones::Stride&) { include(room_); });
  return range;
}

void Carving::add_contexts(const Window& window, std::span<Context> contexts) const {
  for_clusters_near(window, 0, [&](std::size_t index, double shift, std::size_t post, Vec2 at) {
    include_cluster(zones_.layout().clusters[index], shift, at, contexts[post]);
  });
  const Area area = area_of(grid_, box_of(window));
  zones_.for_rooms_in(area, [&](const Room& room) {
    for_posts_in(window, area_of(room),
                 [&](std::size_t post, Vec2 at) { include_room(room, at, contexts[post]); });
  });
  zones_.for_strides_in(area, [&](const Zones::Stride& stride) {
    for_posts_in(window, stride.area(),
                 [&](std::size_t post, Vec2 at) { include_stride(stride, at, contexts[post]); });
  });
}

void Carving::add_context(Vec2 point, Context& context) const {
  const Area here{point, point};
  zones_.for_clusters_in(grown(here, greatest_shift_), [&](std::size_t index) {
    include_cluster(zones_.layout().clusters[index],
                    evaluate_at(*clusters_[index].shift, grid_, point), point, context);
  });
  zones_.for_rooms_in(here, [&](const Room& room) { include_room(room, point, context); });
  zones_.for_strides_in(
      here, [&](const Zones::Stride& stride) { include_stride(stride, point, context); });
}

}  // namespace berm
