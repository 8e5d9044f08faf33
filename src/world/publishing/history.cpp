#include "world/publishing/history.hpp"

namespace berm {
namespace {

/// Drops the oldest until the rest fit, and gives the sequence of the last to go. The newest stays,
/// so that even a huge edit can be undone and sent.
template <class Item>
std::optional<std::uint64_t> trim(ChunkedList<Item>& items, std::size_t budget,
                                  const Historian::NoteFailure& note) {
  std::optional<std::uint64_t> last;
  while (items.size() > (budget == 0 ? 0 : 1) && items.weight() > budget) {
    const Result<std::uint64_t> dropped = items.pop_front();
    if (!dropped) note(within("the oldest steps of the history", dropped.error()));
    // Any other failure may pass, so the steps are kept until it does.
    if (!dropped && dropped.error().code != ErrorCode::damaged) break;
    last = dropped ? *dropped : items.pop_front_chunk();
  }
  return last;
}

}  // namespace

Historian::Historian(Past past, std::size_t budget_bytes, NoteFailure note)
    : past_(std::move(past)), budget_(budget_bytes), note_(std::move(note)) {}

Result<void> Historian::summarise(History& history) const {
  history = {.bytes = past_.steps.weight()};
  Result<void> listed = past_.steps.visit_back([&](const Step& step) {
    (history.redo.size() < past_.undone ? history.redo : history.undo).push_back(step.label);
    return true;
  });
  std::ranges::reverse(history.redo);
  return listed;
}

std::shared_ptr<KeptBytes> Historian::keep(Bytes bytes, std::vector<TileRecord> enclosed) {
  Record record{{}, std::move(bytes)};
  std::size_t size = record.payload.size();
  for (const TileRecord& each : enclosed) {
    record.links.push_back(hash_of(*each));
    size += each->payload.size();
  }
  return std::make_shared<KeptBytes>(
      KeptBytes{hash_of(record), size, std::move(record), std::move(enclosed)});
}

void Historian::add(Step step) {
  constexpr std::size_t longest_in_a_chunk = 512;
  if (step.reach.size() > longest_in_a_chunk) step.long_reach = keep(std::exchange(step.reach, {}));
  for (; past_.undone > 0; --past_.undone) past_.steps.pop_back();
  unsaved_from_ = std::min(unsaved_from_, step.sequence);
  past_.steps.push_back(std::move(step));
  trim(past_.steps, budget_, note_);
}

void Historian::add(Publish publish) {
  unsaved_from_ = std::min(unsaved_from_, publish.sequence);
  past_.publishes.push_back(std::move(publish));
  past_.publishes_after = trim(past_.publishes, budget_, note_).value_or(past_.publishes_after);
}

Result<const Step*> Historian::next_undo() const {
  return past_.undone < past_.steps.size() ? past_.steps.from_back(past_.undone) : nullptr;
}

Result<const Step*> Historian::next_redo() const {
  return past_.undone > 0 ? past_.steps.from_back(past_.undone - 1) : nullptr;
}

void Historian::note_undone() {
  const Step& step = **next_undo();
  if (step.source_before != step.source_after) past_.source_sequence = step.source_before;
  ++past_.undone;
}

void Historian::note_redone() {
  const Step& step = **next_redo();
  if (step.source_before != step.source_after) past_.source_sequence = step.source_after;
  --past_.undone;
}

void Historian::note_saved(const std::shared_ptr<const Archive>& archive) {
  past_.steps.read_from(archive);
  past_.publishes.read_from(archive);
  const auto let_go = [&](const auto& item) {
    for (const auto* kept : kept_by(item)) **kept = {(*kept)->hash, (*kept)->size};
    return item.sequence >= unsaved_from_;
  };
  // A chunk that cannot be read has nothing in memory to let go of.
  static_cast<void>(past_.steps.visit_back(let_go, unsaved_from_));
  static_cast<void>(past_.publishes.visit_back(let_go, unsaved_from_));
  unsaved_from_ = UINT64_MAX;
}

}  // namespace berm
