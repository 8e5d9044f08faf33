#include "stream/checking_host.hpp"

#include "base/vectors.hpp"

namespace berm::test {

Result<void> CheckingHost::create(const StreamedTile& tile) {
  if (++calls == failing_call) return Error{"out of video memory"};
  EXPECT_TRUE(tiles.emplace(tile.key, tile).second) << "it was created twice";
  count_edges(tile, 1);
  calls_.emplace_back(TileEvent::Kind::ready, tile.key);
  return {};
}

void CheckingHost::remove(TileKey key) {
  ASSERT_TRUE(tiles.contains(key));
  count_edges(tiles.at(key), -1);
  tiles.erase(key);
  calls_.emplace_back(TileEvent::Kind::removed, key);
}

void CheckingHost::count_edges(const StreamedTile& tile, int count) {
  const Mesh& mesh = tile.mesh;
  const auto vertex = [&](int index) {
    const auto [x, y, z] = mesh.positions[index];
    const auto [east, north, up] =
        mesh.normals.empty() ? std::array<float, 3>{} : mesh.normals[index];
    return std::array<double, 6>{
        mesh.origin.x + x, mesh.origin.y + y, mesh.origin.z + z, east, north, up};
  };
  const std::uint16_t* const end = mesh.indices.data() + mesh.indices.size();
  for (const std::uint16_t* corners = mesh.indices.data(); corners != end; corners += 3) {
    for (int i = 0; i < 3; ++i) {
      const int from = corners[i];
      const int to = corners[(i + 1) % 3];
      const bool is_upright =
          from % tile_posts == to % tile_posts && from % tile_posts % tile_cells == 0;
      const bool is_level =
          from / tile_posts == to / tile_posts && from / tile_posts % tile_cells == 0;
      if (!is_upright && !is_level) continue;
      const Edge edge{vertex(std::min(from, to)), vertex(std::max(from, to))};
      int& open = open_edges_[edge];
      open += from < to ? count : -count;
      if (open == 0) open_edges_.erase(edge);
    }
  }
}

int CheckingHost::tiles_over(Vec2 point) const {
  int count = 0;
  for (const auto& [key, tile] : tiles) count += holds(tile.area, point) ? 1 : 0;
  return count;
}

void CheckingHost::check(const Streamer& streamer, std::span<const Viewer> viewers,
                         double view_distance) {
  std::vector<std::pair<TileEvent::Kind, TileKey>> events;
  for (const TileEvent& event : streamer.events()) events.emplace_back(event.kind, event.key);
  ASSERT_TRUE(events == std::exchange(calls_, {}));

  Random random(tiles.size());
  for (const Viewer& viewer : viewers) {
    const Area view = grown({plan(viewer.eye), plan(viewer.eye)}, view_distance * 0.7);
    double covered = 0;
    for (const auto& [key, tile] : tiles) {
      const Area part = shared(tile.area, view);
      covered += is_empty(part) ? 0 : extent(part).x * extent(part).y;
    }
    ASSERT_NEAR(covered, extent(view).x * extent(view).y, 1);
    for (int i = 0; i < 8; ++i) {
      const double bearing = random.between(0, 7);
      const Vec2 point = plan(viewer.eye) +
                         Vec2{std::cos(bearing), std::sin(bearing)} * (view_distance / (1 + i * i));
      ASSERT_EQ(tiles_over(point), 1);
      ASSERT_TRUE(holds(tiles.at(must(streamer.rendered_at(point))).area, point));
    }
  }

  for (const auto& [edge, count] : open_edges_) {
    const Vec2 from{edge[0][0], edge[0][1]};
    const Vec2 run = Vec2{edge[1][0], edge[1][1]} - from;
    const Vec2 middle = from + run * 0.5;
    const bool has_both_sides = streamer.rendered_at(middle + left_of(run) * 0.01) &&
                                streamer.rendered_at(middle - left_of(run) * 0.01);
    ASSERT_FALSE(has_both_sides) << "a crack at " << middle.x << "," << middle.y;
  }
}

}  // namespace berm::test
