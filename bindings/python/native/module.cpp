#include "crossing.hpp"

PYBIND11_MODULE(_native, module) {
  using namespace berm;
  using namespace berm::python;
  module.def("version", version);
  module.def("ground_classes", [] {
    py::list names;
    for (int number = 0; number < ground_class_count; ++number)
      names.append(name_of(static_cast<GroundClass>(number)));
    return names;
  });
  py::class_<Snapshot> snapshot(module, "Snapshot");
  define_queries(snapshot);
  define_lines(snapshot);
  define_previews(snapshot);
  define_output(module, snapshot);
  define_worlds(module);
  define_multiplayer(module);
  define_forking(module);
}
