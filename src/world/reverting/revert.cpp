// A World's steps, and reverting one. No later step has touched what that one did, so its tiles'
// differences are followed backward from the present. Its lists are found as they were about it, by
// going back through those of the later steps.

#include <ranges>

#include <fmt/format.h>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "ground/windows.hpp"
#include "world/publishing/writer.hpp"
#include "world/reverting/stack_places.hpp"
#include "world/stacks.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

Error overlapped(const StepInfo& own, std::span<const StepInfo> later) {
  constexpr std::size_t most_named = 20;
  const auto describe = [](const StepInfo& step) {
    return fmt::format("{} ({}{}{})", step.id, step.label, step.author.empty() ? "" : ", by ",
                       step.author);
  };
  std::vector<std::string> names;
  for (const StepInfo& step : later.first(std::min(most_named, later.size())))
    names.push_back(describe(step));
  if (later.size() > most_named) names.push_back(fmt::format("{} more", later.size() - most_named));
  const bool is_one = later.size() == 1;
  return fail(ErrorCode::conflict, "step {} is overlapped by the later step{} {}; revert {} first",
              describe(own), is_one ? "" : "s", fmt::join(names, ", "), is_one ? "that" : "those");
}

/// As steps_back_to, with their reaches.
Result<std::vector<PastStep>> reaches_back_to(const World::Writer& writer, StepId oldest,
                                              bool with_reverted) {
  Result<std::vector<PastStep>> steps =
      steps_back_to(writer.historian.past(), oldest, with_reverted);
  BERM_TRY(steps);
  for (PastStep& past : *steps) {
    const Step& step = *past.step;
    const Result<Record> record =
        step.long_reach ? writer.record_of(*step.long_reach) : Record{{}, step.reach};
    BERM_TRY(record);
    past.reach = Reach::decode(record->payload);
  }
  return steps;
}

Result<Content> followed_back(const World::Writer& writer, Content content, const Step& step,
                              Share share) {
  const Result<Record> record = writer.record_of(*step.difference);
  BERM_TRY(record);
  Enclosures enclosures = writer.enclosures_of(*step.difference);
  return follow_share(std::move(content), record->payload, share, Direction::backward,
                      writer.packing(&enclosures));
}

/// Takes the tiles of `reverted`, and measures the ranges of those that have them.
Result<void> revert_tiles(const Content& reverted, Draft& draft) {
  const Content present = draft.content;
  const Result<Comparison> comparison = compare(present, reverted, draft.executor);
  BERM_TRY(comparison);
  draft.content.record_maps = reverted.record_maps;
  const auto natural = make_surface(reverted, Surface::natural);
  for (const ChannelDifference& difference : comparison->channels) {
    const ChannelKey& key = difference.key;
    std::vector<TileKey> tiles(difference.tiles.size());
    std::ranges::transform(difference.tiles, tiles.begin(), &TileDifference::key);
    if (key.kind == ChannelKey::Kind::sculpt) {
      BERM_TRY(draft.rewrite_heights(tiles, [&](std::size_t index, Plane& heights) {
        return read_heights(*natural, {}, own_window_of(tiles[index]), heights);
      }));
    } else if (key.journal_bits(1) != changed::paint) {
      BERM_TRY(draft.rewrite_channel(key, tiles, [&](std::size_t index, Plane& values) {
        return reverted.channel(key)->read(own_window_of(tiles[index]), values);
      }));
    } else if (reverted.channels.contains(key)) {
      draft.content.channels[key] = reverted.channel(key);
    } else {
      draft.content.channels.erase(key);
    }
  }
  return {};
}

Result<void> revert_waters(const FeatureStack& before, const FeatureStack& after,
                           FeatureStack& waters) {
  const Result<std::vector<Splice>> splices = compare_stacks(before, after);
  BERM_TRY(splices);
  const Turnover turnover(*splices);
  for (const FeatureEntry* entry : turnover.come) {
    const Result<const FeatureEntry*> present = waters.find(entry->name);
    BERM_TRY(present);
    if (*present != nullptr) BERM_TRY(replace_entry(**present, {}, waters));
  }
  for (const FeatureEntry* entry : turnover.gone) BERM_TRY(insert_by_name(*entry, waters));
  return {};
}

Result<void> revert_features(std::span<const PastStep> steps, std::size_t index,
                             const FeatureStack& before, Draft& draft) {
  FeatureStack& features = draft.content.features;
  Result<std::vector<PlannedSplice>> splices =
      splices_to_revert(steps, index, before, features.size());
  BERM_TRY(splices);
  for (const PlannedSplice& splice : std::views::reverse(*splices))
    draft.reach.add_stack_edit({splice.from, splice.removed, splice.added.size()});
  Result<FeatureStack> next = with_splices(features, std::move(*splices));
  BERM_TRY(next);
  features = std::move(*next);
  return {};
}

Result<void> revert_lists(const World::Writer& writer, std::span<const PastStep> steps,
                          std::size_t index, const Reach& reach, Draft& draft) {
  Result<Content> after = draft.content;
  for (const PastStep& later : steps.first(index)) {
    if (later.reach && !later.reach->changes_lists()) continue;
    after = followed_back(writer, std::move(*after), *later.step, Share::lists);
    BERM_TRY(after);
  }
  const Result<Content> before = followed_back(writer, *after, *steps[index].step, Share::lists);
  BERM_TRY(before);
  Content& content = draft.content;
  if (before->paint_layers != after->paint_layers) content.paint_layers = before->paint_layers;
  if (before->catalogue->hash() != after->catalogue->hash()) content.catalogue = before->catalogue;
  BERM_TRY(revert_waters(before->waters, after->waters, content.waters));
  if (!reach.stack_edits().empty())
    BERM_TRY(revert_features(steps, index, before->features, draft));
  // A long stack of format 1 is hashed otherwise until it is changed.
  for (const auto stack : {&Content::features, &Content::waters}) {
    if ((content.*stack).digest() == (*before.*stack).digest()) content.*stack = *before.*stack;
  }
  return {};
}

}  // namespace

Result<std::vector<StepInfo>> World::steps(StepId oldest) const {
  const Result<std::vector<PastStep>> steps = steps_back_to(writer_->historian.past(), oldest);
  BERM_TRY(steps);
  std::vector<StepInfo> infos(steps->size());
  std::ranges::transform(*steps, infos.begin(), &PastStep::info);
  return infos;
}

Result<StepInfo> World::step(StepId id) const {
  const Past& past = writer_->historian.past();
  const Result<std::vector<PastStep>> steps = steps_back_to(past, id);
  BERM_TRY(steps);
  const Result<std::size_t> index = find_step(past, *steps, id);
  BERM_TRY(index);
  return (*steps)[*index].info();
}

Result<std::vector<StepInfo>> World::steps_overlapping(StepId id) const {
  const Past& past = writer_->historian.past();
  const Result<std::vector<PastStep>> steps = reaches_back_to(*writer_, id, false);
  BERM_TRY(steps);
  const Result<std::size_t> index = find_step(past, *steps, id);
  BERM_TRY(index);
  return berm::steps_overlapping(*steps, *index, true);
}

Result<Applied> World::revert(StepId id, const ApplySettings& settings) {
  BERM_TRY(writer_->require_no_stroke("revert"));
  const Past& past = writer_->historian.past();
  const Result<std::vector<PastStep>> steps = reaches_back_to(*writer_, id, true);
  BERM_TRY(steps);
  const Result<std::size_t> index = find_step(past, *steps, id);
  BERM_TRY(index);
  const PastStep& own = (*steps)[*index];
  if (own.reverted_by != 0) {
    return fail(ErrorCode::conflict,
                "step {} was reverted already, by step {}; revert that to have it back", id,
                own.reverted_by);
  }
  const std::optional<Reach>& reach = own.reach;
  if (!reach) {
    return fail(ErrorCode::unavailable,
                "step {} is a patch or was saved by Berm 0.1.0, so only undo can take it back", id);
  }
  if (const std::vector<StepInfo> later = berm::steps_overlapping(*steps, *index, false);
      !later.empty())
    return overlapped(own.info(), later);

  const auto perform = [&](Draft& draft) -> Result<void> {
    draft.reach = reach->of_revert();
    const Result<Content> tiles = followed_back(*writer_, draft.content, *own.step, Share::tiles);
    BERM_TRY(tiles);
    BERM_TRY(revert_tiles(*tiles, draft));
    if (reach->changes_lists()) BERM_TRY(revert_lists(*writer_, *steps, *index, *reach, draft));
    // The instances that it hid or returned are among its tiles.
    draft.settled = draft.content;
    return {};
  };
  return writer_->transact(perform, settings, fmt::format("revert {}", id), id);
}

}  // namespace berm
