// info and check.

#include <fmt/core.h>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

Result<Report> describe(const FeatureInfo& feature, const Snapshot& ground, Console& console) {
  const Result<Quantities> quantities =
      ground.quantities(feature.name, console.progress("Measuring"));
  if (!quantities) return quantities.error();
  const Result<std::vector<Wall>> found = ground.walls(feature.name);
  if (!found) return found.error();
  Report walls = Report::array();
  for (const Wall& wall : *found) {
    walls.push_back({{"kind", "retaining"},
                     {"side", wall.side == Wall::Side::left ? "left" : "right"},
                     {"from", wall.from},
                     {"to", wall.to},
                     {"max_height", wall.max_height}});
  }
  // A corridor has no spans, and so makes no holes.
  return Report{{"name", feature.name},        {"kind", feature.kind},
                {"length", feature.length},    {"cut_m3", quantities->cut},
                {"fill_m3", quantities->fill}, {"hole_cells", 0},
                {"spans", Report::array()},    {"walls", walls}};
}

class Info final : public WorldCommand {
  Help help() const override {
    return {"info", "Describe a world and its features", "berm info w.berm --json"};
  }

  Result<void> run_on(World& world, Console& console) override {
    const Snapshot ground = world.snapshot();
    Report report = summary_of(ground);
    report["sequence"] = ground.sequence();
    const auto or_null = [](const auto& value) { return value ? Report(*value) : Report(); };
    report["source_sequence"] = or_null(world.source_sequence());
    const History history = world.history();
    const auto next_of = [](const std::vector<std::string>& labels) {
      return labels.empty() ? Report() : Report(labels.front());
    };
    report["history"] = {{"undo_steps", history.undo.size()},
                         {"next_undo", next_of(history.undo)},
                         {"redo_steps", history.redo.size()},
                         {"next_redo", next_of(history.redo)},
                         {"bytes", history.bytes}};
    report["paint_layers"] = ground.paint_layers();
    report["sea_level"] = or_null(ground.sea_level());
    report["lakes"] = Report::array();
    for (const Lake& lake : ground.lakes())
      report["lakes"].push_back({{"name", lake.name}, {"level", lake.level}});
    report["features"] = Report::array();
    for (const FeatureInfo& feature : ground.features()) {
      const Result<Report> described = describe(feature, ground, console);
      if (!described) return described.error();
      report["features"].push_back(*described);
    }
    if (console.json()) {
      // No world has any of these; the keys are there for the scripts that read them.
      report["layout"] = nullptr;
      report["instances"] = 0;
      report["blocks"] = {{"count", 0}, {"centroid", nullptr}};
    }
    console.print_report(report);
    return {};
  }
};

class Check final : public Command {
  Help help() const override {
    return {"check", "Verify every checksum, and name what is damaged", "berm check w.berm"};
  }

  void declare(Options& options) override { options.argument("WORLD", "A .berm file", file_); }

  Result<void> run(Console& console) override {
    const Result<CheckReport> found = World::check(file_, console.progress("Checking"));
    if (!found) return found.error();
    const std::vector<std::string>& damage = found->damage;
    console.print_report({{"ok", damage.empty()}, {"blobs", found->blobs}, {"damage", damage}});
    if (damage.empty()) return {};
    return Error{
        fmt::format("{}: the file is damaged: {}{}", file_, damage.front(),
                    damage.size() > 1 ? fmt::format(", and {} more", damage.size() - 1) : "")};
  }

  std::string file_;
};

}  // namespace

void add_inspecting_commands(Commands& commands) {
  commands.push_back(std::make_unique<Info>());
  commands.push_back(std::make_unique<Check>());
}

}  // namespace berm::cli
