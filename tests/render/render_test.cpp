#include <cmath>

#include <berm/render.hpp>
#include <berm/viewport.hpp>

#include "base/vectors.hpp"
#include "support/art.hpp"

namespace berm::test {
namespace {

/// The mean red, green and blue of a few pixels about a point, given as shares of the picture.
Vec3 colour_at(const Image& image, double across, double down) {
  Vec3 sum;
  for (int i = 0; i < 9; ++i) {
    const int pixel = (static_cast<int>(down * image.height) + i / 3 - 1) * image.width +
                      static_cast<int>(across * image.width) + i % 3 - 1;
    sum = sum + Vec3{1.0 * image.rgb.at(3 * pixel), 1.0 * image.rgb.at(3 * pixel + 1),
                     1.0 * image.rgb.at(3 * pixel + 2)};
  }
  return sum * (1.0 / 9);
}

bool is_green(Vec3 colour) { return colour.y > colour.x - 3 && colour.y > colour.z + 15; }
bool is_sky(Vec3 colour) { return colour.z > 170 && colour.z > colour.x - 10; }

/// A steep bank 30 m high that runs north through `at`, on level ground.
Snapshot bank(Vec2 at) {
  World world = flat_world(0);
  must(world.apply(Corridor{.name = "bank",
                            .points = {{at.x, at.y - 150, 30}, {at.x, at.y + 150, 30}},
                            .half_width = {8, 8},
                            .fill_slope = 0.3}));
  return world.snapshot();
}

TEST(Render, ATreeIsDrawnUntilItIsHidden) {
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{InstanceType{"beech"}, Place{"beech", {{}}}}));
  const auto middle = [&] {
    return colour_at(must(render(world.snapshot(), {160, 90, Vec3{0, -40, 2}, Vec3{0, 0, 9}})), 0.5,
                     0.5);
  };
  EXPECT_TRUE(is_green(middle()));
  must(world.apply(Hole{hard({0, 0}, 2)}));
  EXPECT_TRUE(is_sky(middle()));
}

TEST(Render, ShowsAUsersTexturesAndModels) {
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{SetTextures{"grass", {RgbaImage::plain(0, 0, 220)}},
                                     SetTextures{"asphalt", {RgbaImage::plain(0, 220, 0)}},
                                     Corridor{.name = "road",
                                              .points = {{-50, -9, 0}, {50, -9, 0}},
                                              .half_width = {2, 2},
                                              .running = Corridor::Running::road},
                                     InstanceType{.name = "sign", .own_model = signboard()},
                                     Place{"sign", {{}}}}));
  const Image image = must(render(world.snapshot(), {.width = 200,
                                                     .height = 200,
                                                     .eye = Vec3{0, -12, 3},
                                                     .look = Vec3{0, 0, 1},
                                                     .field_of_view = 90,
                                                     .sun = Sun{180, 40}}));
  const Vec3 board = colour_at(image, 0.46, 0.47);
  EXPECT_GT(board.x, 2 * std::max(board.y, board.z));
  const Vec3 through = colour_at(image, 0.54, 0.5);
  EXPECT_GT(through.z, 1.5 * std::max(through.x, through.y));
  const Vec3 road = colour_at(image, 0.5, 0.8);
  EXPECT_GT(road.y, 1.5 * std::max(road.x, road.z));
}

TEST(Render, ABlinkingBlockIsGoneAtItsBlankPhaseAndWaterTintsWhatIsBehindIt) {
  World world = must(World::of_blocks());
  must(world.apply(std::vector<Edit>{FillBlocks{{-9, 4, -9}, {8, 4, 8}, "#20a020"},
                                     FillBlocks{{-3, 0, -1}, {-2, 0, 0}, "blink"},
                                     FillBlocks{{1, 0, -1}, {2, 0, 0}, "water"}}));
  const auto at_phase = [&](std::uint64_t phase) {
    return must(render(world.snapshot(), {.width = 100,
                                          .height = 100,
                                          .eye = Vec3{0, -5, 0},
                                          .look = Vec3{},
                                          .field_of_view = 90,
                                          .sun = Sun{180, 50},
                                          .phase = phase}));
  };
  EXPECT_GT(colour_at(at_phase(0), 0.3, 0.5).x, 150);
  const Image blank = at_phase(1);
  EXPECT_LT(colour_at(blank, 0.3, 0.5).x, 80);
  EXPECT_TRUE(is_green(colour_at(blank, 0.3, 0.5)));
  EXPECT_GT(colour_at(blank, 0.7, 0.5).z, colour_at(blank, 0.3, 0.5).z + 40);
}

TEST(Render, ATileShowsNothingOfTheSheetAboutItAtAnyDistance) {
  const auto picture = [](std::uint8_t about) {
    Atlas atlas{.name = "sheet", .width = 195, .height = 195, .tile_size = 64, .pitch = 65};
    for (int pixel = 0; pixel < 195 * 195; ++pixel) {
      const bool is_in_middle =
          std::min(pixel % 195, pixel / 195) >= 65 && std::max(pixel % 195, pixel / 195) < 129;
      const std::uint8_t red = is_in_middle ? 20 : about;
      atlas.rgba.insert(atlas.rgba.end(), {red, 160, 20, 255});
    }
    World world = must(World::of_blocks());
    must(world.apply(std::vector<Edit>{
        atlas, BlockType{.name = "lawn", .atlas = "sheet", .tiles = {4, 4, 4, 4, 4, 4}},
        FillBlocks{{-200, 0, -1}, {200, 600, -1}, "lawn"}}));
    return must(render(world.snapshot(), {160, 90, Vec3{0, 0, 3}, Vec3{0, 12, 0}}));
  };
  const Image image = picture(255);
  EXPECT_TRUE(is_green(colour_at(image, 0.5, 0.5)));
  EXPECT_TRUE(image.rgb == picture(20).rgb);
}

TEST(Viewport, KeepsUpWithEachKindOfEditAndWithItsUndo) {
  World world = flat_world(0);
  Viewport viewport = must(Viewport::create(world));
  const ViewSettings view{96, 64, {0, -60, 40}, {}};
  const auto picture = [&] {
    bool is_changed = false;
    do {
      is_changed = must(viewport.update(view)) || is_changed;
    } while (!viewport.is_built());
    EXPECT_TRUE(is_changed);
    return must(viewport.draw(view));
  };
  const Vec3 bare = colour_at(picture(), 0.5, 0.5);
  EXPECT_TRUE(is_green(bare));
  EXPECT_FALSE(must(viewport.update(view)));
  for (const std::vector<Edit>& edits :
       std::vector<std::vector<Edit>>{{AddPaintLayer{"chalk"}, Paint{hard({}, 9), "snow"}},
                                      {Lake{"pond", {{-9, -9}, {9, -9}, {9, 9}, {-9, 9}}, 2}},
                                      {InstanceType{"pine"}, Place{"pine", {{{0, -9}}}}},
                                      {Corridor{.name = "deck",
                                                .points = {{-40, -9, 6}, {40, -9, 6}},
                                                .spans = {{Span::Kind::bridge, 0, 80}}}},
                                      {FillBlocks{{-3, -3, 0}, {3, 3, 1}, "lava"}}}) {
    must(world.apply(edits));
    EXPECT_GT(length(colour_at(picture(), 0.5, 0.5) - bare), 25) << edits.front().index();
    must(world.undo());
    EXPECT_LT(length(colour_at(picture(), 0.5, 0.5) - bare), 3) << edits.front().index();
  }
}

TEST(Render, BothPicturesShowPaintClassHolesAndWater) {
  World world = flat_world(0);
  const auto spot = [](double x) { return hard({x, 0}, 8); };
  must(world.apply(std::vector<Edit>{
      Paint{spot(-40), "snow"}, Classify{spot(-20), GroundClass::paved}, Hole{spot(0)},
      Raise{spot(20), -9}, Lake{"pond", {{10, -10}, {30, -10}, {30, 10}, {10, 10}}, -0.2}}));
  const RenderSettings above{.width = 100,
                             .height = 100,
                             .eye = Vec3{0, 0, 50},
                             .look = Vec3{},
                             .field_of_view = 90,
                             .sun = Sun{180, 50}};
  for (const Image& image :
       {must(render(world.snapshot(), above)),
        must(render_map(world.snapshot(), {100, 100, Area{{-50, -50}, {50, 50}}}))}) {
    EXPECT_GT(colour_at(image, 0.1, 0.5).z, 190) << "snow";
    EXPECT_NEAR(colour_at(image, 0.3, 0.5).y, colour_at(image, 0.3, 0.5).z, 15) << "grey paving";
    EXPECT_FALSE(is_green(colour_at(image, 0.5, 0.5))) << "the hole";
    EXPECT_GT(colour_at(image, 0.7, 0.5).z, colour_at(image, 0.7, 0.5).x + 25) << "the pond";
    EXPECT_TRUE(is_green(colour_at(image, 0.9, 0.5)));
  }
}

TEST(Render, ShowsSkyAboveGrassAndHazeTowardTheHorizon) {
  const Image image = must(
      render(flat_world(0).snapshot(),
             {.width = 160, .height = 200, .eye = Vec3{0, 0, 1000}, .look = Vec3{0, 1000, 1000}}));
  ASSERT_EQ(image.rgb.size(), 160 * 200 * 3);
  EXPECT_TRUE(is_sky(colour_at(image, 0.5, 0.1)));
  EXPECT_TRUE(is_green(colour_at(image, 0.5, 0.95)));
  EXPECT_GT(colour_at(image, 0.5, 0.56).z, colour_at(image, 0.5, 0.95).z + 40);
}

TEST(Render, ABankCastsItsShadowAwayFromTheSunEvenTwentyThousandKilometresOut) {
  for (const Vec2 at : {Vec2{}, Vec2{2e7, -2e7}}) {
    const auto from_above = [&](double bearing) {
      return must(render(bank(at), {.width = 128,
                                    .height = 128,
                                    .eye = Vec3{at.x, at.y, 200},
                                    .look = Vec3{at.x, at.y, 0},
                                    .sun = Sun{bearing, 30}}));
    };
    // The shadow is 52 m long, and the picture 166 m wide.
    const Image morning = from_above(90);
    const Image evening = from_above(270);
    EXPECT_LT(colour_at(morning, 0.26, 0.5).y, 0.75 * colour_at(evening, 0.26, 0.5).y);
    EXPECT_LT(colour_at(evening, 0.74, 0.5).y, 0.75 * colour_at(morning, 0.74, 0.5).y);
    EXPECT_NEAR(colour_at(morning, 0.04, 0.5).y, colour_at(evening, 0.04, 0.5).y, 20);
    EXPECT_FALSE(is_green(colour_at(morning, 0.5, 0.5))) << "the formation is ballast";
  }
}

TEST(Render, FramesTheFeaturesByDefaultWhereverTheyAre) {
  const Snapshot bare =
      must(bank({70'000, -3000}).with(SetTextures{"fill", {RgbaImage::plain(150, 110, 80)}}));
  const Image image = must(render(bare, {.width = 160, .height = 90}));
  int earthworks = 0;
  for (int i = 0; i < 900; ++i) {
    const Vec3 colour = colour_at(image, 0.03 + i % 30 / 31.0, 0.5 + std::floor(i / 30.0) / 62);
    earthworks += static_cast<int>(!is_green(colour) && !is_sky(colour));
  }
  EXPECT_GT(earthworks, 60);
}

TEST(Render, AViewWithNoGroundInItIsSky) {
  const Snapshot island = sampled_world({.columns = 9, .rows = 9}, rough_height).snapshot();
  EXPECT_TRUE(is_sky(colour_at(
      must(render(island,
                  {.width = 32, .height = 32, .eye = Vec3{0, 50, 500}, .look = Vec3{0, 900, 800}})),
      0.5, 0.5)));
}

TEST(Render, BadSettingsAreRefused) {
  const Snapshot ground = flat_world(0).snapshot();
  EXPECT_THAT(refusal(render(ground, {.width = 100'000})), HasSubstr("8192"));
  EXPECT_THAT(refusal(render(ground, {.eye = Vec3{0, 0, NAN}})), HasSubstr("z of the eye"));
  EXPECT_THAT(refusal(render(ground, {.eye = Vec3{1, 2, 3}, .look = Vec3{1, 2, 3}})),
              HasSubstr("the same"));
  EXPECT_THAT(refusal(render_map(ground, {.height = 0})), HasSubstr("from 16"));
}

TEST(Render, ADriversViewIsFromOverTheStationWhateverItsEquationsSay) {
  World world = flat_world(0);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 2}, {400, 0, 2}},
                            .start_station = 1000,
                            .equations = {{1100, 5000}, {5200, 300, true}}}));
  const auto picture = [&](RenderSettings settings) {
    settings.width = settings.height = 48;
    return render(world.snapshot(), settings);
  };
  EXPECT_TRUE(must(picture({.along = {{"line", 5060}}})).rgb ==
              must(picture({.eye = Vec3{160, 0, 4.8}, .look = Vec3{185, 0, 4.8}})).rgb);
  EXPECT_TRUE(must(picture({.along = {{"line", 219.5}}})).rgb ==
              must(picture({.eye = Vec3{380.5, 0, 4.8}, .look = Vec3{405.5, 0, 4.8}})).rgb);
  EXPECT_THAT(refusal(picture({.along = {{"line", 2000}}})),
              HasSubstr("no station 2000; it runs from 1000 to 200"));
  EXPECT_THAT(refusal(picture({.along = {{"lime"}}})), HasSubstr("\"line\""));
}

TEST(Map, DrawsABridgeWholeAndATunnelDashed) {
  World world = flat_world(10);
  must(world.apply(
      Corridor{.name = "line",
               .points = {{0, 0, 10}, {300, 0, 10}},
               .spans = {{Span::Kind::bridge, 20, 120}, {Span::Kind::tunnel, 160, 280}}}));
  const Image image = must(render_map(world.snapshot(), {300, 100, Area{{0, -50}, {300, 50}}}));
  const auto inked_between = [&](int from, int to) {
    int inked = 0;
    for (int x = from; x < to; ++x) inked += image.rgb.at(3 * (50 * 300 + x) + 1) < 120 ? 1 : 0;
    return inked;
  };
  EXPECT_EQ(inked_between(20, 120), 100);
  EXPECT_NEAR(inked_between(170, 270), 50, 12);
  EXPECT_GT(image.rgb.at(3 * (45 * 300 + 70) + 2), 220) << "the bridge's casing";
}

TEST(Map, HasNorthUpLightFromTheNorthWestAndPaperWhereThereIsNoData) {
  const auto cone = [](std::int64_t column, std::int64_t row) {
    return column > 80 && row > 80 ? NAN : -0.5 * std::hypot(column - 50, row - 50);
  };
  const Image image = must(render_map(sampled_world({.columns = 101, .rows = 101}, cone).snapshot(),
                                      {.width = 100, .height = 100}));
  EXPECT_GT(colour_at(image, 0.3, 0.3).y, colour_at(image, 0.7, 0.7).y + 50);
  EXPECT_GT(colour_at(image, 0.9, 0.1).z, 230);
  EXPECT_LT(colour_at(image, 0.9, 0.9).z, 150);
}

}  // namespace
}  // namespace berm::test
