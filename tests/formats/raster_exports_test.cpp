// Rasters at any range, spacing and size; and whole folders for engines.

#include <bit>
#include <cmath>
#include <cstring>
#include <regex>

#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <fmt/core.h>

#include <berm/export.hpp>

#include "base/vectors.hpp"
#include "formats/meshes.hpp"
#include "formats/rasters.hpp"
#include "support/art.hpp"

namespace berm::test {
namespace {

using Engine = ExportSettings::Engine;

/// Its red, from the top row.
std::vector<float> floats_in_exr(const fs::path& file) {
  Imf::InputFile picture(file.c_str());
  const Imath::V2i last = picture.header().dataWindow().max;
  std::vector<float> values((last.x + std::size_t{1}) * (last.y + 1));
  Imf::FrameBuffer frame;
  frame.insert("R", Imf::Slice::Make(Imf::FLOAT, values.data(), picture.header().dataWindow()));
  picture.setFrameBuffer(frame);
  picture.readPixels(0, last.y);
  return values;
}

/// 100 by 80 m of rough ground, 2 m between posts, with a cutting, a hole and a sign.
class RasterExport : public testing::Test {
 protected:
  RasterExport() {
    must(world.apply(std::vector<Edit>{
        Corridor{.name = "line", .points = {{1000, 2020, 90}, {1100, 2020, 90}}},
        Hole{hard({1071, 2061}, 1.2)}, SetTextures{"grass", {noisy_image(1)}},
        InstanceType{.name = "sign", .own_model = signboard()}, Place{"sign", {{{1030, 2070}}}}}));
  }

  std::vector<std::uint16_t> words_in(const fs::path& file) const {
    const std::string bytes = read_file(folder.path() / file);
    std::vector<std::uint16_t> words(bytes.size() / 2);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
  }

  double height(double east, double north) const {
    return must(world.snapshot().height({1000 + east, 2000 + north}));
  }

  /// What follows a label in the instructions.
  double typed(const std::string& pattern) const {
    const std::string text = read_file(folder / "out/import.txt");
    std::smatch found;
    EXPECT_TRUE(std::regex_search(text, found, std::regex(pattern + " +(-?[0-9.]+)"))) << text;
    return std::stod(found[1]);
  }

  void expect_to_import_again(const fs::path& file, double step) const {
    const Snapshot again = import_files({file}).ground;
    for (int post = 0; post < 51 * 41; ++post) {
      const auto [row, column] = std::div(post, 51);
      ASSERT_NEAR(must(again.height({1000.0 + 2 * column, 2000.0 + 2 * row})),
                  height(2 * column, 2 * row), step)
          << file << ", post " << post;
    }
  }

  Scratch folder;
  World world = sampled_world(
      {.origin = {1000, 2000}, .columns = 51, .rows = 41, .sample_spacing = 2}, rough_height);
};

TEST_F(RasterExport, EveryFormatImportsAgainWhetherItIsFlippedOrNot) {
  for (const char* name : {"a.raw", "a.r16", "a.r32", "a.exr", "a.png", "a.tif"}) {
    for (const bool flip : {false, true}) {
      must(export_ground(world.snapshot(), folder / name, {.range = {{0, 200}}, .flip = flip}));
      expect_to_import_again(folder / name, 0.0031);
    }
  }
  EXPECT_EQ(read_file(folder / "a.raw"), read_file(folder / "a.r16"));
  EXPECT_NEAR(words_in("a.raw")[0], height(0, 0) / 200 * 65535, 0.51) << "the south row is first";
}

TEST_F(RasterExport, TilesShareTheirEdgesAndOneRange) {
  const Exported done =
      must(export_ground(world.snapshot(), folder / "t.raw", {.size = {{33, 33}}}));
  EXPECT_EQ(done.files.size(), 8) << "four tiles and their sidecars";
  const auto [first, east, other] =
      std::tuple(words_in("t_x0_y0.raw"), words_in("t_x1_y0.raw"), words_in("t_x0_y1.raw"));
  ASSERT_EQ(first.size(), 33 * 33);
  for (int i = 0; i < 33; ++i) {
    EXPECT_EQ(first[33 * i + 32], east[33 * i]);
    EXPECT_EQ(first[33 * 32 + i], other[i]);
  }
}

TEST_F(RasterExport, AnotherSpacingSamplesTheGroundFromTheSouthWest) {
  must(export_ground(world.snapshot(), folder / "a.tif",
                     {.area = Area{{1003, 2005}, {1093, 2065}}, .spacing = 0.75}));
  const GdalReading gdal(folder / "a.tif");
  ASSERT_EQ(std::pair(gdal.columns, gdal.rows), std::pair(121, 81));
  for (int i = 0; i < 81; ++i)
    EXPECT_NEAR(gdal.value(i, 80 - i), height(3 + 0.75 * i, 5 + 0.75 * i), 0.001);
}

TEST_F(RasterExport, ARangeThatWouldClipIsRefusedAndNothingIsWritten) {
  for (const ExportSettings& settings :
       {ExportSettings{.range = {{95, 200}}}, {.range = {{0, 91}}, .size = {{17, 17}}}}) {
    EXPECT_THAT(refusal(export_ground(world.snapshot(), folder / "a.png", settings)),
                HasSubstr("--range"));
  }
  EXPECT_THAT(refusal(export_ground(world.snapshot(), folder / "out",
                                    {.range = {{95, 200}}, .engine = Engine::unity})),
              HasSubstr("--range"));
  EXPECT_THAT(refusal(export_ground(world.snapshot(), folder / "out",
                                    {.size = {{100, 100}}, .engine = Engine::unity})),
              HasSubstr("129"));
  EXPECT_THAT(folder.files(), testing::IsEmpty());
}

TEST_F(RasterExport, AWeightMapHasWhatThePictureShowsUnlessItIsAskedForAsPainted) {
  const auto on_the_line = [&](ExportSettings::Channel channel, const char* layer) {
    must(export_ground(world.snapshot(), folder / "a.png", {.channel = channel, .layer = layer}));
    return GdalReading(folder / "a.png").value(25, 30);
  };
  EXPECT_EQ(on_the_line(ExportSettings::Channel::paint, "grass"), 0);
  EXPECT_EQ(on_the_line(ExportSettings::Channel::paint, "formation"), 255);
  EXPECT_EQ(on_the_line(ExportSettings::Channel::painted, "grass"), 255);
}

TEST_F(RasterExport, UnitysNumbersPutEachPostAtItsHeight) {
  must(export_ground(world.snapshot(), folder / "out", {.engine = Engine::unity}));
  ASSERT_EQ(typed("Resolution"), 65);
  const double tall = typed("Terrain Size +X 128, Y");
  const double base = typed("heights.raw +X 0, Y");
  const std::vector<std::uint16_t> words = words_in("out/heights.raw");
  for (int i = 0; i <= 40; ++i)
    EXPECT_NEAR(base + tall * words.at(65 * i + 7) / 65535, height(14, 2 * i), tall / 65535);
  expect_to_import_again(folder / "out/heights.raw", tall / 65535);

  // Unity reads a picture from its bottom row.
  EXPECT_EQ(GdalReading(folder / "out/holes.png").value(35, 63 - 30), 0);
  EXPECT_THAT(read_file(folder / "out/instances.csv"),
              HasSubstr(fmt::format("\"sign\",30.000,{:.3f},70.000,", height(30, 70))));
  EXPECT_EQ(open_glb(folder / "out/model_sign.glb").images.size(), 1);
  EXPECT_EQ(must(read_image(folder / "out/texture_grass_albedo.png")), noisy_image(1));
  EXPECT_FALSE(read_glb(folder / "out/structures.glb").empty());
}

TEST_F(RasterExport, UnrealsNumbersPutEachPostAtItsHeightAndItsWeightsAddUp) {
  const Exported done =
      must(export_ground(world.snapshot(), folder / "out", {.engine = Engine::unreal}));
  const double step = typed("Scale +X 200, Y 200, Z") / 128 / 100;
  const double middle = typed("heights.png +X 0, Y 0, Z") / 100;
  const GdalReading heights(folder / "out/heights.png");
  ASSERT_EQ(std::pair(heights.columns, heights.rows), std::pair(127, 127));
  const auto first_row = static_cast<int>((must(done.origin).y - 2080) / 2);
  for (int i = 0; i <= 40; ++i) {
    EXPECT_NEAR(middle + (heights.value(7, first_row + i) - 32768) * step, height(14, 80 - 2 * i),
                step);
  }
  expect_to_import_again(folder / "out/heights.png", step);

  std::vector<double> sums(heights.values.size());
  for (const fs::path& file : done.files) {
    if (!file.filename().string().starts_with("weight_")) continue;
    std::ranges::transform(sums, GdalReading(file).values, sums.begin(), std::plus());
  }
  EXPECT_THAT(sums, testing::Each(255));
  EXPECT_EQ(GdalReading(folder / "out/weight_formation.png").value(25, first_row + 30), 255);
}

TEST_F(RasterExport, Terrain3dGetsWholeRegionsAndLosesNoThinHole) {
  const Exported done =
      must(export_ground(world.snapshot(), folder / "out", {.engine = Engine::terrain3d}));
  expect_to_import_again(folder / "out/heights.exr", 0.001);
  const std::vector<float> control = floats_in_exr(folder / "out/control.exr");
  ASSERT_EQ(control.size(), 256 * 256);
  std::vector<Vec2> holes;
  for (int post = 0; post < 256 * 256; ++post) {
    const auto [row, column] = std::div(post, 256);
    const Vec2 at = plan(must(done.origin)) + Vec2{2.0 * column, -2.0 * row};
    const bool is_hole = (std::bit_cast<std::uint32_t>(control[post]) & 4U) != 0;
    const bool has_data = world.snapshot().height(at).has_value();
    ASSERT_TRUE(is_hole || has_data) << post;
    if (is_hole && has_data) holes.push_back(at);
  }
  ASSERT_EQ(holes.size(), 1);
  EXPECT_LT(length(holes[0] - Vec2{1071, 2061}), 1.5);
}

}  // namespace
}  // namespace berm::test
