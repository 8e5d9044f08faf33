#include "features/feature_stack.hpp"

#include "earthworks/plate.hpp"
#include "features/stack_comparison.hpp"
#include "store/feature_kinds.hpp"
#include "store/record_set.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

/// The plain stack that the trees are checked against.
using PlainStack = std::vector<FeatureEntry>;

/// Most are small, and a few are kilometres across.
FeatureEntry random_entry(Random& random, int number) {
  const Vec2 at = random.in({{-3000, -3000}, {3000, 3000}});
  const double side = random.whole(0, 30) == 0 ? 2500 : random.between(5, 90);
  return FeatureEntry::of(must(make_plate({std::to_string(number),
                                           {at, {at.x + side, at.y}, {at.x, at.y + side}},
                                           random.between(-50, 50)})));
}

std::vector<Hash> hashes_of(const PlainStack& plain) {
  std::vector<Hash> hashes(plain.size());
  std::ranges::transform(plain, hashes.begin(), &FeatureEntry::hash);
  return hashes;
}

PlainStack plain_of(const FeatureStack::Entries& entries) {
  PlainStack plain;
  plain.reserve(entries.size());
  for (const FeatureEntry* entry : entries) plain.push_back(*entry);
  return plain;
}

FeatureStack saved_and_loaded(const FeatureStack& stack) {
  const auto records = std::make_shared<RecordSet>();
  RecordWriter out;
  must(stack.save(*records, out));
  return must(FeatureStack::load(
      out.take_record(), std::make_shared<FeatureSource>(records, built_in_feature_kinds())));
}

void expect_finds_as_a_scan_does(const FeatureStack& stack, const PlainStack& plain,
                                 Random& random) {
  const Vec2 corner = random.in({{-3500, -3500}, {3000, 3000}});
  const double side = std::pow(10, random.between(0, 3.8));
  const Area area{corner, {corner.x + side, corner.y + side}};
  PlainStack near;
  HeightRange range;
  bool is_reached = false;
  for (const FeatureEntry& entry : plain) {
    const Feature& feature = *must(entry.feature());
    const auto [min, max] = feature.info().area;
    if (max.x >= area.min.x && min.x <= area.max.x && max.y >= area.min.y && min.y <= area.max.y)
      near.push_back(entry);
    range.include(feature.range(area));
    is_reached = is_reached || feature.reaches(area);
  }
  EXPECT_EQ(hashes_of(plain_of(must(stack.near(area)))), hashes_of(near));
  EXPECT_EQ(stack.range(area).low, range.low);
  EXPECT_EQ(stack.range(area).high, range.high);
  EXPECT_EQ(stack.reaches(area), is_reached);
  EXPECT_EQ(must(stack.find("none")), nullptr);
  if (plain.empty()) return;
  const std::size_t index = random.bits() % plain.size();
  EXPECT_EQ(must(stack.index_of(*must(stack.find(plain[index].name)))), index);
}

/// Takes out some features, and puts them or new ones in somewhere.
void change_at_random(FeatureStack& stack, PlainStack& plain, Random& random, int& made) {
  const auto place = [&] { return random.whole(0, static_cast<int>(plain.size())); };
  const int from = place();
  const int most = random.whole(0, 39) == 0 ? 400 : 3;
  const auto first = plain.begin() + from;
  const auto last = first + std::min<std::ptrdiff_t>(random.whole(0, most), plain.end() - first);
  PlainStack coming(first, random.whole(0, 1) == 0 ? last : first);
  stack = must(stack.spliced(from, last - first, {}));
  plain.erase(first, last);
  for (int left = random.whole(0, most + 2); left > 0; --left)
    coming.push_back(random_entry(random, ++made));
  const int to = place();
  stack = must(stack.spliced(to, 0, coming));
  plain.insert(plain.begin() + to, coming.begin(), coming.end());
}

TEST(FeatureStack, BehavesAsAPlainListWhoseDigestDoesNotDependOnItsPast) {
  Random random(1);
  FeatureStack stack;
  PlainStack plain;
  int made = 0;
  std::size_t largest = 0;
  for (int step = 0; step < 250 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    const FeatureStack before = stack;
    const PlainStack was = plain;
    for (int left = random.whole(1, 4); left > 0; --left)
      change_at_random(stack, plain, random, made);
    if (step % 10 == 0) stack = saved_and_loaded(stack);
    expect_finds_as_a_scan_does(stack, plain, random);

    std::vector<PlannedSplice> planned;
    for (const Splice& splice : must(compare_stacks(before, stack)))
      planned.push_back({splice.from, splice.removed.size(), plain_of(splice.added)});
    EXPECT_EQ(must(with_splices(before, planned)).digest(), stack.digest());
    if (step % 3 > 0) continue;
    EXPECT_EQ(hashes_of(plain_of(must(stack.entries()))), hashes_of(plain));
    EXPECT_EQ(hashes_of(plain_of(must(before.entries()))), hashes_of(was));
    EXPECT_EQ(stack.digest(), must(FeatureStack().spliced(0, 0, plain)).digest());
    EXPECT_EQ(stack.digest() == before.digest(), hashes_of(plain) == hashes_of(was));
    largest = std::max(largest, plain.size());
  }
  EXPECT_GT(largest, 600);
}

TEST(FeatureStack, KeepsItsOrderWhenOneGapIsFilledAgainAndAgain) {
  Random random(2);
  for (const auto index_for : {+[](std::size_t size) { return size / 2; },
                               +[](std::size_t size) { return std::min<std::size_t>(size, 1); }}) {
    FeatureStack stack;
    PlainStack plain;
    for (int number = 0; number < 500; ++number) {
      const auto index = static_cast<std::ptrdiff_t>(index_for(plain.size()));
      stack = must(stack.spliced(
          index, 0, {*plain.insert(plain.begin() + index, random_entry(random, number))}));
    }
    EXPECT_EQ(hashes_of(plain_of(must(stack.entries()))), hashes_of(plain));
    EXPECT_EQ(hashes_of(plain_of(must(stack.near({{-9e3, -9e3}, {9e3, 9e3}})))), hashes_of(plain));
    expect_finds_as_a_scan_does(stack, plain, random);
  }
}

TEST(FeatureStack, OneThatMovesPastAllTheOthersIsAllThatDiffers) {
  Random random(3);
  PlainStack plain(1000);
  for (int number = 0; number < 1000; ++number) plain[number] = random_entry(random, number);
  const FeatureStack before = must(FeatureStack().spliced(0, 0, plain));
  const FeatureStack after = must(must(before.spliced(0, 1, {})).spliced(999, 0, {plain[0]}));
  const std::vector<Splice> splices = must(compare_stacks(before, after));
  ASSERT_EQ(splices.size(), 2);
  EXPECT_EQ(hashes_of(plain_of(splices[0].removed)), std::vector{plain[0].hash});
  EXPECT_EQ(hashes_of(plain_of(splices[1].added)), std::vector{plain[0].hash});
  EXPECT_EQ(splices[0].added.size() + splices[1].removed.size(), 0);
  EXPECT_THAT(refusal(before.spliced(5, 0, {plain[9]})), HasSubstr("same name"));
}

}  // namespace
}  // namespace berm::test
