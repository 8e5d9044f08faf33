// Exports and pictures.

#include <berm/render.hpp>
#include <berm/tileset.hpp>

#include "crossing.hpp"

namespace berm::python {
namespace {

using Size = std::array<int, 2>;

ExportSettings export_settings(std::optional<Area> area, std::optional<Vec3> eye,
                               const std::optional<std::string>& only, const std::string& mesher) {
  const int part =
      only ? chosen<int>(*only, {"ground", "structures", "instances", "blocks", "water"}) : -1;
  const auto holds = [&](int own) { return part < 0 || part == own; };
  return {.area = area,
          .viewer = eye ? std::optional(Viewer{*eye}) : std::nullopt,
          .with_ground = holds(0),
          .with_structures = holds(1),
          .with_instances = holds(2),
          .with_blocks = holds(3),
          .mesher = chosen<Mesher>(mesher, {"cubes", "culled", "greedy"}),
          .progress = interruptible,
          .with_water = holds(4)};
}

void define_export_settings(py::module_& module) {
  using Settings = ExportSettings;
  py::class_<Settings>(module, "ExportSettings")
      .def(py::init(&export_settings))
      .def_readwrite("phase", &Settings::phase)
      .def_readwrite("replace", &Settings::replace)
      .def_readwrite("origin", &Settings::origin)
      .def_readwrite("range", &Settings::range)
      .def_readwrite("spacing", &Settings::spacing)
      .def_readwrite("flip", &Settings::flip)
      .def_readwrite("size", &Settings::size)
      .def_readwrite("error", &Settings::error)
      .def_readwrite("instancing", &Settings::instancing)
      .def("choose_paint",
           [](Settings& settings, const std::string& layer) {
             settings.channel = Settings::Channel::paint;
             settings.layer = layer;
           })
      .def("choose_engine", [](Settings& settings, const std::string& name) {
        settings.engine = chosen<Settings::Engine>(name, {"unity", "unreal", "terrain3d"});
      });
}

py::object pixels_of(const Image& image) {
  return column(image.rgb, {image.height, image.width, 3}, "u1");
}

}  // namespace

void define_output(py::module_& module, py::class_<Snapshot>& snapshot) {
  using Path = std::filesystem::path;
  define_export_settings(module);
  snapshot.def("export",
               [](const Snapshot& ground, const Path& file, const ExportSettings& settings) {
                 return outcome_of([&] { return export_ground(ground, file, settings); }).files;
               });

  py::class_<Tileset> tileset(module, "Tileset");
  tileset.def(
      py::init([](const Snapshot& ground, const Path& file, const ExportSettings& settings) {
        return outcome_of([&] { return Tileset::plan(ground, file, settings); });
      }));
  tileset.def("parts", &Tileset::parts);
  tileset.def("write_part", [](const Tileset& own, std::int64_t part) {
    outcome_of([&] { return own.write_part(part, interruptible); });
  });
  tileset.def("finish", [](const Tileset& own) {
    return outcome_of([&] { return own.finish(interruptible); }).files;
  });

  snapshot.def("render",
               [](const Snapshot& ground, std::optional<Vec3> eye, std::optional<Vec3> look,
                  Size size, double field_of_view, std::optional<Vec2> sun, std::uint64_t phase) {
                 RenderSettings settings{.width = size[0],
                                         .height = size[1],
                                         .eye = eye,
                                         .look = look,
                                         .field_of_view = field_of_view,
                                         .phase = phase,
                                         .progress = interruptible};
                 if (sun) settings.sun = Sun{sun->x, sun->y};
                 return pixels_of(outcome_of([&] { return render(ground, settings); }));
               });
  snapshot.def("render_map", [](const Snapshot& ground, std::optional<Area> area, Size size) {
    return pixels_of(outcome_of([&] { return render_map(ground, {size[0], size[1], area}); }));
  });
  module.def("save_png",
             [](const py::buffer& rgb, int width, int height, const Path& file, bool replace) {
               const Image image{width, height, copy_of<std::uint8_t>(rgb)};
               outcome_of([&] { return save_png(image, file, {replace}); });
             });
}

}  // namespace berm::python
