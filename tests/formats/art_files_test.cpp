// Textures, models, polygons and masks, as edit files name them.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <berm/export.hpp>
#include <berm/text.hpp>

#include "base/vectors.hpp"
#include "formats/rasters.hpp"
#include "support/art.hpp"

namespace berm::test {
namespace {

class ArtFiles : public testing::Test {
 protected:
  Result<Applied> apply(const std::string& json) {
    const auto edits = parse_edits(json, {.folder = folder.path(), .ground = world.snapshot()});
    return edits ? world.apply(*edits) : edits.error();
  }

  std::string model_refusal(const std::string& name) {
    return refusal(apply(
        fmt::format(R"({{"op": "instance_type", "name": "sign", "model_file": "{}"}})", name)));
  }

  /// One triangle, 2 m tall, in a .gltf with a buffer and a picture beside it.
  nlohmann::json triangle() const {
    fs::create_directory(folder / "model");
    constexpr std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 2, -3};
    folder.write("model/a.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    picture("model/a.png", 4, 4);
    return nlohmann::json::parse(
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "a.png"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]})");
  }

  /// Grey: 10 times the column, and the row from the top.
  fs::path picture(const std::string& name, int columns, int rows) const {
    return write_raster(
        folder / name,
        {.columns = columns,
         .rows = rows,
         .transform = {},
         .crs = "",
         .type = GDT_Byte,
         .driver = "PNG"},
        [](std::int64_t column, std::int64_t row) { return (10 * column + row) % 256; });
  }

  bool is_sand(Vec2 at) const {
    const Snapshot ground = world.snapshot();
    return ground.paint_layers().at(must(ground.sample(at)).paint.layers[0]) == "sand";
  }

  Scratch folder;
  World world = flat_world(0);
};

TEST_F(ArtFiles, ALayerTakesPicturesAColourOrANumberAndKeepsThemWhenTheFilesAreGone) {
  picture("a.png", 3, 2);
  must(apply(
      R"([{"op": "paint_layer", "name": "moss", "albedo": "a.png", "roughness": 0.4, "scale": 2},
                 {"op": "material", "name": "rail", "albedo": "#ff8000"}])"));
  fs::remove(folder / "a.png");
  const Textures moss = must(world.snapshot().textures("moss"));
  EXPECT_EQ(must(moss.albedo).rgba.at(20), 21) << "the last pixel";
  EXPECT_EQ(moss.roughness, RgbaImage::plain(102, 102, 102));
  EXPECT_EQ(must(world.snapshot().textures("rail")).albedo, RgbaImage::plain(255, 128, 0));
  must(apply(R"({"op": "material", "name": "moss", "albedo": null})"));
  EXPECT_EQ(must(world.snapshot().textures("moss")),
            (Textures{.roughness = moss.roughness, .scale = 2}));
}

TEST_F(ArtFiles, AMissingDamagedOrOversizedPictureIsNamedAndChangesNothing) {
  const std::string whole = read_file(picture("whole.png", 300, 300));
  folder.write("cut.png", whole.substr(0, whole.size() / 2));
  folder.write("text.png", "no picture");
  picture("wide.png", 4097, 1);
  for (const auto& [name, cause] : {std::pair("gone.png", "no such file"),
                                    {"cut.png", "cut short"},
                                    {"text.png", "is not a PNG"},
                                    {"wide.png", "4096"}}) {
    EXPECT_THAT(
        refusal(apply(fmt::format(
            R"({{"op": "paint_layer", "name": "moss", "albedo": "whole.png", "normal": "{}"}})",
            name))),
        AllOf(HasSubstr(name), HasSubstr(cause)));
  }
  EXPECT_TRUE(world.history().undo.empty());
}

TEST_F(ArtFiles, AModelIsTurnedToZUpAndMovedByItsNodes) {
  nlohmann::json gltf = triangle();
  gltf["nodes"][0]["translation"] = {5, 0, 0};
  const TexturedModel model = must(read_model({folder.write("model/a.gltf", gltf.dump())}));
  using Point = std::array<float, 3>;
  EXPECT_THAT(model.details.at(0).at(0).positions,
              testing::UnorderedElementsAre(Point{5, 0, 0}, Point{6, 0, 0}, Point{5, 3, 2}));
  EXPECT_EQ(model.images.at(must(model.materials.at(0).albedo_image)).width, 4);
}

TEST_F(ArtFiles, LevelsOfDetailAreTakenFromNamedNodesOrMade) {
  nlohmann::json gltf = triangle();
  gltf["nodes"] = {{{"mesh", 0}, {"name", "Oak_LOD1"}, {"scale", {1, 3, 1}}},
                   {{"mesh", 0}, {"name", "Oak_LOD0"}}};
  gltf["scenes"][0]["nodes"] = {0, 1};
  const TexturedModel given = must(read_model({folder.write("model/a.gltf", gltf.dump())}));
  for (const auto& [detail, top] : {std::pair(0, 2.0F), {1, 6.0F}}) {
    EXPECT_THAT(given.details.at(detail).at(0).positions,
                testing::Contains(std::array<float, 3>{0, 3, top}));
  }

  must(export_ground(preset_world("hills").snapshot(), folder / "hill.glb",
                     {.area = Area{{0, 0}, {60, 60}}}));
  std::vector<std::size_t> counts;
  for (const auto& parts : must(read_model({folder / "hill.glb"})).details) {
    counts.push_back(0);
    for (const TexturedModel::Part& part : parts) counts.back() += part.indices.size() / 3;
  }
  EXPECT_EQ(counts.front(), 2 * 60 * 60);
  EXPECT_TRUE(std::ranges::is_sorted(counts, std::greater()));
  EXPECT_LT(counts.back(), counts.front() / 20);
}

TEST_F(ArtFiles, AModelReadsNothingOutsideItsFolder) {
  const nlohmann::json sound = triangle();
  fs::copy(folder / "model/a.png", folder / "secret.png");
  fs::create_symlink(folder / "secret.png", folder / "model/link.png");
  for (const std::string& uri :
       {std::string("../secret.png"), std::string("%2e%2e/secret.png"), std::string("link.png"),
        (folder / "secret.png").string(), "file://" + (folder / "secret.png").string()}) {
    for (const char* list : {"images", "buffers"}) {
      nlohmann::json gltf = sound;
      gltf[list][0]["uri"] = uri;
      folder.write("model/a.gltf", gltf.dump());
      EXPECT_THAT(model_refusal("model/a.gltf"), HasSubstr("outside its own folder")) << uri;
    }
  }
  EXPECT_TRUE(world.history().undo.empty());
}

TEST_F(ArtFiles, AMissingDamagedOrOversizedModelIsNamedAndChangesNothing) {
  const auto with = [&](const char* pointer, const nlohmann::json& value) {
    nlohmann::json gltf = triangle();
    gltf[nlohmann::json::json_pointer(pointer)] = value;
    folder.write("model/a.gltf", gltf.dump());
    return model_refusal("model/a.gltf");
  };
  EXPECT_THAT(model_refusal("gone.glb"), HasSubstr("gone.glb"));
  EXPECT_THAT(with("/images/0/uri", "gone.png"), HasSubstr("\"gone.png\", which is missing"));
  EXPECT_THAT(with("/accessors/0/count", 6), HasSubstr("damaged"));
  EXPECT_THAT(with("/accessors/0/count", 900'000'000), HasSubstr("limit"));
  EXPECT_THAT(with("/nodes/0/children", nlohmann::json::array({0})), HasSubstr("twice"));
  EXPECT_THAT(with("/extensionsRequired", nlohmann::json::array({"KHR_draco_mesh_compression"})),
              HasSubstr("no compression"));
  must(export_ground(world.snapshot(), folder / "whole.glb", {.area = Area{{0, 0}, {9, 9}}}));
  folder.write("cut.glb", read_file(folder / "whole.glb").substr(0, 5000));
  EXPECT_THAT(model_refusal("cut.glb"), HasSubstr("cut short"));
  EXPECT_TRUE(world.history().undo.empty());
}

TEST_F(ArtFiles, RealArtIsRead) {
  const fs::path art = shared_file("data/art");
  if (!fs::exists(art)) GTEST_SKIP() << "it needs " << art;
  const TexturedModel rock = must(read_model({art / "RockA.glb"}));
  EXPECT_GT(rock.details.at(0).at(0).indices.size(), rock.details.back().at(0).indices.size());
  const RgbaImage normal = must(read_image(art / "rock_normal.png"));
  EXPECT_GT(normal.rgba.at(2), 127) << "it points outward";
}

TEST_F(ArtFiles, PolygonsInDegreesAreChosenByTagAndKeepTheirHoles) {
  world = sampled_world(
      {.origin = {500'000, 5'200'000}, .columns = 200, .rows = 200, .crs = "EPSG:32632"},
      rough_height);
  const auto to_degrees = projection("EPSG:32632", "OGC:CRS84");
  const auto square = [&](double low, double high) {
    nlohmann::json ring;
    for (const Vec2 corner : {Vec2{low, low}, {high, low}, {high, high}, {low, high}, {low, low}}) {
      const Vec2 at = to_degrees(Vec2{500'000, 5'200'000} + corner);
      ring.push_back({at.x, at.y});
    }
    return ring;
  };
  const auto feature = [](const char* use, const nlohmann::json& rings) {
    return nlohmann::json{{"type", "Feature"},
                          {"properties", {{"landuse", use}}},
                          {"geometry", {{"type", "Polygon"}, {"coordinates", rings}}}};
  };
  const nlohmann::json features{
      feature("beach", nlohmann::json::array({square(10, 100), square(40, 60)})),
      feature("farm", nlohmann::json::array({square(120, 180)}))};
  folder.write("land.geojson",
               nlohmann::json{{"type", "FeatureCollection"}, {"features", features}}.dump());
  must(apply(
      R"({"op": "paint", "layer": "sand", "file": "land.geojson", "tags": "landuse=beach"})"));
  for (const auto& [way, expected] :
       {std::pair(8.0, false), {12, true}, {50, false}, {98, true}, {150, false}})
    EXPECT_EQ(is_sand({500'000 + way, 5'200'000 + way}), expected) << way;
  EXPECT_THAT(
      refusal(apply(
          R"({"op": "paint", "layer": "sand", "file": "land.geojson", "tags": "landuse=wood"})")),
      HasSubstr("has no polygon that"));
}

TEST_F(ArtFiles, OpenStreetMapsForestsIncludeThoseMadeOfSeveralWays) {
  world = sampled_world(
      {.origin = {500'000, 5'200'000}, .columns = 300, .rows = 300, .crs = "EPSG:32632"},
      rough_height);
  const auto to_degrees = projection("EPSG:32632", "OGC:CRS84");
  std::string text = R"(<osm version="0.6">)";
  for (int id = 0; const Vec2 corner : {Vec2{10, 10},
                                        {90, 10},
                                        {90, 90},
                                        {10, 90},
                                        {110, 110},
                                        {290, 110},
                                        {290, 290},
                                        {110, 290}}) {
    const Vec2 at = to_degrees(Vec2{500'000, 5'200'000} + corner);
    text += fmt::format(R"(<node id="{}" lon="{:.7f}" lat="{:.7f}"/>)", ++id, at.x, at.y);
  }
  folder.write(
      "map.osm",
      text +
          R"(<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/><tag k="natural" v="wood"/></way>
      <way id="2"><nd ref="5"/><nd ref="6"/><nd ref="7"/></way><way id="3"><nd ref="7"/><nd ref="8"/><nd ref="5"/></way>
      <relation id="1"><member type="way" ref="2" role="outer"/><member type="way" ref="3" role="outer"/>
      <tag k="type" v="multipolygon"/><tag k="landuse" v="forest"/></relation></osm>)");
  must(apply(
      R"([{"op": "instance_type", "name": "pine"}, {"op": "scatter", "type": "pine", "file": "map.osm", "tags": ["landuse=forest", "natural=wood"]}])"));
  EXPECT_NEAR(static_cast<double>(world.snapshot().instance_count()), (80 * 80 + 180 * 180) / 25.0,
              100);
}

TEST_F(ArtFiles, AnAreaKeepsPaintAndErasingWithinIt) {
  must(apply(
      R"([{"op": "instance_type", "name": "pine"}, {"op": "place", "type": "pine", "at": [5, 5]}, {"op": "place", "type": "pine", "at": [12, 5]},
                 {"op": "paint", "layer": "sand", "polygon": [[0, 0], [200, 0], [0, 200]], "area": [0, 0, 10, 10]},
                 {"op": "erase", "polygon": [[0, 0], [200, 0], [0, 200]], "area": [0, 0, 10, 10]}])"));
  for (const double east : {5, 9, 11, 50, 150}) EXPECT_EQ(is_sand({east, 5}), east < 10) << east;
  EXPECT_EQ(world.snapshot().instance_count(), 1);
}

TEST_F(ArtFiles, UsualSlipsAreNamed) {
  picture("bump.png", 4, 4);
  EXPECT_THAT(refusal(apply(R"({"op": "material", "name": "rock", "normal": "bump.png"})")),
              HasSubstr("height map"));
  EXPECT_THAT(refusal(apply(R"({"op": "material", "name": "rock", "albedo": "#fff"})")),
              HasSubstr("#rrggbb"));
  nlohmann::json gltf = triangle();
  gltf["nodes"][0]["scale"] = {100, 100, 100};
  folder.write("model/a.gltf", gltf.dump());
  EXPECT_THAT(must(apply(R"({"op": "instance_type", "name": "oak", "model_file": "model/a.gltf"})"))
                  .warnings,
              testing::ElementsAre(HasSubstr("200 m tall")));
}

TEST_F(ArtFiles, AMaskLiesNorthUpOverItsAreaOrInItsOwnPlace) {
  const auto north_west = [](std::int64_t column, std::int64_t row) {
    return column < 20 && row < 15 ? 1 : 0;
  };
  write_raster(folder / "bare.png", {.transform = {}, .crs = "", .type = GDT_Byte, .driver = "PNG"},
               north_west);
  EXPECT_THAT(refusal(apply(R"({"op": "paint", "layer": "sand", "mask": "bare.png"})")),
              HasSubstr("\"area\""));
  must(apply(R"({"op": "paint", "layer": "sand", "mask": "bare.png", "area": [0, 0, 80, 60]})"));
  write_raster(folder / "placed.tif", {}, north_west);
  must(apply(R"({"op": "paint", "layer": "sand", "mask": "placed.tif"})"));
  for (const Vec2 corner : {Vec2{}, {500'000, 5'200'000}}) {
    for (const auto& [at, expected] :
         {std::pair(Vec2{37, 33}, true), {{43, 33}, false}, {{37, 27}, false}, {{5, 55}, true}})
      EXPECT_EQ(is_sand(corner + at), expected) << corner.x + at.x << ", " << at.y;
  }
}

}  // namespace
}  // namespace berm::test
