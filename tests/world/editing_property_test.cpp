#include <cmath>
#include <map>

#include "world/dense_model.hpp"

namespace berm::test {
namespace {

/// From this seed on, the world starts with hundreds of features.
constexpr int first_crowded_seed = 7;

/// Does one random thing after another to a world, its model, a cache and a replica.
class EditingProperty : public testing::TestWithParam<int> {
 protected:
  struct Moment {
    DenseModel model;
    Hash hash;
    /// That led to it.
    std::vector<std::vector<Edit>> transactions{};
  };

  /// Room for 8 tiles and 16 planes, so both are evicted all the time.
  static Host cramped() { return {.executor = thread_pool(2), .memory = 0, .journal_entries = 40}; }

  void act() {
    const int kind = random.whole(0, 19);
    if (kind < 11) {
      edit(random.whole(1, 4), kind > 8);
      if (kind < 4) try_reverting();
    } else if (kind < 16) {
      travel(kind < 14 ? -1 : 1);
    } else {
      must(kind == 16 ? world.save_as(file, {.replace = true}) : world.save());
    }
    if (kind < 19) return;
    world = must(World::open(file, cramped()));
    reopened = true;
  }

  void edit(int count, bool as_stroke) {
    DenseModel next = moments[now].model;
    std::vector<Edit> edits;
    while (std::ssize(edits) < count) edits.push_back(next.random_edit(random));
    if (random.whole(0, 2) == 0) {
      const Vec2 at = random.in(all);
      const std::vector<Edit> more{
          InstanceType{.name = "pine", .align = true, .max_slope = 70},
          Scatter{{"pine", 8, random.bits()}, {at, {at.x + 99, at.y + 70}}},
          Erase{hard(random.in(all), 20)}};
      edits.insert(edits.begin() + random.whole(0, count), more.begin(), more.end());
    }
    if (as_stroke) {
      must(world.begin_stroke("stroke"));
      for (const Edit& each : edits) must(world.apply(each));
      if (random.whole(0, 2) == 0) {
        must(world.cancel_stroke());
        return;
      }
      must(world.end_stroke());
    } else {
      const Snapshot preview = must(world.snapshot().with(edits));
      const Applied applied = must(world.apply(edits));
      EXPECT_EQ(Reading(preview).first_difference(next.expected()), "") << "the preview";
      EXPECT_EQ(must(preview.instances(all)), must(world.snapshot().instances(all)));
      EXPECT_EQ(preview.hash(), world.hash());
      EXPECT_EQ(must(preview.applied()).warnings, applied.warnings);
    }
    if (world.hash() == moments[now].hash) {
      moments[now].model = next;
      return;
    }
    moments.resize(++now);
    moments.push_back({next, world.hash(), {{}}});
    for (const Edit& each : edits) {
      moments.back().transactions.back().push_back(each);
      if (as_stroke) moments.back().transactions.emplace_back();
    }
    is_revert_undone = false;
  }

  /// Of one of the last steps, unless later ones overlap it. The reference makes those again
  /// without it. Then the revert is undone, since the model knows of none.
  void try_reverting() {
    const std::vector<StepInfo> steps = must(world.steps());
    const std::ptrdiff_t back = random.whole(0, 3);
    if (back >= now || !must(world.steps_overlapping(steps[back].id)).empty()) return;
    World reference = must(World::from_bytes(must(world.to_bytes())));
    for (std::ptrdiff_t left = back; left >= 0; --left) must(reference.undo());
    for (const Moment& later : std::span(moments).subspan(now - back + 1, back)) {
      for (const std::vector<Edit>& transaction : later.transactions)
        must(reference.apply(transaction));
    }
    must(world.revert(steps[back].id));
    EXPECT_EQ(world.hash(), reference.hash()) << "the revert";
    must(world.undo());
    moments.resize(now + 1);
    is_revert_undone = true;
  }

  void travel(int steps) {
    if (steps > 0 && is_revert_undone && now + 1 == std::ssize(moments)) return;
    const bool possible = now + steps >= 0 && now + steps < std::ssize(moments);
    ASSERT_EQ(static_cast<bool>(steps < 0 ? world.undo() : world.redo()), possible);
    if (possible) now += steps;
  }

  /// Queries go through resident tiles, which windows pass by.
  void expect_queries_agree(const Snapshot& ground, const Reading& truth) {
    for (int i = 0; i < 30; ++i) {
      const int x = random.whole(0, model_window.width - 2);
      const int y = random.whole(0, model_window.height - 2);
      const std::size_t post = y * model_window.width + x;
      const std::optional<Sample> sample = ground.sample({1.0 * x, 1.0 * y});
      ASSERT_EQ(sample ? std::lround(sample->height * 1000) : no_data, truth.modified[post]);
      ASSERT_TRUE(!sample || sample->paint == truth.paint[post]);
    }
  }

  /// A scatter puts none on unfit ground, so after any edits none is to be seen there.
  static void expect_instances_fit(const Snapshot& ground) {
    for (const Instance& tree : must(ground.instances(all))) {
      const Sample sample = must(ground.sample({tree.position.x, tree.position.y}));
      ASSERT_NEAR(tree.position.z, sample.height, 1e-9);
      ASSERT_NEAR(tree.up.x, sample.normal.x, 1e-9);
      ASSERT_EQ(tree.hidden == Unfit::hole, sample.hole);
      if (sample.hole) continue;
      ASSERT_TRUE(tree.hidden == Unfit::feature || sample.ground_class < GroundClass::formation);
      ASSERT_TRUE(tree.hidden == Unfit::feature ||
                  (tree.hidden == Unfit::slope) == (sample.slope > 70));
    }
  }

  using Visible = std::map<InstanceId, Instance>;

  static Visible visible_in(const Snapshot& ground, const Area& area) {
    Visible visible;
    for (const Instance& tree : must(ground.instances(area))) {
      if (!tree.hidden) visible[tree.id] = tree;
    }
    return visible;
  }

  /// Two hosts keep the visible instances: one by the journal's areas, and one by the lists of ids.
  void expect_hosts_keep_up(const Snapshot& ground) {
    for (const Change& change : world.changes_since(instance_cursor)) {
      std::erase_if(by_area, [&](const auto& entry) {
        return holds(change.area, {entry.second.position.x, entry.second.position.y});
      });
      by_area.merge(visible_in(ground, change.area));
    }
    const Visible truth = visible_in(ground, all);
    EXPECT_EQ(by_area, truth);
    if (reopened) {
      by_id = truth;
    } else {
      const auto [placed, erased, moved, hidden, returned, unlisted] =
          must(ground.instance_changes(last));
      EXPECT_THAT(unlisted, testing::IsEmpty());
      for (const auto& ids : {placed, erased, moved, hidden, returned}) {
        for (const InstanceId id : ids) {
          by_id.erase(id);
          if (truth.contains(id)) by_id[id] = truth.at(id);
        }
      }
      EXPECT_EQ(by_id, truth);
    }
    last = ground;
  }

  static constexpr Area all{{0, 0}, {model_window.width - 1, model_window.height - 1}};

  Scratch folder;
  fs::path file = folder / "w.berm";
  Random random{static_cast<std::uint64_t>(GetParam())};
  World world = DenseModel::new_world(cramped());
  std::vector<Moment> moments{{DenseModel(), world.hash()}};
  std::ptrdiff_t now = 0;
  bool reopened = false;
  bool is_revert_undone = false;
  Cursor instance_cursor{.bits = changed::instances};
  Visible by_area;
  Visible by_id;
  Snapshot last = world.snapshot();
};

TEST_P(EditingProperty, TheWorldACacheAReplicaAndOldSnapshotsAllAgreeWithADenseModel) {
  must(world.save_as(file));
  if (GetParam() >= first_crowded_seed) {
    DenseModel crowded;
    must(world.apply(crowded.crowd(300, random)));
    moments.push_back({crowded, world.hash()});
    now = 1;
    last = world.snapshot();
  }
  World replica = DenseModel::new_world();
  Reading cache(world.snapshot());
  Cursor cursor;
  std::pair held(world.snapshot(), cache);
  for (int step = 0; step < 70 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    act();
    const Snapshot ground = world.snapshot();
    const Reading truth(ground);
    EXPECT_EQ(truth.first_difference(moments[now].model.expected()), "");
    EXPECT_EQ(world.hash(), moments[now].hash);
    expect_queries_agree(ground, truth);
    expect_instances_fit(ground);
    expect_hosts_keep_up(ground);

    if (random.whole(0, 3) > 0) {
      for (const Change& change : world.changes_since(cursor)) cache.refresh(change, truth);
      EXPECT_EQ(cache.first_difference(truth), "") << "the cache";
    }
    if (random.whole(0, 2) == 0) {
      must(replica.apply_patch(must(world.patch_since(replica.source_sequence().value_or(0)))));
      EXPECT_EQ(replica.hash(), world.hash());
    } else if (random.whole(0, 9) == 0) {
      repair(replica, ground);
      EXPECT_EQ(Reading(replica.snapshot()).first_difference(truth), "") << "the repaired replica";
    }
    if (step % 6 == 5) {
      // Once the file has been opened again, the old snapshot belongs to another program.
      if (!reopened) {
        EXPECT_EQ(Reading(held.first).first_difference(held.second), "") << "the old snapshot";
      }
      held = {ground, truth};
      reopened = false;
    }
  }
  EXPECT_TRUE(must(World::check(file)).damage.empty());
}

INSTANTIATE_TEST_SUITE_P(Seeds, EditingProperty, testing::Range(1, first_crowded_seed + 2));

}  // namespace
}  // namespace berm::test
