#include <cstring>

#include "bindings/c_api.hpp"

namespace berm::test {
namespace {

using testing::ElementsAre;

constexpr const char* mound_json = R"({"op": "raise", "at": [0, 500], "radius": 9, "amount": 2})";

void keep_name(void* user, const berm_feature_info* feature) {
  static_cast<Texts*>(user)->push_back(std::string(feature->kind != nullptr ? "+" : "-") +
                                       feature->name);
}

double height_in(const berm_snapshot* snapshot, berm_vec2 at) {
  double height = 0;
  EXPECT_EQ(berm_snapshot_heights(snapshot, &at, 1, &height), BERM_OK);
  return height;
}

TEST_F(CApi, PreviewsEditsAndSaysWhatDiffers) {
  OK(berm_edits_add_json(
      edits,
      R"([{"op": "instance_type", "name": "hut"}, {"op": "place", "type": "hut", "at": [5, 300]},
      {"op": "remove", "name": "line"}, {"op": "plate", "name": "yard", "polygon": [[0, 290], [20, 290], [0, 320]], "height": 12}])"));
  const std::string before = hash_of(world);
  berm_snapshot* preview = nullptr;
  OK(berm_snapshot_with(ground, edits, nullptr, &preview));
  EXPECT_EQ(height_in(preview, {5, 300}), 12);
  berm_applied applied{sizeof applied};
  OK(berm_snapshot_applied(preview, &applied));
  EXPECT_EQ(applied.placed_count, 1);
  Texts names;
  OK(berm_snapshot_changed_features(preview, ground, keep_name, &names));
  const berm_area strip{{0, 0}, {9, 400}};
  OK(berm_snapshot_features_in(preview, &strip, keep_name, &names));
  EXPECT_THAT(names, ElementsAre("+yard", "-line", "+yard"));
  std::array<std::size_t, 5> counts{};
  const auto count = [](void* user, const berm_instance_changes* all) {
    *static_cast<std::array<std::size_t, 5>*>(user) = {all->placed_count, all->erased_count,
                                                       all->moved_count, all->hidden_count,
                                                       all->returned_count};
  };
  OK(berm_snapshot_instance_changes(preview, ground, count, &counts));
  EXPECT_THAT(counts, ElementsAre(1, 0, 0, 0, 0));
  std::uint32_t bits = 0;
  const auto gather = [](void* user, const berm_change* change) {
    *static_cast<std::uint32_t*>(user) |= change->bits;
  };
  OK(berm_snapshot_changes_since(preview, ground, gather, &bits));
  EXPECT_EQ(bits & (BERM_CHANGED_FEATURES | BERM_CHANGED_BLOCKS), BERM_CHANGED_FEATURES);
  EXPECT_EQ(hash_of(world), before);
  EXPECT_EQ(berm_snapshot_applied(ground, &applied), BERM_REFUSED);

  const berm_mesh_host host = BERM_MESH_HOST_INIT;
  berm_streamer* streamer = nullptr;
  OK(berm_streamer_create(world, &host, nullptr, &streamer));
  OK(berm_streamer_show(streamer, preview));
  berm_snapshot_destroy(preview);
  const berm_viewer viewer = BERM_VIEWER_INIT;
  OK(berm_streamer_finish(streamer, &viewer, 1, nullptr));
  OK(berm_streamer_snapshot(streamer, &preview));
  EXPECT_EQ(height_in(preview, {5, 300}), 12);
  berm_snapshot_destroy(preview);
  berm_streamer_destroy(streamer);
}

TEST_F(CApi, GivesPosesNearestLinesAndFloors) {
  const std::array stations{50.0, 120.0, 201.0};
  std::array<berm_pose, 3> poses{{{sizeof(berm_pose)}}};
  EXPECT_EQ(berm_snapshot_poses(ground, "line", 0, stations.data(), 3, poses.data()), BERM_REFUSED);
  EXPECT_THAT(berm_last_error(), HasSubstr("station 201"));
  EXPECT_EQ(poses[0].station, 0);
  OK(berm_snapshot_poses(ground, "line", 0, stations.data(), 2, poses.data()));
  EXPECT_EQ(poses[1].position.x, 120);
  EXPECT_EQ(poses[1].position.z, 4.55);
  OK(berm_snapshot_poses_at_distances(ground, "line", BERM_NO_LANE, stations.data(), 1,
                                      poses.data()));
  EXPECT_EQ(poses[0].position.z, 4);

  const berm_vec2 beside{30, -7};
  double offset = 0;
  const auto keep_offset = [](void* user, const berm_line_point* point) {
    *static_cast<double*>(user) = point->offset;
  };
  OK(berm_snapshot_locate(ground, nullptr, &beside, 1, keep_offset, &offset));
  EXPECT_EQ(offset, -7);
  EXPECT_EQ(berm_snapshot_locate(ground, "lime", &beside, 1, keep_offset, &offset), BERM_REFUSED);

  const berm_vec3 wheel{50, 0.75, 4.55};
  std::vector<std::int32_t> kinds;
  const auto keep_kind = [](void* user, const berm_scene_hit* hit) {
    static_cast<std::vector<std::int32_t>*>(user)->push_back(hit->kind);
  };
  for (const std::uint32_t filter : {BERM_MEET_SOLIDS, BERM_MEET_GROUND})
    OK(berm_snapshot_floors(ground, &wheel, 1, filter, 0.5, keep_kind, &kinds));
  EXPECT_THAT(kinds, ElementsAre(BERM_HIT_STRUCTURE, BERM_HIT_GROUND));
}

TEST_F(CApi, TakesTheStationsAndTheOutcomeOfAProgramFromBeforeTheyGrew) {
  constexpr std::size_t former_size = offsetof(berm_station, heading);
  std::array<berm_station, 3> room{{{former_size}}};
  std::size_t count = 0;
  OK(berm_snapshot_stations(ground, "line", 100, room.data(), 3, &count));
  berm_station second{};
  std::memcpy(&second, reinterpret_cast<const char*>(room.data()) + former_size, former_size);
  EXPECT_EQ(second.station, 100);
  berm_applied applied{.size = offsetof(berm_applied, step), .step = 77};
  OK(berm_world_apply_json(world, mound_json, &applied));
  EXPECT_EQ(applied.step, 77);
}

TEST_F(CApi, PredictsSendsAndRevertsAPlayersEdits) {
  berm_prediction* prediction = nullptr;
  OK(berm_prediction_create(replica, 0, &prediction));
  OK(berm_edits_add_json(edits, mound_json));
  std::uint64_t ticket = 0;
  OK(berm_prediction_add(prediction, edits, nullptr, &ticket));
  Octets message;
  OK(berm_edits_encode(edits, keep_bytes, &message));

  berm_edits* asked = nullptr;
  OK(berm_edits_create(&asked));
  EXPECT_EQ(berm_edits_add_encoded(asked, message.data(), message.size() - 1, 0), BERM_REFUSED);
  OK(berm_edits_add_encoded(asked, message.data(), message.size(), 0));
  Texts listed;
  OK(berm_edits_list(
      asked, [](void* user, const char* json) { static_cast<Texts*>(user)->emplace_back(json); },
      &listed));
  EXPECT_THAT(listed, ElementsAre(HasSubstr("raise")));
  const berm_apply_settings settings{sizeof settings, nullptr, "Ada"};
  berm_applied applied{sizeof applied};
  const std::string before = hash_of(world);
  OK(berm_world_apply_with(world, asked, &settings, &applied));
  berm_edits_destroy(asked);

  Octets patch(4096);
  std::size_t size = 0;
  OK(berm_world_patch_since(world, 0, patch.data(), patch.size(), &size));
  OK(berm_prediction_take_patch(prediction, patch.data(), size, ticket));
  berm_prediction_figures figures{sizeof figures};
  OK(berm_prediction_get_figures(prediction, &figures));
  EXPECT_EQ(std::pair(figures.sequence, figures.pending), std::pair(applied.step, std::size_t{0}));
  berm_snapshot* shown = nullptr;
  OK(berm_prediction_snapshot(prediction, &shown));
  EXPECT_EQ(height_in(shown, {0, 500}), 12);
  berm_snapshot_destroy(shown);
  berm_prediction_destroy(prediction);

  const std::uint64_t step = applied.step;
  OK(berm_world_begin_stroke_by(world, "dig", "Ben"));
  apply(mound_json);
  OK(berm_world_end_stroke(world));
  Texts authors;
  const auto keep_author = [](void* user, const berm_step* one) {
    static_cast<Texts*>(user)->emplace_back(one->author);
  };
  OK(berm_world_steps(world, step, keep_author, &authors));
  OK(berm_world_steps_overlapping(world, step, keep_author, &authors));
  EXPECT_THAT(authors, ElementsAre("Ben", "Ada", "Ben"));
  EXPECT_EQ(berm_world_revert(world, step, nullptr, nullptr), BERM_REFUSED);
  EXPECT_EQ(berm_last_error_code(), BERM_ERROR_CONFLICT);
  OK(berm_world_undo(world));
  OK(berm_world_revert(world, step, nullptr, nullptr));
  EXPECT_EQ(hash_of(world), before);
}

TEST_F(CApi, OpensFromAHostsBytesAndLoadsASaveGameOverThem) {
  struct Pak {
    Octets bytes;
    bool is_broken = true;
    int closed = 0;
  } pak;
  OK(berm_world_to_bytes(world, true, keep_bytes, &pak.bytes));
  berm_byte_source source = BERM_BYTE_SOURCE_INIT;
  source.byte_count = pak.bytes.size();
  source.user = &pak;
  source.read = [](void* user, std::uint64_t offset, std::uint8_t* out, std::size_t count) {
    const Pak& own = *static_cast<Pak*>(user);
    std::memcpy(out, &own.bytes[offset], count);
    return !own.is_broken;
  };
  source.close = [](void* user) { ++static_cast<Pak*>(user)->closed; };
  berm_world* opened = nullptr;
  EXPECT_EQ(berm_world_from_source(&source, nullptr, &opened), BERM_REFUSED);
  EXPECT_EQ(berm_last_error_code(), BERM_ERROR_IO);
  pak.is_broken = false;
  OK(berm_world_from_source(&source, nullptr, &opened));
  berm_snapshot* shipped = nullptr;
  OK(berm_world_snapshot(opened, BERM_SURFACE_MODIFIED, &shipped));
  berm_world_destroy(opened);

  apply(mound_json);
  Octets saved;
  OK(berm_world_save_game(world, shipped, true, keep_bytes, &saved));
  OK(berm_world_load_game(shipped, saved.data(), saved.size(), nullptr, &opened));
  berm_snapshot_destroy(shipped);
  EXPECT_EQ(hash_of(opened), hash_of(world));
  EXPECT_EQ(pak.closed, 1);
  berm_world_destroy(opened);
  EXPECT_EQ(pak.closed, 2);

  EXPECT_EQ(berm_world_from_bytes(saved.data(), saved.size(), nullptr, &opened), BERM_REFUSED);
  OK(berm_world_from_bytes(pak.bytes.data(), pak.bytes.size(), nullptr, &opened));
  EXPECT_EQ(hash_of(opened), twin.hash().hex());
  berm_world_destroy(opened);
}

TEST_F(CApi, GivesARiversFlow) {
  apply(R"({"op": "river", "name": "brook", "points": [[0, 100, 9], [0, 200, 8]]})");
  const std::array<berm_vec2, 2> points{{{0, 150}, {50, 150}}};
  Texts seen;
  const auto take = [](void* user, const berm_flow* flow) {
    static_cast<Texts*>(user)->emplace_back(flow->river != nullptr ? flow->river : "none");
    EXPECT_NEAR(flow->velocity.y, flow->river != nullptr ? 2.5 : 0, 1e-6);
  };
  OK(berm_snapshot_flows(ground, points.data(), points.size(), take, &seen));
  EXPECT_THAT(seen, testing::ElementsAre("brook", "none"));
}

}  // namespace
}  // namespace berm::test
