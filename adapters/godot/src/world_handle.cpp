#include <berm/text.hpp>

#include "classes.hpp"
#include "handles.hpp"

namespace berm::godot {
namespace {

/// Godot's editor keeps every step, and must be able to undo them all.
constexpr std::size_t history_bytes = std::size_t{512} << 20U;

Host host() { return {.executor = thread_pool(), .history_bytes = history_bytes}; }

Result<Variant> bytes_if_any(const Result<std::vector<std::byte>>& bytes) {
  if (!bytes) return bytes.error();
  return Variant::packed(*bytes);
}

/// It is the shipped world, repaired until it is like the open one.
Result<World> copy_of(const OpenWorld& open) {
  Result<World> copy = World::load_game(open.shipped, open.untouched);
  if (!copy) return copy;
  const Snapshot source = open.world.snapshot();
  Repair repair(copy->snapshot());
  while (!repair.done()) {
    const Result<std::vector<std::byte>> answer = Repair::answer(source, repair.question());
    if (const Result<void> taken = answer ? repair.take(*answer) : answer.error(); !taken)
      return taken.error();
  }
  const Result<std::vector<std::byte>> patch = repair.patch();
  if (const Result<Applied> mended = patch ? copy->apply_patch(*patch) : patch.error(); !mended)
    return mended.error();
  return copy;
}

}  // namespace

Variant outcome_of(const Result<void>& done) {
  if (done) return Variant::dictionary({});
  return Variant::dictionary(
      {{"error", done.error().message}, {"code", name_of(done.error().code)}});
}

Variant outcome_of(const Result<Applied>& applied) {
  if (!applied) return outcome_of(Result<void>(applied.error()));
  return Variant::dictionary({{"changed", applied->changed},
                              {"warnings", Variant::array(applied->warnings)},
                              {"placed", Variant::packed(applied->placed, "to_int64_array")}});
}

Result<std::vector<Edit>> edits_in(const std::string& json, const Snapshot& ground) {
  return parse_edits_with({}, json, {.ground = ground});
}

Result<std::shared_ptr<OpenWorld>> WorldHandle::open_world() const {
  if (!open_)
    return Error{"the terrain has no world; see the error of its opening", ErrorCode::unavailable};
  return open_;
}

template <class Work>
auto WorldHandle::alone(Work work) -> decltype(work(std::declval<World&>())) {
  if (!open_) return open_world().error();
  const std::scoped_lock lock(open_->writer);
  return work(open_->world);
}

Variant WorldHandle::create(const std::string& recipe, std::int64_t seed, double spacing,
                            bool has_foliage, Bytes saved) {
  Result<Recipe> own =
      recipe.find('{') != std::string::npos ? parse_recipe(recipe) : preset(recipe);
  if (own && has_foliage) own = with_foliage(*own);
  return adopt(World::create({own, static_cast<std::uint64_t>(seed), spacing}, host()), saved);
}

Variant WorldHandle::open(Bytes file, Bytes saved) {
  return adopt(World::from_bytes(file, host()), saved);
}

Variant WorldHandle::adopt(Result<World> shipped, Bytes saved) {
  if (!shipped) return outcome_of(Result<void>(shipped.error()));
  const Snapshot first = shipped->snapshot();
  Result<std::vector<std::byte>> untouched = shipped->save_game(first, {.history = false});
  if (!untouched) return outcome_of(Result<void>(untouched.error()));
  Result<World> world = saved.empty() ? std::move(shipped) : World::load_game(first, saved, host());
  if (!world) return outcome_of(Result<void>(world.error()));
  cursor_ = {world->snapshot().sequence(), changed::anything & ~changed::residency};
  // NOLINTNEXTLINE(modernize-make-shared): that cannot fill an aggregate in every compiler.
  open_.reset(new OpenWorld{std::move(*world), first, std::move(*untouched)});
  return outcome_of(Result<void>());
}

Result<void> WorldHandle::set_origin(double east, double north) {
  if (!open_) return {};
  open_->origin->east = east;
  open_->origin->north = north;
  return {};
}

Variant WorldHandle::apply(const std::string& json, const std::string& label) {
  return outcome_of(alone([&](World& world) -> Result<Applied> {
    const Result<std::vector<Edit>> edits = edits_in(json, world.snapshot());
    if (!edits) return edits.error();
    return world.apply(*edits, {.label = label});
  }));
}

Variant WorldHandle::apply_patch(Bytes patch) {
  return outcome_of(alone([&](World& world) { return world.apply_patch(patch); }));
}

Variant WorldHandle::begin_stroke(const std::string& label) {
  return outcome_of(alone([&](World& world) { return world.begin_stroke(label); }));
}

template <Result<void> (World::*step)()>
Variant WorldHandle::take() {
  return outcome_of(alone([](World& world) { return (world.*step)(); }));
}

Result<Variant> WorldHandle::history() {
  return alone([](const World& world) -> Result<Variant> {
    const History own = world.history();
    return Variant::dictionary(
        {{"undo", Variant::array(own.undo)}, {"redo", Variant::array(own.redo)}});
  });
}

Result<Variant> WorldHandle::patch_since(std::int64_t sequence) {
  return bytes_if_any(alone([&](const World& world) { return world.patch_since(sequence); }));
}

/// A world in the middle of a stroke cannot be saved, so a copy of it is.
Result<Variant> WorldHandle::saved_by(const auto& save) {
  return bytes_if_any(alone([&](const World& world) -> Result<std::vector<std::byte>> {
    Result<std::vector<std::byte>> bytes = save(world);
    if (bytes || bytes.error().code != ErrorCode::busy) return bytes;
    const Result<World> copy = copy_of(*open_);
    return copy ? save(*copy) : copy.error();
  }));
}

Result<Variant> WorldHandle::to_bytes() {
  return saved_by([](const World& world) { return world.to_bytes(); });
}

/// They are empty for a world that is as it was shipped.
Result<Variant> WorldHandle::saved_edits() {
  return saved_by([&](const World& world) -> Result<std::vector<std::byte>> {
    if (world.hash() == open_->shipped.hash()) return std::vector<std::byte>();
    return world.save_game(open_->shipped, {.history = false});
  });
}

/// The journal's entries since it was last asked.
Result<Variant> WorldHandle::changes() {
  if (!open_) return open_world().error();
  return Variant::array(open_->world.changes_since(cursor_), [&](const Change& change) {
    return Variant::dictionary(
        {{"area", open_->origin->to_godot(change.area)}, {"what", change.bits}});
  });
}

void WorldHandle::expose() {
  using Own = WorldHandle;
  Exposed<Own>()
      .add<&Own::create>("create")
      .add<&Own::open>("open")
      .add<&Own::set_origin>("set_origin")
      .add<&Own::apply>("apply")
      .add<&Own::apply_patch>("apply_patch")
      .add<&Own::begin_stroke>("begin_stroke")
      .add<&Own::take<&World::end_stroke>>("end_stroke")
      .add<&Own::take<&World::cancel_stroke>>("cancel_stroke")
      .add<&Own::take<&World::undo>>("undo")
      .add<&Own::take<&World::redo>>("redo")
      .add<&Own::history>("history")
      .add<&Own::patch_since>("patch_since")
      .add<&Own::to_bytes>("to_bytes")
      .add<&Own::saved_edits>("saved_edits")
      .add<&Own::changes>("changes");
}

}  // namespace berm::godot
