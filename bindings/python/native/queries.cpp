#include <berm/text.hpp>

#include "crossing.hpp"

namespace berm::python {
namespace {

py::dict facts_of(const Snapshot& ground) {
  py::list types;
  for (const InstanceType& type : ground.instance_types()) types.append(type.name);
  return py::dict("sequence"_a = ground.sequence(), "origin"_a = ground.grid().origin,
                  "spacing"_a = ground.grid().spacing, "crs"_a = ground.crs(),
                  "bounds"_a = ground.bounds(), "paint_layers"_a = ground.paint_layers(),
                  "ground_materials"_a = ground.ground_materials(), "instance_types"_a = types);
}

py::object heights_at(const Snapshot& ground, const py::buffer& array, const Shape& shape) {
  py::object heights = new_array(shape, "f8");
  const std::span out = span_of<double>(heights);
  const std::span points = span_of<const Vec2>(array);
  if (out.size() != points.size()) throw py::value_error("the shape does not fit the values");
  ask(ground, [&] { ground.heights(points, out); });
  return heights;
}

py::dict samples_at(const Snapshot& ground, const py::buffer& array, const Shape& shape) {
  const std::span points = span_of<const Vec2>(array);
  std::vector<std::optional<Sample>> found(points.size());
  ask(ground, [&] { ground.samples(points, found); });
  const auto each = [&](const char* dtype, auto field) {
    return column(found, shape, dtype, [&](const std::optional<Sample>& sample) {
      return std::invoke(field, sample.value_or(Sample{NAN, nowhere, NAN}));
    });
  };
  return py::dict(
      "height"_a = each("f8", &Sample::height), "normal"_a = each("f8", &Sample::normal),
      "slope"_a = each("f8", &Sample::slope), "hole"_a = each("b1", &Sample::hole),
      "ground_class"_a = each("u1", &Sample::ground_class),
      "paint_indices"_a = each("u1", [](const Sample& at) { return at.paint.layers; }),
      "paint_weights"_a = each("u1", [](const Sample& at) { return at.paint.weights; }));
}

template <class AnyHit>
py::dict columns_of(const std::vector<std::optional<AnyHit>>& found, const Shape& shape) {
  const auto each = [&](auto field) {
    return column(found, shape, "f8", [&](const std::optional<AnyHit>& hit) {
      return hit.value_or(AnyHit{nowhere, NAN, nowhere}).*field;
    });
  };
  return py::dict(
      "hit"_a = column(found, shape, "b1", [](const auto& hit) { return hit.has_value(); }),
      "position"_a = each(&AnyHit::position), "distance"_a = each(&AnyHit::distance),
      "normal"_a = each(&AnyHit::normal));
}

py::dict hits_of(const Snapshot& ground, const py::buffer& array, const Shape& shape) {
  const std::span rays = span_of<const Ray>(array);
  std::vector<std::optional<Hit>> found(rays.size());
  ask(ground, [&] { ground.raycasts(rays, found); });
  return columns_of(found, shape);
}

using FilterFlags = std::array<bool, 4>;

py::dict scene_columns_of(const std::vector<std::optional<SceneHit>>& found, const Shape& shape) {
  py::list kinds;
  py::list features;
  py::list materials;
  for (const std::optional<SceneHit>& hit : found) {
    kinds.append(hit ? name_of(hit->kind) : "");
    features.append(hit ? hit->feature : "");
    materials.append(hit && hit->material ? name_of(*hit->material) : "");
  }
  py::dict columns = columns_of(found, shape);
  columns["kind"] = kinds;
  columns["feature"] = features;
  columns["material"] = materials;
  columns["block"] = column(found, shape, "i4", [](const std::optional<SceneHit>& hit) {
    return hit && hit->block ? hit->block->at : BlockIndex{};
  });
  return columns;
}

py::dict scene_hits_of(const Snapshot& ground, const py::buffer& array, const Shape& shape,
                       FilterFlags filter) {
  const std::span rays = span_of<const Ray>(array);
  std::vector<std::optional<SceneHit>> found(rays.size());
  ask(ground, [&] { ground.raycasts_scene(rays, found, std::bit_cast<SceneFilter>(filter)); });
  return scene_columns_of(found, shape);
}

py::dict floors_under(const Snapshot& ground, const py::buffer& array, const Shape& shape,
                      FilterFlags filter, double step_up) {
  const std::span points = span_of<const Vec3>(array);
  std::vector<std::optional<SceneHit>> found(points.size());
  ask(ground, [&] {
    std::ranges::transform(points, found.begin(), [&](Vec3 at) {
      return ground.floor(at, std::bit_cast<SceneFilter>(filter), step_up);
    });
  });
  return scene_columns_of(found, shape);
}

template <class T>
auto reader(const char* dtype, Result<void> (Snapshot::*read)(const Window&, std::span<T>) const) {
  return [=](const Snapshot& ground, const WindowTuple& numbers) {
    const Window window = window_of(numbers);
    py::object array = new_array({window.height, window.width}, dtype);
    const std::span out = span_of<T>(array);
    outcome_of([&] { return (ground.*read)(window, out); });
    return array;
  };
}

py::dict mesh_of(const Snapshot& ground, std::int32_t x, std::int32_t y, int level) {
  const Mesh mesh = outcome_of([&] { return ground.mesh({{x, y, level}}); });
  const Shape vertices{std::ssize(mesh.positions)};
  return py::dict("origin"_a = mesh.origin, "positions"_a = column(mesh.positions, vertices, "f4"),
                  "normals"_a = column(mesh.normals, vertices, "f4"),
                  "indices"_a = column(mesh.indices, {std::ssize(mesh.indices) / 3, 3}, "u2"));
}

py::list features_of(const Snapshot& ground, const std::optional<Area>& area) {
  std::vector<FeatureInfo> found;
  if (area) {
    found = outcome_of([&] { return ground.features(*area); });
  } else {
    ask(ground, [&] { found = ground.features(); });
  }
  return list_of(found);
}

py::list junctions_in(const Snapshot& ground, const std::optional<Area>& area) {
  py::list junctions;
  for (const Junction& junction : outcome_of([&] { return ground.junctions(area); })) {
    py::list arms;
    for (const auto& [feature, station, forward] : junction.arms)
      arms.append(py::make_tuple(feature, station, forward));
    junctions.append(
        py::make_tuple(name_of(junction.kind), junction.position, junction.features, arms));
  }
  return junctions;
}

py::list conflicts_in(const Snapshot& ground, const std::optional<Area>& area) {
  py::list conflicts;
  for (const auto& [kind, features, position, amount] :
       outcome_of([&] { return ground.conflicts(area); }))
    conflicts.append(py::make_tuple(name_of(kind), features, position, amount));
  return conflicts;
}

py::dict instances_in(const Snapshot& ground, const Area& area) {
  const std::vector<Instance> all = outcome_of([&] { return ground.instances(area); });
  const auto each = [&](const char* dtype, auto field) {
    return column(all, {std::ssize(all)}, dtype, field);
  };
  return py::dict(
      "id"_a = each("u8", &Instance::id),
      "type"_a =
          each("u4", [](const Instance& one) { return static_cast<std::uint32_t>(one.type); }),
      "position"_a = each("f8", &Instance::position), "forward"_a = each("f8", &Instance::forward),
      "up"_a = each("f8", &Instance::up), "scale"_a = each("f8", &Instance::scale),
      "hidden"_a = names_of(all, &Instance::hidden));
}

}  // namespace

py::list list_of(std::span<const FeatureInfo> infos) {
  py::list features;
  for (const FeatureInfo& feature : infos) {
    py::list spans;
    for (const Span& span : feature.spans)
      spans.append(py::make_tuple(name_of(span.kind), span.from, span.to));
    py::object running = py::none();
    if (const auto& kind = feature.running) running = py::cast(name_of(*kind));
    features.append(py::make_tuple(feature.name, feature.kind, feature.length, feature.area, spans,
                                   running, feature.width));
  }
  return features;
}

void define_queries(py::class_<Snapshot>& snapshot) {
  snapshot.def("facts", facts_of);
  snapshot.def("hash", [](const Snapshot& ground) {
    return outcome_of([&]() -> Result<std::string> {
      const Result<Applied> finished = ground.is_preview() ? ground.applied() : Applied{};
      if (!finished) return finished.error();
      return ground.hash().hex();
    });
  });
  snapshot.def("floors", floors_under);
  snapshot.def("heights", heights_at);
  snapshot.def("samples", samples_at);
  snapshot.def("raycasts", hits_of);
  snapshot.def("raycasts_scene", scene_hits_of);
  snapshot.def("read_heights", reader<std::int32_t>("i4", &Snapshot::read_heights));
  snapshot.def("read_classes", reader<GroundClass>("u1", &Snapshot::read_classes));
  snapshot.def("read_materials", reader<MaterialMix>("4u2,4u1", &Snapshot::read_materials));
  snapshot.def("read_holes", reader<std::uint8_t>("b1", &Snapshot::read_holes));
  snapshot.def("mesh", mesh_of);
  snapshot.def("features", features_of);
  snapshot.def("junctions", junctions_in);
  snapshot.def("conflicts", conflicts_in);
  snapshot.def("instances", instances_in);
  snapshot.def("surface", [](const Snapshot& ground, const std::string& name) {
    return ground.surface(chosen<Surface>(name, {"natural", "modified", "top", "water"}));
  });
  snapshot.def("height", [](const Snapshot& ground, Vec2 at) {
    std::optional<double> height;
    const Result<void> status =
        unlocked([&] { return ground.checked([&] { height = ground.height(at); }); });
    if (!height) value_of(Result<void>(status));
    return height;
  });
  snapshot.def("content_area", [](const Snapshot& ground) {
    Area area;
    ask(ground, [&] { area = ground.content_area(); });
    return area;
  });
  snapshot.def("feature", [](const Snapshot& ground, const std::string& name) {
    const Edit edit = outcome_of([&] { return ground.feature(name); });
    return outcome_of([&] { return format_edit(edit); });
  });
  snapshot.def("flow", [](const Snapshot& ground, Vec2 at) -> py::object {
    const std::optional<Flow> flow = outcome_of([&] { return ground.flow(at); });
    if (!flow) return py::none();
    return py::make_tuple(flow->river, flow->distance, flow->height, flow->velocity, flow->rapids);
  });
  snapshot.def("visible", [](const Snapshot& ground, Vec3 from, Vec3 to) {
    bool is_clear = false;
    ask(ground, [&] { is_clear = ground.visible(from, to); });
    return is_clear;
  });
  snapshot.def("quantities", [](const Snapshot& ground, const std::string& feature) {
    const Quantities moved = outcome_of([&] { return ground.quantities(feature, interruptible); });
    return py::make_tuple(moved.cut_m3, moved.fill_m3, moved.hole_cells);
  });
  snapshot.def("block", [](const Snapshot& ground, std::array<std::int32_t, 3> at) {
    return ground.block_set()
        .types[outcome_of([&] { return ground.block({at[0], at[1], at[2]}); }).type]
        .name;
  });
}

}  // namespace berm::python
