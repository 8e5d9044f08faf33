// Players edit a wooded map at random, and revert at random. The reference is a new world in which
// the steps that stand are made again, in order, and the reverted ones never are.

#include <map>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

class RevertProperty : public testing::TestWithParam<int> {
 protected:
  struct Made {
    std::vector<Edit> edits;
    bool is_stroke = false;
    /// Of a revert: the step with the edits, and whether it stands after this.
    StepId target = 0;
    bool restores = false;
    bool stands = true;
  };

  static World new_world() {
    World made = must(World::create({with_foliage(must(preset("hills"))), 1, 2}));
    must(made.apply(InstanceType{
        .name = "hut", .kind = InstanceType::Kind::mesh, .max_slope = 25, .clear_margin = 6}));
    return made;
  }

  std::string some_name(const std::string& prefix) {
    return prefix + std::to_string(random.whole(0, 11));
  }

  std::string laid_name() {
    const std::vector<FeatureInfo> features = world.snapshot().features();
    return features.empty() ? "none" : features[random.bits() % features.size()].name;
  }

  Edit random_feature_edit(Vec2 at, Vec2 to) {
    const double z = must(world.snapshot().height(at)) + random.between(-3, 3);
    Corridor line{.name = some_name("f"),
                  .points = {{at.x, at.y, z}, {to.x, to.y, z}},
                  .reach = 12,
                  .profile = random.whole(0, 1) == 0 ? std::optional(Profile{0.1}) : std::nullopt,
                  .running = Corridor::Running::road};
    switch (random.whole(0, 13)) {
      case 0:
      case 1:
      case 2:
        return Plate{some_name("f"), {at, at + Vec2{14, 0}, at + Vec2{9, 12}}, z, {}, 1.5, 2, 9};
      case 3:
      case 4:
      case 5:
        return Remove{laid_name()};
      case 6:
        return Rename{laid_name(), some_name("f")};
      case 7:
        return Reorder{laid_name(), static_cast<std::size_t>(random.whole(0, 2))};
      case 8: {
        const Result<Corridor> laid = world.snapshot().corridor(laid_name());
        if (!laid) return line;
        return MovePoint{laid->name, 1, plan(laid->points[1]) + random.in({{-9, -9}, {9, 9}})};
      }
      case 9:
        return random.whole(0, 2) == 0 ? Edit(Remove{"net"}) : Network{"net", {{line}}};
      default:
        return line;
    }
  }

  Edit random_edit() {
    const Vec2 at = random.in({{0, 0}, {side, side}});
    const Vec2 to = at + random.in({{-60, -60}, {60, 60}});
    const Brush brush{{at, to}, random.between(3, 16), random.between(0, 1)};
    const BlockIndex block{random.whole(0, 40), random.whole(0, 9), random.whole(0, 9)};
    const Window window{std::llround(at.x / 2), std::llround(at.y / 2), 2, 2};
    switch (random.whole(0, 27)) {
      case 0:
      case 1:
        return Raise{brush, random.between(-9, 9)};
      case 2:
        return Smooth{brush};
      case 3:
        return Flatten{brush, 100};
      case 4:
        return Paint{brush, random.whole(0, 1) == 0 ? "rock" : "moss"};
      case 5:
        return Classify{brush, GroundClass::mud};
      case 6:
        return Hole{brush, random.whole(0, 2) > 0};
      case 7:
        return Extension{"snow", {window}, {100, 200, 0, random.whole(0, 900)}};
      case 8:
        return Lake{some_name("lake"), {at, at + Vec2{40, 0}, at + Vec2{0, 40}}, 150};
      case 9:
        return RemoveLake{some_name("lake")};
      case 10:
        return Place{"hut", {{at}, {to}, {at}}};
      case 11:
        return Scatter{{"hut", 6, random.bits()}, {at, at + Vec2{30, 30}}};
      case 12:
        return Erase{brush};
      case 13:
        return FillBlocks{block,
                          {block.i + 3, block.j + 2, block.k},
                          random.whole(0, 2) > 0 ? "brick" : "#00ff0" + some_name("").substr(0, 1)};
      case 14:
        return random.whole(0, 2) > 0 ? Edit(AddPaintLayer{"moss"}) : InstanceType{.name = "post"};
      case 15: {
        const std::vector<Instance> near =
            must(world.snapshot().instances(grown(Area{at, at}, 20)));
        return near.empty() ? EraseById{} : EraseById{{near.front().id}};
      }
      default:
        return random_feature_edit(at, to);
    }
  }

  /// A stroke leaves out the edits that are refused, and a transaction is refused whole.
  static StepId make(World& target, Made& made) {
    if (!made.is_stroke) {
      const Result<Applied> applied = target.apply(made.edits);
      return applied ? applied->step : 0;
    }
    const Hash before = target.hash();
    must(target.begin_stroke("stroke"));
    std::erase_if(made.edits, [&](const Edit& edit) { return !target.apply(edit); });
    must(target.end_stroke());
    return target.hash() != before ? target.snapshot().sequence() : 0;
  }

  void edit() {
    Made made{.is_stroke = random.whole(0, 5) == 0};
    for (int left = std::max(1, random.whole(-2, 3)); left > 0; --left)
      made.edits.push_back(random_edit());
    if (const StepId step = make(world, made); step != 0) steps[step] = made;
  }

  void revert() {
    const int back = random.whole(0, std::min(14, static_cast<int>(steps.size()) - 1));
    const auto [id, made] = *std::next(steps.rbegin(), back);
    const Hash before = world.hash();
    const Result<Applied> applied = world.revert(id);
    if (!applied) {
      ASSERT_EQ(applied.error().code, ErrorCode::conflict) << applied.error().message;
      ASSERT_EQ(world.hash(), before);
      refused += must(world.steps_overlapping(id)).empty() ? 0 : 1;
      return;
    }
    const Made own{.target = made.target != 0 ? made.target : id,
                   .restores = made.target != 0 && !made.restores};
    steps[own.target].stands = own.restores;
    steps[applied->step] = own;
    out_of_order += back > 0 ? 1 : 0;

    World reference = new_world();
    for (auto [step, again] : steps) {
      if (again.target == 0 && again.stands) make(reference, again);
    }
    ASSERT_EQ(world.hash(), reference.hash()) << "after reverting " << must(world.step(id)).label;
  }

  Random random{static_cast<std::uint64_t>(GetParam())};
  /// Crowded for some seeds, so that steps only just miss each other.
  double side = GetParam() % 2 == 0 ? 450 : 1100;
  World world = new_world();
  std::map<StepId, Made> steps;
  int out_of_order = 0;
  int refused = 0;
};

TEST_P(RevertProperty, ARevertEqualsNeverHavingMadeTheStep) {
  for (int turn = 0; turn < 90 && !HasFatalFailure(); ++turn) {
    SCOPED_TRACE(turn);
    steps.size() > 3 && random.whole(0, 9) < 4 ? revert() : edit();
    if (turn % 30 == 29) world = must(World::from_bytes(must(world.to_bytes())));
  }
  EXPECT_GT(out_of_order, 3);
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RevertProperty, testing::Range(0, 6));

}  // namespace
}  // namespace berm::test
