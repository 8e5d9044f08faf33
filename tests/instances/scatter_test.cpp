#include <cmath>
#include <numbers>
#include <set>

#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "instances/plot_codec.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

using testing::Each;
using testing::IsEmpty;
using testing::Truly;

constexpr Area field{{-200, -200}, {200, 200}};

std::vector<Instance> scattered(World world, const ScatterRule& rule,
                                const InstanceType& type = {"pine"}) {
  must(world.apply(std::vector<Edit>{type, Scatter{rule, field}}));
  return must(world.snapshot().instances(field));
}

World wooded_world(const Host& host = {}) {
  return must(World::create({.recipe = with_foliage(must(preset("hills"))), .seed = 3}, host));
}

TEST(Scatter, IsEvenAndShowsNoGrid) {
  const std::vector<Instance> trees = scattered(flat_world(0), {"pine", 8, 5});
  EXPECT_NEAR(static_cast<double>(trees.size()), 2500, 50);
  const auto nearest_to = [&](Vec2 point) {
    double least = HUGE_VAL;
    for (const Instance& tree : trees) {
      if (plan(tree.position) != point)
        least = std::min(least, length(plan(tree.position) - point));
    }
    return least;
  };
  Random random(1);
  for (std::size_t i = 0; i < trees.size(); i += 5) {
    EXPECT_GE(nearest_to(plan(trees[i].position)), 0.6 * 8);
    EXPECT_LE(nearest_to(random.in(grown(field, -10))), 1.3 * 8);
  }
  // Points on a grid, even a jittered one, add up in step at its period.
  for (int step = 0; step < 200; ++step) {
    const double period = 4 + step * 0.06;
    Vec2 sum;
    for (const Instance& tree : trees) {
      const double angle = 2 * std::numbers::pi * tree.position.x / period;
      sum = sum + Vec2{std::cos(angle), std::sin(angle)};
    }
    EXPECT_LT(length(sum), 0.1 * 2500) << period;
  }
}

TEST(Scatter, PartsInAnyOrderOnAnyThreadsGiveTheWhole) {
  World whole = preset_world("hills");
  World parts = preset_world("hills", 1, {.executor = thread_pool(3)});
  const ScatterRule rule{"pine", 6, 9};
  must(whole.apply(std::vector<Edit>{InstanceType{"pine"}, Scatter{rule, field}}));
  must(
      parts.apply(std::vector<Edit>{InstanceType{"pine"}, Scatter{rule, {{13.7, -200}, {200, 200}}},
                                    Scatter{rule, {{-200, -200}, {40, 200}}}}));
  EXPECT_EQ(parts.hash(), whole.hash());
  EXPECT_FALSE(must(parts.apply(Scatter{rule, field})).changed);
  EXPECT_TRUE(must(parts.apply(Scatter{{"pine", 6, 10}, field})).changed);
}

TEST(Scatter, AWideSpacingCostsItsInstancesAndNotItsArea) {
  World world = flat_world(0);
  must(world.apply(
      std::vector<Edit>{InstanceType{"mast"}, Scatter{{"mast", 10e3}, {{0, 0}, {300e3, 300e3}}}}));
  EXPECT_NEAR(static_cast<double>(world.snapshot().instance_count()), 900, 30);
}

TEST(Scatter, KeepsToItsFilters) {
  const auto marked = [] {
    World world = preset_world("rooms");
    must(world.apply(std::vector<Edit>{Paint{hard({0, 0}, 60), "snow"},
                                       Classify{hard({50, 50}, 60), GroundClass::mud}}));
    return world;
  };
  const Snapshot ground = marked().snapshot();
  const double middle = must(ground.height({0, 0}));
  const double biome = ground.context({0, 0}).biome;
  using Filter = std::function<bool(Vec2, const Sample&)>;
  const std::vector<std::pair<ScatterRule, Filter>> cases{
      {{.height = {{.to = middle}}}, [&](Vec2, const Sample& at) { return at.height <= middle; }},
      {{.slope = {{10, 20}}},
       [](Vec2, const Sample& at) { return at.slope >= 10 && at.slope <= 20; }},
      {{.biome = {{.from = biome}}},
       [&](Vec2 at, const Sample&) { return ground.context(at).biome >= biome; }},
      {{.room = {{.from = 0.9}}},
       [&](Vec2 at, const Sample&) { return ground.context(at).room >= 0.9; }},
      {{.paint = "snow"}, [](Vec2 at, const Sample&) { return length(at) < 61.5; }},
      {{.classes = {GroundClass::mud}},
       [](Vec2, const Sample& at) { return at.ground_class == GroundClass::mud; }}};
  const std::vector<Instance> unfiltered = scattered(marked(), {"pine", 9});
  for (auto [rule, fits] : cases) {
    rule.type = "pine";
    rule.spacing = 9;
    const auto is_fit = [&, &test = fits](const Instance& tree) {
      return test(plan(tree.position), must(ground.sample(plan(tree.position))));
    };
    const std::vector<Instance> trees = scattered(marked(), rule);
    EXPECT_THAT(trees, Each(Truly(is_fit)));
    EXPECT_THAT(trees, Not(IsEmpty()));
    EXPECT_LT(trees.size(), unfiltered.size());
    EXPECT_GE(std::ssize(trees), std::ranges::count_if(unfiltered, is_fit) * 9 / 10);
  }
}

TEST(Scatter, KeepsOffFeaturesHolesWaterAndSteepGround) {
  World world = flat_world(10);
  must(world.apply(std::vector<Edit>{
      Corridor{.name = "line", .points = {{-300, 0, 14}, {300, 0, 14}}}, Hole{hard({100, 100}, 30)},
      Lake{"tarn", {{-200, 50}, {-100, 50}, {-100, 200}, {-200, 200}}, 11},
      Ramp{{-50, -100, 10}, {50, -100, 110}, 30, 1}}));
  const Snapshot ground = world.snapshot();
  const std::vector<Instance> trees = scattered(
      std::move(world), {"pine", 4}, {.name = "pine", .max_slope = 40, .clear_margin = 2});
  EXPECT_GT(trees.size(), 6000);
  for (const Instance& tree : trees) {
    const Sample sample = must(ground.sample(plan(tree.position)));
    ASSERT_TRUE(std::abs(tree.position.y) >= 14 && !sample.hole && sample.slope <= 40 &&
                (tree.position.x > -100 || tree.position.y < 50) && !tree.hidden);
  }
}

TEST(Scatter, DrawsScalesAndHeadingsFromTheirRanges) {
  std::set<double> scales;
  for (const Instance& tree : scattered(
           flat_world(0), {.type = "pine", .spacing = 20, .scale = {2, 3}, .heading = {0, 90}})) {
    scales.insert(tree.scale.x);
    EXPECT_TRUE(tree.forward.x > -1e-9 && tree.forward.y > -1e-9);
  }
  EXPECT_THAT(*scales.begin(), AllOf(testing::Ge(2), testing::Lt(2.04)));
  EXPECT_THAT(*scales.rbegin(), AllOf(testing::Gt(2.96), testing::Le(3)));
}

TEST(RecipeScatter, CostsNoStorageUntilItIsEditedAndObeysTheRule) {
  World world = wooded_world();
  const Snapshot first = world.snapshot();
  const std::vector<Instance> trees = must(first.instances(field));
  ASSERT_GT(trees.size(), 300);
  EXPECT_EQ(first.instance_count(), 0);
  const Instance tree = trees[trees.size() / 2];
  const Vec2 at = plan(tree.position);

  must(world.apply(Raise{hard(at, 5), 2}));
  EXPECT_NEAR(must(world.snapshot().instance(tree.id)).position.z, tree.position.z + 2, 1e-9);
  must(world.apply(Hole{hard(at, 2)}));
  EXPECT_EQ(must(world.snapshot().instance(tree.id)).hidden, Unfit::hole);
  must(world.apply(std::vector<Edit>{Hole{hard(at, 2), false}, Raise{hard(at, 5), -2}}));
  EXPECT_EQ(world.hash(), first.hash());

  must(world.apply(EraseById{{tree.id}}));
  EXPECT_EQ(must(world.snapshot().instances(field)).size(), trees.size() - 1);
  EXPECT_EQ(must(world.snapshot().instance_changes(first)), InstanceChanges{.erased = {tree.id}});
}

TEST(RecipeScatter, IsTheSameEverywhere) {
  ByteWriter out;
  for (const Instance& each :
       must(wooded_world({.executor = thread_pool(3)}).snapshot().instances(field))) {
    out.put(each.id, each.position.x, each.position.y, each.position.z, each.up.x, each.forward.y,
            each.scale.x);
  }
  EXPECT_EQ(hash_of(out.bytes()).hex(), "ef599827dfd47f4be2d826122ad3ad9a");
}

TEST(Erase, ABrushTakesAllOfATypeWithinItsRadius) {
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{InstanceType{"pine"}, InstanceType{"oak"},
                                     Scatter{{"pine", 2}, field}, Scatter{{"oak", 9}, field}}));
  std::vector<Instance> expected = must(world.snapshot().instances(field));
  const Brush brush{{{-70, 3}, {63.5, 90}}, 11.3};
  std::erase_if(expected, [&](const Instance& tree) {
    const Vec2 at = plan(tree.position);
    return tree.type == 0 &&
           length(nearest_on(brush.path[0], brush.path[1], at) - at) <= brush.radius;
  });
  must(world.apply(Erase{brush, "pine"}));
  EXPECT_EQ(must(world.snapshot().instances(field)), expected);
}

TEST(Batches, HoldEachVisibleInstanceOnceAndThinToASubset) {
  World world = wooded_world();
  must(world.apply(std::vector<Edit>{Hole{hard({60, 60}, 40)}, Scatter{{"boulder", 9}, field}}));
  const Snapshot ground = world.snapshot();
  std::set<InstanceId> ids;
  for (const TileKey key : {TileKey{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
    for (const InstanceBatch& batch : must(ground.instance_batches(key))) {
      for (std::size_t i = 0; i < batch.ids.size(); ++i) {
        EXPECT_TRUE(ids.insert(batch.ids[i]).second);
        const Instance instance = must(ground.instance(batch.ids[i]));
        const std::array<float, 12>& rows = batch.transforms[i];
        const Vec3 top =
            batch.origin + Vec3{rows[2] + rows[3], rows[6] + rows[7], rows[10] + rows[11]};
        EXPECT_LT(length(top - instance.position - instance.up * instance.scale.z), 1e-4);
      }
    }
  }
  const auto is_visible = [](const Instance& each) { return !each.hidden; };
  EXPECT_EQ(std::ssize(ids),
            std::ranges::count_if(must(ground.instances({{0, 0}, {128, 128}})), is_visible));
  std::size_t kept = 0;
  for (const InstanceBatch& batch : must(ground.instance_batches({0, 0, 1}, {0.3}))) {
    kept += std::ranges::count_if(batch.ids, [&](InstanceId id) { return ids.contains(id); });
  }
  EXPECT_NEAR(static_cast<double>(kept) / static_cast<double>(ids.size()), 0.3, 0.08);
}

TEST(Instances, EachMistakeIsNamedAndChangesNothing) {
  World world =
      sampled_world({.origin = {21'530'000.25, 6e6}, .columns = 50, .rows = 50}, rough_height);
  const Vec2 inside{21'530'010, 6'000'049};
  EXPECT_THAT(refusal(world.apply(Place{"pine", {{inside}}})), HasSubstr("define it first"));
  must(world.apply(InstanceType{"pine"}));
  const InstanceId gone = place(world, "pine", {inside});
  must(world.apply(EraseById{{gone}}));
  const InstanceId kept = place(world, "pine", {inside + Vec2{1, 0}});
  EXPECT_NEAR(must(world.snapshot().instance(kept)).position.z,
              must(world.snapshot().height(inside + Vec2{1, 0})), 1e-9);
  const Hash before = world.hash();
  const Area all = must(world.snapshot().bounds());
  for (const auto& [edit, message] : std::vector<std::pair<Edit, std::string>>{
           {Place{"pien", {{inside}}}, R"(did you mean "pine"?)"},
           {Place{"pine", {{inside}, {{0, 0}}}}, "placement 2: there is no ground at 0, 0"},
           {Place{"pine", {{.at = inside, .scale = {1, 2, 1}}}}, "foliage has one"},
           {Place{"pine", {{.at = inside, .offset = NAN}}}, "offset"},
           {EraseById{{kept, gone}}, "there is no instance " + std::to_string(gone)},
           {EraseById{{~InstanceId{0}}}, "there is no instance"},
           {Scatter{{"oak"}, all}, "oak"},
           {Scatter{{"pine", 0}, all}, "spacing"},
           {Scatter{{"pine"}, field}, "no ground"},
           {Scatter{{.type = "pine", .biome = {{0, 1}}}, all}, "biome"},
           {InstanceType{.name = "pine", .mode = InstanceType::Mode::fixed}, "it has instances"}}) {
    EXPECT_THAT(refusal(world.apply(edit)), HasSubstr(message));
    EXPECT_EQ(world.hash(), before);
  }
  World endless = flat_world(0);
  must(endless.apply(InstanceType{"pine"}));
  EXPECT_THAT(refusal(endless.apply(Scatter{{"pine", 1}, {{0, 0}, {1e5, 1e5}}})),
              HasSubstr("the limit is 16777216"));
  EXPECT_THAT(refusal(wooded_world().snapshot().instances({{0, 0}, {1e6, 1e6}})),
              HasSubstr("smaller area"));
}

TEST(Instances, PlotsThatLeftMemoryOrTheFileAreStillThereForOldSnapshots) {
  const Scratch folder;
  World world = must(World::create({}, {.memory = 0}));
  must(world.apply(std::vector<Edit>{InstanceType{"pine"}, Scatter{{"pine", 2}, field}}));
  const std::vector<Instance> all = must(world.snapshot().instances(field));
  must(world.save_as(folder / "w.berm"));
  world = must(World::open(folder / "w.berm", {.memory = 0}));
  const Snapshot old = world.snapshot();
  must(world.apply(Erase{hard({0, 0}, 300)}));
  must(world.save());
  EXPECT_EQ(world.snapshot().instance_count(), 0);
  EXPECT_EQ(must(old.instances(field)), all);
  EXPECT_THAT(must(World::check(folder / "w.berm")).damage, IsEmpty());
}

TEST(PlotCodec, DamagedBytesAreRefusedOrStayInsideThePlot) {
  const Plot plot{{.serial = 3,
                   .x_mm = 63'999,
                   .turn = {1, 2, 3},
                   .z_mm = -5,
                   .state = 2,
                   .borne_features = 77},
                  {.serial = Item::first_placed, .type = 300, .scale = {1, 2, 3}}};
  const Bytes bytes = encode_plot(plot);
  EXPECT_EQ(decode_plot(bytes), plot);
  EXPECT_EQ(decode_plot(std::span(bytes).first(bytes.size() - 1)), std::nullopt);
  Random random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    Bytes damaged = bytes;
    damaged[random.bits() % bytes.size()] = static_cast<std::byte>(random.bits());
    for (const Item& item : decode_plot(damaged).value_or(Plot()))
      ASSERT_LT(std::max(item.x_mm, item.y_mm), plot_mm);
  }
}

TEST(InstanceTypes, AModelIsGuessedFromTheWholeWordsOfTheName) {
  using enum InstanceType::Model;
  for (const auto& [name, model] : {std::pair("alpine_grass", bush),
                                    {"Stone pine 2", conifer},
                                    {"DouglasFir", conifer},
                                    {"firethorn", broadleaf},
                                    {"ROCKS", rock}}) {
    World world = flat_world(0);
    must(world.apply(InstanceType{name}));
    EXPECT_EQ(world.snapshot().instance_types().at(0).model, model) << name;
  }
}

}  // namespace
}  // namespace berm::test
