#include "crossing.hpp"

namespace berm::python {

void define_previews(py::class_<Snapshot>& snapshot) {
  snapshot.def("with_edits", [](const Snapshot& ground, const Edits& edits) {
    return outcome_of([&] { return ground.with(edits.list, {.progress = interruptible}); });
  });
  snapshot.def("is_preview", &Snapshot::is_preview);
  snapshot.def("applied", [](const Snapshot& preview) {
    return fields_of(outcome_of([&] { return preview.applied(); }));
  });
  snapshot.def("changes_since", [](const Snapshot& ground, const Snapshot& earlier) {
    return list_of(outcome_of([&] { return ground.changes_since(earlier); }));
  });
  snapshot.def("changed_features", [](const Snapshot& ground, const Snapshot& earlier) {
    const ChangedFeatures changes = outcome_of([&] { return ground.changed_features(earlier); });
    return py::make_tuple(list_of(changes.laid), changes.removed);
  });
  snapshot.def("instance_changes", [](const Snapshot& ground, const Snapshot& earlier) {
    const InstanceChanges all = outcome_of([&] { return ground.instance_changes(earlier); });
    const auto ids = [](const std::vector<InstanceId>& list) {
      return column(list, {std::ssize(list)}, "u8");
    };
    return py::make_tuple(ids(all.placed), ids(all.erased), ids(all.moved), ids(all.hidden),
                          ids(all.returned), all.unlisted);
  });
}

}  // namespace berm::python
