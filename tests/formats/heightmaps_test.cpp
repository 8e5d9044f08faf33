// Heightmaps, each written here byte by byte as its format's specification has it.

#include <bit>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "formats/rasters.hpp"

namespace berm::test {
namespace {

using SampleType = ImportSettings::SampleType;

template <class... Numbers>
std::string packed(Numbers... numbers) {
  return (
      std::string(std::bit_cast<std::array<char, sizeof numbers>>(numbers).data(), sizeof numbers) +
      ...);
}

/// From -1 to 1, with no symmetry.
double rolling(std::int64_t column, std::int64_t row) {
  const auto x = static_cast<double>(column);
  const auto y = static_cast<double>(row);
  return 0.6 * std::sin(x / 9 + y / 23) + 0.4 * std::cos(y / 7 - x / 31);
}

std::string raw_file(int columns, int rows, SampleType type, bool is_big, const HeightAt& value) {
  constexpr std::array sizes{1, 2, 2, 3, 3, 4, 4, 4, 8};
  std::string bytes;
  for (int i = 0; i < columns * rows; ++i) {
    const double height = value(i % columns, i / columns);
    std::string sample = type == SampleType::float32   ? packed(static_cast<float>(height))
                         : type == SampleType::float64 ? packed(height)
                                                       : packed(std::llround(height));
    sample.resize(sizes[static_cast<std::size_t>(type)]);
    if (is_big) std::ranges::reverse(sample);
    bytes += sample;
  }
  return bytes;
}

/// Uncompressed scan lines of floats, 17 x 9, whose window does not start at zero.
std::string exr_file(const std::map<std::string, HeightAt>& channels) {
  const auto attribute = [](const std::string& name, const std::string& type,
                            const std::string& value) {
    return name + '\0' + type + '\0' + packed(static_cast<int>(value.size())) + value;
  };
  std::string list;
  for (const auto& [name, value] : channels) list += name + '\0' + packed(2, 0, 1, 1);
  std::string bytes = packed(20'000'630, 2) + attribute("channels", "chlist", list + '\0') +
                      attribute("compression", "compression", packed('\0')) +
                      attribute("dataWindow", "box2i", packed(-3, 5, 13, 13)) +
                      attribute("displayWindow", "box2i", packed(-3, 5, 13, 13)) +
                      attribute("lineOrder", "lineOrder", packed('\0')) +
                      attribute("pixelAspectRatio", "float", packed(1.0F)) +
                      attribute("screenWindowCenter", "v2f", packed(0.0F, 0.0F)) +
                      attribute("screenWindowWidth", "float", packed(1.0F)) + '\0';
  const int row_bytes = 4 * 17 * static_cast<int>(channels.size());
  const std::int64_t first = std::ssize(bytes) + std::int64_t{8} * 9;
  for (std::int64_t row = 0; row < 9; ++row) bytes += packed(first + row * (8 + row_bytes));
  for (int row = 0; row < 9; ++row) {
    bytes += packed(5 + row, row_bytes);
    for (const auto& [name, value] : channels) {
      for (int column = 0; column < 17; ++column)
        bytes += packed(static_cast<float>(value(column, row)));
    }
  }
  return bytes;
}

double steps(std::int64_t column, std::int64_t row) {
  return static_cast<double>(100 + column + 20 * row);
}

class Heightmaps : public testing::Test {
 protected:
  Result<World> read(const std::string& name, const std::string& bytes,
                     const ImportSettings& settings = {}) {
    return import_elevation({folder.write(name, bytes)}, settings);
  }

  /// The greatest difference, over a grid whose first row is north.
  static double misfit(const World& world, int columns, int rows, const HeightAt& value) {
    const Snapshot ground = world.snapshot();
    EXPECT_EQ(must(ground.bounds()), (Area{{0, 0}, {columns - 1.0, rows - 1.0}}));
    double worst = 0;
    for (int i = 0; i < columns * rows; ++i) {
      const auto [row, column] = std::div(i, columns);
      worst = std::max(worst, std::abs(must(ground.height({1.0 * column, rows - 1.0 - row})) -
                                       value(column, row)));
    }
    return worst;
  }

  Scratch folder;
};

TEST_F(Heightmaps, RawOfEveryUsualTypeIsRecognisedInEitherByteOrder) {
  using enum SampleType;
  for (const auto& [type, middle, relief] : {std::tuple(uint8, 128, 120),
                                             {uint8, 68, 4},
                                             {uint16, 32'768, 30'000},
                                             {uint16, 40'000, 900},
                                             {int16, 300, 900},
                                             {uint24, 60'000, 30'000},
                                             {int24, 0, 80'000},
                                             {float32, 100, 300},
                                             {float64, 2000, 50}}) {
    const auto value = [&, middle = middle, relief = relief](std::int64_t column,
                                                             std::int64_t row) {
      return std::round(middle + relief * rolling(column, row));
    };
    for (const int side : {64, 65}) {
      for (const bool is_big : {false, true}) {
        SCOPED_TRACE(
            fmt::format("type {} about {}, {} {}", static_cast<int>(type), middle, side, is_big));
        const Result<World> world = read("a.raw", raw_file(side, side, type, is_big, value));
        ASSERT_TRUE(world) << world.error().message;
        EXPECT_EQ(misfit(*world, side, side, value), 0);
      }
    }
  }
}

TEST_F(Heightmaps, RawThatCouldBeTwoThingsIsAskedAboutAndAFlagSettlesIt) {
  using enum SampleType;
  const auto depths = [](std::int64_t column, std::int64_t row) {
    return std::round(-3000 + 900 * rolling(column, row));
  };
  const std::string sea_bed = raw_file(33, 33, int16, false, depths);
  EXPECT_THAT(refusal(read("a.raw", sea_bed)),
              AllOf(HasSubstr("--sample-type int16"), HasSubstr("--sample-type uint16")));
  EXPECT_EQ(misfit(must(read("a.raw", sea_bed, {.sample_type = int16})), 33, 33, depths), 0);

  const auto low = [](std::int64_t column, std::int64_t row) {
    return std::round(100 + 90 * rolling(column, row));
  };
  EXPECT_THAT(refusal(read("a.r16", raw_file(33, 33, uint16, true, low))),
              HasSubstr("--byte-order"));
  EXPECT_EQ(misfit(must(read("a.r16", raw_file(33, 33, uint16, false, low))), 33, 33, low), 0);

  // Each of these oblongs has as many bytes as a square of another type.
  EXPECT_THAT(refusal(read("a.raw", raw_file(64, 32, uint16, false, steps))), HasSubstr("--size"));
  EXPECT_THAT(refusal(read("a.raw", raw_file(64, 32, float32, false, rolling))),
              HasSubstr("--size"));
  EXPECT_THAT(refusal(read("a.r16", raw_file(33, 33, float32, false, rolling))),
              HasSubstr("--sample-type float32 for 33 x 33"));
  EXPECT_THAT(refusal(read("a.r32", raw_file(33, 33, int32, false, steps))), HasSubstr("int32"));
}

TEST_F(Heightmaps, TheTopOfAHeightmapsRangeIsAHeightUnlessItIsAnIsolatedSpike) {
  const auto clipped = [](std::int64_t column, std::int64_t row) {
    return std::min(65'535.0, std::round(50'000 + 30'000 * rolling(column, row)));
  };
  const auto mask = [](std::int64_t column, auto) { return column == 9 ? 65'535 : 0; };
  for (const HeightAt& value : {HeightAt(clipped), HeightAt(mask)}) {
    EXPECT_EQ(misfit(must(read("a.r16", raw_file(65, 65, SampleType::uint16, false, value))), 65,
                     65, value),
              0);
  }
  const auto spiked = [](std::int64_t column, std::int64_t row) {
    return column == 9 && row == 9 ? 65'535 : steps(column, row);
  };
  EXPECT_LT(misfit(must(read("a.r16", raw_file(33, 33, SampleType::uint16, false, spiked))), 33, 33,
                   steps),
            0.002);
}

TEST_F(Heightmaps, FlipServesRawWhoseFirstRowIsSouth) {
  const auto south_first = [](std::int64_t column, std::int64_t row) {
    return steps(column, 299 - row);
  };
  const World world = must(read("a.raw", raw_file(5, 300, SampleType::uint16, false, south_first),
                                {.size = {{5, 300}}, .flip = true}));
  EXPECT_EQ(misfit(world, 5, 300, steps), 0);
  EXPECT_THAT(
      refusal(import_elevation({write_raster(folder / "a.tif", {}, steps)}, {.flip = true})),
      HasSubstr("--flip is for heightmaps"));
}

TEST_F(Heightmaps, TerragenHasItsFirstRowSouthAndItsOwnScale) {
  using Short = std::int16_t;
  const std::string header = "TERRAGENTERRAIN SIZE" + packed(8) + "XPTS" + packed(17) + "YPTS" +
                             packed(9) + "SCAL" + packed(30.0F, 30.0F, 15.0F) + "CRAD" +
                             packed(6370.0F) + "ALTW" + packed(Short{16'384}, Short{10});
  const std::string bytes =
      header + raw_file(17, 9, SampleType::int16, false,
                        [](std::int64_t column, std::int64_t row) { return 4 * column - 8 * row; });
  // Altitude = (BaseHeight + Elevation * HeightScale / 65536) * the scale of z.
  const Snapshot ground = must(read("a.ter", bytes + "EOF ")).snapshot();
  EXPECT_EQ(ground.grid(), (Grid{{0, 0}, 30}));
  EXPECT_EQ(ground.height({0, 0}), 150);
  EXPECT_EQ(ground.height({480, 0}), (10 + 16) * 15);
  EXPECT_EQ(ground.height({0, 240}), (10 - 16) * 15);
  for (const std::size_t size : {std::size_t{30}, bytes.size() - 1})
    EXPECT_THAT(refusal(read("a.ter", bytes.substr(0, size))), HasSubstr("cut short"));
}

TEST_F(Heightmaps, OpenExrIsReadFromItsOneChannelOfHeights) {
  const HeightAt zero = [](auto, auto) { return 0; };
  const HeightAt one = [](auto, auto) { return 1; };
  for (const std::string& bytes :
       {exr_file({{"Y", steps}}), exr_file({{"A", one}, {"B", steps}, {"G", steps}, {"R", steps}}),
        exr_file({{"B", zero}, {"G", zero}, {"R", steps}})})
    EXPECT_EQ(misfit(must(read("a.exr", bytes)), 17, 9, steps), 0);
  for (const std::string& bytes :
       {exr_file({{"B", one}, {"G", steps}, {"R", zero}}), exr_file({{"G", steps}, {"Z", one}})}) {
    EXPECT_THAT(refusal(read("a.exr", bytes)), AllOf(HasSubstr("--select"), HasSubstr("\"G\"")));
    EXPECT_EQ(misfit(must(read("a.exr", bytes, {.select = "G"})), 17, 9, steps), 0);
    EXPECT_THAT(refusal(read("a.exr", bytes.substr(0, bytes.size() - 9), {.select = "G"})),
                HasSubstr("cut short"));
  }
}

TEST_F(Heightmaps, AStampKeepsTheDetailOfValuesFromZeroToOne) {
  const fs::path file =
      folder.write("a.exr", exr_file({{"R", [](std::int64_t column, std::int64_t row) {
                                         return std::ldexp(column + 17 * (8 - row), -16);
                                       }}}));
  const Heightmap stamp = must(read_heightmap(file, 152));
  ASSERT_EQ(std::pair(stamp.columns, stamp.rows), std::pair(17, 9));
  for (int i = 0; i < 17 * 9; ++i) ASSERT_EQ(stamp.heights_mm[i], 1000 * i);
}

TEST_F(Heightmaps, TilesJoinInEitherOrderWhetherOrNotTheyRepeatTheirEdges) {
  const auto value = [](std::int64_t column, std::int64_t row) {
    return std::round(9000 + 5000 * rolling(column, row));
  };
  for (const int side : {16, 17}) {
    for (const bool starts_north : {true, false}) {
      std::vector<fs::path> files;
      for (std::int64_t i = 0; i < 6; ++i) {
        const std::int64_t x = i % 3;
        const std::int64_t y = i / 3;
        files.push_back(
            folder.write(fmt::format("Isle_X{}_Y{}.r16", x + 9, starts_north ? y : 1 - y),
                         raw_file(side, side, SampleType::uint16, false,
                                  [&](std::int64_t column, std::int64_t row) {
                                    return value(16 * x + column, 16 * y + row);
                                  })));
      }
      EXPECT_EQ(misfit(must(import_elevation(files)), 32 + side, 16 + side, value), 0);
    }
  }
}

TEST_F(Heightmaps, TilesWhoseEdgesDoNotShowTheirOrderAreAskedAbout) {
  const auto island = [&](const std::string& name, int height) {
    return folder.write(
        name, raw_file(5, 5, SampleType::uint16, false, [=](std::int64_t column, std::int64_t row) {
          return column == 2 && row == 2 ? height : 0;
        }));
  };
  const std::vector files{island("a_x0_y0.r16", 7), island("a_x0_y1.r16", 9)};
  EXPECT_THAT(refusal(import_elevation(files)), HasSubstr("--tile-order"));
  const Snapshot ground =
      import_files(files, {.tile_order = ImportSettings::TileOrder::south_first}).ground;
  EXPECT_EQ(ground.height({2, 2}), 7);
  EXPECT_EQ(ground.height({2, 6}), 9);
  EXPECT_THAT(refusal(import_elevation({files[0], island("b.r16", 1)})), HasSubstr("isle_x0_y0"));
}

}  // namespace
}  // namespace berm::test
