// Exports and pictures.

#include <berm/render.hpp>
#include <berm/tileset.hpp>

#include "crossing.hpp"

namespace berm::python {
namespace {

using Size = std::array<int, 2>;

ExportSettings export_settings(std::optional<Area> area, std::optional<Vec3> eye,
                               const std::optional<std::string>& only, const std::string& mesher,
                               std::uint64_t phase, bool replace, std::optional<Vec3> origin) {
  const int part = only ? chosen<int>(*only, {"ground", "structures", "instances", "blocks"}) : -1;
  const auto holds = [&](int own) { return part < 0 || part == own; };
  return {.area = area,
          .viewer = eye ? std::optional(Viewer{*eye}) : std::nullopt,
          .with_ground = holds(0),
          .with_structures = holds(1),
          .with_instances = holds(2),
          .with_blocks = holds(3),
          .mesher = chosen<Mesher>(mesher, {"cubes", "culled", "greedy"}),
          .phase = phase,
          .progress = interruptible,
          .replace = replace,
          .origin = origin};
}

py::object pixels_of(const Image& image) {
  return column(image.rgb, {image.height, image.width, 3}, "u1");
}

}  // namespace

void define_output(py::module_& module, py::class_<Snapshot>& snapshot) {
  using Path = std::filesystem::path;
  py::class_<ExportSettings>(module, "ExportSettings").def(py::init(&export_settings));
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
