#include "ground/tile_map.hpp"

#include <map>

#include "store/blob_file.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

using Model = std::map<std::pair<int, int>, int>;

PlaneRef ref_for(int value) {
  return {{.low = static_cast<std::uint64_t>(value)}, {value, value + 5}};
}

TileMap map_of(const Model& model) {
  std::vector<TileMap::Change> changes;
  for (const auto& [at, value] : model) changes.push_back({{at.first, at.second}, ref_for(value)});
  return TileMap::of(changes);
}

Model model_of(const TileMap& map) {
  Model model;
  must(map.for_each(Square::whole().tiles(), [&](TileKey key, const PlaneRef& ref) {
    model.emplace(std::pair(key.x, key.y), ref.range.low);
  }));
  return model;
}

TEST(TileMap, BehavesAsAPlainMapAndLeavesItsOlderVersionsAlone) {
  Random random(5);
  std::vector<std::pair<TileMap, Model>> versions(1);
  for (int step = 0; step < 300; ++step) {
    auto [map, model] = versions.back();
    const int scale = step % 7 == 0 ? 10'000'000 : 1;
    const TileKey key{random.whole(-9, 9) * scale, random.whole(-9, 9) * scale};
    if (random.whole(0, 2) == 0) {
      model.erase({key.x, key.y});
      map = must(map.with({{key, std::nullopt}}));
    } else {
      map = must(map.with({{key, ref_for(model[{key.x, key.y}] = random.whole(-999, 999))}}));
    }
    EXPECT_EQ(must(map.find(key)) != nullptr, model.contains({key.x, key.y}));
    versions.emplace_back(map, model);
  }
  for (const auto& [map, model] : versions) {
    ASSERT_EQ(model_of(map), model);
    ASSERT_EQ(map.hash(), map_of(model).hash());
    const TileBox box{{random.whole(-9, 0), random.whole(-9, 0)},
                      {random.whole(0, 9), random.whole(0, 9)}};
    HeightRange expected;
    for (const auto& [at, value] : model) {
      if (at.first >= box.min.x && at.first <= box.max.x && at.second >= box.min.y &&
          at.second <= box.max.y)
        expected.include(ref_for(value).range);
    }
    ASSERT_EQ(map.range(box).low, expected.low);
    ASSERT_EQ(map.range(box).high, expected.high);
  }
}

TEST(TileMap, ItsHashTellsWhereATileIsAndWhatItHolds) {
  EXPECT_NE(map_of({{{0, 0}, 1}}).hash(), map_of({{{0, 0}, 2}}).hash());
  EXPECT_NE(map_of({{{0, 0}, 1}}).hash(), map_of({{{4096, 0}, 1}}).hash());
}

TEST(TileMap, SavingAChangedTileWritesOnePathHoweverLargeTheMapIs) {
  const auto file = must(BlobFile::in_memory());
  const auto blobs = [&] {
    return must(file->with_table([](BlobTable& table) { return table.count(); }));
  };
  const Hash plane = must(file->put(Plane{}));
  std::vector<TileMap::Change> changes;
  changes.reserve(10'000);
  for (int index = 0; index < 10'000; ++index)
    changes.push_back({{index % 100, index / 100}, PlaneRef{plane, {0, index}}});
  const TileMap map = TileMap::of(changes);
  must(map.save(*file));
  const std::int64_t before = blobs();

  const TileMap changed = must(map.with({{{50, 50}, PlaneRef{plane, {-1, 1}}}}));
  must(changed.save(*file));
  EXPECT_EQ(blobs() - before, 15);
  EXPECT_EQ(model_of(must(TileMap::load(file, changed.hash()))), model_of(changed));
}

}  // namespace
}  // namespace berm::test
