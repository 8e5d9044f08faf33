#include "base/bytes.hpp"

#include <cstring>

#include "support/support.hpp"

namespace berm::test {
namespace {

using testing::ElementsAre;

class WorldBytes : public testing::Test {
 protected:
  WorldBytes() {
    must(world.apply(Corridor{.name = "line", .points = {{0, 20, 9}, {300, 40, 9}}},
                     {.author = "Ada"}));
    must(world.apply(Raise{hard({400, 400}, 60), 4}));
    bytes = must(world.to_bytes());
  }

  /// The bytes, a little way into a larger file.
  ByteSource in_a_pak() {
    const auto read = [this](std::uint64_t offset, std::span<std::byte> out) -> Result<void> {
      if (is_unplugged) return Error{"the disc was taken out"};
      EXPECT_LE(offset + out.size(), bytes.size());
      std::memcpy(out.data(), &bytes[offset], out.size());
      bytes_read += out.size();
      return {};
    };
    return {bytes.size(), read, "levels.pak"};
  }

  static constexpr Window all{0, 0, 512, 512};
  World world = sampled_world({.columns = 512, .rows = 512}, rough_height);
  Bytes bytes;
  bool is_unplugged = false;
  std::size_t bytes_read = 0;
  Scratch folder;
};

TEST_F(WorldBytes, AreThoseOfAFileWithItsHistory) {
  const fs::path file =
      folder.write("w.berm", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  EXPECT_THAT(must(World::check(file)).damage, testing::IsEmpty());
  must(must(World::open(file)).save());
  const std::string text = read_file(file);
  World copy = must(World::from_bytes(std::as_bytes(std::span(text))));
  EXPECT_EQ(posts_of(copy.snapshot(), all), posts_of(world.snapshot(), all));
  EXPECT_EQ(must(copy.steps()).back().author, "Ada");
  must(copy.undo());
  must(world.undo());
  EXPECT_THAT(refusal(copy.save()), HasSubstr("no file yet"));
  must(copy.save_as(folder / "copy.berm"));
  EXPECT_EQ(must(World::open(folder / "copy.berm")).hash(), world.hash());
  EXPECT_EQ(must(World::from_bytes(must(copy.to_bytes()))).history().redo, world.history().redo);
}

TEST_F(WorldBytes, WithNoHistoryStillTakeTheSourcesNextPatch) {
  World copy = must(World::from_bytes(must(world.to_bytes({.history = false}))));
  EXPECT_THAT(copy.history().undo, testing::IsEmpty());
  must(world.apply(Sea{3}));
  must(copy.apply_patch(must(world.patch_since(copy.snapshot().sequence()))));
  EXPECT_EQ(copy.hash(), world.hash());
}

TEST_F(WorldBytes, OfFormat1OpenWhole) {
  for (const auto& entry : fs::directory_iterator(in_repository("tests/released/format-1"))) {
    if (entry.path().extension() != ".berm") continue;
    const std::string text = read_file(entry.path());
    World own = must(World::from_bytes(std::as_bytes(std::span(text))));
    World filed = must(World::open(folder.write(entry.path().filename().string(), text)));
    for (std::size_t left = filed.history().undo.size(); left > 0; --left) {
      EXPECT_EQ(own.hash(), filed.hash());
      must(own.undo());
      must(filed.undo());
    }
    EXPECT_EQ(must(World::from_bytes(must(own.to_bytes()))).hash(), filed.hash());
  }
}

TEST_F(WorldBytes, AreReadFromAHostOnlyAsTheyAreNeeded) {
  const World lazy = must(World::from_source(in_a_pak()));
  EXPECT_EQ(lazy.snapshot().height({400, 400}), world.snapshot().height({400, 400}));
  EXPECT_LT(bytes_read, bytes.size() / 4);
}

TEST_F(WorldBytes, ThatCannotBeReadAreNamedAndTriedAgain) {
  is_unplugged = true;
  EXPECT_EQ(refusal(World::from_source(in_a_pak())),
            "levels.pak: cannot be read: the disc was taken out");
  is_unplugged = false;
  World lazy = must(World::from_source(in_a_pak()));
  is_unplugged = true;
  const Raise mound{hard({100, 300}, 30), 1};
  const Result<Applied> refused = lazy.apply(mound);
  EXPECT_THAT(refusal(refused),
              AllOf(HasSubstr("levels.pak"), HasSubstr("the disc was taken out")));
  EXPECT_EQ(refused.error().code, ErrorCode::io);
  EXPECT_EQ(lazy.hash(), world.hash());
  EXPECT_FALSE(lazy.to_bytes());

  is_unplugged = false;
  must(lazy.apply(mound));
  must(world.apply(mound));
  EXPECT_EQ(lazy.hash(), world.hash());
  EXPECT_THAT(refusal(World::from_source({.size = 9})), HasSubstr("no function"));
}

TEST_F(WorldBytes, ThatAreCutShortOrForeignAreRefused) {
  for (const std::size_t size : {std::size_t{20}, std::size_t{1024}, bytes.size() / 2048 * 1024,
                                 bytes.size() - 1024, bytes.size() - 1}) {
    EXPECT_THAT(refusal(World::from_bytes(std::span(bytes).first(size))), HasSubstr("cut short"))
        << size;
  }
  for (const Bytes& foreign : {Bytes(), Bytes(4096, std::byte{7}), must(world.patch_since(0))})
    EXPECT_THAT(refusal(World::from_bytes(foreign)), HasSubstr("not a Berm world"));
}

using SaveGames = WorldBytes;

TEST_F(SaveGames, HoldOnlyWhatDiffersAndTheStepsSince) {
  const Snapshot shipped = world.snapshot();
  const StepId first =
      must(world.apply(Raise{hard({100, 300}, 10), 1}, {.label = "dig", .author = "Ben"})).step;
  must(world.apply(Remove{"line"}));
  must(world.apply(Hole{hard({400, 100}, 2)}));
  must(world.undo());
  const Bytes saved = must(world.save_game(shipped));
  EXPECT_LT(saved.size(), bytes.size() / 50);
  EXPECT_LT(must(world.save_game(shipped, {.history = false})).size(), saved.size() / 2);

  // In another run of the game, whose shipped world has gone by the time the ground is read.
  World loaded = must(World::load_game(must(World::from_source(in_a_pak())).snapshot(), saved));
  EXPECT_EQ(loaded.hash(), world.hash());
  EXPECT_EQ(loaded.snapshot().sequence(), world.snapshot().sequence());
  EXPECT_EQ(posts_of(loaded.snapshot(), all), posts_of(world.snapshot(), all));
  EXPECT_THAT(loaded.history().undo, ElementsAre("remove \"line\"", "dig"));
  EXPECT_EQ(must(loaded.step(first)).author, "Ben");
  for (World* each : {&world, &loaded}) {
    must(each->redo());
    must(each->revert(first));
  }
  EXPECT_EQ(must(World::load_game(shipped, must(loaded.save_game(shipped)))).hash(), world.hash());
  must(loaded.save_as(folder / "whole.berm"));
  EXPECT_THAT(must(World::check(folder / "whole.berm")).damage, testing::IsEmpty());
  EXPECT_EQ(must(World::open(folder / "whole.berm")).hash(), world.hash());
}

TEST_F(SaveGames, NeverWriteTheShippedFile) {
  must(world.save_as(folder / "shipped.berm"));
  const std::string file = read_file(folder / "shipped.berm");
  World loaded = must(World::load_game(world.snapshot(), must(world.save_game(world.snapshot()))));
  must(loaded.apply(Sea{1}));
  EXPECT_THAT(refusal(loaded.save()), HasSubstr("no file yet"));
  must(loaded.save_as(folder / "own.berm"));
  must(loaded.save());
  EXPECT_TRUE(read_file(folder / "shipped.berm") == file);
}

TEST_F(SaveGames, MayGoBackBeyondTheShippedWorld) {
  const Snapshot shipped = world.snapshot();
  must(world.apply(Sea{2}));
  must(world.undo());
  must(world.undo());
  World loaded = must(World::load_game(shipped, must(world.save_game(shipped))));
  EXPECT_EQ(loaded.hash(), world.hash());
  EXPECT_FALSE(loaded.redo());
}

TEST_F(SaveGames, AreRefusedIfCutShortForeignOrOfAnotherShippedWorld) {
  const Snapshot shipped = world.snapshot();
  must(world.apply(Sea{2}));
  const Bytes saved = must(world.save_game(shipped));
  EXPECT_THAT(refusal(World::load_game(shipped, std::span(saved).first(saved.size() - 1))),
              HasSubstr("cut short"));
  EXPECT_THAT(refusal(World::load_game(shipped, bytes)), HasSubstr("not a Berm save game"));
  const Result<World> other = World::load_game(world.snapshot(), saved);
  EXPECT_THAT(refusal(other), HasSubstr(shipped.hash().hex()));
  EXPECT_EQ(other.error().code, ErrorCode::conflict);
  EXPECT_THAT(refusal(world.save_game(flat_world(0).snapshot())), HasSubstr("different worlds"));
  EXPECT_THAT(refusal(world.save_game(must(shipped.with(Sea{1})))), HasSubstr("preview"));
}

}  // namespace
}  // namespace berm::test
