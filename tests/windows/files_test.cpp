// What differs on Windows: a process is ended without a signal, and an open file stays put.

#include <windows.h>

#include "store/sharing.hpp"
#include "store/turns.hpp"

namespace berm::test {
namespace {

constexpr const wchar_t* file_variable = L"BERM_FILE_TO_WRITE";

/// This program again, as the writer below. It is killed when this goes.
class OtherWriter {
 public:
  explicit OtherWriter(const fs::path& file) {
    std::wstring self(4096, 0);
    GetModuleFileNameW(nullptr, self.data(), static_cast<DWORD>(self.size()));
    SetEnvironmentVariableW(file_variable, file.c_str());
    std::wstring line = L"writer --gtest_brief=1 --gtest_filter=Killing.*";
    STARTUPINFOW start{.cb = sizeof start};
    EXPECT_TRUE(CreateProcessW(self.c_str(), line.data(), nullptr, nullptr, FALSE, 0, nullptr,
                               nullptr, &start, &process_));
    SetEnvironmentVariableW(file_variable, nullptr);
  }
  OtherWriter(const OtherWriter&) = delete;
  OtherWriter& operator=(const OtherWriter&) = delete;

  ~OtherWriter() {
    EXPECT_TRUE(is_running());
    TerminateProcess(process_.hProcess, 1);
    WaitForSingleObject(process_.hProcess, INFINITE);
    CloseHandle(process_.hProcess);
    CloseHandle(process_.hThread);
  }

  bool is_running() const { return WaitForSingleObject(process_.hProcess, 0) == WAIT_TIMEOUT; }

 private:
  PROCESS_INFORMATION process_{};
};

[[noreturn]] void write_for_ever(const fs::path& file) {
  World world = must(World::open(file, {.history_bytes = 4096, .journal_entries = 64}));
  for (int turn = 0;; ++turn) {
    must(world.apply(edits_of_turn(turn)));
    must(world.save());
  }
}

TEST(Killing, AWriterLeavesAWholeSaveAndAReaderItsSnapshot) {
  if (std::wstring file(4096, 0); GetEnvironmentVariableW(file_variable, file.data(), 4096) > 0)
    write_for_ever(file.c_str());

  const Scratch folder;
  const fs::path file = folder / "w.berm";
  const fs::path journal = folder / "w.berm-journal";
  std::vector<Hash> states;
  World model = flat_world(10);
  for (const int turn : {0, 1, 2}) {
    must(model.apply(edits_of_turn(turn)));
    states.push_back(model.hash());
  }
  must(model.save_as(file));
  std::optional<Snapshot> held = must(World::open(file)).snapshot();
  model = flat_world(0);

  Random random(1);
  int cut_off = 0;
  for (int round = 0; round < 30; ++round) {
    {
      const OtherWriter writer(file);
      for (int waits = 0; waits < 2; ++waits) {
        Sleep(random.whole(0, 40));
        while (!fs::exists(journal) && writer.is_running()) {
        }
      }
    }
    cut_off += fs::exists(journal) ? 1 : 0;
    ASSERT_THAT(states, testing::Contains(must(World::open(file)).hash())) << "round " << round;
    ASSERT_THAT(must(World::check(file)).damage, testing::IsEmpty());
  }
  EXPECT_GT(cut_off, 5) << "too few of the kills came during a save";
  EXPECT_EQ(held->height({64, 64}), 2);
  held.reset();
  EXPECT_THAT(folder.files(), Not(testing::Contains(HasSubstr("reader"))));
}

TEST_F(Sharing, AFileIsReplacedOnlyOnceNothingHasItOpen) {
  std::optional<Snapshot> held = open().snapshot();
  World other = preset_world("hills");
  const Result<void> early = other.save_as(file, {.replace = true});
  ASSERT_THAT(refusal(early), AllOf(HasSubstr("while it is open"), HasSubstr("\xE5\xB1\xB1")));
  EXPECT_EQ(early.error().code, ErrorCode::busy);
  EXPECT_TRUE(has_its_mound(*held, 0));
  held.reset();
  EXPECT_THAT(folder.files(), testing::ElementsAre("w.berm"));
  must(other.save_as(file, {.replace = true}));
  EXPECT_EQ(open().hash(), other.hash());
}

}  // namespace
}  // namespace berm::test
