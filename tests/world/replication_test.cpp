#include "support/support.hpp"
#include "world/replication/message.hpp"

namespace berm::test {
namespace {

const Corridor railway{.name = "line", .points = {{0, 0, 90}, {200, 0, 90}}};

Raise heap(double x) { return {{{{x, 0}}, 20, 0}, 2}; }

TEST(Patches, CarryTheNetChangeAndTheSourcesSequence) {
  World source = preset_world("hills");
  World replica = preset_world("hills");
  must(source.apply(heap(0)));
  const std::size_t one = must(source.patch_since(0)).size();
  for (int i = 0; i < 30; ++i) must(source.apply(heap(0)));
  must(source.apply(Raise{hard({900, 900}, 300), 5}));
  must(source.undo());
  const auto patch = must(source.patch_since(0));
  EXPECT_LT(patch.size(), 3 * one);

  EXPECT_EQ(replica.source_sequence(), std::nullopt);
  must(replica.apply_patch(patch));
  EXPECT_EQ(replica.hash(), source.hash());
  EXPECT_EQ(replica.source_sequence(), source.snapshot().sequence());
  must(replica.undo());
  EXPECT_EQ(replica.source_sequence(), std::nullopt);
  EXPECT_TRUE(must(replica.apply_patch(patch)).changed);
}

TEST(Patches, OneForAnotherStateOrOneThatWasAppliedIsRefused) {
  World source = flat_world(0);
  must(source.apply(heap(0)));
  const auto first = must(source.patch_since(0));
  must(source.undo());
  const auto second = must(source.patch_since(2));

  World replica = flat_world(0);
  EXPECT_THAT(refusal(replica.apply_patch(second)), HasSubstr("for another state"));
  EXPECT_THAT(refusal(flat_world(1).apply_patch(first)), HasSubstr("for another state"));
  must(replica.apply_patch(first));
  EXPECT_THAT(refusal(replica.apply_patch(first)), HasSubstr("applied already"));
  must(replica.apply_patch(second));
  EXPECT_THAT(refusal(replica.apply_patch(first)), HasSubstr("applied already"))
      << "though the hash fits again";
  EXPECT_THAT(refusal(source.patch_since(99)), HasSubstr("the newest is 4"));
  EXPECT_THAT(refusal(source.patch_since(1)), HasSubstr("give 0 or 2"));
}

TEST(Patches, AReplicaCanBecomeTheSourceOfItsOwnCopies) {
  World source = flat_world(0);
  for (int i = 0; i < 5; ++i) must(source.apply(heap(0)));
  World relay = flat_world(0);
  World copy = flat_world(0);
  for (World* each : {&relay, &copy}) must(each->apply_patch(must(source.patch_since(0))));
  const std::uint64_t copied_at = relay.snapshot().sequence();
  must(relay.apply(Sea{1}));
  must(copy.apply_patch(must(relay.patch_since(copied_at))));
  EXPECT_EQ(copy.hash(), relay.hash());
  EXPECT_EQ(copy.source_sequence(), relay.snapshot().sequence());
}

TEST(Patches, NoneThatIsCutShortOrAlteredChangesAnything) {
  World source = flat_world(0);
  const Brush brush{{{0, 0}}, 3};
  must(source.apply(std::vector<Edit>{Raise{brush, 1}, railway, Paint{brush, "rock"},
                                      Lake{"tarn", {{0, 0}, {9, 0}, {0, 9}}, 3}}));
  const std::vector<std::byte> patch = must(source.patch_since(0));
  const Patch sound = must(Patch::read(patch));
  World replica = flat_world(0);
  const Hash start = replica.hash();
  for (std::size_t at = 0; at < patch.size(); ++at) {
    ASSERT_THAT(refusal(replica.apply_patch(std::span(patch).first(at))), HasSubstr("cut short"));
    std::vector<std::byte> altered = patch;
    altered[at] ^= std::byte{0x10};
    ASSERT_FALSE(replica.apply_patch(altered)) << at;
  }
  EXPECT_EQ(replica.snapshot().sequence(), 0);

  // With a checksum that fits, a wrong byte is caught by the hash of the outcome, or does not
  // matter.
  for (std::size_t at = 0; at < 3 * sound.difference.size(); ++at) {
    std::vector<std::byte> altered(sound.difference.begin(), sound.difference.end());
    altered[at / 3] ^= std::array{std::byte{1}, std::byte{0x40}, std::byte{0x80}}[at % 3];
    if (replica.apply_patch(Patch{.is_repair = true, .difference = altered}.sealed())) {
      ASSERT_EQ(replica.hash(), source.hash()) << at;
      must(replica.undo());
    }
    ASSERT_EQ(replica.hash(), start) << at;
  }
}

TEST(Repairs, AReplicaDamagedInOneTileOfTenThousandIsSentAboutThatTile) {
  // A raised line every 64 m, each to another height, and lines across them, make every tile
  // differ.
  std::vector<Edit> lattice;
  for (int i = 0; i < 100; ++i) {
    lattice.emplace_back(Raise{{{{i * 64.0 + 9, 9}, {i * 64.0 + 9, 6390}}, 1, 1}, 0.01 * (i + 1)});
    lattice.emplace_back(HostImport{{{0, i * 64 + 33, 6400, 1}, std::vector(6400, i + 1)}});
  }
  lattice.emplace_back(Stamp{hard({3232, 3232}, 60), Noise{.wavelength = 16, .amplitude = 3}});
  const Host roomy{.executor = thread_pool(2), .memory = std::size_t{1} << 30U, .history_bytes = 0};
  World source = must(World::create({}, roomy));
  must(source.apply(lattice));
  World replica = must(World::create({}, roomy));
  must(replica.apply(lattice));
  must(replica.apply(Raise{hard({3232, 3232}, 5), 1}));

  World only_that_tile = flat_world(0);
  const Window tile{3200, 3200, 64, 64};
  must(only_that_tile.apply(HostImport{{tile, posts_of(source.snapshot(), tile)}}));
  const std::size_t tile_bytes = must(only_that_tile.patch_since(0)).size();
  const std::size_t bytes = repair(replica, source.snapshot());
  EXPECT_EQ(replica.hash(), source.hash());
  EXPECT_LT(bytes, tile_bytes * 3 / 2);
  EXPECT_EQ(replica.source_sequence(), source.snapshot().sequence());
}

TEST(Repairs, MendEveryKindOfDifferenceInBothDirections) {
  const Brush brush{{{-70, 5}, {3e3, 40}}, 9};
  const std::vector<Edit> one{Raise{brush, 1}, railway, Sea{1},
                              Extension{"snow", {{0, 0, 1, 1}}, {5}}, Hole{hard({2e7, -2e7}, 3)}};
  const std::vector<Edit> other{heap(0), AddPaintLayer{"moss"}, Paint{brush, "moss"},
                                Corridor{.name = "spur", .points = railway.points}, railway};
  for (const auto& [own, theirs] : {std::pair(one, other), std::pair(other, one)}) {
    World replica = flat_world(0);
    World source = flat_world(0);
    must(replica.apply(own));
    must(source.apply(theirs));
    repair(replica, source.snapshot());
    EXPECT_EQ(replica.hash(), source.hash());
    EXPECT_LT(repair(replica, source.snapshot()), 300) << "equal worlds need one short round";
  }
}

TEST(Repairs, WrongAnswersAreRefusedAndTheQuestionCanBeAskedAgain) {
  World source = flat_world(0);
  must(source.apply(heap(0)));
  const Snapshot truth = source.snapshot();
  Repair search(flat_world(0).snapshot());
  EXPECT_THAT(
      refusal(search.take(must(Repair::answer(flat_world(1).snapshot(), search.question())))),
      HasSubstr("same ground"));
  const auto answer = must(Repair::answer(truth, search.question()));
  EXPECT_THAT(refusal(search.take(std::span(answer).first(40))), HasSubstr("cut short"));
  must(search.take(answer));
  EXPECT_THAT(refusal(search.take(answer)), HasSubstr("another question"));
  EXPECT_THAT(refusal(search.patch()), HasSubstr("not done"));
  EXPECT_THAT(refusal(Repair::answer(truth, answer)), HasSubstr("not a Berm repair's question"));
  must(source.undo());
  EXPECT_THAT(refusal(Repair::answer(source.snapshot(), search.question())),
              HasSubstr("one snapshot"));
}

}  // namespace
}  // namespace berm::test
