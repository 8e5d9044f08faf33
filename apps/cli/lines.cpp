// stations and locate.

#include <fmt/core.h>

#include <berm/export.hpp>
#include <berm/text.hpp>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

class Stations final : public WorldCommand {
  Help help() const override {
    return {"stations", "List a corridor's long section", "berm stations w.berm main --step 25"};
  }

  void declare_rest(Options& options) override {
    options.argument("NAME", "The corridor", name_);
    options.value("--step", "M", "From one station to the next (10)", step_);
    options.value("--picture", "FILE.svg", "Also draw the ground, the profile and the spans",
                  picture_);
    options.force(force_);
  }

  Result<void> run_on(World& world, Console& console) override {
    const Result<std::vector<Station>> stations = world.snapshot().stations(name_, step_);
    if (!stations) return in_input(world_file(), stations.error());
    if (picture_) {
      Result<void> drawn =
          save_long_section(*stations, *picture_, {force_, console.saving("Saving")});
      if (!drawn) return drawn;
    }
    if (!console.json()) {
      console.print(fmt::format("{:>11} {:>14} {:>14} {:>11} {:>11} {:>8} {:>8} {:>10}  span\n",
                                "station", "x", "y", "z", "ground", "heading", "grade",
                                "curvature"));
    }
    for (const Station& row : *stations)
      console.print_rows(console.json() ? as_json(row) : as_row(row));
    return {};
  }

  static std::string as_json(const Station& row) {
    const auto [x, y, z] = row.position;
    // Adding zero turns -0 into 0.
    const Report report{{"station", row.station},
                        {"position", {x, y, z}},
                        {"ground", row.ground ? Report(*row.ground) : Report()},
                        {"span", row.span ? Report(name_of(*row.span)) : Report()},
                        {"cant", row.cant},
                        {"heading", row.heading + 0.0},
                        {"grade", row.grade + 0.0},
                        {"curvature", row.curvature + 0.0}};
    return report.dump() + '\n';
  }

  static std::string as_row(const Station& row) {
    const auto [x, y, z] = row.position;
    return fmt::format("{:11.3f} {:14.3f} {:14.3f} {:11.3f} {:>11} {:8.3f} {:8.5f} {:10.7f}  {}\n",
                       row.station, x, y, z,
                       row.ground ? fmt::format("{:.3f}", *row.ground) : "no data", row.heading,
                       row.grade, row.curvature, row.span ? name_of(*row.span) : "");
  }

  std::string name_;
  double step_ = 10;
  std::optional<std::string> picture_;
  bool force_ = false;
};

class Locate final : public WorldCommand {
  Help help() const override {
    return {"locate", "Give the nearest line to points: rows of x,y",
            "echo 100,7 | berm locate w.berm"};
  }

  void declare_rest(Options& options) override {
    options.optional_argument("FILE", "Rows of x,y; by default, standard input", file_);
    options.value("--line", "NAME", "Measure from this corridor, whichever is nearer", name_);
  }

  Result<void> run_on(World& world, Console& console) override {
    const Snapshot ground = world.snapshot();
    const std::optional<Result<Line>> line =
        name_ ? std::optional(ground.line(*name_)) : std::nullopt;
    if (line && !*line) return in_input(world_file(), line->error());
    const Result<std::string> text = read_input(file_);
    if (!text) return text.error();
    const Result<std::vector<Vec2>> points = parse_points(*text, console.host().log, ground.crs());
    if (!points) return in_input(file_, points.error());

    const Progress progress = console.progress("Asking");
    std::string rows = console.json() ? ""
                                      : fmt::format("{:>14} {:>14} {:>11} {:>11} {:>11}  feature\n",
                                                    "x", "y", "station", "offset", "distance");
    for (std::size_t done = 0; const Vec2 at : *points) {
      const Result<std::optional<LinePoint>> found =
          line ? on(**line, at) : ground.nearest_line(at);
      if (!found) return found.error();
      rows += console.json() ? as_json(at, *found) : as_row(at, *found);
      ++done;
      if (done % rows_at_once != 0 && done < points->size()) continue;
      if (!progress(static_cast<double>(done) / static_cast<double>(points->size())))
        return cancelled();
      console.print_rows(std::exchange(rows, {}));
    }
    return {};
  }

  static Result<std::optional<LinePoint>> on(const Line& line, Vec2 at) {
    Result<LinePoint> found = line.locate(at);
    if (!found) return found.error();
    return std::move(*found);
  }

  static std::string as_json(Vec2 at, const std::optional<LinePoint>& found) {
    const Report report{{"x", at.x},
                        {"y", at.y},
                        {"feature", found ? Report(found->feature) : Report()},
                        {"station", found ? Report(found->station) : Report()},
                        {"offset", found ? Report(found->offset + 0.0) : Report()},
                        {"distance", found ? Report(found->distance) : Report()},
                        {"position", found ? report_of(found->position) : Report()}};
    return report.dump() + '\n';
  }

  static std::string as_row(Vec2 at, const std::optional<LinePoint>& found) {
    if (!found) return fmt::format("{:14.3f} {:14.3f} {:>11}\n", at.x, at.y, "no line");
    return fmt::format("{:14.3f} {:14.3f} {:11.3f} {:11.3f} {:11.3f}  {}\n", at.x, at.y,
                       found->station, found->offset, found->distance, found->feature);
  }

  static constexpr std::size_t rows_at_once = 4096;
  std::string file_ = "-";
  std::optional<std::string> name_;
};

}  // namespace

void add_line_commands(Commands& commands) {
  commands.push_back(std::make_unique<Stations>());
  commands.push_back(std::make_unique<Locate>());
}

}  // namespace berm::cli
