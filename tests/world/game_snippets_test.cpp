// The C++ of the manual's pages for games, word for word, with what it takes for granted.

#include <cstring>

#include "support/support.hpp"

// NOLINTBEGIN(readability-avoid-return-with-void-value): the manual's caller may return anything.
namespace berm::test {
namespace {

struct NoScreen final : MeshHost {
  Result<void> create(const StreamedTile& /*tile*/) override { return {}; }
  void remove(TileKey /*key*/) override {}
};

/// What a game does with an error.
void report(const Error& error) { ADD_FAILURE() << error.message; }

class GameSnippets : public testing::Test {
 protected:
  World world = flat_world(0);
  NoScreen screen;
  Streamer streamer = must(Streamer::create(world, screen));
  const Corridor road{.name = "road", .points = {{0, 0, 1}, {100, 0, 1}}};
  const Raise mound{hard({0, 500}, 9), 2};
};

TEST_F(GameSnippets, PriceAGhost) {
  double price = 0;
  const auto show_price = [&](double earth, std::size_t felled, bool is_sound) {
    price = is_sound ? earth + static_cast<double>(felled) : -1;
  };

  const berm::Snapshot now = world.snapshot();
  const berm::Result<berm::Snapshot> ghost = now.with(road);
  if (ghost) {
    const berm::Quantities earth = ghost->quantities("road").value();
    const std::vector<berm::Conflict> conflicts = ghost->conflicts().value();
    const std::size_t felled = ghost->instance_changes(now).value().hidden.size();
    show_price(earth.cut_m3 + earth.fill_m3, felled, conflicts.empty());
  }
  streamer.show(ghost ? *ghost : now).value();

  EXPECT_NEAR(price, 100 * (8 + 2), 30);
}

TEST_F(GameSnippets, PlaceAVehicle) {
  must(world.apply(Corridor{.name = "railway", .points = road.points}));
  const Snapshot ground = world.snapshot();
  const double travelled = 40;
  const Vec2 cursor{30, -7};
  const Vec3 wheel{40, 50, 0.25};
  const Ray under_the_cursor{{40, 0.75, 9}};
  std::vector<double> seen;
  const auto place_bogie = [&](Vec3 position, Vec3 /*tangent*/, Vec3 /*up*/) {
    seen.push_back(position.x);
  };
  const auto snap_to = [&](const std::string& /*feature*/, double /*station*/, double offset) {
    seen.push_back(offset);
  };
  const auto compress_spring = [&](double distance) { seen.push_back(distance); };

  const berm::Result<berm::Line> line = ground.line("railway");
  if (!line) return report(line.error());  // A player may have removed it.
  const berm::Result<berm::Pose> pose = line->pose_at_distance(travelled, 0);  // On the left track.
  if (pose) place_bogie(pose->position, pose->tangent, pose->up);

  const std::optional<berm::LinePoint> nearest = ground.nearest_line(cursor).value();
  if (nearest) snap_to(nearest->feature, nearest->station, nearest->offset);

  if (const std::optional<berm::SceneHit> floor = ground.floor(wheel))
    compress_spring(floor->distance);
  const auto picked = ground.raycast_scene(under_the_cursor, {.water = true});

  EXPECT_THAT(seen, testing::ElementsAre(40, -7, 0.25));
  EXPECT_EQ(must(picked).material, Structure::Material::rail);
}

TEST_F(GameSnippets, PredictAndServe) {
  struct Update {
    std::vector<std::byte> patch;
    std::uint64_t answered;
  };
  World server = flat_world(0);
  World& replica = world;
  const std::uint64_t server_sequence = 0;
  const std::vector<Edit> edits{road};
  const std::string player = "Ada";
  std::vector<std::byte> message;
  std::uint64_t last_ticket = 0;
  std::uint64_t sent = 0;
  const auto send_to_server = [&](std::uint64_t ticket, std::vector<std::byte> bytes) {
    last_ticket = ticket;
    message = std::move(bytes);
  };
  const auto start_a_repair = [] { ADD_FAILURE() << "it fell out of step"; };
  const auto tell_refusal = [] { ADD_FAILURE() << "it was refused"; };
  const auto is_allowed = [](const Snapshot& trial) { return trial.feature_count() < 9; };

  berm::Prediction prediction(replica, server_sequence);
  if (const berm::Result<std::uint64_t> ticket = prediction.add(edits))
    send_to_server(*ticket, berm::encode_edits(edits));

  const berm::Result<std::vector<berm::Edit>> asked = berm::decode_edits(message, 1U << 20U);
  const berm::Result<berm::Snapshot> trial = asked ? server.snapshot().with(*asked) : asked.error();
  if (!trial || !is_allowed(*trial) || !server.apply(*asked, {.author = player})) tell_refusal();
  const berm::Result<std::vector<std::byte>> patch = server.patch_since(sent);
  if (!patch) return start_a_repair();  // The client is further behind than the history reaches.
  const Update update{.patch = *patch, .answered = last_ticket};
  sent = server.snapshot().sequence();

  if (!prediction.take_patch(update.patch, update.answered)) start_a_repair();
  streamer.show(prediction.snapshot()).value();

  EXPECT_EQ(prediction.sequence(), sent);
  EXPECT_EQ(replica.snapshot().height({50, 0}), 1);
}

TEST_F(GameSnippets, Revert) {
  const berm::Result<berm::Applied> by_ada = world.apply(mound, {.author = "Ada"});
  const berm::Result<berm::Applied> by_ben = world.apply(road, {.author = "Ben"});
  if (!by_ada || !by_ben) return;
  if (const auto reverted = world.revert(by_ada->step); !reverted) report(reverted.error());

  EXPECT_EQ(world.hash(), must(flat_world(0).snapshot().with(road)).hash());
}

TEST_F(GameSnippets, LoadAndSave) {
  const std::vector<std::byte> pak = must(world.to_bytes());
  const struct {
    std::uint64_t size;
  } entry{pak.size()};
  const auto read_from_pak = [&](std::uint64_t offset, std::span<std::byte> out) {
    std::memcpy(out.data(), &pak[offset], out.size());
    return Result<void>();
  };
  const Snapshot start = world.snapshot();
  must(world.apply(mound));
  const auto read_slot = [&] { return must(world.save_game(start)); };
  std::vector<std::byte> slot;
  const auto write_slot = [&](std::vector<std::byte> bytes) { slot = std::move(bytes); };

  const berm::ByteSource source{.size = entry.size, .read = read_from_pak, .name = "levels.pak"};
  const berm::Result<berm::World> level = berm::World::from_source(source);
  if (!level) return report(level.error());
  const berm::Snapshot shipped = level->snapshot();

  berm::Result<berm::World> game = berm::World::load_game(shipped, read_slot());
  if (!game) return report(game.error());
  const berm::Result<std::vector<std::byte>> saved = game->save_game(shipped);
  if (!saved) return report(saved.error());
  write_slot(*saved);

  EXPECT_EQ(slot, read_slot());
}

}  // namespace
}  // namespace berm::test
// NOLINTEND(readability-avoid-return-with-void-value)
