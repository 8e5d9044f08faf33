#include <atomic>

#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/staged_file.hpp"
#include "base/try.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Result, AnEmptyOptionalIsASuccess) {
  const Result<std::optional<int>> result = std::nullopt;
  EXPECT_TRUE(result);
}

TEST(ParallelFor, RunsEveryIndexOnceEvenWhenNested) {
  const Executor executor = thread_pool(4);
  std::vector<std::atomic<int>> runs(900);
  must(parallel_for(executor, 30, [&](std::size_t outer) {
    return parallel_for(executor, 30, [&](std::size_t inner) {
      ++runs[outer * 30 + inner];
      return Result<void>();
    });
  }));
  for (const auto& count : runs) ASSERT_EQ(count, 1);
}

TEST(ParallelFor, GivesTheFailureOfTheLowestIndex) {
  const auto job = [](std::size_t index) {
    return index >= 40 ? fail("{}", index) : Result<void>();
  };
  for (int round = 0; round < 20; ++round)
    EXPECT_EQ(refusal(parallel_for(thread_pool(4), 100, job)), "40");
}

TEST(ParallelFor, IsCancelledEvenIfItsHelpersCouldHaveDoneItAll) {
  const Executor eager{[](const std::function<void()>& task) { task(); }, [] { return 4; }};
  const auto job = [](std::size_t) { return Result<void>(); };
  EXPECT_THAT(refusal(parallel_for(eager, 10, job, [](double) { return false; })),
              testing::HasSubstr("cancelled"));
}

TEST(ParallelFor, FinishesOnAJobSystemThatStartsItsTasksLate) {
  std::vector<std::function<void()>> tasks;
  const Executor busy{[&](std::function<void()> task) { tasks.push_back(std::move(task)); },
                      [] { return 4; }};
  int runs = 0;
  must(parallel_for(busy, 10, [&](std::size_t) {
    ++runs;
    return Result<void>();
  }));
  EXPECT_EQ(tasks.size(), 3);
  for (const auto& task : tasks) task();
  EXPECT_EQ(runs, 10);
}

TEST(Bytes, AReaderGivesBackWhatWasWrittenAndFailsOnEveryShorterPrefix) {
  ByteWriter out;
  out.put(std::int32_t{-7}, 2.5);
  out.put_count(300'000);
  out.put_text("batter");
  for (std::size_t size = 0; size <= out.bytes().size(); ++size) {
    ByteReader in(std::span(out.bytes()).first(size));
    const std::tuple values{in.get<std::int32_t>(), in.get<double>(), in.get_count(),
                            in.get_text()};
    EXPECT_EQ(in.complete(), size == out.bytes().size());
    EXPECT_EQ(in.complete(), values == std::tuple(-7, 2.5, 300'000U, "batter"));
  }
}

TEST(Names, MustBePrintableUtf8) {
  EXPECT_TRUE(
      require_name("name", "Voie d'\xC3\xA9vitement \xE6\x9C\xAC\xE7\xB7\x9A \xF0\x9F\x9A\x82"));
  for (const char* bad :
       {"", "a\nb", "\xC3", "\xC0\xAF", "\xED\xA0\x80", "\x80", "\xF5\x80\x80\x80"})
    EXPECT_FALSE(require_name("name", bad)) << bad;
}

TEST(Spelling, SuggestsANearWordAndOtherwiseListsThem) {
  constexpr std::array<std::string_view, 2> known{"reach", "cut_slope"};
  EXPECT_EQ(suggest("CutSlope", known), R"(did you mean "cut_slope"?)");
  EXPECT_EQ(suggest("zzz", known), R"(choose from "reach", "cut_slope")");
}

TEST(StagedFile, ReplacesItsDestinationOnlyWhenCommitted) {
  const Scratch folder;
  const fs::path file = folder.write("a.txt", "old");
  must(must(StagedFile::create(file)).write("abandoned"));
  EXPECT_EQ(read_file(file), "old");

  StagedFile staged = must(StagedFile::create(file));
  must(staged.write("new"));
  must(staged.commit());
  EXPECT_EQ(read_file(file), "new");
  EXPECT_THAT(folder.files(), testing::ElementsAre("a.txt"));
}

}  // namespace
}  // namespace berm::test
