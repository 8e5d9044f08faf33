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

berm_line_point point_in_c(const LinePoint& point) {
  return {sizeof(berm_line_point), point.feature.c_str(), point.station, point.offset,
          point.distance,          to_c(point.position)};
}

}  // namespace

void lend_features(std::span<const FeatureInfo> features, berm_take_feature take, void* user) {
  std::vector<berm_line_span> spans;
  const auto convert = [&](const FeatureInfo& feature) {
    spans.clear();
    for (const Span& span : feature.spans)
      spans.push_back({span_in_c(span.kind), span.from, span.to});
    return berm_feature_info{
        .size = sizeof(berm_feature_info),
        .name = feature.name.c_str(),
        .kind = feature.kind.c_str(),
        .length = feature.length,
        .width = feature.width,
        .area = to_c(feature.area),
        // The names are literals, so each ends in a zero.
        .running = feature.running ? std::data(name_of(*feature.running)) : nullptr,
        .span_count = spans.size(),
        .corner_count = feature.corners.size(),
        .spans = spans.data(),
        .corners = start_of<berm_vec3>(feature.corners)};
  };
  lend_each(features, convert, take, user);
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
                                 const berm_vec2* points, size_t count, berm_take_line_point take,
                                 void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    const Snapshot& ground = ground_of(snapshot);
    const std::optional<Line> line =
        corridor != nullptr ? std::optional(value_of(ground.line(corridor))) : std::nullopt;
    for (const Vec2 at : array_of<const Vec2>(points, count, "the points")) {
      const std::optional<LinePoint> found =
          line ? value_of(line->locate(at)) : value_of(ground.nearest_line(at));
      const berm_line_point own = found ? point_in_c(*found) : berm_line_point{sizeof own};
      give(user, &own);
    }
  });
}

berm_status berm_snapshot_lines_near(const berm_snapshot* snapshot, berm_vec2 point, double reach,
                                     berm_take_line_point take, void* user) {
  return guarded([&] {
    lend_each(value_of(ground_of(snapshot).locate(from_c(point), reach)), point_in_c, take, user);
  });
}

berm_status berm_snapshot_features_in(const berm_snapshot* snapshot, const berm_area* area,
                                      berm_take_feature take, void* user) {
  return guarded([&] {
    std::vector<FeatureInfo> features;
    if (area != nullptr) {
      features = value_of(ground_of(snapshot).features(from_c(*area)));
    } else {
      ask(snapshot, [&](const Snapshot& ground) { features = ground.features(); });
    }
    lend_features(features, take, user);
  });
}

berm_status berm_snapshot_intervals(const berm_snapshot* snapshot, const char* corridor,
                                    double step, void (*take)(void*, const berm_interval*),
                                    void* user) {
  const auto convert = [](const Interval& own) {
    return berm_interval{sizeof(berm_interval), own.from, own.to, own.cut_m3, own.fill_m3};
  };
  return guarded([&] {
    lend_each(value_of(ground_of(snapshot).intervals(text_of(corridor, "the corridor"), step,
                                                     current_progress())),
              convert, take, user);
  });
}

berm_status berm_snapshot_walls(const berm_snapshot* snapshot, const char* feature,
                                void (*take)(void*, const berm_wall*), void* user) {
  const auto convert = [](const Wall& own) {
    return berm_wall{sizeof(berm_wall),
                     static_cast<int>(own.kind),
                     static_cast<int>(own.side),
                     own.from,
                     own.to,
                     own.max_height,
                     own.top.size(),
                     start_of<berm_vec3>(own.top),
                     start_of<berm_vec3>(own.foot)};
  };
  return guarded([&] {
    lend_each(value_of(ground_of(snapshot).walls(text_of(feature, "the feature"))), convert, take,
              user);
  });
}

berm_status berm_snapshot_tightest_curve(const berm_snapshot* snapshot, const char* corridor,
                                         berm_curve* curve) {
  return guarded([&] {
    const auto [radius, station] =
        value_of(ground_of(snapshot).tightest_curve(text_of(corridor, "the corridor")))
            .value_or(TightestCurve{HUGE_VAL});
    write(curve, "the curve", {0, radius, station});
  });
}

berm_status berm_snapshot_flows(const berm_snapshot* snapshot, const berm_vec2* points,
                                size_t count, void (*take)(void*, const berm_flow*), void* user) {
  return guarded([&] {
    std::vector<std::optional<Flow>> flows;
    for (const Vec2 point : array_of<const Vec2>(points, count, "the points"))
      flows.push_back(value_of(ground_of(snapshot).flow(point)));
    const auto in_c = [](const std::optional<Flow>& flow) {
      if (!flow) return berm_flow{sizeof(berm_flow)};
      return berm_flow{sizeof(berm_flow),
                       flow->river.c_str(),
                       flow->distance,
                       flow->height,
                       std::bit_cast<berm_vec2>(flow->velocity),
                       flow->rapids};
    };
    lend_each(flows, in_c, take, user);
  });
}
