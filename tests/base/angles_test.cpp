#include "base/angles.hpp"

#include <cmath>

#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Angles, AgreeWithTheMathsLibraryToANanometreOnTwentyKilometres) {
  Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    const double radians = random.between(-1, 1) * (i % 2 == 0 ? 7 : 1e6);
    const Vec2 direction = direction_at(radians);
    ASSERT_NEAR(direction.x, std::cos(radians), 5e-14);
    ASSERT_NEAR(direction.y, std::sin(radians), 5e-14);
    ASSERT_NEAR(angle_of(direction), std::atan2(direction.y, direction.x), 5e-14);
  }
  EXPECT_EQ(angle_of({}), 0);
}

}  // namespace
}  // namespace berm::test
