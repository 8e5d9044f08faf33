// What C can ask of a world beside its heights, each held against geometry or against C++.

#include <cmath>

#include "bindings/c_api.hpp"

namespace berm::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

void collect_text(void* user, const char* text) { static_cast<Texts*>(user)->emplace_back(text); }

/// Only for those that point to nothing, or whose pointers are not followed.
template <class Value>
void collect(void* user, const Value* value) {
  static_cast<std::vector<Value>*>(user)->push_back(*value);
}

TEST_F(CApi, AWindowHasItsClassesPaintHolesAndCover) {
  apply(R"([{"op": "hole", "at": [0.5, 50.5], "radius": 0.4},
            {"op": "paint", "at": [0, 50], "radius": 0.6, "hardness": 1, "layer": "rock"}])");
  const berm_window window{0, 50, 2, 1, 0};
  const std::array<std::int32_t, 2> depths{0, 300};
  berm_arrays snow = BERM_ARRAYS_INIT;
  snow.window = window, snow.extension = "snow", snow.cover_mm = depths.data();
  OK(berm_edits_add_arrays(edits, &snow));
  OK(berm_world_apply(world, edits, nullptr, nullptr));
  look();

  std::size_t count = 0;
  std::array<std::uint8_t, 2> bytes{};
  OK(berm_snapshot_read_holes(ground, &window, bytes.data(), 2, &count));
  EXPECT_THAT(bytes, ElementsAre(1, 0));
  const berm_window across{100, 3, 1, 2, 0};
  OK(berm_snapshot_read_classes(ground, &across, bytes.data(), 2, &count));
  EXPECT_THAT(bytes, ElementsAre(BERM_CLASS_FORMATION, BERM_CLASS_CUT));
  std::array<berm_paint_mix, 2> paint{};
  OK(berm_snapshot_read_paint(ground, &window, paint.data(), 2, &count));
  EXPECT_NE(paint[0].layers[0], 0);
  EXPECT_EQ(paint[1].layers[0], 0);
  std::array<std::int32_t, 2> cover{};
  OK(berm_snapshot_read_cover(ground, "snow", &window, cover.data(), 2, &count));
  EXPECT_EQ(cover, depths);
  const berm_window vast{0, 0, 65536, 65536, 0};
  EXPECT_EQ(berm_snapshot_read_holes(ground, &vast, bytes.data(), 2, &count), BERM_SHORT_BUFFER);
}

TEST_F(CApi, AnAreaIsSummarisedLoadedAndEstimated) {
  berm_extent extent{sizeof extent};
  OK(berm_snapshot_extent(ground, &extent));
  EXPECT_TRUE(extent.is_edited);
  EXPECT_GE(extent.edited.max.x, 200);
  EXPECT_LE(extent.content.min.x, extent.edited.min.x);

  const berm_area area{{90, -9}, {110, 9}};
  berm_area_summary summary{sizeof summary};
  OK(berm_snapshot_summarise(ground, area, &summary));
  EXPECT_FALSE(summary.is_hand_made);
  EXPECT_LE(summary.low, 4);
  EXPECT_GE(summary.high, 7);

  berm_estimate estimate{sizeof estimate};
  OK(berm_snapshot_load(ground, area, 0));
  OK(berm_snapshot_estimate(ground, {100, 7}, &estimate));
  EXPECT_EQ(estimate.level, 0);
  EXPECT_EQ(estimate.height, 6);
}

TEST_F(CApi, ALineHasItsIntervalsWallsCurvesAndSpans) {
  std::vector<berm_interval> intervals;
  OK(berm_snapshot_intervals(ground, "line", 50, collect, &intervals));
  ASSERT_EQ(intervals.size(), 4);
  EXPECT_NEAR(intervals[1].cut_m3, 50 * 6 * (8 + 1.5 * 6), 10);
  berm_curve curve{sizeof curve};
  OK(berm_snapshot_tightest_curve(ground, "line", &curve));
  EXPECT_EQ(curve.radius, HUGE_VAL);

  apply(R"({"op": "corridor", "name": "bend", "curve_radius": 80, "reach": 0,
            "points": [[0, 100, 4], [200, 100, 4], [200, 300, 4]],
            "spans": [{"kind": "bridge", "from": 20, "to": 40}]})");
  OK(berm_snapshot_tightest_curve(ground, "bend", &curve));
  EXPECT_NEAR(curve.radius, 80, 0.01);
  std::vector<double> heights;
  const auto measure = [](void* user, const berm_wall* wall) {
    if (wall->kind != BERM_WALL_RETAINING) return;
    const std::size_t middle = wall->point_count / 2;
    static_cast<std::vector<double>*>(user)->push_back(wall->top[middle].z - wall->foot[middle].z);
  };
  OK(berm_snapshot_walls(ground, "bend", measure, &heights));
  EXPECT_THAT(heights, Contains(testing::DoubleNear(6, 0.01)));

  std::vector<berm_line_point> points;
  OK(berm_snapshot_lines_near(ground, {50, 70}, 80, collect, &points));
  ASSERT_EQ(points.size(), 2);
  EXPECT_NEAR(points[0].distance, 30, 1e-3);
  std::vector<berm_line_span> spans;
  const auto keep_spans = [](void* user, const berm_feature_info* feature) {
    EXPECT_STREQ(feature->running, "track");
    for (const berm_line_span& span : std::span(feature->spans, feature->span_count))
      collect(user, &span);
  };
  OK(berm_snapshot_features_in(ground, nullptr, keep_spans, &spans));
  EXPECT_THAT(spans, ElementsAre(testing::FieldsAre(BERM_SPAN_BRIDGE, 20, 40)));
}

TEST_F(CApi, DefinitionsMakeTheSameTypesAndLakesAgain) {
  apply(R"([{"op": "remove", "name": "line"}, {"op": "sea", "level": 2},
            {"op": "instance_type", "name": "mast", "kind": "mesh", "height": 30},
            {"op": "block_animation", "name": "blink", "frames": [0, null]},
            {"op": "block_type", "name": "lamp", "animation": "blink", "glow": 0.5},
            {"op": "lake", "name": "tarn", "polygon": [[0, 0], [9, 0], [0, 9]], "level": 11}])");
  Texts definitions;
  OK(berm_snapshot_definitions(ground, collect_text, &definitions));
  OK(berm_snapshot_lakes(ground, collect_text, &definitions));
  EXPECT_THAT(definitions, Contains(HasSubstr("tarn")));
  for (const std::string& json : definitions)
    OK(berm_world_apply_json(replica, json.c_str(), nullptr));
  OK(berm_world_apply_json(replica, R"({"op": "sea", "level": 2})", nullptr));
  berm_info info{sizeof info};
  OK(berm_snapshot_info(ground, &info));
  EXPECT_EQ(info.sea_level, 2);
  EXPECT_EQ(hash_of(replica), hash_of(world));
}

TEST_F(CApi, ARecipeComesWithItsRoomsLaidOut) {
  berm_world_settings settings = BERM_WORLD_SETTINGS_INIT;
  settings.recipe = "rooms";
  berm_world_destroy(world);
  OK(berm_world_create(&settings, nullptr, &world));
  look();
  Texts recipe;
  OK(berm_snapshot_recipe(ground, collect_text, &recipe));
  EXPECT_THAT(recipe, ElementsAre(HasSubstr("doors")));

  const Vec2 centre = must(World::create({preset("rooms")})).snapshot().layout()->rooms[2].centre;
  berm_context context{sizeof context};
  OK(berm_snapshot_context(ground, {centre.x, centre.y}, &context));
  EXPECT_EQ(context.nearest_room, 2);
  EXPECT_EQ(context.room, 1);
}

TEST_F(CApi, BlocksAreCountedComparedAndCopied) {
  berm_snapshot* before = nullptr;
  OK(berm_snapshot_copy(ground, &before));
  apply(R"({"op": "blocks", "from": [1, 1, 20], "to": [4, 2, 20], "type": "stone"})");
  const berm_block_mesh_settings settings = BERM_BLOCK_MESH_SETTINGS_INIT;
  berm_chunk_key chunk{};
  std::size_t count = 0;
  OK(berm_snapshot_changed_chunks(ground, before, &settings, &chunk, 1, &count));
  berm_snapshot_destroy(before);
  std::array<berm_block_face, 6> faces{};
  OK(berm_snapshot_block_faces(ground, chunk, &settings, faces.data(), 6, &count));
  int area = 0;
  for (const berm_block_face& face : faces) area += face.extent[0] * face.extent[1];
  EXPECT_EQ(area, 2 * (8 + 4 + 2));

  berm_world_destroy(world);
  OK(berm_world_of_blocks(ground, nullptr, &world));
  look();
  berm_block_summary summary{sizeof summary};
  OK(berm_snapshot_block_summary(ground, &summary));
  EXPECT_EQ(summary.count, 8);
  EXPECT_EQ(summary.centroid.x, 3);
}

TEST_F(CApi, TheHistoryHasItsLabelsAndAnEditItsWarnings) {
  apply(R"([{"op": "instance_type", "name": "cow", "kind": "actor"},
            {"op": "place", "type": "cow", "at": [50, 200]}])");
  berm_applied applied{sizeof applied};
  OK(berm_world_apply_json(world, R"({"op": "hole", "at": [50, 200], "radius": 3})", &applied));
  ASSERT_EQ(applied.stranded_count, 1);
  EXPECT_EQ(applied.stranded_reasons[0], BERM_HIDDEN_HOLE);
  ASSERT_EQ(applied.warning_count, 1);
  EXPECT_THAT(applied.warnings[0], HasSubstr("actor"));

  OK(berm_world_undo(world));
  OK(berm_world_prepare_for_fork(world));
  Texts next;
  const auto keep = [](void* user, const berm_history* history) {
    collect_text(user, history->undo[history->undo_count - 1]);
    collect_text(user, history->redo[0]);
  };
  OK(berm_world_history(world, keep, &next));
  EXPECT_THAT(next, ElementsAre(HasSubstr("line"), "hole"));

  Octets patch(4096);
  std::size_t count = 0;
  OK(berm_world_patch_since(world, 0, patch.data(), patch.size(), &count));
  EXPECT_TRUE(berm_is_patch(patch.data(), count));
  EXPECT_FALSE(berm_is_patch(&patch[1], count - 1));
}

TEST_F(CApi, ProgressCancelsAnEditUntilItIsTakenAway) {
  const std::string before = hash_of(world);
  const char* hill = R"({"op": "raise", "at": [0, 0], "radius": 300, "amount": 5})";
  berm_set_progress([](void*, double) { return false; }, nullptr);
  const berm_status status = berm_world_apply_json(world, hill, nullptr);
  berm_set_progress(nullptr, nullptr);
  EXPECT_EQ(status, BERM_REFUSED);
  EXPECT_EQ(berm_last_error_code(), BERM_ERROR_CANCELLED);
  EXPECT_EQ(hash_of(world), before);
  apply(hill);
}

TEST_F(CApi, SamplesMayComeAWindowAtATimeAndBeDetailed) {
  berm_sample_settings settings = BERM_SAMPLE_SETTINGS_INIT;
  settings.columns = settings.rows = 100;
  settings.recipe = R"({"height": 2})";
  settings.read = [](void*, const berm_window* window, std::int32_t* heights_mm) {
    for (int i = 0; i < window->width * window->height; ++i)
      heights_mm[i] = static_cast<std::int32_t>(window->y + i / window->width) * 100;
    return true;
  };
  berm_world_destroy(world);
  OK(berm_world_from_samples(&settings, nullptr, &world));
  look();
  const berm_vec2 at{3, 80};
  double height = 0;
  OK(berm_snapshot_heights(ground, &at, 1, &height));
  EXPECT_EQ(height, 8 + 2);

  settings.read = [](void*, const berm_window*, std::int32_t*) { return false; };
  berm_world* none = nullptr;
  EXPECT_EQ(berm_world_from_samples(&settings, nullptr, &none), BERM_REFUSED);
}

TEST_F(CApi, OneViewCoversItsAreaWithTheTilesThatAreSelected) {
  const berm_area area{{0, 0}, {4096, 4096}};
  berm_viewer viewer = BERM_VIEWER_INIT;
  viewer.eye = {100, 10, 30};
  std::vector<berm_mesh_tile> tiles(1000);
  std::size_t count = 0;
  OK(berm_snapshot_select_tiles(ground, area, &viewer, tiles.data(), tiles.size(), &count));
  ASSERT_GT(count, 1);

  double covered = 0;
  berm_mesh_host host = BERM_MESH_HOST_INIT;
  host.user = &covered;
  host.create_tile = [](void* user, const berm_tile* tile) {
    const berm_tile_morph still{};
    berm_vec3 corner{};
    EXPECT_EQ(berm_grid_vertex(tile->images, &still, 65 * 65 - 1, &corner), BERM_OK);
    *static_cast<double*>(user) += corner.x * corner.y;
    return true;
  };
  berm_stream_settings settings = BERM_STREAM_SETTINGS_INIT;
  settings.ground = BERM_GROUND_IMAGES;
  OK(berm_snapshot_stream_tiles(ground, tiles.data(), count, &host, &settings));
  EXPECT_GE(covered, 4096 * 4096);
  const double selected = std::exchange(covered, 0);
  OK(berm_snapshot_stream_view(ground, &area, &viewer, &host, &settings));
  EXPECT_EQ(covered, selected);
}

}  // namespace
}  // namespace berm::test
