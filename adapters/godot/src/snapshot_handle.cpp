#include <berm/text.hpp>

#include "classes.hpp"
#include "handles.hpp"

namespace berm::godot {
namespace {

/// By the bits of BermSnapshot.Meet.
SceneFilter filter_of(std::int64_t kinds) {
  return {(kinds & 1) != 0, (kinds & 2) != 0, (kinds & 4) != 0, (kinds & 8) != 0};
}

Variant name_if_any(const auto& value) { return value ? name_of(*value) : ""; }

const Snapshot& nothing() {
  static const Snapshot ground = World::of_blocks().value().snapshot();
  return ground;
}

}  // namespace

SnapshotHandle::SnapshotHandle() : ground_(nothing()), origin_(std::make_shared<Origin>()) {}

Result<void> SnapshotHandle::take(const WorldHandle* world) {
  const Result<std::shared_ptr<OpenWorld>> open = world->open_world();
  if (!open) return {};
  ground_ = (*open)->world.snapshot();
  origin_ = (*open)->origin;
  return {};
}

/// If it is refused, this is the earlier one.
Variant SnapshotHandle::preview(const SnapshotHandle* earlier, const std::string& json) {
  *this = *earlier;
  const Result<std::vector<Edit>> edits = edits_in(json, ground_);
  const Result<Snapshot> made = edits ? ground_.with(*edits) : edits.error();
  if (!made) return outcome_of(Result<void>(made.error()));
  ground_ = *made;
  return outcome_of(Result<void>());
}

Result<Variant> SnapshotHandle::checked(auto query) const {
  Variant answer;
  if (const Result<void> read = ground_.checked([&] { answer = query(); }); !read)
    return read.error();
  return answer;
}

Variant SnapshotHandle::hash() const { return ground_.hash().hex(); }

Variant SnapshotHandle::sequence() const { return ground_.sequence(); }

Variant SnapshotHandle::paint_layers() const { return Variant::array(ground_.paint_layers()); }

Variant SnapshotHandle::content_area() const { return origin_->to_godot(ground_.content_area()); }

Result<Variant> SnapshotHandle::height(Vector3 point) const {
  return checked([&] {
    const std::optional<double> metres = ground_.height(origin_->in_plan(point));
    return metres ? Variant(*metres) : Variant();
  });
}

Result<Variant> SnapshotHandle::sample(Vector3 point) const {
  return checked([&] {
    const std::optional<Sample> own = ground_.sample(origin_->in_plan(point));
    if (!own) return Variant();
    return Variant::dictionary({{"height", own->height},
                                {"normal", turned(own->normal)},
                                {"ground_class", name_of(own->ground_class)},
                                {"paint", ground_.paint_layers()[own->paint.layers[0]]},
                                {"is_hole", own->hole}});
  });
}

Variant SnapshotHandle::variant_of(const std::optional<SceneHit>& hit) const {
  if (!hit) return {};
  return Variant::dictionary({{"position", origin_->to_godot(hit->position)},
                              {"normal", turned(hit->normal)},
                              {"distance", hit->distance},
                              {"kind", name_of(hit->kind)},
                              {"feature", hit->feature},
                              {"material", name_if_any(hit->material)}});
}

Result<Variant> SnapshotHandle::raycast(Vector3 from, Vector3 direction, double distance,
                                        std::int64_t kinds) const {
  const Ray ray{origin_->to_berm(from), turned_back(direction), distance};
  return checked([&] { return variant_of(ground_.raycast_scene(ray, filter_of(kinds))); });
}

Result<Variant> SnapshotHandle::floor(Vector3 point, double step_up, std::int64_t kinds) const {
  return checked([&] {
    return variant_of(ground_.floor(origin_->to_berm(point), filter_of(kinds), step_up));
  });
}

/// An empty area stands for the whole world.
Result<Variant> SnapshotHandle::features(Rect2 area) const {
  const Result<std::vector<FeatureInfo>> all =
      area.width > 0 ? ground_.features(origin_->to_berm(area)) : ground_.features();
  if (!all) return all.error();
  const auto span_of = [](const Span& span) {
    return Variant::dictionary(
        {{"kind", name_of(span.kind)}, {"from", span.from}, {"to", span.to}});
  };
  return Variant::array(*all, [&](const FeatureInfo& feature) {
    return Variant::dictionary({{"name", feature.name},
                                {"kind", feature.kind},
                                {"running", name_if_any(feature.running)},
                                {"length", feature.length},
                                {"area", origin_->to_godot(feature.area)},
                                {"spans", Variant::array(feature.spans, span_of)}});
  });
}

Result<Variant> SnapshotHandle::feature_json(const std::string& feature) const {
  const Result<Edit> edit = ground_.feature(feature);
  const Result<std::string> json = edit ? format_edit(*edit) : edit.error();
  if (!json) return json.error();
  return Variant(*json);
}

Result<Variant> SnapshotHandle::quantities(const std::string& feature) const {
  const Result<Quantities> moved = ground_.quantities(feature);
  if (!moved) return moved.error();
  return Variant::dictionary({{"cut_m3", moved->cut_m3}, {"fill_m3", moved->fill_m3}});
}

Result<Variant> SnapshotHandle::pose(const std::string& line, double distance,
                                     std::int64_t lane) const {
  const Result<Line> own = ground_.line(line);
  if (!own) return own.error();
  const auto number = static_cast<int>(std::min<std::int64_t>(lane, INT32_MAX));
  const Result<Pose> pose =
      own->pose_at_distance(distance, lane >= 0 ? std::optional(number) : std::nullopt);
  if (!pose) return pose.error();
  return Variant::dictionary({{"position", origin_->to_godot(pose->position)},
                              {"forward", turned(pose->tangent)},
                              {"up", turned(pose->up)},
                              {"station", pose->station},
                              {"grade", pose->grade},
                              {"curvature", pose->curvature},
                              {"span", name_if_any(pose->span)},
                              {"lanes", pose->lanes}});
}

Result<Variant> SnapshotHandle::locate(Vector3 point, const std::string& line) const {
  const Vec2 at = origin_->in_plan(point);
  std::string nearest = line;
  if (line.empty()) {
    const Result<std::optional<LinePoint>> any = ground_.nearest_line(at);
    if (!any) return any.error();
    if (!*any) return Variant();
    nearest = (*any)->feature;
  }
  const Result<Line> own = ground_.line(nearest);
  const Result<LinePoint> found = own ? own->locate(at) : own.error();
  const Result<Pose> pose = found ? own->pose(found->station) : found.error();
  if (!pose) return pose.error();
  return Variant::dictionary({{"line", nearest},
                              {"distance", pose->distance},
                              {"offset", found->offset},
                              {"position", origin_->to_godot(found->position)}});
}

Result<Variant> SnapshotHandle::flow(Vector3 point) const {
  const Result<std::optional<Flow>> found = ground_.flow(origin_->in_plan(point));
  if (!found) return found.error();
  const std::optional<Flow>& flow = *found;
  if (!flow) return Variant();
  return Variant::dictionary({{"river", flow->river},
                              {"height", flow->height},
                              {"velocity", turned(Vec3{flow->velocity.x, flow->velocity.y, 0})},
                              {"rapids", flow->rapids}});
}

Result<Variant> SnapshotHandle::instances(Rect2 area) const {
  Result<std::vector<Instance>> all = ground_.instances(origin_->to_berm(area));
  if (!all) return all.error();
  std::erase_if(*all, [](const Instance& own) { return own.hidden.has_value(); });
  return Variant::array(*all, [&](const Instance& own) {
    return Variant::dictionary({{"id", own.id},
                                {"type", ground_.instance_types()[own.type].name},
                                {"position", origin_->to_godot(own.position)}});
  });
}

void SnapshotHandle::expose() {
  using Own = SnapshotHandle;
  Exposed<Own>()
      .add<&Own::take>("take")
      .add<&Own::preview>("preview")
      .add<&Own::hash>("content_hash")
      .add<&Own::sequence>("sequence")
      .add<&Own::paint_layers>("paint_layers")
      .add<&Own::content_area>("content_area")
      .add<&Own::height>("height")
      .add<&Own::sample>("sample")
      .add<&Own::raycast>("raycast")
      .add<&Own::floor>("floor_under")
      .add<&Own::features>("features")
      .add<&Own::feature_json>("feature_json")
      .add<&Own::quantities>("quantities")
      .add<&Own::pose>("pose")
      .add<&Own::locate>("locate")
      .add<&Own::flow>("flow")
      .add<&Own::instances>("instances");
}

}  // namespace berm::godot
