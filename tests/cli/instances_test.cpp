#include <cstring>

#include <tiny_gltf.h>

#include "cli/cli.hpp"

namespace berm::test {
namespace {

constexpr std::string_view pine = R"({"op": "instance_type", "name": "pine", "kind": "foliage",
  "mode": "follow", "align": false, "max_slope": 35, "clear_margin": 2})";

TEST_F(Cli, InstancesAreListedWithWhyTheyAreHidden) {
  succeed("berm apply w.berm -", pine);
  const Json id = json_lines("berm apply w.berm -",
                             R"({"op": "place", "type": "pine", "at": [5, 50], "offset": 1})")
                      .at(0)
                      .at("placed")
                      .at(0);
  succeed("berm apply w.berm -", R"({"op": "hole", "at": [5, 50], "radius": 3})");
  const Json row = json_lines("berm instances w.berm").at(0);
  EXPECT_EQ(row.at("id"), id);
  EXPECT_EQ(row.at("type"), "pine");
  EXPECT_EQ(row.at("position"), Json({5, 50, 11}));
  EXPECT_EQ(row.at("up"), Json({0, 0, 1}));
  EXPECT_EQ(row.at("hidden"), "hole");
  EXPECT_EQ(json_lines("berm info w.berm").at(0).at("instances"), 1);
  const std::string erase = Json{{"op", "erase"}, {"id", id}}.dump();
  succeed("berm apply w.berm -", erase);
  EXPECT_THAT(failure(1, "berm apply w.berm -", erase), HasSubstr("there is no instance"));
}

TEST_F(Cli, ACsvPlacesByItsHeader) {
  succeed("berm apply w.berm -", pine);
  succeed("berm apply w.berm -", R"({"op": "instance_type", "name": "old oak"})");
  folder.write("trees.csv",
               "\xEF\xBB\xBFScale;Type;Northing;Easting\r\n1,5;old oak;50;7,25\r\n;;50;100\r\n");
  succeed("berm apply w.berm -",
          R"({"op": "place", "type": "pine", "file": "trees.csv", "scale": 3})");
  const std::vector<Json> rows = json_lines("berm instances w.berm");
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(Json({rows[0]["type"], rows[0]["position"][0], rows[0]["scale"][0]}),
            Json({"old oak", 7.25, 1.5}));
  EXPECT_EQ(Json({rows[1]["type"], rows[1]["position"][0], rows[1]["scale"][0]}),
            Json({"pine", 100, 3}));
  folder.write("trees.csv", "x,y\n1,2\n3,four\n");
  EXPECT_THAT(
      failure(1, "berm apply w.berm -", R"({"op": "place", "type": "pine", "file": "trees.csv"})"),
      HasSubstr("trees.csv: line 3"));
}

TEST_F(Cli, OnlyFoliageGivesAPresetInstancesAndItsRecipeReadsBack) {
  succeed("berm new a.berm --preset hills && berm new b.berm --preset hills --foliage");
  succeed("berm recipe hills --foliage > r.json && berm new c.berm --recipe r.json");
  EXPECT_EQ(succeed("berm instances a.berm --json"), "");
  EXPECT_GT(json_lines("berm instances b.berm --area 0,0,500,500").size(), 500);
  EXPECT_EQ(json_lines("berm info b.berm").at(0).at("hash"),
            json_lines("berm info c.berm").at(0).at("hash"));
}

TEST_F(Cli, AGlbHasTheVisibleInstancesThroughGpuInstancing) {
  succeed("berm apply w.berm -", R"([{"op": "instance_type", "name": "mast", "kind": "mesh"},
    {"op": "place", "type": "mast", "at": [5, 50], "heading": 90, "scale": [1, 2, 3]},
    {"op": "place", "type": "mast", "at": [25, 50]}, {"op": "hole", "at": [25, 50], "radius": 3}])");
  succeed("berm export w.berm out.glb --only instances --area 0,0,100,100");
  tinygltf::Model model;
  ASSERT_TRUE(
      tinygltf::TinyGLTF().LoadBinaryFromFile(&model, nullptr, nullptr, folder / "out.glb"));
  ASSERT_EQ(model.nodes.size(), 2);
  EXPECT_EQ(model.nodes[1].translation, (std::vector<double>{5, 10, -50}));
  const auto floats = [&](const char* name) {
    const tinygltf::Value& attributes =
        model.nodes[1].extensions.at("EXT_mesh_gpu_instancing").Get("attributes");
    const tinygltf::BufferView& view =
        model.bufferViews[model.accessors[attributes.Get(name).GetNumberAsInt()].bufferView];
    std::vector<float> values(view.byteLength / sizeof(float));
    std::memcpy(values.data(), &model.buffers[0].data[view.byteOffset], view.byteLength);
    return values;
  };
  using testing::Pointwise;
  EXPECT_EQ(floats("TRANSLATION"), (std::vector<float>{0, 0, 0}));
  EXPECT_EQ(floats("SCALE"), (std::vector<float>{1, 3, 2}));
  EXPECT_THAT(floats("ROTATION"),
              Pointwise(testing::FloatNear(1e-4F), {0.0F, 0.7071F, 0.0F, 0.7071F}));
  succeed("berm export w.berm out.obj --only instances");
  EXPECT_THAT(read_file(folder / "out.obj"), HasSubstr("g mast"));
}

}  // namespace
}  // namespace berm::test
