// Undo, steps, the journal and patches.

#include "boundary.hpp"

namespace berm::c {
namespace {

void lend_steps(std::span<const StepInfo> steps, berm_take_step take, void* user) {
  const auto convert = [](const StepInfo& step) {
    return berm_step{sizeof(berm_step),  step.id,
                     step.reverts,       step.reverted_by,
                     step.label.c_str(), step.author.c_str()};
  };
  lend_each(steps, convert, take, user);
}

}  // namespace

berm_change to_c(const Change& change) {
  return {sizeof(berm_change), change.sequence, static_cast<int>(change.cause),
          change.bits,         change.levels,   to_c(change.area)};
}

}  // namespace berm::c

using namespace berm;
using namespace berm::c;

berm_status berm_world_steps(const berm_world* world, uint64_t oldest, berm_take_step take,
                             void* user) {
  return guarded([&] { lend_steps(value_of(world_of(world).steps(oldest)), take, user); });
}

berm_status berm_world_steps_overlapping(const berm_world* world, uint64_t step,
                                         berm_take_step take, void* user) {
  return guarded(
      [&] { lend_steps(value_of(world_of(world).steps_overlapping(step)), take, user); });
}

berm_status berm_world_history(const berm_world* world, void (*take)(void*, const berm_history*),
                               void* user) {
  return guarded([&] {
    const History history = world_of(world).history();
    const std::vector<const char*> undo = texts_in_c(history.undo);
    const std::vector<const char*> redo = texts_in_c(history.redo);
    const berm_history own{sizeof own,    undo.size(), redo.size(),
                           history.bytes, undo.data(), redo.data()};
    need(take, "the callback")(user, &own);
  });
}

berm_status berm_world_undo(berm_world* world) {
  return guarded([&] { value_of(world_of(world).undo()); });
}

berm_status berm_world_redo(berm_world* world) {
  return guarded([&] { value_of(world_of(world).redo()); });
}

berm_status berm_world_begin_stroke(berm_world* world, const char* label) {
  return berm_world_begin_stroke_by(world, label, "");
}

berm_status berm_world_begin_stroke_by(berm_world* world, const char* label, const char* author) {
  return guarded([&] {
    value_of(
        world_of(world).begin_stroke(text_of(label, "the label"), text_of(author, "the author")));
  });
}

berm_status berm_world_end_stroke(berm_world* world) {
  return guarded([&] { value_of(world_of(world).end_stroke()); });
}

berm_status berm_world_cancel_stroke(berm_world* world) {
  return guarded([&] { value_of(world_of(world).cancel_stroke()); });
}

berm_status berm_world_changes_since(const berm_world* world, uint64_t* sequence, uint32_t bits,
                                     berm_change* changes, size_t capacity, size_t* count) {
  return guarded([&] {
    Cursor cursor{need(sequence, "the sequence"), static_cast<std::uint16_t>(bits)};
    const auto convert = [](const Change& change) { return to_c(change); };
    write_list(world_of(world).changes_since(cursor), convert, changes, capacity, count);
    *sequence = cursor.sequence;
  });
}

berm_status berm_world_patch_since(const berm_world* world, uint64_t sequence, uint8_t* patch,
                                   size_t capacity, size_t* count) {
  return guarded(
      [&] { copy_list(value_of(world_of(world).patch_since(sequence)), patch, capacity, count); });
}

berm_status berm_world_apply_patch(berm_world* world, const uint8_t* patch, size_t count) {
  return guarded([&] { value_of(world_of(world).apply_patch(bytes_of(patch, count))); });
}

bool berm_is_patch(const uint8_t* bytes, size_t count) {
  return bytes != nullptr && is_patch(bytes_of(bytes, count));
}

berm_status berm_world_source_sequence(const berm_world* world, uint64_t* sequence) {
  return guarded(
      [&] { need(sequence, "the sequence") = world_of(world).source_sequence().value_or(0); });
}
