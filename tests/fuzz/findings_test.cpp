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

TEST(Fuzzing, WhatOnceCrashedOrHungNoLongerDoes) {
  int replayed = 0;
  for (const auto& [name, read, seeds] : fuzz::all_targets()) {
    std::error_code none;
    for (const auto& entry : fs::directory_iterator(in_repository("fuzz/findings") / name, none)) {
      const fs::path& file = entry.path();
      EXPECT_EQ(read(read_file(file)), file.filename().string().starts_with("taken-")) << file;
      ++replayed;
    }
  }
  EXPECT_GT(replayed, 0);
}

}  // namespace
}  // namespace berm::test
