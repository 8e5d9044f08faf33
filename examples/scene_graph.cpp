// Streams Berm into OpenSceneGraph, and cuts a railway and a crater while it runs.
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

osg::Vec4 colour_of(berm::GroundClass ground_class) {
  using enum berm::GroundClass;
  if (ground_class == formation) return {0.40F, 0.39F, 0.40F, 1};
  if (ground_class == cut || ground_class == fill) return {0.66F, 0.52F, 0.33F, 1};
  return ground_class == soil ? osg::Vec4(0.38F, 0.54F, 0.24F, 1)
                              : osg::Vec4(0.58F, 0.56F, 0.52F, 1);
}

/// Of a berm::Mesh or a berm::Structure. Its floats are from its origin, and OpenSceneGraph's
/// matrices are doubles, so it is exact however far out it lies. Both have z up.
template <class Shape>
osg::ref_ptr<osg::Node> node_of(const Shape& shape, osg::Vec4Array* colours) {
  const auto copy = [](const std::vector<std::array<float, 3>>& all) {
    return new osg::Vec3Array(static_cast<unsigned>(all.size()),
                              reinterpret_cast<const osg::Vec3*>(all.data()));
  };
  const osg::ref_ptr geometry = new osg::Geometry;
  geometry->setUseVertexBufferObjects(true);
  geometry->setVertexArray(copy(shape.positions));
  geometry->setNormalArray(copy(shape.normals), osg::Array::BIND_PER_VERTEX);
  geometry->setColorArray(
      colours, colours->size() == 1 ? osg::Array::BIND_OVERALL : osg::Array::BIND_PER_VERTEX);
  geometry->addPrimitiveSet(
      new osg::DrawElementsUShort(GL_TRIANGLES, shape.indices.begin(), shape.indices.end()));
  const osg::ref_ptr node = new osg::MatrixTransform(
      osg::Matrixd::translate(shape.origin.x, shape.origin.y, shape.origin.z));
  node->addChild(geometry);
  return node;
}

/// All that an engine must give Berm: a way to add a tile, and a way to remove one.
class Ground final : public berm::MeshHost {
 public:
  explicit Ground(osg::Group& root) : root_(root) {}

  berm::Result<void> create(const berm::StreamedTile& tile) override {
    const osg::ref_ptr colours = new osg::Vec4Array;
    for (const auto& classes : tile.mesh.classes) colours->push_back(colour_of(classes[3]));
    if (colours->empty()) colours->push_back(colour_of(berm::GroundClass::soil));
    root_.addChild(nodes_[name_of(tile.key)] = node_of(tile.mesh, colours));
    return {};
  }

  void remove(berm::TileKey key) override {
    root_.removeChild(nodes_.extract(name_of(key)).mapped());
  }

 private:
  static std::array<int, 3> name_of(berm::TileKey key) { return {key.level, key.x, key.y}; }

  osg::Group& root_;
  std::map<std::array<int, 3>, osg::ref_ptr<osg::Node>> nodes_;
};

/// Track, bridges and portals are not streamed. Like any cache, they follow the journal.
class Track {
 public:
  explicit Track(osg::Group& root) { root.addChild(group_); }

  void update(const berm::World& world) {
    if (world.changes_since(cursor_).empty()) return;
    group_->removeChildren(0, group_->getNumChildren());
    for (const berm::Structure& part :
         world.snapshot().structures({{-2000, -2000}, {2000, 2000}}).value()) {
      const float shade = part.material == berm::Structure::Material::ballast ? 0.35F : 0.7F;
      const osg::Vec4 grey(shade, shade, shade, 1);
      group_->addChild(node_of(part, new osg::Vec4Array(1, &grey)));
    }
  }

 private:
  osg::ref_ptr<osg::Group> group_ = new osg::Group;
  berm::Cursor cursor_{.bits = berm::changed::features | berm::changed::heights};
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
  viewer.getLight()->setAmbient({0.2F, 0.22F, 0.28F, 1});
  viewer.getCamera()->setClearColor(haze);
  viewer.getCamera()->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
  viewer.getCamera()->setProjectionMatrixAsPerspective(45, 1.0 * width / height, 2, 20e3);
  const osg::ref_ptr hand = new osgGA::TrackballManipulator;
  hand->setHomePosition({-60, -260, ground_height + 110}, {0, 0, ground_height + 10}, {0, 0, 1});
  viewer.setCameraManipulator(hand);
  viewer.realize();
}

berm::Viewer viewer_of(const osg::Camera& camera) {
  osg::Vec3d eye;
  osg::Vec3d ahead;
  osg::Vec3d up;
  camera.getViewMatrixAsLookAt(eye, ahead, up);
  ahead -= eye;
  return {{eye.x(), eye.y(), eye.z()},
          berm::Vec3{ahead.x(), ahead.y(), ahead.z()},
          1.0 * width / height,
          45,
          height};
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
  auto world = berm::World::create({.recipe = berm::preset("hills"), .seed = 7},
                                   {.executor = berm::thread_pool()})
                   .value();
  const double level = world.snapshot().height({0, 0}).value_or(0);
  const osg::ref_ptr root = new osg::Group;
  osgViewer::Viewer viewer;
  set_up(viewer, *root, level);
  if (!viewer.isRealized()) {
    std::cerr << "There is no display\n";
    return 1;
  }
  Ground ground(*root);
  Track track(*root);
  auto streamer =
      berm::Streamer::create(world, ground,
                             {.view_distance = 15e3, .budget = {0.05}, .first_budget = {0.2, 256}})
          .value();

  double last = 0;
  const auto run_until = [&](auto is_over) {
    do {
      viewer.frame();
      const berm::Viewer eye = viewer_of(*viewer.getCamera());
      const double now = viewer.elapsedTime();
      // A software renderer's frames are all slow, and smaller batches would not mend that.
      streamer.tick({&eye, 1}, count == 3 ? 0 : now - last).value();
      track.update(world);
      last = now;
    } while (!viewer.done() && !is_over());
  };

  run_until([&] { return streamer.is_built(); });
  if (count == 3 && !take_picture(viewer, words[1])) return 1;
  const std::vector<berm::Edit> edits{
      berm::Raise{{{{-70, -50}}, 30, 0.3}, -14},
      berm::Corridor{.name = "line",
                     .points = {{-700, 150, level - 7}, {0, -30, level - 7}, {700, 250, level - 7}},
                     .curve_radius = 500,
                     .automatic_spans = berm::AutomaticSpans{}}};
  world.apply(edits).value();
  run_until([&] { return count == 3 && streamer.is_built(); });
  return count != 3 || take_picture(viewer, words[2]) ? 0 : 1;
}
