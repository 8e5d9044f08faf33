// apply, undo and redo.

#include <algorithm>

#include <fmt/format.h>

#include <berm/text.hpp>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

/// Those where the ground has changed since a cursor's entry.
Result<std::vector<Conflict>> conflicts_since(const World& world, Cursor cursor) {
  std::vector<Area> areas;
  for (const Change& change : world.changes_since(cursor)) areas.push_back(change.area);
  return world.snapshot().conflicts_in(areas);
}

std::string conflict_note(std::span<const Conflict> conflicts) {
  const auto& [kind, features, position, amount] =
      *std::ranges::max_element(conflicts, {}, &Conflict::amount);
  return fmt::format(
      R"(lines cannot be driven in {} place{}; the worst is {} of {} m at {:.0f},{:.0f}, on "{}"; berm info lists them as conflicts)",
      conflicts.size(), conflicts.size() == 1 ? "" : "s", name_of(kind), amount, position.x,
      position.y, fmt::join(features, R"(" and ")"));
}

class Apply final : public WorldCommand {
  Help help() const override {
    return {
        "apply", "Make the edits in a file, or apply a patch: all or nothing, and one undo step",
        R"(echo '{"op": "raise", "at": [10, 20], "radius": 8, "amount": 2.5}' | berm apply w.berm -)"};
  }

  void declare_rest(Options& options) override {
    options.argument("FILE", "Edits in JSON, or a patch; - reads standard input", file_);
    options.value("--label", "TEXT", "Names the undo step", settings_.label);
    options.flag("--hide-actors", "Hide actors on unfit ground, instead of reporting them",
                 settings_.hide_actors);
  }

  Result<void> run_on(World& world, Console& console) override {
    const Result<std::string> input = read_input(file_);
    if (!input) return input.error();
    const auto bytes = std::as_bytes(std::span(*input));
    Report report = Report::object();
    const Cursor before{world.snapshot().sequence(), changed::heights,
                        Cursor::Entries::full_detail};
    const Result<Applied> applied =
        is_patch(bytes) ? world.apply_patch(bytes) : edit(world, *input, report, console);
    if (!applied) return in_input(file_, applied.error());
    report["changed"] = applied->changed;
    const Result<std::vector<Conflict>> conflicts = conflicts_since(world, before);
    if (!conflicts) return conflicts.error();
    if (!conflicts->empty()) console.note(conflict_note(*conflicts));
    if (console.json()) {
      report["conflicts"] = report_of(*conflicts);
      report["placed"] = applied->placed;
      report["stranded"] = Report::array();
      for (const auto& [id, reason] : applied->stranded)
        report["stranded"].push_back({{"id", id}, {"reason", name_of(reason)}});
    }
    if (!applied->changed) console.note("nothing changed, so there is no step to undo");
    return save_and_report(world, report, console);
  }

  Result<Applied> edit(World& world, std::string_view text, Report& report, Console& console) {
    const auto edits = parse_edits(
        text, {std::filesystem::path(file_).parent_path(), world.snapshot(), console.host()});
    if (!edits) return edits.error();
    report["edits"] = edits->size();
    settings_.progress = console.progress("Editing");
    return world.apply(*edits, settings_);
  }

  std::string file_;
  ApplySettings settings_;
};

class Undo final : public WorldCommand {
  Help help() const override { return {"undo", "Take back the last step", "berm undo w.berm"}; }

  Result<void> run_on(World& world, Console& console) override {
    if (const Result<void> done = world.undo(); !done) return in_input(world_file(), done.error());
    return save_and_report(world, {{"undone", world.history().redo.front()}}, console);
  }
};

class Redo final : public WorldCommand {
  Help help() const override {
    return {"redo", "Make the last undone step again", "berm redo w.berm"};
  }

  Result<void> run_on(World& world, Console& console) override {
    if (const Result<void> done = world.redo(); !done) return in_input(world_file(), done.error());
    return save_and_report(world, {{"redone", world.history().undo.front()}}, console);
  }
};

}  // namespace

Result<void> save_and_report(World& world, Report report, Console& console) {
  if (Result<void> saved = world.save(console.saving("Saving")); !saved) return saved;
  report["hash"] = world.hash().hex();
  report["sequence"] = world.snapshot().sequence();
  if (const std::optional<std::uint64_t> source = world.source_sequence(); source || console.json())
    report["source_sequence"] = source ? Report(*source) : Report();
  console.print_receipt(report);
  return {};
}

void add_editing_commands(Commands& commands) {
  commands.push_back(std::make_unique<Apply>());
  commands.push_back(std::make_unique<Undo>());
  commands.push_back(std::make_unique<Redo>());
}

}  // namespace berm::cli
