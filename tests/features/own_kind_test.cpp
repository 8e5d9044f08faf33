// A kind of feature that the library knows nothing of, to show that a new one is one file and its
// registration.

#include "earthworks/plate.hpp"
#include "support/support.hpp"
#include "world/edits/feature_edits.hpp"
#include "world/publishing/writer.hpp"

namespace berm::test {
namespace {

/// A square pit with a level floor, which has a metre of water in it.
class Pond final : public Feature {
 public:
  static constexpr std::uint8_t number = 200;

  Pond(const std::string& name, const Area& area, std::int32_t floor_mm)
      : info_{name, "pond", 0, area}, floor_mm_(floor_mm) {
    ByteWriter out;
    out.put(number, area.min.x, area.min.y, area.max.x, area.max.y, floor_mm);
    out.put_text(name);
    record_.payload = out.take();
    hash_ = hash_of(record_);
  }

  static Result<SharedFeature> load(const Archive& /*archive*/, const Record& record) {
    ByteReader in(std::span(record.payload).subspan(1));
    Area area;
    in.get_into(area.min.x, area.min.y, area.max.x, area.max.y);
    const auto floor_mm = in.get<std::int32_t>();
    return std::make_shared<Pond>(in.get_text(), area, floor_mm);
  }

  const FeatureInfo& info() const override { return info_; }
  const Hash& hash() const override { return hash_; }
  Result<void> save(Archive& archive) const override {
    BERM_TRY(archive.put(record_));
    return {};
  }

  void bake(const Grid& grid, const Window& window, std::span<std::int32_t> heights,
            Cells* /*cells*/) const override {
    fill(grid, window, heights, floor_mm_);
  }
  HeightRange range(const Area& /*area*/) const override { return {floor_mm_, floor_mm_}; }

  void flood(const Grid& grid, const Window& window,
             std::span<std::int32_t> heights) const override {
    fill(grid, window, heights, floor_mm_ + 1000);
  }
  HeightRange water_range() const override { return {floor_mm_ + 1000, floor_mm_ + 1000}; }

 private:
  void fill(const Grid& grid, const Window& window, std::span<std::int32_t> heights,
            std::int32_t value) const {
    for (int post = 0; post < window.width * window.height; ++post) {
      const Vec2 at = position_of(grid, {(window.x + post % window.width) << window.level,
                                         (window.y + post / window.width) << window.level});
      if (holds(info_.area, at)) heights[post] = value;
    }
  }

  FeatureInfo info_;
  std::int32_t floor_mm_;
  Record record_;
  Hash hash_;
};

constexpr std::array with_ponds{plate_kind, FeatureKind{Pond::number, Pond::load}};

World world_for_ponds() {
  return must(World::Writer::create({Recipe{.height = 10}}, {}, with_ponds));
}

void dig(World& world, const std::string& name, const Area& area) {
  const auto make = [&](const BuildingSite& /*site*/) -> Result<SharedFeature> {
    return std::make_shared<Pond>(name, area, 7000);
  };
  must(World::Writer::of(world).transact([&](Draft& draft) { return lay(name, make, draft); }, {},
                                         "dig"));
}

void expect_pond_at(const World& world, Vec2 at) {
  const Snapshot ground = world.snapshot();
  EXPECT_EQ(ground.height(at), 7);
  EXPECT_EQ(ground.surface(Surface::water).height(at), 8);
  EXPECT_NEAR(must(ground.raycast({{at.x, at.y, 50}, {0, 0, -1}})).distance, 43, 1e-6);
}

TEST(OwnKind, ItBakesFloodsAndIsSavedAndUndone) {
  const Scratch folder;
  World world = world_for_ponds();
  must(world.apply(InstanceType{.name = "pine"}));
  const InstanceId pine = place(world, "pine", {.at = {60, 60}});
  const Hash bare = world.hash();
  Cursor cursor{world.snapshot().sequence()};
  dig(world, "pond", {{50, 50}, {70, 70}});
  expect_pond_at(world, {60, 60});
  EXPECT_EQ(world.snapshot().height({48, 60}), 10);
  EXPECT_EQ(must(world.snapshot().instance(pine)).hidden, Unfit::water);
  EXPECT_EQ(must(world.snapshot().quantities("pond")).cut_m3, 21 * 21 * 3);
  EXPECT_THAT(refusal(world.snapshot().stations("pond", 1)), HasSubstr("is a pond"));
  unsigned bits = 0;
  for (const Change& change : world.changes_since(cursor))
    bits |= holds(change.area, {60, 60}) ? change.bits : 0;
  for (const unsigned bit : {changed::heights, changed::features, changed::water})
    EXPECT_NE(bits & bit, 0) << bit;

  must(world.save_as(folder / "w.berm"));
  World again = must(World::Writer::open(folder / "w.berm", {}, with_ponds));
  expect_pond_at(again, {60, 60});
  must(again.undo());
  EXPECT_EQ(again.hash(), bare);
  EXPECT_EQ(again.snapshot().surface(Surface::water).height({60, 60}), std::nullopt);
  must(again.redo());
  EXPECT_EQ(again.hash(), world.hash());

  const Snapshot unknowing = must(World::open(folder / "w.berm")).snapshot();
  EXPECT_EQ(unknowing.height({60, 60}), std::nullopt);
  EXPECT_EQ(unknowing.status().error().code, ErrorCode::newer_version);
}

TEST(OwnKind, ItTravelsInPatchesAndRepairsAndKeepsItsPlaceAmongOthers) {
  World source = world_for_ponds();
  World replica = world_for_ponds();
  dig(source, "first", {{0, 0}, {20, 20}});
  must(replica.apply_patch(must(source.patch_since(0))));
  expect_pond_at(replica, {5, 5});

  dig(replica, "stray", {{200, 0}, {220, 20}});
  dig(source, "second", {{100, 0}, {120, 20}});
  must(source.apply(Plate{"lid", {{-9, -9}, {3, -9}, {3, 40}, {-9, 40}}, 12}));
  repair(replica, source.snapshot());
  EXPECT_EQ(replica.hash(), source.hash());
  expect_pond_at(replica, {110, 5});
  EXPECT_EQ(replica.snapshot().height({210, 5}), 10);
  EXPECT_EQ(replica.snapshot().height({5, 5}), 11) << "the batter of the lid";
  must(replica.apply(Reorder{"first", 2}));
  expect_pond_at(replica, {5, 5});
}

}  // namespace
}  // namespace berm::test
