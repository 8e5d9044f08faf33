// Where exports put things: near zero, on a map and on the globe.

#include <cstring>

#include <nlohmann/json.hpp>
#include <ogrsf_frmts.h>
#include <tiny_gltf.h>

#include <berm/export.hpp>

#include "base/vectors.hpp"
#include "formats/rasters.hpp"

namespace berm::test {
namespace {

World mapped_world(Vec2 origin, double spacing, const std::string& crs, std::int64_t samples = 41) {
  return sampled_world({.origin = origin,
                        .columns = samples,
                        .rows = samples,
                        .sample_spacing = spacing,
                        .crs = crs},
                       [](std::int64_t column, auto) { return 1000 + column; });
}

tinygltf::Model model_in(const fs::path& file) {
  tinygltf::Model model;
  std::string error;
  EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, &error, file.string()));
  return model;
}

/// In Berm's axes.
std::vector<Vec3> vertices_in(const tinygltf::Model& model) {
  std::vector<Vec3> vertices;
  for (const int child : model.nodes[0].children) {
    const tinygltf::Node& node = model.nodes[child];
    if (node.name.starts_with("skirt")) continue;
    const tinygltf::Accessor& positions =
        model.accessors[model.meshes[node.mesh].primitives[0].attributes.at("POSITION")];
    std::vector<std::array<float, 3>> floats(positions.count);
    std::memcpy(floats.data(),
                &model.buffers[0].data[model.bufferViews[positions.bufferView].byteOffset],
                12 * floats.size());
    for (const std::array<float, 3>& own : floats) {
      const auto at = [&](int axis) {
        return model.nodes[0].translation[axis] + node.translation[axis] + own[axis];
      };
      vertices.push_back({at(0), -at(2), at(1)});
    }
  }
  return vertices;
}

TEST(Placing, AFarMeshHasALocalOriginThatItsFileRecords) {
  const Scratch folder;
  const Snapshot ground = mapped_world({500'300, 5'204'900}, 0.25, "EPSG:32632").snapshot();
  EXPECT_EQ(must(export_ground(ground, folder / "a.obj")).origin, (Vec3{500'000, 5'205'000, 0}));
  EXPECT_THAT(read_file(folder / "a.obj"), AllOf(HasSubstr("# origin: 500000,5205000,0"),
                                                 HasSubstr("v 300.2500 1001.0000 99.7500\n")));

  must(export_ground(ground, folder / "a.glb", {.origin = Vec3{500'300, 5'204'900, 1000}}));
  const tinygltf::Model model = model_in(folder / "a.glb");
  EXPECT_EQ(model.asset.extras.Get("origin").Get(1).GetNumberAsDouble(), 5'204'900);
  EXPECT_THAT(vertices_in(model), testing::Contains(Vec3{10, 10, 40}));

  const ExportSettings near{.area = Area{{9990, 0}, {10'000, 9}}};
  EXPECT_EQ(must(export_ground(flat_world(0).snapshot(), folder / "a.obj", near)).origin, Vec3{});
  EXPECT_THAT(refusal(export_ground(ground, folder / "a.tif", {.origin = Vec3{}})),
              HasSubstr("origin"));
}

/// The first feature, as GDAL reads it.
OGRGeometryUniquePtr shape_of(const World& world, const fs::path& file) {
  must(export_ground(world.snapshot(), file));
  GDALAllRegister();
  const GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str(), GDAL_OF_VECTOR));
  return OGRGeometryUniquePtr(
      OGRFeatureUniquePtr(dataset->GetLayer(0)->GetNextFeature())->StealGeometry());
}

TEST(Placing, GeoJsonRingsRunCounterclockwiseAndALocalWorldsAreNotDegrees) {
  const Scratch folder;
  for (const std::string crs : {"EPSG:32632", ""}) {
    const Vec2 at = crs.empty() ? Vec2{} : Vec2{500'000, 4'983'000};
    World world = mapped_world(at, 2, crs);
    for (const double turn : {1, -1}) {
      const Vec2 middle = at + Vec2{40, 40};
      must(world.apply(
          Plate{"p", {middle, middle + Vec2{20, 0}, middle + Vec2{0, 20 * turn}}, 1020}));
      const OGRGeometryUniquePtr shape = shape_of(world, folder / "a.geojson");
      EXPECT_FALSE(shape->toPolygon()->getExteriorRing()->isClockwise());
      EXPECT_EQ(shape->getSpatialReference()->IsGeographic() != 0, !crs.empty());
    }
  }
}

TEST(Placing, GeoJsonIsCutAtTheAntimeridian) {
  const Scratch folder;
  const Vec2 middle = projection("EPSG:4326", "EPSG:32760")({180, -16.8});
  const std::vector<Edit> edits{
      Plate{"a", {middle - Vec2{20, 0}, middle + Vec2{20, 0}, middle + Vec2{5, 20}}, 1020},
      Corridor{"a", {{middle.x - 21, middle.y, 1020}, {middle.x + 20, middle.y, 1020}}}};
  for (const Edit& edit : edits) {
    World world = mapped_world(middle - Vec2{40, 40}, 2, "EPSG:32760");
    must(world.apply(edit));
    const OGRGeometryUniquePtr shape = shape_of(world, folder / "a.geojson");
    ASSERT_THAT(shape->getGeometryName(), testing::StartsWith("MULTI"));
    EXPECT_EQ(shape->toGeometryCollection()->getNumGeometries(), 2);
    for (const OGRGeometry* part : *shape->toGeometryCollection()) {
      OGREnvelope box;
      part->getEnvelope(&box);
      EXPECT_LT(box.MaxX - box.MinX, 0.001);
      EXPECT_EQ(std::max(box.MaxX, -box.MinX), 180);
    }
  }
}

TEST(Placing, EveryVertexOfATilesetStandsWhereProjPutsItOnTheGlobe) {
  const Scratch folder;
  const Vec2 corner{700'000, 5'200'000};
  must(export_ground(mapped_world(corner, 50, "EPSG:32632", 400).snapshot(), folder / "t.json"));
  const std::array<double, 16> m =
      nlohmann::json::parse(read_file(folder / "t.json")).at("root").at("transform");
  OGRSpatialReference earth;
  OGRSpatialReference utm;
  earth.importFromEPSG(4978);
  utm.importFromEPSG(32632);
  utm.PromoteTo3D(nullptr);
  const std::unique_ptr<OGRCoordinateTransformation> back(
      OGRCreateCoordinateTransformation(&earth, &utm));

  const auto subtree = nlohmann::json::parse(read_file(folder / "t.tiles/3_0_0/tileset.json"));
  const std::array<double, 12> box = subtree.at("root").at("boundingVolume").at("box");
  for (const char* leaf : {"0_0_0.glb", "0_1_1.glb"}) {
    const std::vector<Vec3> vertices = vertices_in(model_in(folder / "t.tiles/3_0_0" / leaf));
    ASSERT_GT(vertices.size(), 144 * 144);
    for (std::size_t i = 0; i < vertices.size(); i += 37) {
      const auto [x, y, z] = vertices[i];
      ASSERT_LE(std::abs(z - box[2]), box[11]);
      Vec3 at{m[0] * x + m[4] * y + m[8] * z + m[12], m[1] * x + m[5] * y + m[9] * z + m[13],
              m[2] * x + m[6] * y + m[10] * z + m[14]};
      ASSERT_TRUE(back->Transform(1, &at.x, &at.y, &at.z));
      const Vec2 post{std::round((at.x - corner.x) / 50), std::round((at.y - corner.y) / 50)};
      ASSERT_LT(length(at - Vec3{corner.x + 50 * post.x, corner.y + 50 * post.y, 1000 + post.x}),
                0.003);
    }
  }
}

}  // namespace
}  // namespace berm::test
