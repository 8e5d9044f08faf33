#include <cmath>

#include "boundary.hpp"

namespace berm::c {

template <>
struct Growth<berm_station> {
  static constexpr std::size_t first_size = offsetof(berm_station, heading);
};

namespace {

std::int32_t span_in_c(std::optional<Span::Kind> span) {
  return span ? 1 + static_cast<int>(*span) : BERM_SPAN_NONE;
}

berm_status write_poses(decltype(&Line::pose) pose_at, const berm_snapshot* snapshot,
                        const char* corridor, std::int32_t lane, const double* places,
                        std::size_t count, berm_pose* poses) {
  return guarded([&] {
    const Line line = value_of(ground_of(snapshot).line(text_of(corridor, "the corridor")));
    std::vector<Pose> found(count);
    std::ranges::transform(
        array_of<const double>(places, count, "the places"), found.begin(), [&](double at) {
          return value_of(
              (line.*pose_at)(at, lane != BERM_NO_LANE ? std::optional(lane) : std::nullopt));
        });
    for (std::size_t index = 0; const Pose& own : found) {
      write(poses, "the poses",
            {0, span_in_c(own.span), own.lanes, own.station, own.distance, to_c(own.position),
             to_c(own.tangent), to_c(own.up), own.heading, own.grade, own.cant, own.curvature},
            index++);
    }
  });
}

}  // namespace

berm_feature_info to_c(const FeatureInfo& feature) {
  return {sizeof(berm_feature_info),
          feature.name.c_str(),
          feature.kind.c_str(),
          feature.length,
          feature.width,
          to_c(feature.area)};
}

}  // namespace berm::c

using namespace berm;
using namespace berm::c;

berm_status berm_snapshot_stations(const berm_snapshot* snapshot, const char* corridor, double step,
                                   berm_station* stations, size_t capacity, size_t* count) {
  const auto convert = [](const Station& own) {
    return berm_station{0,
                        span_in_c(own.span),
                        own.station,
                        own.distance,
                        own.cant,
                        to_c(own.position),
                        own.ground.value_or(NAN),
                        own.heading,
                        own.grade,
                        own.curvature};
  };
  return guarded([&] {
    write_list(value_of(ground_of(snapshot).stations(text_of(corridor, "the corridor"), step)),
               convert, stations, capacity, count);
  });
}

berm_status berm_snapshot_poses(const berm_snapshot* snapshot, const char* corridor, int32_t lane,
                                const double* stations, size_t count, berm_pose* poses) {
  return write_poses(&Line::pose, snapshot, corridor, lane, stations, count, poses);
}

berm_status berm_snapshot_poses_at_distances(const berm_snapshot* snapshot, const char* corridor,
                                             int32_t lane, const double* distances, size_t count,
                                             berm_pose* poses) {
  return write_poses(&Line::pose_at_distance, snapshot, corridor, lane, distances, count, poses);
}

berm_status berm_snapshot_locate(const berm_snapshot* snapshot, const char* corridor,
                                 const berm_vec2* points, size_t count,
                                 void (*take)(void*, const berm_line_point*), void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    const Snapshot& ground = ground_of(snapshot);
    const std::optional<Line> line =
        corridor != nullptr ? std::optional(value_of(ground.line(corridor))) : std::nullopt;
    for (const Vec2 at : array_of<const Vec2>(points, count, "the points")) {
      const std::optional<LinePoint> found =
          line ? value_of(line->locate(at)) : value_of(ground.nearest_line(at));
      berm_line_point own{sizeof own};
      if (found) {
        own = {sizeof own,    found->feature.c_str(), found->station,
               found->offset, found->distance,        to_c(found->position)};
      }
      give(user, &own);
    }
  });
}

berm_status berm_snapshot_features_in(const berm_snapshot* snapshot, berm_area area,
                                      berm_take_feature take, void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    for (const FeatureInfo& feature : value_of(ground_of(snapshot).features(from_c(area)))) {
      const berm_feature_info own = to_c(feature);
      give(user, &own);
    }
  });
}
