// apply.

#include <algorithm>

#include <fmt/format.h>

#include <berm/text.hpp>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

/// Those where the ground has changed.
Result<std::vector<Conflict>> conflicts_after(std::span<const Change> changes,
                                              const Snapshot& ground) {
  std::vector<Area> areas;
  for (const Change& change : changes) {
    if ((change.bits & changed::heights) != 0 && change.levels == 0) areas.push_back(change.area);
  }
  return ground.conflicts_in(areas);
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
    options.value("--author", "NAME", "Who makes it", settings_.author);
    options.flag("--dry-run", "Report what the edits would do, and save nothing", is_dry_run_);
    options.flag("--hide-actors", "Hide actors on unfit ground, instead of reporting them",
                 settings_.hide_actors);
  }

  Result<void> run_on(World& world, Console& console) override {
    const Result<std::string> input = read_input(file_);
    if (!input) return input.error();
    const Snapshot before = world.snapshot();
    Report report = Report::object();
    if (const auto bytes = std::as_bytes(std::span(*input)); is_patch(bytes)) {
      const Result<Applied> applied = world.apply_patch(bytes);
      return applied ? conclude(world, before, *applied, report, console)
                     : in_input(file_, applied.error());
    }
    const auto edits =
        parse_edits(*input, {std::filesystem::path(file_).parent_path(), before, console.host()});
    if (!edits) return in_input(file_, edits.error());
    report["edits"] = edits->size();
    settings_.progress = console.progress("Editing");
    if (!is_dry_run_) {
      const Result<Applied> applied = world.apply(*edits, settings_);
      return applied ? conclude(world, before, *applied, report, console)
                     : in_input(file_, applied.error());
    }
    const Result<Snapshot> preview = before.with(*edits, settings_);
    const Result<Applied> applied = preview ? preview->applied() : preview.error();
    if (!applied) return in_input(file_, applied.error());
    for (const std::string& warning : applied->warnings) console.note(warning);
    return report_dry_run(before, *preview, *applied, report, console);
  }

  /// The world has taken the change, though its file has not.
  Result<void> conclude(World& world, const Snapshot& before, const Applied& applied, Report report,
                        Console& console) const {
    if (is_dry_run_) return report_dry_run(before, world.snapshot(), applied, report, console);
    Cursor cursor{before.sequence(), changed::heights};
    if (Result<void> done =
            describe(applied, world.changes_since(cursor), world.snapshot(), report, console);
        !done)
      return done;
    if (applied.changed || console.json()) report["step"] = report_of_step(applied.step);
    if (!applied.changed) console.note("nothing changed, so there is no step to undo");
    return save_and_report(world, report, console);
  }

  static Result<void> report_dry_run(const Snapshot& before, const Snapshot& after,
                                     const Applied& applied, Report report, Console& console) {
    const Result<std::vector<Change>> changes = after.changes_since(before);
    if (!changes) return changes.error();
    if (Result<void> done = describe(applied, *changes, after, report, console); !done) return done;
    const Result<ChangedFeatures> touched = after.changed_features(before);
    const Result<Report> features =
        touched ? report_of(touched->laid, after, console) : touched.error();
    if (!features) return features.error();
    const Result<InstanceChanges> instances = after.instance_changes(before);
    if (!instances) return instances.error();
    report["features"] = *features;
    report["removed"] = touched->removed;
    report["instances_hidden"] = instances->hidden.size();
    report["instances_returned"] = instances->returned.size();
    report["hash"] = after.hash().hex();
    report["dry_run"] = true;
    console.print_report(report);
    return {};
  }

  static Result<void> describe(const Applied& applied, std::span<const Change> changes,
                               const Snapshot& ground, Report& report, Console& console) {
    report["changed"] = applied.changed;
    const Result<std::vector<Conflict>> conflicts = conflicts_after(changes, ground);
    if (!conflicts) return conflicts.error();
    if (!conflicts->empty()) console.note(conflict_note(*conflicts));
    if (!console.json()) return {};
    report["conflicts"] = report_of(*conflicts);
    report["placed"] = applied.placed;
    report["stranded"] = Report::array();
    for (const auto& [id, reason] : applied.stranded)
      report["stranded"].push_back({{"id", id}, {"reason", name_of(reason)}});
    return {};
  }

  bool is_dry_run_ = false;
  std::string file_;
  ApplySettings settings_;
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

void add_editing_commands(Commands& commands) { commands.push_back(std::make_unique<Apply>()); }

}  // namespace berm::cli
