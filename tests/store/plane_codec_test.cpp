#include "store/plane_codec.hpp"

#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(PlaneCodec, TakesRectanglesOfAnySize) {
  Zstd zstd;
  Random random(25);
  for (const std::size_t width : {1, 2, 3, 7, 64}) {
    for (const std::size_t height : {1, 2, 3, 5}) {
      std::vector<std::int32_t> values(width * height);
      for (int i = 0; i < std::ssize(values); ++i)
        values[i] = random.whole(0, 9) == 0 ? no_data : i * i * 7;
      std::vector<std::int32_t> decoded(values.size());
      ASSERT_TRUE(decode_plane(encode_plane(values, zstd, width), zstd, decoded, width));
      EXPECT_EQ(decoded, values);
    }
  }
}

Plane plane_of(const std::function<std::int64_t(int x, int y)>& value) {
  Plane plane;
  for (int i = 0; i < std::ssize(plane); ++i)
    plane[i] = static_cast<std::int32_t>(value(i % tile_cells, i / tile_cells));
  return plane;
}

std::size_t round_trip(const Plane& plane) {
  Zstd zstd;
  const Bytes bytes = encode_plane(plane, zstd);
  Plane decoded{};
  EXPECT_TRUE(decode_plane(bytes, zstd, decoded));
  EXPECT_TRUE(decoded == plane);
  return bytes.size();
}

TEST(PlaneCodec, IsLosslessForAnyValues) {
  Random random(15);
  round_trip(plane_of([](int, int) { return no_data; }));
  round_trip(plane_of([](int x, int y) { return (x + y) % 2 == 0 ? INT32_MAX : INT32_MIN + 1; }));
  round_trip(plane_of([](int x, int) { return x % 2 == 0 ? 1 << 30U : -(1 << 30U); }));
  for (int round = 0; round < 200; ++round) {
    const std::int64_t step = round % 3 == 0 ? 1 : random.whole(1, 5000);
    const std::uint64_t spread = std::uint64_t{1} << (round % 33);
    const int bend = random.whole(-40, 40);
    round_trip(plane_of([&](int x, int y) -> std::int64_t {
      if (round % 4 == 1 && random.whole(0, 9) == 0) return no_data;
      return 77 +
             step * (bend * x * x * y / 16 + static_cast<std::int64_t>(random.bits() % spread));
    }));
  }
}

TEST(PlaneCodec, SpendsNothingOnAStepThatAllValuesShare) {
  const auto metres = [](int x, int y) { return static_cast<std::int64_t>(rough_height(x, y)); };
  EXPECT_EQ(round_trip(plane_of([&](int x, int y) { return metres(x, y) * 1000; })),
            round_trip(plane_of(metres)));
  EXPECT_LT(round_trip(plane_of([](int x, int y) { return 5000 + 37 * x - 11 * y; })), 100);
}

TEST(PlaneCodec, RefusesEveryTruncationAndSurvivesEveryFlippedByte) {
  Zstd zstd;
  const Plane plane = plane_of([](int x, int y) {
    return x == y ? no_data : static_cast<std::int64_t>(rough_height(x, y));
  });
  const Bytes bytes = encode_plane(plane, zstd);
  int unnoticed = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    Plane decoded{};
    ASSERT_FALSE(decode_plane(std::span(bytes).first(at), zstd, decoded));
    Bytes flipped = bytes;
    flipped[at] ^= std::byte{0x5A};
    unnoticed += static_cast<int>(decode_plane(flipped, zstd, decoded) && decoded == plane);
  }
  EXPECT_LT(unnoticed, 20) << "few bytes are redundant";
}

}  // namespace
}  // namespace berm::test
