#include <set>

#include "released/scenario.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Released, TheScenarioHasEveryKindOfEditThatWasReleased) {
  std::set<std::size_t> kinds;
  for (const Edit& edit : released::every_edit()) kinds.insert(edit.index());
  EXPECT_EQ(kinds.size(), 32);
}

TEST(Released, WorldsOfFormat1OpenWholeWithTheirHistory) {
  for (const auto& [name, make, hash, digest, made_hash, drowned] : released::scenarios()) {
    const Scratch folder;
    fs::copy(in_repository("tests/released/format-1/" + name + ".berm"), folder / "w.berm");
    EXPECT_THAT(must(World::check(folder / "w.berm")).damage, testing::IsEmpty());
    World world = must(World::open(folder / "w.berm"));
    EXPECT_EQ(world.hash().hex(), hash);
    EXPECT_EQ(released::digest_of(world.snapshot()), digest) << name;

    EXPECT_THAT(world.history().redo, testing::ElementsAre("raise"));
    while (!world.history().undo.empty()) must(world.undo());
    EXPECT_THAT(world.snapshot().features(), testing::IsEmpty());
    const std::string stored =
        read_file(in_repository("tests/released/format-1/" + name + ".patch"));
    must(world.apply_patch(std::as_bytes(std::span(stored))));
    EXPECT_EQ(world.hash().hex(), hash);
    must(world.save());
  }
}

}  // namespace
}  // namespace berm::test
