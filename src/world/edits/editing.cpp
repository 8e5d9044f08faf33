// A World's edits, strokes, undo and redo.

#include "base/require.hpp"
#include "base/try.hpp"
#include "world/edits/edits.hpp"
#include "world/publishing/writer.hpp"

namespace berm {

Result<Applied> World::apply(const Edit& edit, const ApplySettings& settings) {
  return apply(std::span(&edit, 1), settings);
}

Result<Applied> World::apply(std::span<const Edit> edits, const ApplySettings& settings) {
  return writer_->transact(performing(edits, settings), settings, label_of(edits));
}

Result<Applied> World::Writer::transact(const Perform& perform, const ApplySettings& settings,
                                        const std::string& label, StepId reverts) {
  Result<Draft> begun = begin_transaction(*state, *residency, perform, settings);
  BERM_TRY(begun);
  Draft& draft = *begun;
  Result<Finished> finished = finish_transaction(draft, state->hash);
  BERM_TRY(finished);
  Applied& applied = finished->applied;
  for (const std::string& warning : applied.warnings) {
    if (const Log& log = residency->host().log) log(warning);
  }
  if (applied.changed) {
    const auto difference =
        publish(draft.content, {reverts != 0 ? Cause::undo : Cause::commit, draft.claims});
    BERM_TRY(difference);
    if (!stroke) {
      applied.step = state->sequence;
      historian.add(Step{.sequence = applied.step,
                         .label = settings.label.empty() ? label : settings.label,
                         .difference = *difference,
                         .author = settings.author,
                         .reverts = reverts,
                         .reach = draft.reach.encoded()});
    }
  }
  if (stroke) stroke->reach.add(draft.reach);
  return std::move(applied);
}

Result<void> World::begin_stroke(std::string_view label, std::string_view author) {
  BERM_TRY(writer_->require_no_stroke("begin another stroke"));
  BERM_TRY(require_name("the label", label));
  BERM_TRY(require_author(author));
  writer_->stroke = {std::string(label), std::string(author), writer_->state};
  return {};
}

Result<void> World::end_stroke() {
  std::optional<Writer::Stroke>& stroke = writer_->stroke;
  if (!stroke) return fail("there is no stroke to end");
  if (stroke->start->hash != writer_->state->hash) {
    const Result<Comparison> comparison = compare(stroke->start->content, writer_->content(),
                                                  writer_->executor(), &writer_->residency->zstd());
    BERM_TRY(comparison);
    const auto whole = writer_->difference_for_history(*comparison);
    BERM_TRY(whole);
    writer_->historian.add(Step{.sequence = writer_->state->sequence,
                                .label = stroke->label,
                                .difference = *whole,
                                .author = stroke->author,
                                .reach = stroke->reach.encoded()});
  }
  stroke.reset();
  return {};
}

Result<void> World::cancel_stroke() {
  std::optional<Writer::Stroke>& stroke = writer_->stroke;
  if (!stroke) return fail("there is no stroke to cancel");
  if (stroke->start->hash != writer_->state->hash) {
    BERM_TRY(writer_->publish(stroke->start->content, {Cause::undo}));
  }
  stroke.reset();
  return {};
}

Result<void> World::undo() {
  BERM_TRY(writer_->require_no_stroke("undo"));
  const Result<const Step*> step = writer_->historian.next_undo();
  BERM_TRY(step);
  if (*step == nullptr) return fail(ErrorCode::not_found, "there is nothing to undo");
  BERM_TRY(writer_->retrace((*step)->difference, Direction::backward));
  writer_->historian.note_undone();
  return {};
}

Result<void> World::redo() {
  BERM_TRY(writer_->require_no_stroke("redo"));
  const Result<const Step*> step = writer_->historian.next_redo();
  BERM_TRY(step);
  if (*step == nullptr) return fail(ErrorCode::not_found, "there is nothing to redo");
  BERM_TRY(writer_->retrace((*step)->difference, Direction::forward));
  writer_->historian.note_redone();
  return {};
}

History World::history() const {
  History history;
  writer_->residency->note(writer_->historian.summarise(history));
  return history;
}

}  // namespace berm
