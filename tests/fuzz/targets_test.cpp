#include "fuzz/targets.hpp"

#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Fuzzing, EveryTargetTakesItsSeedsAndRefusesRubbish) {
  for (const auto& [name, read, seeds] : fuzz::all_targets()) {
    for (const std::string& seed : seeds()) EXPECT_TRUE(read(seed)) << name << ": " << seed;
    EXPECT_FALSE(read(std::string(12, '\xFF'))) << name;
  }
}

}  // namespace
}  // namespace berm::test
