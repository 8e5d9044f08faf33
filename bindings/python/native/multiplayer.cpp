#include <berm/text.hpp>

#include "crossing.hpp"

namespace berm::python {

void define_multiplayer(py::module_& module) {
  py::class_<Edits> edits(module, "Edits");
  module.def("decode_edits", [](const py::buffer& bytes, std::size_t max_bytes) {
    return Edits{
        outcome_of([&, own = copy_of<std::byte>(bytes)] { return decode_edits(own, max_bytes); })};
  });
  edits.def("encode", [](const Edits& own) {
    return bytes_of(unlocked([&] { return encode_edits(own.list); }));
  });
  edits.def("count", [](const Edits& own) { return own.list.size(); });
  edits.def("format", [](const Edits& own, std::size_t index) {
    return value_of(format_edit(own.list.at(index)));
  });

  py::class_<Prediction> prediction(module, "Prediction");
  prediction.def(py::init<World&, std::uint64_t>(), py::keep_alive<1, 2>());
  prediction.def("add", [](Prediction& own, const Edits& added) {
    return outcome_of([&] { return own.add(added.list, {.progress = interruptible}); });
  });
  prediction.def("take_patch", [](Prediction& own, const py::buffer& patch,
                                  std::uint64_t answered) {
    outcome_of([&, bytes = copy_of<std::byte>(patch)] { return own.take_patch(bytes, answered); });
  });
  prediction.def("snapshot", [](const Prediction& own) { return own.snapshot(); });
  prediction.def("figures", [](const Prediction& own) {
    return py::make_tuple(own.sequence(), own.pending(), own.waiting());
  });
}

}  // namespace berm::python
