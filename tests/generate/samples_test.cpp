#include <cmath>

#include "base/vectors.hpp"
#include "generate/ingest.hpp"
#include "store/blob_file.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

double ragged_height(std::int64_t column, std::int64_t row) {
  return column + 2 * row < 40 ? NAN : rough_height(column, row);
}

TEST(Refinement, PassesThroughEverySampleAtAnySpacingThatDividesTheCell) {
  for (const double spacing : {5.0, 2.5, 1.0, 0.1}) {
    const Snapshot ground = sampled_world({.origin = {10.5, 7},
                                           .columns = 70,
                                           .rows = 30,
                                           .sample_spacing = 5,
                                           .spacing = spacing},
                                          ragged_height)
                                .snapshot();
    for (int i = 0; i < 70 * 30; i += 7) {
      const int row = i / 70;
      const double expected = ragged_height(i % 70, row);
      ASSERT_NEAR(ground.height({10.5 + 5.0 * (i % 70), 7 + 5.0 * row}).value_or(-1),
                  std::isnan(expected) ? -1 : expected, 1e-6)
          << spacing << ", " << i;
    }
    EXPECT_LT(length(must(ground.bounds()).max - Vec2{355.5, 152}), 1e-9);
  }
}

TEST(Refinement, ReproducesAPlaneUpToTheRimOfTheDataAtAnyRatio) {
  const auto plane = [](Vec2 at) { return 100 + 0.3 * at.x - 0.2 * at.y; };
  for (const double cell : {3.0, 2.5, 30.87, 1.0001}) {
    const auto sample = [&](std::int64_t column, std::int64_t row) {
      return column + row < 5
                 ? NAN
                 : plane(Vec2{static_cast<double>(column), static_cast<double>(row)} * cell);
    };
    const Snapshot ground =
        sampled_world({.columns = 12, .rows = 9, .sample_spacing = cell, .spacing = 1}, sample)
            .snapshot();
    const Window all{0, 0, static_cast<int>(11 * cell) + 1, static_cast<int>(8 * cell) + 1};
    const std::vector<std::int32_t> posts = posts_of(ground, all);
    for (int y = 0; y < all.height; ++y) {
      for (int x = 0; x < all.width; ++x) {
        const std::int32_t post = posts[y * all.width + x];
        ASSERT_EQ(post == no_data, std::floor(x / cell) + std::floor(y / cell) < 5)
            << cell << ": " << x << ", " << y;
        if (post == no_data) continue;
        ASSERT_NEAR(post, plane({1.0 * x, 1.0 * y}) * 1000, 1.3);
      }
    }
  }
}

TEST(Refinement, FollowsSmoothGroundFarBetterThanStraightLinesWould) {
  const auto wave = [](double x, double y) { return 40 * std::sin(x / 90) * std::sin(y / 70); };
  const auto sample = [&](std::int64_t column, std::int64_t row) {
    return wave(30.0 * static_cast<double>(column), 30.0 * static_cast<double>(row));
  };
  const Snapshot ground =
      sampled_world({.columns = 20, .rows = 20, .sample_spacing = 30, .spacing = 1}, sample)
          .snapshot();
  Random random(8);
  for (int i = 0; i < 500; ++i) {
    const Vec2 at = random.in({{30, 30}, {540, 540}});
    ASSERT_NEAR(must(ground.height(at)), wave(at.x, at.y), 0.1);  // Bilinear is out by 1.4 m.
  }
}

TEST(CoarseLevels, AreExactlyEveryOtherPostOfTheLevelBefore) {
  for (const double spacing : {3.0, 1.0, 1.3}) {
    const Snapshot ground =
        sampled_world({.columns = 300, .rows = 270, .sample_spacing = 3, .spacing = spacing},
                      ragged_height)
            .snapshot();
    const std::vector<std::int32_t> fine = posts_of(ground, {0, 0, 1025, 1025});
    for (int level = 1; level <= 12; ++level) {
      const int side = (1024 >> level) + 1;
      const std::vector<std::int32_t> coarse =
          posts_of(ground, {-1, -1, side + 1, side + 1, level});
      EXPECT_EQ(coarse[0], no_data);
      for (int i = 0; i < side * side; ++i) {
        ASSERT_EQ(coarse[(i / side + 1) * (side + 1) + i % side + 1],
                  fine[(i / side << level) * 1025 + (i % side << level)])
            << spacing << ", level " << level;
      }
    }
  }
}

/// Counts the planes that are read through it.
class Counting final : public Archive {
 public:
  Result<bool> has(const Hash& hash) const override { return file_->has(hash); }
  Result<Record> record(const Hash& hash) const override { return file_->record(hash); }
  Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const override {
    ++reads;
    return file_->plane(hash);
  }
  Result<Hash> put(const Record& record) override { return file_->put(record); }
  Result<Hash> put(const Plane& plane) override { return file_->put(plane); }

  mutable int reads = 0;

 private:
  std::shared_ptr<BlobFile> file_ = must(BlobFile::in_memory());
};

TEST(CoarseLevels, AFarViewReadsOneTileAndBoundsReadNone) {
  const auto archive = std::make_shared<Counting>();
  Random random(9);
  const auto noise = [&](const Window&, std::span<std::int32_t> out) {
    for (std::int32_t& sample : out) sample = random.whole(0, 1) * 50'000;
    return Result<void>();
  };
  const auto base = must(ingest(archive, {700, 700, {1, 5}}, noise, {}, {}));
  std::vector<std::int32_t> posts(4096);
  archive->reads = 0;
  must(base->read({0, 0, 64, 64, 6}, posts));
  const HeightRange bounds = base->range({{1000, 1000}, {1063, 1063}});
  EXPECT_EQ(archive->reads, 1);

  must(base->read({1000, 1000, 64, 64}, posts));
  EXPECT_GT(range_of(posts).high, 55'000) << "such samples make the spline overshoot";
  EXPECT_GE(bounds.high, range_of(posts).high);
  EXPECT_LE(bounds.low, range_of(posts).low);
}

TEST(Samples, BadGridsAreRefused) {
  const auto refused = [](SampleSettings settings, std::int32_t height = 0) {
    settings.read = [=](const Window&, std::span<std::int32_t> out) {
      std::ranges::fill(out, height);
      return Result<void>();
    };
    return refusal(World::from_samples(settings));
  };
  EXPECT_THAT(refused({.columns = 1, .rows = 9}), HasSubstr("at least 2 x 2"));
  EXPECT_THAT(refused({.columns = INT64_MAX, .rows = INT64_MAX}), HasSubstr("the limit is"));
  EXPECT_THAT(refused({.origin = {NAN, 0}, .columns = 9, .rows = 9}), HasSubstr("finite"));
  EXPECT_THAT(refused({.columns = 9, .rows = 9, .sample_spacing = 1, .spacing = 2}),
              HasSubstr("between samples"));
  EXPECT_THAT(refused({.columns = 9, .rows = 9}, no_data), HasSubstr("no-data"));
  EXPECT_THAT(refused({.columns = 9, .rows = 9}, INT32_MAX), HasSubstr("heights must be within"));
  EXPECT_THAT(refused({.columns = 9, .rows = 9, .progress = [](double) { return false; }}),
              HasSubstr("cancelled"));
}

}  // namespace
}  // namespace berm::test
