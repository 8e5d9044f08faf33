#include "support/support.hpp"

namespace berm::test {
namespace {

template <class T>
std::string_view code_of(const Result<T>& result) {
  return result ? "(it succeeded)" : name_of(result.error().code);
}

TEST(ErrorCodes, TellTheKindOfARefusedEditThroughEveryPlaceThatIsPutBeforeIt) {
  World world = flat_world(0);
  const Corridor line{.name = "a", .points = {{0, 0, 1}, {9, 0, 1}}};
  must(world.apply(std::vector<Edit>{line, Plate{"b", {{0, 0}, {9, 0}, {0, 9}}, 1}}));
  Corridor wide = line;
  wide.half_width = {4, 501};
  const std::vector<std::pair<Edit, std::string_view>> cases{
      {Raise{hard({0, 0}, -1), 1}, "bad_input"},
      {Raise{hard({NAN, 0}, 1), 1}, "bad_input"},
      {Raise{hard({6e7, 0}, 1), 1}, "limit"},
      {Raise{hard({0, 0}, 1e6), 1}, "limit"},
      {wide, "limit"},
      {Remove{"c"}, "not_found"},
      {FillBlocks{{}, {}, "cheese"}, "not_found"},
      {Rename{"a", "b"}, "already_exists"}};
  for (const auto& [edit, code] : cases)
    EXPECT_EQ(code_of(world.apply(edit)), code) << edit.index();
  EXPECT_EQ(
      code_of(world.apply(Raise{hard({0, 0}, 9), 1}, {.progress = [](double) { return false; }})),
      "cancelled");
  must(world.begin_stroke("drag"));
  EXPECT_EQ(code_of(world.undo()), "busy");
}

TEST(ErrorCodes, TellWhatIsWrongWithAFileOrAPatch) {
  const Scratch folder;
  World world = flat_world(0);
  must(world.apply(Sea{1}));
  EXPECT_EQ(code_of(World::open(folder / "w.berm")), "not_found");
  must(world.save_as(folder / "w.berm"));
  EXPECT_EQ(code_of(flat_world(1).save_as(folder / "w.berm")), "already_exists");
  std::vector<std::byte> patch = must(world.patch_since(0));
  EXPECT_EQ(code_of(flat_world(1).apply_patch(patch)), "conflict");
  patch.back() = ~patch.back();
  EXPECT_EQ(code_of(flat_world(0).apply_patch(patch)), "damaged");
  patch[5] = std::byte{3};
  EXPECT_EQ(code_of(flat_world(0).apply_patch(patch)), "newer_version");
}

TEST(ErrorCodes, ALoneEditWithALabelIsNotNumberedInItsMessages) {
  World world = flat_world(0);
  EXPECT_THAT(refusal(world.apply(Remove{"c"})), testing::StartsWith("edit 1 (remove"));
  EXPECT_THAT(refusal(world.apply(Remove{"c"}, {"Delete"})), testing::StartsWith("no feature"));
}

TEST(ResultDeathTest, TheValueOfAFailureSaysWhatFailed) {
  EXPECT_DEATH(static_cast<void>(World::open("absent.berm").value()), "absent.berm: no such file");
  EXPECT_DEATH(flat_world(0).undo().value(), "nothing to undo");
}

}  // namespace
}  // namespace berm::test
