#include <cmath>
#include <cstring>
#include <map>
#include <set>
#include <thread>

#include <fmt/core.h>

#include "bindings/c_api.hpp"

namespace berm::test {
namespace {

TEST_F(CApi, AnswersAsTheGeometrySays) {
  const std::array<berm_vec2, 2> points{{{100, 7}, {100, 0}}};
  std::array<double, 2> heights{};
  OK(berm_snapshot_heights(ground, points.data(), 2, heights.data()));
  EXPECT_THAT(heights, testing::ElementsAre(6, 4));
  std::array<berm_sample, 2> samples{{{sizeof(berm_sample)}}};
  OK(berm_snapshot_samples(ground, points.data(), 2, samples.data()));
  EXPECT_EQ(samples[1].ground_class, static_cast<int>(GroundClass::formation));
  const berm_ray ray{{100, 0, 24}, {0, 0, -1}, 100};
  berm_hit hit{sizeof hit};
  OK(berm_snapshot_raycasts(ground, &ray, 1, &hit));
  EXPECT_EQ(hit.distance, 20);
  std::array<berm_station, 3> stations{{{sizeof(berm_station)}}};
  std::size_t count = 0;
  OK(berm_snapshot_stations(ground, "line", 100, stations.data(), 3, &count));
  EXPECT_EQ(stations[2].position.x, 200);
}

TEST_F(CApi, AFeatureIsReadBackAsTheEditThatLaysIt) {
  std::size_t count = 0;
  EXPECT_EQ(berm_snapshot_feature_json(ground, "line", nullptr, 0, &count), BERM_SHORT_BUFFER);
  std::string json(count, '?');
  EXPECT_EQ(berm_snapshot_feature_json(ground, "line", json.data(), count - 1, &count),
            BERM_SHORT_BUFFER);
  OK(berm_snapshot_feature_json(ground, "line", json.data(), count, &count));
  ASSERT_EQ(json.find('\0'), count - 1);
  OK(berm_world_apply_json(replica, json.c_str(), nullptr));
  EXPECT_EQ(hash_of(replica), twin.hash().hex());
  EXPECT_EQ(berm_snapshot_feature_json(ground, "lane", json.data(), count, &count), BERM_REFUSED);
  EXPECT_EQ(berm_last_error_code(), BERM_ERROR_NOT_FOUND);
}

TEST_F(CApi, ThreadsThatAskForASnapshotsFeaturesAtOnceGetTheSameNames) {
  std::array<const char*, 4> names{};
  std::array<std::thread, 4> threads;
  for (std::size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::thread([&, i] {
      std::size_t count = 0;
      EXPECT_EQ(berm_snapshot_names(ground, BERM_NAMES_FEATURES, &names[i], 1, &count), BERM_OK);
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_STREQ(names[0], "line");
  EXPECT_EQ(std::ranges::count(names, names[0]), 4) << "they last as long as the snapshot";
}

TEST_F(CApi, FilesThatNeedGdalAreUnavailable) {
  for (const char* json :
       {R"({"op": "corridor", "name": "a", "file": "a.xml"})",
        R"({"op": "import", "file": "a.tif"})",
        R"({"op": "stamp", "at": [0, 0], "radius": 9, "file": "a.tif", "amount": 1})",
        R"({"op": "atlas", "name": "a", "file": "a.png", "tile_size": 1})"}) {
    EXPECT_EQ(berm_world_apply_json(world, json, nullptr), BERM_REFUSED);
    EXPECT_EQ(berm_last_error_code(), BERM_ERROR_UNAVAILABLE) << berm_last_error();
  }
}

TEST_F(CApi, EditsOfArraysGiveTheSameWorldAsInCpp) {
  const std::vector<std::int32_t> heights{1000, 2000, 3000, 4000};
  berm_arrays arrays = BERM_ARRAYS_INIT;
  arrays.window = {0, 90, 2, 2, 0};
  arrays.heights_mm = heights.data();
  berm_placement pine = BERM_PLACEMENT_INIT;
  pine.at = {50, 50};
  const char* const stone = "stone";
  const berm_placed_block block{{3, 4, 20}, 0, 0};
  OK(berm_edits_add_arrays(edits, &arrays));
  OK(berm_edits_add_json(edits, R"({"op": "instance_type", "name": "pine"})"));
  OK(berm_edits_add_placements(edits, "pine", &pine, 1));
  OK(berm_edits_add_blocks(edits, &stone, 1, &block, 1));
  berm_applied applied{sizeof applied};
  OK(berm_world_apply(world, edits, "all", &applied));
  const std::string before = twin.hash().hex();
  must(twin.apply(std::vector<Edit>{HostImport{{{0, 90, 2, 2}, heights}}, InstanceType{"pine"},
                                    Place{"pine", {{{50, 50}}}},
                                    PlaceBlocks{{"stone"}, {{{3, 4, 20}}}}}));
  EXPECT_EQ(hash_of(world), twin.hash().hex());

  look();
  berm_instance instance{sizeof instance};
  ASSERT_EQ(applied.placed_count, 1);
  OK(berm_snapshot_instance(ground, applied.placed[0], &instance));
  EXPECT_EQ(instance.position.z, 10);
  const berm_ray ray{{3.5, 4.5, 30}, {0, 0, -1}, 100};
  berm_block_hit hit{sizeof hit};
  OK(berm_snapshot_raycast_blocks(ground, &ray, &hit));
  EXPECT_EQ(hit.distance, 9);
  OK(berm_world_undo(world));
  EXPECT_EQ(hash_of(world), before);
}

TEST_F(CApi, AShortBufferGetsTheCountAndNothingElse) {
  std::uint64_t sequence = 0;
  std::size_t count = 0;
  EXPECT_EQ(berm_world_changes_since(world, &sequence, BERM_CHANGED_ANYTHING, nullptr, 0, &count),
            BERM_SHORT_BUFFER);
  EXPECT_EQ(sequence, 0);
  std::vector<berm_change> changes(count, {sizeof(berm_change)});
  OK(berm_world_changes_since(world, &sequence, BERM_CHANGED_ANYTHING, changes.data(), count,
                              &count));
  EXPECT_EQ(sequence, twin.snapshot().sequence());

  std::vector<std::uint8_t> patch(4, 0xAB);
  EXPECT_EQ(berm_world_patch_since(world, 0, patch.data(), patch.size(), &count),
            BERM_SHORT_BUFFER);
  EXPECT_THAT(berm_last_error(), HasSubstr("holds 4"));
  EXPECT_THAT(patch, testing::Each(0xAB));
  patch.resize(count);
  OK(berm_world_patch_since(world, 0, patch.data(), patch.size(), &count));
  OK(berm_world_apply_patch(replica, patch.data(), count));
  EXPECT_EQ(hash_of(replica), hash_of(world));
  std::uint64_t reached = 0;
  OK(berm_world_source_sequence(replica, &reached));
  EXPECT_EQ(reached, sequence);
}

TEST_F(CApi, AWorldFromSamplesIsSavedOpenedAndFoundToBeOvertaken) {
  const Scratch folder;
  const std::string file = utf8_of(folder / "w.berm");
  const std::array<std::int32_t, 6> heights{0, 1000, 2000, 3000, 4000, 5000};
  berm_sample_settings settings = BERM_SAMPLE_SETTINGS_INIT;
  settings.heights_mm = heights.data();
  settings.columns = 3;
  settings.rows = 2;
  settings.origin = {10, 20};
  berm_world_destroy(replica);
  OK(berm_world_from_samples(&settings, nullptr, &replica));
  OK(berm_world_save_as(replica, file.c_str(), false));
  EXPECT_EQ(berm_world_save_as(world, file.c_str(), false), BERM_REFUSED);
  EXPECT_EQ(berm_last_error_code(), BERM_ERROR_ALREADY_EXISTS);

  berm_world_destroy(world);
  const berm_host host = BERM_HOST_INIT;
  OK(berm_world_open(file.c_str(), &host, &world));
  apply(R"({"op": "sea", "level": 1})");
  OK(berm_world_save(world));
  EXPECT_EQ(must(World::open(folder / "w.berm")).snapshot().sea_level(), 1);
  EXPECT_EQ(berm_world_save(replica), BERM_REFUSED);
  EXPECT_EQ(berm_last_error_code(), BERM_ERROR_CONFLICT);

  const berm_window window{1, 0, 2, 2, 0};
  std::array<std::int32_t, 4> posts{};
  std::size_t count = 0;
  OK(berm_snapshot_read_heights(ground, &window, posts.data(), posts.size(), &count));
  EXPECT_THAT(posts, testing::ElementsAre(1000, 2000, 4000, 5000));
  EXPECT_EQ(berm_version(), version());
}

TEST_F(CApi, AStrokeOfStampsIsOneStepThatCanBeCancelledUndoneAndRedone) {
  const std::array<std::int32_t, 4> metre{1000, 1000, 1000, 1000};
  berm_stamp stamp = BERM_STAMP_INIT;
  stamp.at = {0, 90};
  stamp.heights_mm = metre.data();
  stamp.columns = stamp.rows = 2;
  OK(berm_edits_add_stamp(edits, &stamp));
  const auto height = [&] {
    look();
    double z = 0;
    EXPECT_EQ(berm_snapshot_heights(ground, &stamp.at, 1, &z), BERM_OK);
    return z;
  };
  for (const bool is_kept : {false, true}) {
    EXPECT_EQ(height(), 10);
    OK(berm_world_begin_stroke(world, "pile"));
    OK(berm_world_apply(world, edits, nullptr, nullptr));
    OK(berm_world_apply(world, edits, nullptr, nullptr));
    EXPECT_EQ(height(), 12);
    OK(is_kept ? berm_world_end_stroke(world) : berm_world_cancel_stroke(world));
  }
  OK(berm_world_undo(world));
  EXPECT_EQ(height(), 10);
  OK(berm_world_redo(world));
  EXPECT_EQ(height(), 12);
  EXPECT_EQ(berm_world_redo(world), BERM_REFUSED);
  EXPECT_EQ(berm_last_error_code(), BERM_ERROR_NOT_FOUND);
}

TEST_F(CApi, NamesSightLinesAndQuantitiesAreThoseOfTheCutting) {
  const char* name = nullptr;
  std::size_t count = 0;
  OK(berm_snapshot_names(ground, BERM_NAMES_FEATURES, &name, 1, &count));
  EXPECT_STREQ(name, "line");
  bool visible = false;
  OK(berm_snapshot_visible(ground, {10, 0, 6}, {190, 0, 6}, &visible));
  EXPECT_TRUE(visible);
  OK(berm_snapshot_visible(ground, {10, 0, 6}, {10, 50, 11}, &visible));
  EXPECT_FALSE(visible);
  berm_quantities moved{sizeof moved};
  OK(berm_snapshot_quantities(ground, "line", &moved));
  EXPECT_EQ(moved.cut_m3, must(twin.snapshot().quantities("line")).cut_m3);
  EXPECT_EQ(moved.fill_m3, 0);
}

TEST_F(CApi, MeshesOfTilesAndStructuresAreThoseOfCpp) {
  using Seen = std::vector<std::pair<std::string, std::size_t>>;
  const berm_take_mesh note = [](void* user, const berm_mesh* mesh) {
    static_cast<Seen*>(user)->emplace_back(mesh->material != nullptr ? mesh->material : "ground",
                                           mesh->index_count);
  };
  Seen seen;
  OK(berm_snapshot_mesh(ground, {0, 0, 0}, note, &seen));
  OK(berm_snapshot_structures(ground, {{0, -9}, {50, 9}}, note, &seen));
  Seen expected{{"ground", 64 * 64 * 6}};
  for (const Structure& structure : must(twin.snapshot().structures({{0, -9}, {50, 9}})))
    expected.emplace_back(name_of(structure.material), structure.indices.size());
  EXPECT_GT(expected.size(), 1);
  EXPECT_EQ(seen, expected);
}

TEST_F(CApi, AnInstanceIsListedAndBatchedWhereItWasPlaced) {
  apply(
      R"([{"op": "instance_type", "name": "pine"}, {"op": "place", "type": "pine", "at": [30, 50]}])");
  berm_instance pine{sizeof pine};
  std::size_t count = 0;
  OK(berm_snapshot_instances(ground, {{0, 0}, {64, 64}}, &pine, 1, &count));
  EXPECT_EQ(pine.position.y, 50);
  using Found = std::map<std::uint64_t, double>;
  Found eastings;
  const auto note = [](void* user, const berm_instance_batch* batch) {
    (*static_cast<Found*>(user))[batch->ids[0]] = batch->origin.x + batch->transforms[3];
  };
  OK(berm_snapshot_instance_batches(ground, {0, 0, 0}, 1, note, &eastings));
  EXPECT_EQ(eastings, (Found{{pine.id, 30}}));
}

TEST_F(CApi, ABlockOfAnAtlasOfOnesOwnIsFoundMeshedAndTextured) {
  const std::array<std::uint8_t, 8> pixels{1, 2, 3, 255, 4, 5, 6, 255};
  berm_atlas atlas = BERM_ATLAS_INIT;
  atlas.name = "own";
  atlas.rgba = pixels.data();
  atlas.width = 2;
  atlas.height = atlas.tile_size = 1;
  OK(berm_edits_add_atlas(edits, &atlas));
  OK(berm_edits_add_json(edits,
                         R"([{"op": "block_type", "name": "lamp", "atlas": "own", "glow": 0.5},
      {"op": "blocks", "from": [33, 0, 20], "to": [33, 0, 20], "type": "lamp"}])"));
  OK(berm_world_apply(world, edits, nullptr, nullptr));
  look();

  berm_placed_block block{};
  OK(berm_snapshot_block(ground, {33, 0, 20}, &block));
  berm_block_look lamp{sizeof lamp};
  OK(berm_snapshot_block_look(ground, block.type, 0, &lamp));
  EXPECT_EQ(lamp.glow, 0.5);
  berm_chunk_key chunk{};
  std::size_t count = 0;
  OK(berm_snapshot_chunks(ground, nullptr, &chunk, 1, &count));
  EXPECT_EQ(chunk.x, 1);
  const berm_block_mesh_settings settings = BERM_BLOCK_MESH_SETTINGS_INIT;
  const auto note = [](void* user, const berm_block_mesh* mesh) {
    *static_cast<std::size_t*>(user) = mesh->index_count;
  };
  OK(berm_snapshot_block_meshes(ground, chunk, &settings, note, &count));
  EXPECT_EQ(count, 6 * 6);
  std::array<std::uint8_t, 4> texel{};
  OK(berm_snapshot_block_texture(ground, 1, 1, texel.data(), texel.size(), &count));
  EXPECT_THAT(texel, testing::ElementsAre(4, 5, 6, 255));
}

TEST(CHeader, EveryFunctionIsCalledWithRealArgumentsInThisFolder) {
  const std::string header = read_file(in_repository("include/berm/berm.h"));
  std::string tests;
  for (const auto& file : fs::directory_iterator(in_repository("tests/bindings")))
    tests += read_file(file.path());
  int functions = 0;
  for (std::size_t at = 0; (at = header.find("\nBERM_API ", at + 1)) != std::string::npos;
       ++functions) {
    const std::size_t end = header.find('(', at);
    const std::size_t start = header.find_last_of(" \n", end) + 1;
    const std::string call = header.substr(start, end + 1 - start);
    EXPECT_NE(tests.find(call), std::string::npos) << call;
  }
  EXPECT_GE(functions, 53);
}

/// Calls a function with zeros for all of its arguments.
template <class... Arguments>
berm_status with_nulls(berm_status (*function)(Arguments...)) {
  return function(Arguments{}...);
}

void refuse_nulls(auto... functions) {
  for (const berm_status status : {with_nulls(functions)...}) EXPECT_EQ(status, BERM_BAD_ARGUMENT);
}

TEST_F(CApi, NullsAndWrongSizesAreErrors) {
  refuse_nulls(
      berm_world_create, berm_world_from_samples, berm_world_open, berm_world_save,
      berm_world_save_as, berm_world_undo, berm_world_redo, berm_world_begin_stroke,
      berm_world_end_stroke, berm_world_cancel_stroke, berm_edits_create, berm_edits_add_json,
      berm_edits_add_arrays, berm_edits_add_stamp, berm_edits_add_placements, berm_edits_add_blocks,
      berm_edits_add_atlas, berm_world_apply, berm_world_apply_json, berm_world_changes_since,
      berm_world_patch_since, berm_world_apply_patch, berm_world_source_sequence,
      berm_world_snapshot, berm_snapshot_info, berm_snapshot_names, berm_snapshot_heights,
      berm_snapshot_samples, berm_snapshot_raycasts, berm_snapshot_visible,
      berm_snapshot_read_heights, berm_snapshot_quantities, berm_snapshot_stations,
      berm_snapshot_mesh, berm_snapshot_structures, berm_snapshot_instance, berm_snapshot_instances,
      berm_snapshot_instance_batches, berm_snapshot_block, berm_snapshot_raycast_blocks,
      berm_snapshot_chunks, berm_snapshot_block_meshes, berm_snapshot_block_look,
      berm_snapshot_block_texture, berm_streamer_create, berm_streamer_tick, berm_repair_create,
      berm_repair_done, berm_repair_question, berm_repair_answer, berm_repair_take,
      berm_repair_patch, berm_file_check, berm_file_salvage);
  berm_world_destroy(nullptr);
  berm_streamer_destroy(nullptr);
  double height = 0;
  EXPECT_EQ(berm_snapshot_heights(ground, nullptr, 1, &height), BERM_BAD_ARGUMENT);
  berm_info info{4};
  EXPECT_EQ(berm_snapshot_info(ground, &info), BERM_BAD_ARGUMENT);
  EXPECT_THAT(berm_last_error(), HasSubstr("sizeof"));
  EXPECT_EQ(berm_world_apply_json(world, R"({"op": "remove", "name": "road"})", nullptr),
            BERM_REFUSED);
  EXPECT_THAT(berm_last_error(), HasSubstr("road"));
}

TEST_F(CApi, ALaterHeadersLargerStructsAreFilledWithZeros) {
  struct Later {
    berm_sample known{sizeof(Later)};
    double added = 1;
  };
  std::array<Later, 2> samples;
  const std::array<berm_vec2, 2> points{{{100, 7}, {100, 0}}};
  OK(berm_snapshot_samples(ground, points.data(), 2, &samples[0].known));
  EXPECT_EQ(samples[1].known.height, 4);
  EXPECT_EQ(samples[1].added, 0);
}

TEST_F(CApi, TheStreamerGivesAnEditToItsHost) {
  // The height of the first post of each tile.
  using Corners = std::map<std::array<int, 3>, double>;
  Corners corners;
  berm_mesh_host host = BERM_MESH_HOST_INIT;
  host.user = &corners;
  host.create = [](void* user, berm_tile_key key, const berm_mesh* mesh, bool /*wants_collider*/) {
    (*static_cast<Corners*>(user))[{key.level, key.x, key.y}] = mesh->origin.z + mesh->positions[2];
    return true;
  };
  host.remove = [](void* user, berm_tile_key key) {
    static_cast<Corners*>(user)->erase({key.level, key.x, key.y});
  };
  berm_stream_settings settings = BERM_STREAM_SETTINGS_INIT;
  settings.view_distance = 300;
  berm_streamer* streamer = nullptr;
  OK(berm_streamer_create(world, &host, &settings, &streamer));
  berm_viewer viewer = BERM_VIEWER_INIT;
  viewer.eye = {5, 5, 20};
  const auto settled_corner = [&] {
    berm_stream_figures figures{sizeof figures};
    while (berm_streamer_tick(streamer, &viewer, 1, 0, &figures) == BERM_OK && !figures.is_built) {
    }
    return corners.at({0, 0, 0});
  };
  EXPECT_EQ(settled_corner(), 4);
  apply(R"({"op": "corridor", "name": "line", "points": [[0, 0, 2], [200, 0, 2]]})");
  EXPECT_EQ(settled_corner(), 2);
  berm_streamer_destroy(streamer);
  EXPECT_TRUE(corners.empty());
}

/// What a host has been given for the tile at the origin, and for the chunks.
struct SeenInC {
  double corner = 0;
  std::size_t trees = 0, water_indices = 0, prepared = 0, morphs = 0, block_colliders = 0;
  std::set<std::string> structures, solid_structures;
  std::string tree_name;
};

berm_mesh_host host_for(SeenInC& seen) {
  berm_mesh_host host = BERM_MESH_HOST_INIT;
  host.user = &seen;
  host.prepare = [](void* user, const berm_tile* /*tile*/) {
    return ++static_cast<SeenInC*>(user)->prepared > 0;
  };
  host.morph = [](void* user, berm_tile_key /*key*/, const berm_tile_morph* morph) {
    static_cast<SeenInC*>(user)->morphs += std::ranges::max(morph->edges) == 1 ? 1 : 0;
  };
  host.create_whole_chunk = [](void* user, const berm_chunk* chunk) {
    for (const berm_collider* collider : std::span(chunk->colliders, chunk->collider_count)) {
      static_cast<SeenInC*>(user)->block_colliders +=
          collider->block_type > 0 ? collider->index_count / 3 : 0;
    }
    return true;
  };
  host.create_tile = [](void* user, const berm_tile* tile) {
    if (std::bit_cast<TileKey>(tile->key) != TileKey{}) return true;
    SeenInC& own = *static_cast<SeenInC*>(user);
    own.corner = tile->images->origin.z + tile->images->heights[0];
    own.trees = tile->batches[0]->count;
    own.water_indices = tile->water->index_count;
    for (const berm_mesh* mesh : std::span(tile->structures, tile->structure_count))
      own.structures.insert(mesh->material);
    for (const berm_collider* collider : std::span(tile->colliders, tile->collider_count)) {
      if (collider->structure != nullptr) own.solid_structures.insert(collider->structure);
    }
    const char* name = nullptr;
    std::size_t count = 0;
    if (berm_snapshot_names(tile->snapshot, BERM_NAMES_INSTANCE_TYPES, &name, 1, &count) == BERM_OK)
      own.tree_name = name;
    return tile->mesh == nullptr;
  };
  return host;
}

TEST_F(CApi, TheStreamerGivesTheWholeSceneItsEventsAndItsSnapshot) {
  apply(
      R"([{"op": "instance_type", "name": "pine"}, {"op": "place", "type": "pine", "at": [30, 50]},
            {"op": "sea", "level": 5}, {"op": "blocks", "from": [900, 1, 10], "to": [900, 1, 10], "type": "stone"}])");
  SeenInC seen;
  const berm_mesh_host host = host_for(seen);
  berm_stream_settings settings = BERM_STREAM_SETTINGS_INIT;
  settings.view_distance = 300;
  settings.block_distance = 0;
  settings.ground = BERM_GROUND_IMAGES;
  settings.instance_distance = settings.structure_distance = 300;
  settings.collision_distance = 20;
  settings.water = settings.colliders = true;
  berm_streamer* streamer = nullptr;
  OK(berm_streamer_create(world, &host, &settings, &streamer));
  berm_snapshot* shown = nullptr;
  EXPECT_EQ(berm_streamer_snapshot(streamer, &shown), BERM_REFUSED);
  const berm_area far{{899, 0}, {902, 3}};
  OK(berm_streamer_set_collision_areas(streamer, &far, 1));
  berm_viewer viewer = BERM_VIEWER_INIT;
  viewer.eye = {5, 5, 20};
  berm_stream_figures figures{sizeof figures};
  OK(berm_streamer_finish(streamer, &viewer, 1, &figures));

  EXPECT_EQ(
      std::tuple(seen.corner, seen.trees, seen.water_indices, seen.tree_name, seen.block_colliders),
      std::tuple(4, 1, 6, "pine", 12));
  EXPECT_THAT(seen.structures,
              AllOf(testing::Contains("rail"), testing::Eq(seen.solid_structures)));
  EXPECT_EQ(seen.prepared, figures.created);
  EXPECT_GT(seen.morphs, 0);
  std::vector<berm_tile_event> events(1000, {sizeof(berm_tile_event)});
  std::size_t count = 0;
  OK(berm_streamer_events(streamer, events.data(), events.size(), &count));
  events.resize(count);
  EXPECT_EQ(count - 2 * std::ranges::count(events, BERM_TILE_REMOVED, &berm_tile_event::kind),
            figures.tiles);
  berm_tile_key key{};
  OK(berm_streamer_rendered_at(streamer, {1e6, 0}, &key));
  EXPECT_EQ(key.level, -1);
  bool has_blocks = false;
  OK(berm_streamer_has_blocks_at(streamer, {900, 1}, &has_blocks));
  EXPECT_TRUE(has_blocks);

  const std::string before = hash_of(world);
  apply(R"({"op": "sea", "level": 6})");
  OK(berm_streamer_snapshot(streamer, &shown));
  berm_info info{sizeof info};
  OK(berm_snapshot_info(shown, &info));
  EXPECT_EQ(info.hash, before);
  berm_snapshot_destroy(shown);
  berm_streamer_destroy(streamer);
}

TEST_F(CApi, AProgramThatWasBuiltWithTheFirstHeaderStreamsAsBefore) {
  // Whatever lies beyond the old sizes is none of the library's business.
  const auto as_it_was = [](auto value, std::size_t size) {
    std::memset(reinterpret_cast<char*>(&value) + size, 0x55, sizeof value - size);
    value.size = static_cast<std::uint32_t>(size);
    return value;
  };
  int meshes = 0;
  berm_mesh_host host = as_it_was(berm_mesh_host{}, 48);
  host.user = &meshes;
  host.create = [](void* user, berm_tile_key /*key*/, const berm_mesh* mesh,
                   bool /*wants_collider*/) {
    return (*static_cast<int*>(user) += mesh->normals != nullptr ? 1 : 0) > 0;
  };
  const auto settings = as_it_was(berm_stream_settings BERM_STREAM_SETTINGS_INIT, 48);
  const auto viewer = as_it_was(berm_viewer BERM_VIEWER_INIT, 88);
  auto figures = as_it_was(berm_stream_figures{}, 48);
  berm_streamer* streamer = nullptr;
  OK(berm_streamer_create(world, &host, &settings, &streamer));
  OK(berm_streamer_tick(streamer, &viewer, 1, 0, &figures));
  EXPECT_EQ(figures.tiles, meshes);
  EXPECT_EQ(figures.sent_bytes, 0x5555555555555555);
  berm_streamer_destroy(streamer);
}

TEST_F(CApi, ARayMeetsARailAndNamesItsFeature) {
  const std::array<berm_ray, 2> rays{
      {{{100, 0.75, 9}, {0, 0, -1}, 50}, {{100, 50, 19}, {0, 0, -1}, 50}}};
  std::vector<std::string> met;
  const auto take = [](void* user, const berm_scene_hit* hit) {
    static_cast<std::vector<std::string>*>(user)->push_back(fmt::format(
        "{:.2f} {}", hit->position.z,
        hit->feature != nullptr ? std::string(hit->feature) + " " + hit->material : "ground"));
  };
  OK(berm_snapshot_raycasts_scene(ground, rays.data(), rays.size(), BERM_MEET_SOLIDS, take, &met));
  EXPECT_THAT(met, testing::ElementsAre("4.55 line rail", "10.00 ground"));
}

TEST_F(CApi, ALevelCrossingAndATooLowBridgeAreListed) {
  apply(R"([{"op": "corridor", "name": "rail", "points": [[500, 0, 10], [700, 0, 10]]},
            {"op": "corridor", "name": "road", "points": [[550, -40, 10], [550, 60, 10]], "width": 6},
            {"op": "corridor", "name": "low", "points": [[650, -40, 14], [650, 60, 14]], "width": 6}])");
  std::vector<std::string> found;
  const auto take_junction = [](void* user, const berm_junction* junction) {
    EXPECT_EQ(std::tuple(junction->kind, junction->position.x, junction->feature_count),
              std::tuple(BERM_LEVEL_CROSSING, 550, 2));
    for (const auto& [feature, station, forward] : std::span(junction->arms, junction->arm_count)) {
      static_cast<std::vector<std::string>*>(user)->push_back(
          fmt::format("{} {} {}", feature, station, forward));
    }
  };
  OK(berm_snapshot_junctions(ground, nullptr, take_junction, &found));
  EXPECT_THAT(found, testing::ElementsAre("rail 50 false", "rail 50 true", "road 40 false",
                                          "road 40 true"));
  const auto take_conflict = [](void* user, const berm_conflict* conflict) {
    EXPECT_EQ(conflict->kind, BERM_CONFLICT_CLEARANCE);
    *static_cast<std::string*>(user) = fmt::format("{} over {} by {}", conflict->features[0],
                                                   conflict->features[1], conflict->amount);
  };
  std::string conflict;
  const berm_area area{{600, -20}, {700, 20}};
  OK(berm_snapshot_conflicts(ground, &area, take_conflict, &conflict));
  EXPECT_EQ(conflict, "low over rail by 2.4");
}

TEST_F(CApi, GivesWhatTheShadersNeed) {
  apply(R"({"op": "instance_type", "name": "pine"})");
  std::size_t count = 0;
  std::vector<std::uint16_t> grid(std::size_t{6} * 32 * 32);
  OK(berm_tile_grid(1, grid.data(), grid.size(), &count));
  EXPECT_EQ(grid, tile_grid(1));
  std::array<double, 3> albedo{};
  OK(berm_albedo_of("snow", albedo.data()));
  EXPECT_EQ(albedo, albedo_of("snow"));
  const berm_take_mesh take = [](void* user, const berm_mesh* mesh) {
    *static_cast<std::size_t*>(user) = mesh->colours != nullptr ? mesh->index_count : 0;
  };
  OK(berm_snapshot_instance_model(ground, 0, 3, take, &count));
  EXPECT_EQ(count, model_of({.model = InstanceType::Model::conifer}, 3).indices.size());
  EXPECT_EQ(berm_snapshot_instance_model(ground, 1, 3, take, &count), BERM_BAD_ARGUMENT);
}

}  // namespace
}  // namespace berm::test
