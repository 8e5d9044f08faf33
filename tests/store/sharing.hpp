#pragma once

#include "support/support.hpp"

namespace berm::test {

/// The world has mounds far apart, each in a tile of its own, whose heights follow from the sea's
/// level. That is read when the world is opened, and a mound only when it is asked about.
inline constexpr int mounds = 4;
inline Vec2 place_of_mound(int mound) { return {mound * 256.0 + 34, 34}; }
inline double height_of_mound(int mound, double sea) { return 100 + sea * mounds + mound; }

inline std::vector<Edit> sea_and_mounds(double sea) {
  std::vector<Edit> edits{Sea{sea}};
  for (int mound = 0; mound < mounds; ++mound)
    edits.emplace_back(Flatten{hard(place_of_mound(mound), 1.5), height_of_mound(mound, sea)});
  return edits;
}

inline bool has_its_mound(const Snapshot& ground, int mound) {
  return ground.height(place_of_mound(mound)) ==
         height_of_mound(mound, ground.sea_level().value_or(-1));
}

class Sharing : public testing::Test {
 protected:
  Sharing() {
    World world = flat_world(0);
    must(world.apply(sea_and_mounds(0)));
    must(world.save_as(file));
  }

  World open() const { return must(World::open(file, {.history_bytes = 0, .journal_entries = 0})); }

  void save_version(double sea) const {
    World world = open();
    must(world.apply(sea_and_mounds(sea)));
    must(world.save());
  }

  std::int64_t blobs() const {
    const CheckReport report = must(World::check(file));
    EXPECT_THAT(report.damage, testing::IsEmpty());
    return report.blobs;
  }

  Scratch folder;
  fs::path file = folder / "w.berm";
};

}  // namespace berm::test
