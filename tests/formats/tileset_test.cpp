#include <map>

#include <berm/tileset.hpp>

#include "cli/cli.hpp"
#include "formats/meshes.hpp"

namespace berm::test {
namespace {

/// Two parts wide, and across both axes.
constexpr Area strip{{-300, -40}, {700, 90}};

std::map<fs::path, std::string> files_under(const Scratch& folder) {
  std::map<fs::path, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file()) files[fs::relative(entry, folder.path())] = read_file(entry);
  }
  return files;
}

/// Walks a tileset as a viewer would, and checks what the standard asks of each node.
struct Walker {
  void walk(const Json& node, const fs::path& folder, double parents_error) {
    const double error = node.at("geometricError");
    EXPECT_LE(error, parents_error);
    const std::array<double, 12> box = node.at("boundingVolume").at("box");
    const fs::path content = folder / node.value("/content/uri"_json_pointer, "");
    if (content.extension() == ".json")
      walk(Json::parse(read_file(content)).at("root"), content.parent_path(), error);
    if (content.extension() == ".glb") read(content, box, !node.contains("children"));
    for (const Json& child : node.value("children", Json::array())) {
      const std::array<double, 12> inner = child.at("boundingVolume").at("box");
      for (int axis = 0; axis < 3; ++axis)
        EXPECT_LE(std::abs(inner[axis] - box[axis]) + inner[3 + 4 * axis], box[3 + 4 * axis]);
      walk(child, folder, error);
    }
  }

  void read(const fs::path& file, const std::array<double, 12>& box, bool is_leaf) {
    const tinygltf::Model model = open_glb(file);
    for (const int child : model.nodes[0].children) {
      const tinygltf::Node& tile = model.nodes[child];
      const std::size_t kind = tile.name.starts_with("skirt") ? 2 : is_leaf ? 0 : 1;
      for (const tinygltf::Primitive& primitive : model.meshes.at(tile.mesh).primitives) {
        triangles[kind] += model.accessors[primitive.indices].count / 3;
        const tinygltf::Accessor& positions = model.accessors[primitive.attributes.at("POSITION")];
        for (const std::vector<double>& corner : {positions.minValues, positions.maxValues}) {
          const auto at = [&](int axis) {
            return model.nodes[0].translation[axis] + tile.translation[axis] + corner[axis];
          };
          EXPECT_LE(std::abs(at(0) - box[0]), box[3] + 1e-3);
          EXPECT_LE(std::abs(-at(2) - box[1]), box[7] + 1e-3);
          EXPECT_LE(std::abs(at(1) - box[2]), box[11] + 1e-3);
        }
      }
    }
  }

  /// In the leaves, above them, and in skirts.
  std::array<std::size_t, 3> triangles{};
};

TEST(Tileset, ItsLeavesHoldEveryTriangleOnceWithinTheirBounds) {
  const Scratch folder;
  must(export_ground(preset_world("hills").snapshot(), folder / "a b.json", {.area = strip}));
  Json tileset = Json::parse(read_file(folder / "a b.json"));
  EXPECT_EQ(tileset["asset"]["version"], "1.1");
  EXPECT_THAT(tileset["root"]["children"][0]["content"]["uri"].get<std::string>(),
              testing::StartsWith("a%20b.tiles/"));
  fs::rename(folder / "a b.tiles", folder / "a%20b.tiles");
  Walker walker;
  walker.walk(tileset["root"], folder.path(), tileset["geometricError"]);
  EXPECT_EQ(walker.triangles[0], 2 * 1000 * 130);
  EXPECT_GT(walker.triangles[1], walker.triangles[0] / 4);
  EXPECT_LT(walker.triangles[1], walker.triangles[0] / 2);
}

/// The least and the greatest at points along x = 0.
auto heights_along_zero(const std::vector<Triangle>& triangles) {
  std::array<std::pair<double, double>, 39> spans{};
  spans.fill({HUGE_VAL, -HUGE_VAL});
  for (const Triangle& own : triangles) {
    for (const auto& [a, b] : {std::pair(own[0], own[1]), {own[1], own[2]}, {own[2], own[0]}}) {
      for (int i = 0; i < 39 && a.x == 0 && b.x == 0; ++i) {
        const double share = (i + 0.5 - a.y) / (b.y - a.y);
        const double z = a.z + (b.z - a.z) * share;
        if (share >= 0 && share <= 1)
          spans[i] = {std::min(spans[i].first, z), std::max(spans[i].second, z)};
      }
    }
  }
  return spans;
}

TEST(Tileset, ShowsNoCrackWhicheverLevelsMeet) {
  const Scratch folder;
  must(export_ground(preset_world("alpine").snapshot(), folder / "t.json",
                     {.area = Area{{-600, 0}, {600, 40}}}));
  // For each node that has an edge at x = 0, and each side: how low and how high it is at points
  // along that.
  std::array<std::vector<std::array<std::pair<double, double>, 39>>, 2> sides;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.path().extension() != ".glb") continue;
    const std::vector<Triangle> triangles = read_glb(entry);
    const auto reaches = [&](double east) {
      return std::ranges::any_of(triangles,
                                 [&](const Triangle& own) { return own[0].x * east > 0; });
    };
    const auto spans = heights_along_zero(triangles);
    if (reaches(1) != reaches(-1) && std::isfinite(spans[0].first))
      sides[reaches(1) ? 1 : 0].push_back(spans);
  }
  ASSERT_GE(std::min(sides[0].size(), sides[1].size()), 3);
  double widest = 0;
  for (const auto& west : sides[0]) {
    for (const auto& east : sides[1]) {
      for (std::size_t i = 0; i < west.size(); ++i) {
        EXPECT_LE(std::max(west[i].first, east[i].first),
                  std::min(west[i].second, east[i].second) + 1e-3);
        widest = std::max(widest, std::abs(west[i].second - east[i].second));
      }
    }
  }
  EXPECT_GT(widest, 0.05) << "there was a crack to close";
}

TEST(Tileset, GoesOnFromWhereItWasStoppedToTheSameBytes) {
  World world = preset_world("hills");
  must(world.apply(Corridor{.name = "line", .points = {{-200, 0, 110}, {600, 50, 115}}}));
  const Scratch whole;
  must(export_ground(world.snapshot(), whole / "t.json", {.area = strip}));

  const Scratch stopped;
  const Tileset tileset =
      must(Tileset::plan(world.snapshot(), stopped / "t.json", {.area = strip}));
  ASSERT_EQ(tileset.parts(), 4);
  must(tileset.write_part(3));
  EXPECT_THAT(refusal(tileset.finish([](double done) { return done < 0.4; })),
              HasSubstr("cancelled"));
  EXPECT_FALSE(fs::exists(stopped / "t.json"));
  const fs::path done = stopped / "t.tiles/3_0_0/0_0_0.glb";
  const auto written = fs::last_write_time(done);
  must(export_ground(world.snapshot(), stopped / "t.json", {.area = strip}));
  EXPECT_EQ(fs::last_write_time(done), written);
  EXPECT_TRUE(files_under(stopped) == files_under(whole));

  must(world.undo());
  EXPECT_THAT(refusal(export_ground(world.snapshot(), stopped / "t.json", {.area = strip})),
              HasSubstr("another export"));
  EXPECT_TRUE(files_under(stopped) == files_under(whole));
}

TEST(Tileset, HoldsAnInstanceOnABorderOnce) {
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{InstanceType{"pine"}, Place{"pine", {{{0, 0}}}}}));
  const Scratch folder;
  must(export_ground(world.snapshot(), folder / "t.json", {.area = strip, .with_ground = false}));
  EXPECT_EQ(
      std::ranges::count_if(files_under(folder),
                            [](const auto& file) { return file.first.extension() == ".glb"; }),
      1);
}

TEST(Tileset, ReplacesNoOtherFileAndLeavesNothingIfItIsEmpty) {
  const Scratch folder;
  const Snapshot ground = flat_world(0).snapshot();
  EXPECT_THAT(refusal(export_ground(ground, folder.write("line.json", "[]"))),
              HasSubstr("Berm did not write it"));
  EXPECT_THAT(
      refusal(export_ground(ground, folder / "t.json", {.area = strip, .with_ground = false})),
      HasSubstr("nothing to export"));
  EXPECT_THAT(folder.files(), testing::ElementsAre("line.json"));
}

}  // namespace
}  // namespace berm::test
