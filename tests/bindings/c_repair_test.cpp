#include "bindings/c_api.hpp"

namespace berm::test {
namespace {

void keep_line(void* user, const char* line) { static_cast<Texts*>(user)->emplace_back(line); }

TEST_F(CApi, RepairsAReplicaThatDrifted) {
  OK(berm_world_apply_json(replica, R"({"op": "raise", "at": [0, 500], "radius": 9, "amount": 2})",
                           nullptr));
  berm_snapshot* drifted = nullptr;
  berm_repair* search = nullptr;
  OK(berm_world_snapshot(replica, BERM_SURFACE_MODIFIED, &drifted));
  OK(berm_repair_create(drifted, &search));
  berm_snapshot_destroy(drifted);
  Octets bytes;
  for (bool done = false; !done;) {
    Octets answer;
    OK(berm_repair_question(search, keep_bytes, &bytes));
    OK(berm_repair_answer(ground, bytes.data(), bytes.size(), keep_bytes, &answer));
    EXPECT_EQ(berm_repair_take(search, answer.data(), answer.size() - 1), BERM_REFUSED);
    OK(berm_repair_take(search, answer.data(), answer.size()));
    OK(berm_repair_done(search, &done));
  }
  OK(berm_repair_patch(search, keep_bytes, &bytes));
  berm_repair_destroy(search);
  OK(berm_world_apply_patch(replica, bytes.data(), bytes.size()));
  EXPECT_EQ(hash_of(replica), hash_of(world));
}

TEST_F(CApi, ChecksAFileAndSalvagesOneThatIsDamaged) {
  const Scratch folder;
  must(sampled_world({.columns = 300, .rows = 300}, rough_height).save_as(folder / "sound.berm"));
  std::string bytes = read_file(folder / "sound.berm");
  bytes.replace(bytes.size() / 2 + 2000, 8, "scratch!");
  const std::string damaged = utf8_of(folder.write("damaged.berm", bytes));
  const std::string copy = utf8_of(folder / "copy.berm");

  Texts damage;
  Texts lost;
  OK(berm_file_check(damaged.c_str(), keep_line, &damage));
  OK(berm_file_salvage(damaged.c_str(), copy.c_str(), false, keep_line, &lost));
  EXPECT_FALSE(damage.empty());
  EXPECT_FALSE(lost.empty());
  damage.clear();
  OK(berm_file_check(copy.c_str(), keep_line, &damage));
  EXPECT_THAT(damage, testing::IsEmpty());
  EXPECT_EQ(berm_file_salvage(damaged.c_str(), copy.c_str(), false, keep_line, &lost),
            BERM_REFUSED);
}

}  // namespace
}  // namespace berm::test
