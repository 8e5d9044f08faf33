// undo, redo, history and revert.

#include <fmt/core.h>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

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

class ListSteps final : public WorldCommand {
  Help help() const override {
    return {"history", "List the steps that can be undone or reverted, the newest first",
            "berm history w.berm"};
  }

  Result<void> run_on(World& world, Console& console) override {
    const Result<std::vector<StepInfo>> steps = world.steps();
    if (!steps) return in_input(world_file(), steps.error());
    if (!console.json()) console.print(fmt::format("{:>10}  {:<16}  label\n", "step", "author"));
    for (const StepInfo& step : *steps)
      console.print_rows(console.json() ? as_json(step) : as_row(step));
    return {};
  }

  static std::string as_json(const StepInfo& step) {
    const Report report{{"step", step.id},
                        {"label", step.label},
                        {"author", step.author.empty() ? Report() : Report(step.author)},
                        {"reverts", report_of_step(step.reverts)},
                        {"reverted_by", report_of_step(step.reverted_by)}};
    return report.dump() + '\n';
  }

  static std::string as_row(const StepInfo& step) {
    return fmt::format(
        "{:10}  {:<16}  {}{}\n", step.id, step.author, step.label,
        step.reverted_by != 0 ? fmt::format(" (reverted by {})", step.reverted_by) : "");
  }
};

class Revert final : public WorldCommand {
  Help help() const override {
    return {"revert", "Take back one step, unless later ones overlap it", "berm revert w.berm 12"};
  }

  void declare_rest(Options& options) override {
    options.argument("STEP", "Its number, as apply and history give it", step_);
    options.value("--author", "NAME", "Who reverts it", settings_.author);
  }

  Result<void> run_on(World& world, Console& console) override {
    StepId id = 0;
    if (!parse(step_, id))
      return Error{fmt::format("\"{}\" is no step's number; berm history lists them", step_)};
    const Result<Applied> applied = world.revert(id, settings_);
    if (!applied) return in_input(world_file(), applied.error());
    return save_and_report(world, {{"reverted", id}, {"step", applied->step}}, console);
  }

  std::string step_;
  ApplySettings settings_;
};

}  // namespace

void add_history_commands(Commands& commands) {
  commands.push_back(std::make_unique<Undo>());
  commands.push_back(std::make_unique<Redo>());
  commands.push_back(std::make_unique<ListSteps>());
  commands.push_back(std::make_unique<Revert>());
}

}  // namespace berm::cli
