#include "world/publishing/writer.hpp"

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

std::shared_ptr<State> state_of(Content content, std::uint64_t sequence, Lease lease) {
  const Hash hash = hash_of(content);
  return std::make_shared<State>(State{std::move(content), hash, sequence, std::move(lease)});
}

}  // namespace

World::Writer::Writer(WorldFile::Opened opened, const Host& host)
    : file(std::move(opened.file)),
      residency(std::make_shared<Residency>(host)),
      state(state_of(std::move(opened.state.content), opened.state.journal.newest,
                     std::move(opened.lease))),
      historian(std::move(opened.state.past), host.history_bytes,
                [this](const Error& error) { residency->note(error); }),
      journal(std::move(opened.state.journal), host.journal_entries),
      published(View::make(residency, state)) {}

void World::Writer::show(Content content, Lease lease, std::span<const Change> entries) {
  const std::shared_ptr<State> next = state_of(std::move(content), 0, std::move(lease));
  // The new snapshot is made before the lock is taken, and the old one let go after.
  Snapshot snapshot = View::make(residency, next);
  state = next;
  const std::scoped_lock lock(mutex);
  journal.append(entries);
  next->sequence = journal.newest();
  std::swap(published, snapshot);
}

Result<void> World::Writer::publish(const Comparison& comparison, const Occasion& occasion,
                                    Publish record) {
  const Result<Survey> found = survey(comparison, occasion, *residency);
  BERM_TRY(found);
  BERM_TRY(residency->carry_over(content(), comparison.after, found->tiles));
  show(comparison.after, state->lease, found->entries);
  record.sequence = state->sequence;
  record.first_sequence = state->sequence + 1 - found->entries.size();
  historian.add(std::move(record));
  return {};
}

Result<std::shared_ptr<KeptBytes>> World::Writer::publish(const Content& next,
                                                          const Occasion& occasion) {
  const Result<Comparison> comparison = compare(content(), next, executor(), &residency->zstd());
  BERM_TRY(comparison);
  Result<std::shared_ptr<KeptBytes>> difference = difference_for_history(*comparison);
  BERM_TRY(difference);
  BERM_TRY(publish(*comparison, occasion, {.difference = *difference}));
  return difference;
}

Result<std::shared_ptr<KeptBytes>> World::Writer::difference_for_history(
    const Comparison& comparison) const {
  Enclosures enclosures;
  Result<Bytes> bytes = encode_difference(comparison, true, packing(&enclosures));
  BERM_TRY(bytes);
  return Historian::keep(std::move(*bytes), std::move(enclosures.unsaved));
}

Result<void> World::Writer::retrace(const std::shared_ptr<KeptBytes>& difference,
                                    Direction direction) {
  const Result<Content> next = follow(content(), *difference, direction);
  BERM_TRY(next);
  const Result<Comparison> comparison = compare(content(), *next, executor());
  BERM_TRY(comparison);
  const bool backward = direction == Direction::backward;
  return publish(*comparison, {backward ? Cause::undo : Cause::commit},
                 {.difference = difference, .went_backward = backward});
}

Result<Record> World::Writer::record_of(const KeptBytes& kept) const {
  return kept.unsaved ? *kept.unsaved : file.archive()->record(kept.hash);
}

Result<Content> World::Writer::follow(Content from, const KeptBytes& difference,
                                      Direction direction) const {
  const Result<Record> record = record_of(difference);
  BERM_TRY(record);
  Enclosures enclosures = enclosures_of(difference);
  Result<Content> outcome =
      follow_difference(std::move(from), record->payload, direction, packing(&enclosures));
  return outcome ? std::move(outcome)
                 : within("a step of the history cannot be followed", outcome.error());
}

Result<void> World::Writer::require_no_stroke(std::string_view action) const {
  if (!stroke) return {};
  return fail(ErrorCode::busy, "cannot {} during the stroke {}; end or cancel it first", action,
              quote(stroke->label));
}

Saved World::Writer::saved() {
  Saved all{content(), historian.past()};
  const std::scoped_lock lock(mutex);
  all.journal = journal.stored();
  return all;
}

}  // namespace berm
