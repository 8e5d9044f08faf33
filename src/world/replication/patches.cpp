// A World's patches. One is the net difference between a former state and the present one, and the
// former state is found by following the publishes since then backward.

#include "base/try.hpp"
#include "world/publishing/writer.hpp"
#include "world/replication/message.hpp"

namespace berm {

Result<std::vector<std::byte>> World::patch_since(std::uint64_t sequence) const {
  const Past& past = writer_->historian.past();
  if (const std::scoped_lock lock(writer_->mutex); sequence > writer_->journal.newest()) {
    return fail(ErrorCode::not_found, "there is no sequence {} yet; the newest is {}", sequence,
                writer_->journal.newest());
  }
  if (sequence < past.publishes_after) {
    return fail(
        ErrorCode::not_found,
        "the changes since sequence {} are no longer kept, only those since {}; mend the replica "
        "with a repair",
        sequence, past.publishes_after);
  }

  std::vector<const Publish*> since;
  BERM_TRY(past.publishes.visit_back([&](const Publish& publish) {
    if (publish.sequence > sequence) since.push_back(&publish);
    return publish.sequence > sequence;
  }));
  Content former = writer_->content();
  for (const Publish* publish : since) {
    if (publish->first_sequence <= sequence) {
      return fail(
          "sequence {} is in the middle of one change, so no replica can be at it; give {} or {}",
          sequence, publish->first_sequence - 1, publish->sequence);
    }
    Result<Content> earlier =
        writer_->follow(std::move(former), *publish->difference,
                        publish->went_backward ? Direction::forward : Direction::backward);
    BERM_TRY(earlier);
    former = std::move(*earlier);
  }
  const Result<Bytes> difference =
      encode_difference(former, writer_->content(), false, writer_->packing());
  BERM_TRY(difference);
  return Patch{.since = sequence,
               .until = std::max(sequence, writer_->state->sequence),
               .difference = *difference}
      .sealed();
}

Result<bool> World::Writer::has_had(const Patch& patch) const {
  if (patch.is_repair || patch.since == patch.until) return false;
  const Past& past = historian.past();
  const Hash start = start_of(patch.difference);
  if (patch.until == past.source_sequence && end_of(patch.difference) == state->hash) return true;
  // Its hash alone would let a patch in again, once a later one had taken it back.
  std::vector<const Step*> alike;
  std::size_t passed = 0;
  BERM_TRY(past.steps.visit_back([&](const Step& step) {
    if (++passed > past.undone && step.source_after == patch.until) alike.push_back(&step);
    return true;
  }));
  for (const Step* one : alike) {
    const Result<Record> step = record_of(*one->difference);
    BERM_TRY(step);
    if (start_of(step->payload) == start && end_of(step->payload) == end_of(patch.difference))
      return true;
  }
  return false;
}

Result<Applied> World::apply_patch(std::span<const std::byte> patch) {
  BERM_TRY(writer_->require_no_stroke("apply a patch"));
  const Result<Patch> read = Patch::read(patch);
  BERM_TRY(read);
  const std::optional<std::uint64_t> had = source_sequence();
  const Result<bool> repeated = writer_->has_had(*read);
  BERM_TRY(repeated);
  if (*repeated) {
    return fail(
        ErrorCode::conflict,
        "the patch has been applied already: it ends at the source's sequence {}, and this world "
        "is at {}",
        read->until, had.value_or(0));
  }
  if (const Hash start = start_of(read->difference); start != writer_->state->hash) {
    return fail(
        ErrorCode::conflict,
        "the patch is for another state: it starts from hash {}, and this world has {}; ask for a "
        "patch since its source_sequence, or repair it",
        start.hex(), writer_->state->hash.hex());
  }
  const Result<Content> next = follow_difference(writer_->content(), read->difference,
                                                 Direction::forward, writer_->packing());
  if (!next) return within("the patch cannot be followed", next.error());

  const bool changes = hash_of(*next) != writer_->state->hash;
  if (changes) {
    const auto difference = writer_->publish(*next, {Cause::sculpt});
    BERM_TRY(difference);
    writer_->historian.add(Step{writer_->state->sequence, read->is_repair ? "repair" : "patch",
                                *difference, had, read->until});
  }
  writer_->historian.set_source_sequence(read->until);
  return Applied{.changed = changes, .step = changes ? writer_->state->sequence : 0};
}

std::optional<std::uint64_t> World::source_sequence() const {
  return writer_->historian.past().source_sequence;
}

}  // namespace berm
