// info and check.

#include <fmt/core.h>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

Report describe(std::span<const Junction> junctions, bool with_arms) {
  Report list = Report::array();
  for (const auto& [kind, position, features, arms] : junctions) {
    Report report{
        {"kind", name_of(kind)}, {"position", report_of(position)}, {"features", features}};
    for (const auto& [feature, station, forward] :
         std::span(arms).first(with_arms ? arms.size() : 0))
      report["arms"].push_back({{"feature", feature}, {"station", station}, {"forward", forward}});
    list.push_back(std::move(report));
  }
  return list;
}

Report describe(const Layout& layout) {
  const auto pair = [](Vec2 point) { return Report{point.x, point.y}; };
  const auto pairs = [&](const std::vector<Vec2>& points) {
    Report list = Report::array();
    for (const Vec2 point : points) list.push_back(pair(point));
    return list;
  };
  Report report{
      {"clusters", Report::array()}, {"rooms", Report::array()}, {"paths", Report::array()}};
  for (const Cluster& cluster : layout.clusters)
    report["clusters"].push_back({{"centre", pair(cluster.centre)}, {"radius", cluster.radius}});
  for (const Room& room : layout.rooms) {
    report["rooms"].push_back(
        {{"centre", pair(room.centre)},
         {"size", pair(room.size)},
         {"cluster", layout.clusters.empty() ? Report() : Report(room.cluster)},
         {"tags", room.tags},
         {"doors", pairs(room.doors)}});
  }
  for (const Path& path : layout.paths) {
    report["paths"].push_back({{"from", path.from},
                               {"to", path.to},
                               {"width", path.width},
                               {"points", pairs(path.points)}});
  }
  return report;
}

Report describe(const BlockSummary& blocks, const BlockSet& set, bool is_json) {
  const auto point = [&](Vec3 at) {
    return blocks.count > 0 ? Report{at.x, at.y, at.z} : Report();
  };
  Report report{{"count", blocks.count}, {"centroid", point(blocks.centroid)}};
  if (blocks.count == 0 && !is_json) return report;
  report["min"] = point(blocks.min);
  report["max"] = point(blocks.max);
  report["origin"] = point(set.grid.origin);
  report["size"] = set.grid.size;
  return report;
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
    const Result<Report> features = report_of(ground.features(), ground, console);
    if (!features) return features.error();
    report["features"] = *features;
    const Result<std::vector<Junction>> junctions = ground.junctions();
    if (!junctions) return junctions.error();
    report["junctions"] = describe(*junctions, console.json());
    const Result<std::vector<Conflict>> conflicts = ground.conflicts();
    if (!conflicts) return conflicts.error();
    report["conflicts"] = report_of(*conflicts);
    report["instance_types"] = Report::array();
    for (const InstanceType& type : ground.instance_types())
      report["instance_types"].push_back(type.name);
    report["instances"] = ground.instance_count();
    const Layout* layout = ground.layout();
    if (layout != nullptr && !console.json()) {
      report["layout"] = fmt::format("{} rooms in {} clusters, and {} paths", layout->rooms.size(),
                                     layout->clusters.size(), layout->paths.size());
    }
    if (console.json()) report["layout"] = layout != nullptr ? describe(*layout) : Report();
    const Result<BlockSummary> blocks = ground.block_summary();
    if (!blocks) return blocks.error();
    report["blocks"] = describe(*blocks, ground.block_set(), console.json());
    if (Result<void> status = ground.status(); !status) return status;
    console.print_report(report);
    return {};
  }
};

class Check final : public Command {
  Help help() const override {
    return {"check", "Verify every checksum, and name what is damaged", "berm check w.berm"};
  }

  void declare(Options& options) override {
    options.argument("WORLD", "A .berm file", file_);
    options.value("--salvage", "COPY", "Copy what is sound into a new file, and list what is lost",
                  copy_);
    options.flag("--force", "Replace the copy if it exists", force_);
    options.needs("--force", "--salvage");
  }

  Result<void> salvage(Console& console) const {
    const Result<Salvaged> salvaged =
        World::salvage(file_, copy_, {force_, console.saving("Salvaging")});
    if (!salvaged) return salvaged.error();
    console.print_receipt({{"files", {copy_}}, {"lost", salvaged->lost}});
    return {};
  }

  Result<void> run(Console& console) override {
    if (!copy_.empty()) return salvage(console);
    const Result<CheckReport> found = World::check(file_, console.progress("Checking"));
    if (!found && found.error().code == ErrorCode::damaged)
      return Error{found.error().message + "; --salvage copies what is sound", ErrorCode::damaged};
    if (!found) return found.error();
    const std::vector<std::string>& damage = found->damage;
    console.print_report({{"ok", damage.empty()}, {"blobs", found->blobs}, {"damage", damage}});
    if (damage.empty()) return {};
    return Error{
        fmt::format("{}: the file is damaged: {}{}; --salvage copies what is sound", file_,
                    damage.front(),
                    damage.size() > 1 ? fmt::format(", and {} more", damage.size() - 1) : ""),
        ErrorCode::damaged};
  }

  std::string file_;
  std::string copy_;
  bool force_ = false;
};

}  // namespace

void add_inspecting_commands(Commands& commands) {
  commands.push_back(std::make_unique<Info>());
  commands.push_back(std::make_unique<Check>());
}

}  // namespace berm::cli
