#include <set>

#include "store/zstd.hpp"
#include "support/support.hpp"
#include "world/replication/message.hpp"

namespace berm::test {
namespace {

/// One of each kind, with values that are not the defaults.
std::vector<Edit> one_of_each_kind() {
  const Brush brush{{{3.1, 4}, {9, 1.0 / 3}}, 5, 0.25};
  const Corridor road{
      .name = "road",
      .points = {{0, 0, 1}, {60, 9, 2}, {120, 0, 1}},
      .sections = {{0, {.ditch = {0.5, 1}, .paved = 3}, {.benches = {3, 1}, .paved = 2}}},
      .cant = {{0, 0.02}},
      .equations = {{100, 500}},
      .bends = {{1, 80, 10}},
      .profile = Profile{0.1, 900, {0}, {{50, 1.5}}},
      .spans = {{Span::Kind::tunnel, 20, 50, Opening{1, 9, 8, 7, {{3, 0}, {0, 5}, {-3, 0}}}}},
      .running = Corridor::Running::road};
  const Arrays arrays{{5, -7, 2, 1},
                      {1500, no_data},
                      {{{1, 2}, {200, 55}}, {}},
                      {GroundClass::ice, GroundClass::mud}};
  const std::vector<Vec2> square{{0, 90}, {20, 90}, {20, 110}, {0, 110}};
  return {
      road,
      MovePoint{"road", 2, {125, 3}},
      Plate{"yard", square, 3, {0.01, 0}},
      Rename{"yard", "depot"},
      Reorder{"depot", 0},
      Remove{"depot"},
      Raise{brush, -2.5},
      Smooth{brush, 0.5},
      Flatten{brush, 1, 0.5},
      Ramp{{0, 50, 0}, {30, 50, 4}},
      Stamp{
          brush,
          Noise{.shape = Noise::Shape::billow, .wavelength = 9, .amplitude = 2, .warp = Warp{9, 2}},
          UINT64_MAX},
      Stamp{brush, Heightmap{2, 2, {0, 900, -900, 0}}},
      AddPaintLayer{"möss"},
      Paint{brush, "möss", 0.5},
      Classify{brush, GroundClass::gravel},
      Hole{hard({50, 50}, 2)},
      HostImport{arrays},
      Extension{"snow", arrays, {300, 0}},
      Sea{-9},
      Lake{"tarn", square, 1},
      RemoveLake{"tarn"},
      InstanceType{
          .name = "pine", .kind = InstanceType::Kind::mesh, .model = InstanceType::Model::post},
      Place{"pine", {{.at = {70, 70}, .heading = 30, .scale = {1, 2, 3}}}},
      Scatter{{.type = "pine",
               .slope = Band{0, 30, 5},
               .classes = {GroundClass::soil},
               .clumps = Clumps{40, 0.9}},
              {{0, 0}, {90, 90}}},
      Erase{brush, "pine"},
      EraseById{},
      BlockGrid{{1, 2, 3}, 0.5},
      Atlas{"sheet", 2, 2, std::vector<std::uint8_t>(16, 200), 2},
      BlockAnimation{"blip", {0, std::nullopt}, 2},
      BlockType{.name = "tile", .shape = BlockType::Shape::plate, .atlas = "sheet", .glow = 0.5},
      FillBlocks{{-3, 0, 9}, {2, 2, 11}, "tile", 1},
      PlaceBlocks{{"stone"}, {{{-70000, 5, -9}, 0, 2}}},
      BlocksToGround{{{0, 0}, {8, 8}}},
      River{.name = "brook", .points = {{{0, 200}, 9}, {{90, 200}, {}, 3}}},
      Erode{.brush = {{{0, 0}}, 20}, .size = 9},
      SetTextures{"rock", {.normal = RgbaImage::plain(1, 2, 3), .scale = 2}},
      Network{"town", {{{.name = "a", .points = {{0, 300, 0}, {90, 300, 0}}}, {{0, 9, 1}}}}}};
}

TEST(EditBytes, OfEveryKindMakeTheSameWorld) {
  const std::vector<Edit> edits = one_of_each_kind();
  std::set<std::size_t> kinds;
  for (const Edit& edit : edits) kinds.insert(edit.index());
  ASSERT_EQ(kinds.size(), std::variant_size_v<Edit>);
  const std::vector<Edit> sent = must(decode_edits(encode_edits(edits)));
  ASSERT_EQ(sent.size(), edits.size());
  EXPECT_EQ(std::get<Corridor>(sent[0]), std::get<Corridor>(edits[0]));
  World own = flat_world(0);
  World server = flat_world(0);
  for (std::size_t i = 0; i < edits.size(); ++i) {
    must(own.apply(edits[i]));
    must(server.apply(sent[i]));
    EXPECT_EQ(server.hash(), own.hash()) << i;
  }
}

/// The bytes of a list of edits that has this inside.
Bytes sealed_edits(const Bytes& plain) {
  ByteWriter body;
  body.put_count(plain.size());
  body.put_raw(Zstd().compress(plain));
  return seal(MessageKind::edits, body.bytes());
}

Bytes bytes_from(std::initializer_list<int> numbers) {
  Bytes bytes;
  for (const int number : numbers) bytes.push_back(static_cast<std::byte>(number));
  return bytes;
}

TEST(EditBytes, HaveTheLayoutThatTheManualGives) {
  // One edit, the fifth kind, of two members: the texts "a" and "b".
  const auto rename = std::get<Rename>(
      must(decode_edits(sealed_edits(bytes_from({1, 4, 2, 1, 'a', 1, 'b'})))).at(0));
  EXPECT_EQ(rename.name + rename.to, "ab");
  // A sender that knew of one member leaves the second as it is by default.
  EXPECT_EQ(
      std::get<Rename>(must(decode_edits(sealed_edits(bytes_from({1, 4, 1, 1, 'a'})))).at(0)).to,
      "");
  for (const Bytes& newer : {bytes_from({1, 4, 3, 0, 0, 0}), bytes_from({1, 99, 0})})
    EXPECT_EQ(decode_edits(sealed_edits(newer)).error().code, ErrorCode::newer_version);
}

TEST(EditBytes, ThatAreCutShortForeignOrTooLargeAreRefused) {
  const Bytes bytes = encode_edits(one_of_each_kind());
  for (std::size_t size = 0; size < bytes.size(); size += 7)
    EXPECT_THAT(refusal(decode_edits(std::span(bytes).first(size))), HasSubstr("cut short"));
  EXPECT_THAT(refusal(decode_edits(std::as_bytes(std::span("{\"op\": \"raise\"}")))),
              HasSubstr("not a Berm list of edits"));
  World world = flat_world(0);
  EXPECT_THAT(refusal(decode_edits(must(world.patch_since(0)))), HasSubstr("but a patch"));
  EXPECT_THAT(refusal(world.apply_patch(bytes)), HasSubstr("but a list of edits"));
  EXPECT_EQ(decode_edits(bytes, 900).error().code, ErrorCode::limit);

  // Each of these takes two bytes, and hundreds in memory.
  ByteWriter bomb;
  bomb.put_count(1'000'000);
  bomb.put_raw(Bytes(2'000'000));
  EXPECT_EQ(decode_edits(sealed_edits(bomb.bytes())).error().code, ErrorCode::limit);
}

TEST(EditBytes, WithAnyByteChangedAreRefusedOrAreEditsThatAServerCanTry) {
  const World world = flat_world(0);
  Random random(3);
  int tried = 0;
  for (const Edit& edit : one_of_each_kind()) {
    const Bytes message = encode_edits({&edit, 1});
    ByteReader in(must(unseal(MessageKind::edits, message)));
    const std::size_t size = in.get_count();
    const Bytes plain = must(Zstd().decompress(in.take_rest(), size));
    for (int round = 0; round < 12; ++round) {
      Bytes changed = plain;
      changed[random.bits() % size] =
          static_cast<std::byte>(round % 2 == 0 ? 0xFF : random.bits() % 9);
      const Result<std::vector<Edit>> edits = decode_edits(sealed_edits(changed));
      if (!edits) continue;
      int asked = 0;
      const Result<Snapshot> preview =
          world.snapshot().with(*edits, {.progress = [&](double) { return ++asked < 20; }});
      EXPECT_TRUE(preview || !preview.error().message.empty());
      ++tried;
    }
  }
  EXPECT_GT(tried, 100);
}

class Predicting : public testing::Test {
 protected:
  Bytes patch() {
    const std::uint64_t since = std::exchange(sent, server.snapshot().sequence());
    return must(server.patch_since(since));
  }

  World server = flat_world(0);
  World replica = flat_world(0);
  Prediction prediction{replica, 0};
  std::uint64_t sent = 0;
};

TEST_F(Predicting, ShowsEachOwnEditExactlyOnceInWhateverOrderThePatchesCome) {
  const Raise own{hard({0, 0}, 5), 1};
  const Raise others{hard({50, 0}, 5), 1};
  std::vector<std::pair<Bytes, std::uint64_t>> updates;
  for (std::uint64_t ticket = 1; ticket <= 8; ++ticket) {
    EXPECT_EQ(must(prediction.add({own})), ticket);
    must(server.apply(others));
    updates.emplace_back(patch(), ticket - 1);
    must(server.apply(own));
    updates.emplace_back(patch(), ticket);
  }
  const auto repeated = updates;
  updates.insert(updates.end(), repeated.begin(), repeated.end());
  Random random(1);
  for (std::size_t left = updates.size(); left > 0; --left) {
    std::swap(updates[random.bits() % left], updates[left - 1]);
    must(prediction.take_patch(updates[left - 1].first, updates[left - 1].second));
    EXPECT_EQ(prediction.snapshot().height({0, 0}), 8);
  }
  EXPECT_EQ(prediction.pending() + prediction.waiting(), 0);
  EXPECT_EQ(prediction.sequence(), sent);
  EXPECT_EQ(prediction.snapshot().hash(), server.hash());
}

TEST_F(Predicting, DropsWhatTheServerRefusedAndLeavesOutWhatNoLongerFits) {
  must(server.apply(Plate{"yard", {{0, 0}, {9, 0}, {9, 9}}, 2}));
  must(prediction.take_patch(patch(), 0));
  must(prediction.add({Raise{hard({99, 0}, 5), 1}}));
  must(prediction.add({Rename{"yard", "mine"}}));
  must(prediction.add({Raise{hard({199, 0}, 5), 1}}));
  EXPECT_THAT(refusal(prediction.add({Remove{"yard"}})), HasSubstr("no feature is named"));

  must(prediction.take_patch(patch(), 1));
  EXPECT_EQ(prediction.snapshot().height({99, 0}), 0);
  must(server.apply(Remove{"yard"}));
  must(prediction.take_patch(patch(), 1));
  EXPECT_EQ(prediction.snapshot().feature_count(), 0);
  EXPECT_EQ(prediction.snapshot().height({199, 0}), 1);
  EXPECT_EQ(prediction.pending(), 2);
}

TEST_F(Predicting, ChangesNothingForBytesThatAreNotTheNextPatch) {
  must(prediction.add({Sea{3}}));
  must(server.apply(Sea{1}));
  const Bytes first = patch();
  World stranger = flat_world(5);
  must(stranger.apply(Sea{1}));
  EXPECT_THAT(refusal(prediction.take_patch(std::span(first).first(30), 1)),
              HasSubstr("cut short"));
  EXPECT_THAT(refusal(prediction.take_patch(must(stranger.patch_since(0)), 1)),
              HasSubstr("another state"));
  EXPECT_THAT(refusal(prediction.take_patch(first, 2)), HasSubstr("the newest is 1"));
  EXPECT_EQ(prediction.pending(), 1);
  must(prediction.take_patch(first, 0));
  must(server.apply(Sea{2}));
  EXPECT_THAT(refusal(prediction.take_patch(must(server.patch_since(0)), 1)),
              HasSubstr("ask for one since"));
  EXPECT_EQ(prediction.snapshot().sea_level(), 3);
}

}  // namespace
}  // namespace berm::test
