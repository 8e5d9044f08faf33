#include "stream/checking_host.hpp"

#include "base/vectors.hpp"

namespace berm::test {

Result<void> CheckingHost::prepare(const StreamedTile& tile) {
  ++preparations;
  if (refuses_to_prepare && refuses_to_prepare()) return Error{"out of video memory"};
  EXPECT_TRUE(prepared.insert(tile.key).second) << "it was prepared twice";
  return {};
}

Result<void> CheckingHost::create(const StreamedTile& tile) {
  ++calls;
  if (refuses_to_create && refuses_to_create()) return Error{"out of video memory"};
  prepared.erase(tile.key);
  EXPECT_TRUE(tiles.emplace(tile.key, tile).second) << "it was created twice";
  count_edges(tile, 1);
  count_edges(tile.images, morphs[tile.key], 1);
  for (const InstanceBatch& batch : tile.instances) {
    for (const InstanceId id : batch.ids) {
      repeated_ids_ += ids_.contains(id) ? 1 : 0;
      ids_.insert(id);
    }
  }
  calls_.emplace_back(TileEvent::Kind::ready, tile.key);
  return {};
}

void CheckingHost::remove(TileKey key) {
  ASSERT_TRUE(tiles.contains(key));
  const StreamedTile& tile = tiles.at(key);
  count_edges(tile, -1);
  count_edges(tile.images, morphs[key], -1);
  for (const InstanceBatch& batch : tile.instances) {
    for (const InstanceId id : batch.ids) {
      ids_.erase(ids_.find(id));
      repeated_ids_ -= ids_.contains(id) ? 1 : 0;
    }
  }
  tiles.erase(key);
  morphs.erase(key);
  calls_.emplace_back(TileEvent::Kind::removed, key);
}

void CheckingHost::morph(TileKey key, const TileMorph& morph) {
  ASSERT_TRUE(tiles.contains(key));
  count_edges(tiles.at(key).images, std::exchange(morphs[key], morph), -1);
  count_edges(tiles.at(key).images, morph, 1);
}

void CheckingHost::count_edge(const Edge& edge, int count) {
  int& open = open_edges_[edge];
  open += count;
  if (open == 0) open_edges_.erase(edge);
}

void CheckingHost::count_edges(const TileImages& images, const TileMorph& morph, int count) {
  const auto vertex = [&](int index) {
    const Vec3 at = images.origin + must(grid_vertex(images, morph, index));
    return std::array<double, 6>{at.x, at.y, at.z};
  };
  // Counter-clockwise, the south and the east edge run forward, and the others back.
  constexpr int last_row = tile_cells * tile_posts;
  for (const auto& [first, step, way] :
       {std::array{0, 1, 1}, {tile_cells, tile_posts, 1}, {last_row, 1, -1}, {0, tile_posts, -1}}) {
    for (int cell = 0; cell < tile_cells && !images.heights.empty(); ++cell) {
      const int from = first + cell * step;
      if (!grid_vertex(images, morph, from) || !grid_vertex(images, morph, from + step)) continue;
      const Edge edge{vertex(from), vertex(from + step)};
      if (edge[0] != edge[1]) count_edge(edge, way * count);
    }
  }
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
      count_edge(edge, from < to ? count : -count);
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

  ASSERT_EQ(repeated_ids_, 0);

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

bool CheckingHost::check_scenery(const Snapshot& shown, const TileBox& box) const {
  std::map<InstanceId, Vec3> standing;
  std::vector<Structure> structures;
  for (std::int64_t index = 0; index < box.count(); ++index) {
    const auto found = tiles.find(box[index]);
    if (found == tiles.end() || found->second.instance_share < 1) return false;
    std::ranges::copy(found->second.structures, std::back_inserter(structures));
    for (const InstanceBatch& batch : found->second.instances) {
      for (std::size_t i = 0; i < batch.ids.size(); ++i) {
        standing[batch.ids[i]] = batch.origin + Vec3{batch.transforms[i][3], batch.transforms[i][7],
                                                     batch.transforms[i][11]};
      }
    }
  }
  const Area area = area_of(shown.grid(), joined(box_of(box.min), box_of(box.max)));
  for (const Instance& instance : must(shown.instances(area))) {
    if (instance.hidden || instance.position.x == area.max.x || instance.position.y == area.max.y)
      continue;
    const auto own = standing.extract(instance.id);
    EXPECT_TRUE(own && length(own.mapped() - instance.position) < 0.001)
        << "instance " << instance.id;
  }
  EXPECT_THAT(standing, testing::IsEmpty());
  auto built = areas_of(structures);
  for (const auto& [name, square_metres] : areas_of(must(shown.structures(area))))
    built[name] -= square_metres;
  for (const auto& [name, square_metres] : built)
    EXPECT_NEAR(square_metres, 0, 0.05) << name.first << " " << name_of(name.second);
  return true;
}

std::map<std::pair<std::string, Structure::Material>, double> areas_of(
    std::span<const Structure> structures) {
  std::map<std::pair<std::string, Structure::Material>, double> areas;
  for (const Structure& part : structures) {
    double& area = areas[{part.feature, part.material}];
    const auto corner = [&](std::size_t index) {
      const auto [x, y, z] = part.positions[part.indices[index]];
      return Vec3{x, y, z};
    };
    for (std::size_t i = 0; i < part.indices.size(); i += 3)
      area += length(cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i))) / 2;
  }
  return areas;
}

Streaming::Streaming() {
  settings.view_distance = 3000;
  settings.clock = [] { return 0.0; };
  settings.first_budget = settings.budget = {0.001, 1000};
}

void Streaming::tick(double frame_time) {
  must(streamer->tick(viewers, frame_time));
  host.check(*streamer, viewers, settings.view_distance);
}

void Streaming::settle() {
  int ticks = 0;
  do {
    workers.run();
    tick();
  } while (!streamer->is_built() && ++ticks < 2000 && !HasFatalFailure());
  ASSERT_TRUE(streamer->is_built());
}

void Streaming::expect_the_worlds_ground() {
  for (const auto& [key, tile] : host.tiles) {
    const Mesh fresh = must(world.snapshot().mesh({key}));
    if (tile.images.heights.empty()) {
      ASSERT_TRUE(tile.mesh.positions == fresh.positions && tile.mesh.paint == fresh.paint);
    } else {
      ASSERT_TRUE(std::ranges::equal(tile.images.heights, fresh.positions, {}, {},
                                     [](const auto& at) { return at[2]; }));
    }
  }
  EXPECT_EQ(must(streamer->ground()).hash(), world.hash());
}

}  // namespace berm::test
