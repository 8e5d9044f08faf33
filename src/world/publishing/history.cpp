#include "world/publishing/history.hpp"

namespace berm {
namespace {

/// What a list and the file add to a difference, about.
constexpr std::size_t overhead_bytes = 128;

std::size_t cost_of(const Step& step) {
  return step.difference->size + step.label.size() + overhead_bytes;
}
std::size_t cost_of(const Publish& publish) { return publish.difference->size + overhead_bytes; }

/// The newest stays, so that even a huge edit can be undone and sent.
template <class Item>
bool must_drop_oldest(const std::deque<Item>& items, std::size_t bytes, std::size_t budget) {
  return bytes > budget && (items.size() > 1 || budget == 0);
}

}  // namespace

Historian::Historian(Past past, std::size_t budget_bytes)
    : past_(std::move(past)), budget_(budget_bytes) {
  for (const Step& step : past_.steps) step_bytes_ += cost_of(step);
  for (const Publish& publish : past_.publishes) publish_bytes_ += cost_of(publish);
}

History Historian::summary() const {
  History history{.bytes = step_bytes_};
  const std::size_t done = past_.steps.size() - past_.undone;
  for (std::size_t index = done; index-- > 0;) history.undo.push_back(past_.steps[index].label);
  for (std::size_t index = done; index < past_.steps.size(); ++index)
    history.redo.push_back(past_.steps[index].label);
  return history;
}

std::shared_ptr<KeptDifference> Historian::keep(Bytes difference) {
  Record record{{}, std::move(difference)};
  return std::make_shared<KeptDifference>(
      KeptDifference{hash_of(record), record.payload.size(), std::move(record)});
}

void Historian::add(Step step) {
  for (; past_.undone > 0; --past_.undone, past_.steps.pop_back())
    step_bytes_ -= cost_of(past_.steps.back());
  step_bytes_ += cost_of(past_.steps.emplace_back(std::move(step)));
  for (; must_drop_oldest(past_.steps, step_bytes_, budget_); past_.steps.pop_front())
    step_bytes_ -= cost_of(past_.steps.front());
}

void Historian::add(Publish publish) {
  publish_bytes_ += cost_of(past_.publishes.emplace_back(std::move(publish)));
  for (; must_drop_oldest(past_.publishes, publish_bytes_, budget_); past_.publishes.pop_front()) {
    publish_bytes_ -= cost_of(past_.publishes.front());
    past_.publishes_after = past_.publishes.front().sequence;
  }
}

const Step* Historian::next_undo() const {
  return past_.undone < past_.steps.size() ? &past_.steps[past_.steps.size() - past_.undone - 1]
                                           : nullptr;
}

const Step* Historian::next_redo() const {
  return past_.undone > 0 ? &past_.steps[past_.steps.size() - past_.undone] : nullptr;
}

void Historian::note_undone() {
  const Step& step = *next_undo();
  if (step.source_before != step.source_after) past_.source_sequence = step.source_before;
  ++past_.undone;
}

void Historian::note_redone() {
  const Step& step = *next_redo();
  if (step.source_before != step.source_after) past_.source_sequence = step.source_after;
  --past_.undone;
}

void Historian::note_saved() {
  for (const Step& step : past_.steps) step.difference->unsaved.reset();
  for (const Publish& publish : past_.publishes) publish.difference->unsaved.reset();
}

}  // namespace berm
