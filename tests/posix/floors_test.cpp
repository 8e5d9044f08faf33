#include <fmt/core.h>

#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Floors, TheCheckRefusesEachKindOfWrongInclude) {
  const auto check = [](std::string_view file, std::string_view include) {
    const Scratch tree;
    tree.write(file, fmt::format("#include {}\n", include));
    return run(tree, fmt::format("'{}' .", in_repository("scripts/check_floors.sh").string()))
        .status;
  };
  EXPECT_EQ(check("src/world/a.cpp", R"("store/b.hpp")"), 0);
  EXPECT_EQ(check("src/store/a.cpp", R"("world/b.hpp")"), 1);
  EXPECT_EQ(check("src/mesh/a.cpp", R"("generate/b.hpp")"), 1);
  EXPECT_EQ(check("src/ground/a.cpp", "<berm/world.hpp>"), 1);
  EXPECT_EQ(check("src/world/a.cpp", "<gdal.h>"), 1);
  EXPECT_EQ(check("src/novel/a.cpp", "<vector>"), 1);
  EXPECT_EQ(check("include/berm/a.hpp", "<fmt/core.h>"), 1);
  EXPECT_EQ(check("apps/cli/a.cpp", R"("base/try.hpp")"), 1);
}

TEST(Floors, TheCheckRefusesTwoTypesOfOneName) {
  const Scratch tree;
  tree.write("src/mesh/a.hpp", "struct Twin {\n};\n");
  tree.write("src/formats/b.hpp", "class Twin final : public Other {\n};\n");
  const Outcome outcome =
      run(tree, fmt::format("'{}' .", in_repository("scripts/check_floors.sh").string()));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("Twin"));
}

}  // namespace
}  // namespace berm::test
