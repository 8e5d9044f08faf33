#include "store/commit.hpp"

#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Commit, OneThatSqliteRollsBackHalfWayWritesNothingMore) {
  const Scratch folder;
  const auto file = must(BlobFile::create(folder.write("w.berm", ""), "w.berm"));
  const auto put_two = [](Archive& archive) {
    return archive.put(Record{{must(archive.put(Record{}))}, {}});
  };
  // It is asked before each blob is written, and once more at the end.
  for (const int breaking_at : {1, 2, 3}) {
    int asked = 0;
    const auto break_off = [&](double /*done*/) {
      if (++asked != breaking_at) return true;
      return bool(
          file->with_table([](BlobTable& table) { return table.database().script("ROLLBACK"); }));
    };
    Leases leases(folder.path());
    Lease lease;
    EXPECT_THAT(
        refusal(commit_to(*file, {.put_records = put_two, .progress = break_off}, leases, lease)),
        HasSubstr("broken off"));
    EXPECT_EQ(must(file->with_table([](BlobTable& table) { return table.count(); })), 0);
    EXPECT_EQ(must(file->with_table([](BlobTable& table) { return table.root(); })), std::nullopt);
  }
}

}  // namespace
}  // namespace berm::test
