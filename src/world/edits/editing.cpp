// A World's edits, strokes, undo and redo.

#include "base/require.hpp"
#include "base/try.hpp"
#include "world/edits/edits.hpp"
#include "world/edits/following.hpp"
#include "world/publishing/writer.hpp"

namespace berm {

Result<Applied> World::apply(const Edit& edit, const ApplySettings& settings) {
  return apply(std::span(&edit, 1), settings);
}

Result<Applied> World::apply(std::span<const Edit> edits, const ApplySettings& settings) {
  if (!settings.label.empty()) {
    BERM_TRY(require_name("the label", settings.label));
  }
  ApplySettings labelled = settings;
  if (settings.label.empty()) labelled.label = label_of(edits);
  const bool names_edits = edits.size() > 1 || settings.label.empty();
  return writer_->transact([&](Draft& draft) { return perform_all(edits, names_edits, draft); },
                           labelled);
}

Result<Applied> World::Writer::transact(const std::function<Result<void>(Draft&)>& perform,
                                        const ApplySettings& settings) {
  Draft draft{content(), executor(), residency->cache(), settings.progress, settings.hide_actors};
  BERM_TRY(perform(draft));
  if (draft.own_catalogue) draft.own_catalogue->seal();
  BERM_TRY(settle_instances(draft));
  if (!draft.stranded.empty()) draft.warnings.push_back(stranding_warning(draft.stranded));
  for (const std::string& warning : draft.warnings) {
    if (const Log& log = residency->host().log) log(warning);
  }
  Applied applied{hash_of(draft.content) != state->hash, std::move(draft.warnings),
                  std::move(draft.placed), std::move(draft.stranded)};
  if (!applied.changed) return applied;
  const auto difference = publish(draft.content, {.claims = draft.claims});
  BERM_TRY(difference);
  if (!stroke) historian.add(Step{state->sequence, settings.label, *difference});
  return applied;
}

Result<void> World::begin_stroke(std::string_view label) {
  BERM_TRY(writer_->require_no_stroke("begin another stroke"));
  BERM_TRY(require_name("the label", label));
  writer_->stroke = {std::string(label), writer_->state};
  return {};
}

Result<void> World::end_stroke() {
  std::optional<Writer::Stroke>& stroke = writer_->stroke;
  if (!stroke) return fail("there is no stroke to end");
  if (stroke->start->hash != writer_->state->hash) {
    Result<Bytes> whole =
        encode_difference(stroke->start->content, writer_->content(), true, writer_->packing());
    BERM_TRY(whole);
    writer_->historian.add(
        Step{writer_->state->sequence, stroke->label, Historian::keep(std::move(*whole))});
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
