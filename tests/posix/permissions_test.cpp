#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Permissions, AreKeptWhenAFileIsReplaced) {
  const Scratch folder;
  const fs::path file = folder / "w.berm";
  constexpr fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
  must(flat_world(1).save_as(file));
  fs::permissions(file, own);
  const auto is_private = [&](double /*done*/) {
    return fs::status(folder / "w.berm.0.part").permissions() == own;
  };
  must(flat_world(2).save_as(file, {.replace = true, .progress = is_private}));
  EXPECT_EQ(fs::status(file).permissions(), own);
}

}  // namespace
}  // namespace berm::test
