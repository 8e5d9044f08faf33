#pragma once

#include <berm/berm.h>

#include "support/support.hpp"

namespace berm::test {

#define OK(call) ASSERT_EQ(call, BERM_OK) << berm_last_error()

using Octets = std::vector<std::uint8_t>;
using Texts = std::vector<std::string>;

inline void keep_bytes(void* user, const std::uint8_t* bytes, std::size_t count) {
  static_cast<Octets*>(user)->assign(bytes, bytes + count);
}

/// The same flat world with a cutting, through C and through C++.
class CApi : public testing::Test {
 protected:
  void SetUp() override {
    berm_world_settings settings = BERM_WORLD_SETTINGS_INIT;
    settings.recipe = R"({"height": 10})";
    OK(berm_world_create(&settings, nullptr, &world));
    OK(berm_world_create(&settings, nullptr, &replica));
    OK(berm_edits_create(&edits));
    apply(R"({"op": "corridor", "name": "line", "points": [[0, 0, 4], [200, 0, 4]]})");
    must(twin.apply(Corridor{.name = "line", .points = {{0, 0, 4}, {200, 0, 4}}}));
  }

  void TearDown() override {
    berm_snapshot_destroy(ground);
    berm_edits_destroy(edits);
    berm_world_destroy(replica);
    berm_world_destroy(world);
  }

  void look() {
    berm_snapshot_destroy(ground);
    OK(berm_world_snapshot(world, BERM_SURFACE_MODIFIED, &ground));
  }

  void apply(const char* json) {
    OK(berm_world_apply_json(world, json, nullptr));
    look();
  }

  static std::string hash_of(const berm_world* which) {
    berm_snapshot* own = nullptr;
    berm_info info{sizeof info};
    EXPECT_EQ(berm_world_snapshot(which, BERM_SURFACE_MODIFIED, &own), BERM_OK);
    EXPECT_EQ(berm_snapshot_info(own, &info), BERM_OK);
    berm_snapshot_destroy(own);
    return info.hash;
  }

  berm_world* world = nullptr;
  berm_world* replica = nullptr;
  berm_edits* edits = nullptr;
  berm_snapshot* ground = nullptr;
  World twin = flat_world(10);
};

}  // namespace berm::test
