// Streams Berm's whole scene into OpenSceneGraph, and lays a railway and a lake while it runs.
// Usage: berm-scene-graph [BEFORE.png AFTER.png]. With no names it runs until its window closes.

#include <iostream>
#include <map>

#include <osg/Fog>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgDB/WriteFile>
#include <osgGA/TrackballManipulator>
#include <osgViewer/Viewer>

#include <berm/berm.hpp>

namespace {

constexpr int width = 1024;
constexpr int height = 640;

/// Berm's colours are linear, and OpenSceneGraph's are as the screen shows them.
template <class Colour>
osg::Vec4 shown(const Colour& linear) {
  return osg::Vec4d(std::sqrt(linear[0]), std::sqrt(linear[1]), std::sqrt(linear[2]), 1);
}

/// Triangles with a colour at each vertex. Both Berm and OpenSceneGraph have z up.
struct Triangles {
  /// Of a berm::Mesh, Structure, WaterMesh or InstanceModel. `colour_of` takes a vertex's number.
  template <class Shape, class ColourOf>
  void add(const Shape& shape, const osg::Matrix& pose, ColourOf colour_of) {
    for (const unsigned index : shape.indices)
      indices->push_back(positions->getNumElements() + index);
    for (std::size_t i = 0; i < shape.positions.size(); ++i) {
      std::array<float, 3> up{0, 0, 1};
      if constexpr (requires { shape.normals; }) up = shape.normals[i];
      const auto [x, y, z] = shape.positions[i];
      positions->push_back(osg::Vec3(x, y, z) * pose);
      normals->push_back(osg::Matrix::transform3x3(osg::Vec3(up[0], up[1], up[2]), pose));
      normals->back().normalize();
      colours->push_back(shown(colour_of(i)));
    }
  }

  osg::ref_ptr<osg::Vec3Array> positions = new osg::Vec3Array;
  osg::ref_ptr<osg::Vec3Array> normals = new osg::Vec3Array;
  osg::ref_ptr<osg::Vec4Array> colours = new osg::Vec4Array;
  osg::ref_ptr<osg::DrawElementsUInt> indices = new osg::DrawElementsUInt(GL_TRIANGLES);
};

/// All that an engine must give Berm: a way to add a tile, and a way to remove one.
class Scene final : public berm::MeshHost {
 public:
  berm::Result<void> create(const berm::StreamedTile& tile) override {
    // Floats are from the tile's corner, and its node's matrix has doubles, so all is exact far
    // out.
    const berm::Vec3 base = tile.mesh.origin;
    const auto at = [&](berm::Vec3 origin) {
      return osg::Matrix::translate(origin.x - base.x, origin.y - base.y, origin.z - base.z);
    };
    Triangles all;
    all.add(tile.mesh, {}, [&](std::size_t i) {
      return berm::albedo_of(tile.mesh.classes.empty() ? "soil" : name_of(tile.mesh.classes[i][3]));
    });
    all.add(tile.water, at(tile.water.origin), [](auto) { return std::array{0.03, 0.12, 0.25}; });
    for (const berm::Structure& part : tile.structures)
      all.add(part, at(part.origin), [&](auto) { return berm::albedo_of(name_of(part.material)); });
    for (const berm::InstanceBatch& batch : tile.instances) {
      const auto model =
          berm::model_of(tile.snapshot->instance_types()[batch.type], tile.key.level > 0 ? 3 : 2);
      for (const std::array<float, 12>& m : batch.transforms) {
        const osg::Matrix pose(m[0], m[4], m[8], 0, m[1], m[5], m[9], 0, m[2], m[6], m[10], 0, m[3],
                               m[7], m[11], 1);
        all.add(model, pose * at(batch.origin), [&](std::size_t i) { return model.colours[i]; });
      }
    }
    const osg::ref_ptr geometry = new osg::Geometry;
    geometry->setUseVertexBufferObjects(true);
    geometry->setVertexArray(all.positions);
    geometry->setNormalArray(all.normals, osg::Array::BIND_PER_VERTEX);
    geometry->setColorArray(all.colours, osg::Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(all.indices);
    const osg::ref_ptr node =
        new osg::MatrixTransform(osg::Matrixd::translate(base.x, base.y, base.z));
    node->addChild(geometry);
    root->addChild(nodes_[{tile.key.level, tile.key.x, tile.key.y}] = node);
    return {};
  }

  void remove(berm::TileKey key) override {
    root->removeChild(nodes_.extract({key.level, key.x, key.y}).mapped());
  }

  osg::ref_ptr<osg::Group> root = new osg::Group;

 private:
  std::map<std::array<int, 3>, osg::ref_ptr<osg::Node>> nodes_;
};

void set_up(osgViewer::Viewer& viewer, osg::Group& root, double ground_height) {
  const osg::Vec4 haze(0.70F, 0.80F, 0.92F, 1);
  const osg::ref_ptr material = new osg::Material;
  material->setColorMode(osg::Material::AMBIENT_AND_DIFFUSE);
  const osg::ref_ptr fog = new osg::Fog;
  fog->setColor(haze);
  fog->setDensity(2.5e-4F);
  root.getOrCreateStateSet()->setAttribute(material);
  root.getOrCreateStateSet()->setAttributeAndModes(fog);

  // Berm changes the scene between frames, so no thread may be drawing it then.
  viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
  viewer.setUpViewInWindow(0, 0, width, height);
  viewer.setSceneData(&root);
  viewer.setLightingMode(osg::View::SKY_LIGHT);
  viewer.getLight()->setPosition({-0.7F, -0.3F, 0.6F, 0});
  viewer.getLight()->setDiffuse({1, 0.97F, 0.9F, 1});
  viewer.getLight()->setAmbient({0.4F, 0.42F, 0.48F, 1});
  viewer.getCamera()->setClearColor(haze);
  viewer.getCamera()->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
  viewer.getCamera()->setProjectionMatrixAsPerspective(45, 1.0 * width / height, 2, 20e3);
  const osg::ref_ptr hand = new osgGA::TrackballManipulator;
  hand->setHomePosition({-60, -260, ground_height + 110}, {0, 0, ground_height + 10}, {0, 0, 1});
  viewer.setCameraManipulator(hand);
  viewer.realize();
}

struct Photographer final : osg::Camera::DrawCallback {
  void operator()(osg::RenderInfo& /*info*/) const override {
    picture->readPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE);
  }

  osg::ref_ptr<osg::Image> picture = new osg::Image;
};

bool take_picture(osgViewer::Viewer& viewer, const char* file) {
  const osg::ref_ptr photographer = new Photographer;
  viewer.getCamera()->setFinalDrawCallback(photographer);
  viewer.frame();
  viewer.getCamera()->setFinalDrawCallback(nullptr);
  return osgDB::writeImageFile(*photographer->picture, file);
}

}  // namespace

int main(int count, char** words) {
  auto world = berm::World::create({berm::with_foliage(berm::preset("hills").value()), 7},
                                   {.executor = berm::thread_pool()})
                   .value();
  const double level = world.snapshot().height({0, 0}).value_or(0);
  Scene scene;
  osgViewer::Viewer viewer;
  set_up(viewer, *scene.root, level);
  if (!viewer.isRealized()) {
    std::cerr << "There is no display\n";
    return 1;
  }
  berm::StreamSettings settings{
      .view_distance = 15e3, .budget = {0.05}, .first_budget = {0.2, 256}};
  settings.parts = {.instances = {{800, 1500}}, .structure_distance = 3000, .water = true};
  auto streamer = berm::Streamer::create(world, scene, settings).value();

  double last = 0;
  const auto run_until = [&](auto is_over) {
    do {
      viewer.frame();
      const osg::Vec3d at = viewer.getCamera()->getInverseViewMatrix().getTrans();
      const berm::Viewer eye{.eye = {at.x(), at.y(), at.z()}, .field_of_view = 45, .lines = height};
      const double now = viewer.elapsedTime();
      // With pictures to take, it builds all before it draws again.
      (count == 3 ? streamer.finish({&eye, 1}) : streamer.tick({&eye, 1}, now - last)).value();
      last = now;
    } while (!viewer.done() && !is_over());
  };

  run_until([&] { return streamer.is_built(); });
  if (count == 3 && !take_picture(viewer, words[1])) return 1;
  const std::vector<berm::Edit> edits{
      berm::Raise{{{{-40, -60}, {-40, 60}}, 75, 0.3}, -36},
      berm::Lake{"lake", {{-130, -150}, {50, -150}, {50, 150}, {-130, 150}}, level - 29},
      berm::Corridor{.name = "line",
                     .points = {{-700, 150, level - 7}, {0, -30, level - 7}, {700, 250, level - 7}},
                     .curve_radius = 500,
                     .automatic_spans = berm::AutomaticSpans{}}};
  world.apply(edits).value();
  run_until([&] { return count == 3; });
  return count != 3 || take_picture(viewer, words[2]) ? 0 : 1;
}
