// query and raycast. They may print millions of rows, so they format their JSON themselves.

#include <algorithm>

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include <berm/text.hpp>

#include "command.hpp"

namespace berm::cli {
namespace {

using Text = fmt::memory_buffer;

constexpr std::size_t rows_per_batch = std::size_t{1} << 18U;

/// Asks in batches and prints each batch's rows, unless the world turns out to be damaged.
template <class Question, class Found, class Ask, class Format>
Result<void> answer_all(const Snapshot& ground, Ask ask, std::span<const Question> questions,
                        std::string_view heading, Format format, Console& console) {
  const Progress progress = console.progress("Asking");
  std::vector<std::optional<Found>> answers(std::min(questions.size(), rows_per_batch));
  Text text;
  if (!console.json()) text.append(heading);
  for (std::size_t first = 0; first < questions.size(); first += rows_per_batch) {
    if (!progress(static_cast<double>(first) / static_cast<double>(questions.size())))
      return cancelled();
    const auto batch = questions.subspan(first, std::min(rows_per_batch, questions.size() - first));
    std::invoke(ask, ground, batch, answers);
    if (Result<void> status = ground.status(); !status) return status;
    for (std::size_t row = 0; row < batch.size(); ++row) format(batch[row], answers[row], text);
    console.print_rows({text.data(), text.size()});
    text.clear();
  }
  return {};
}

void append_json(Vec3 vector, Text& text) {
  // Adding zero turns -0 into 0.
  fmt::format_to(fmt::appender(text), FMT_COMPILE("[{}, {}, {}]"), vector.x + 0.0, vector.y + 0.0,
                 vector.z + 0.0);
}

class Query final : public WorldCommand {
  Help help() const override {
    return {"query", "Give the ground at points: rows of x,y", "echo 100,7 | berm query w.berm"};
  }

  void declare_rest(Options& options) override {
    options.optional_argument("FILE", "Rows of x,y; by default, standard input", file_);
    options.choice("--surface", "Which surface to ask (modified)", surface_names(), surface_);
  }

  Result<void> run_on(World& world, Console& console) override {
    const Result<std::string> text = read_input(file_);
    if (!text) return text.error();
    const Result<std::vector<Vec2>> points =
        parse_points(*text, console.host().log, world.snapshot().crs());
    if (!points) return in_input(file_, points.error());

    const Snapshot ground = world.snapshot().surface(surface_);
    layers_.clear();
    for (const std::string& name : ground.paint_layers())
      layers_.push_back(console.json() ? Report(name).dump() : name);
    const std::string heading = fmt::format("{:>14} {:>14} {:>11} {:>7}  {:<20}  {:<9}  {}\n", "x",
                                            "y", "z", "slope", "normal", "class", "paint");
    const auto format = [&](Vec2 at, const std::optional<Sample>& sample, Text& out) {
      if (console.json()) {
        format_json(ground, at, sample, out);
      } else {
        format_row(at, sample, out);
      }
    };
    return answer_all<Vec2, Sample>(ground, &Snapshot::samples, *points, heading, format, console);
  }

  void append_paint(const PaintMix& paint, Text& text) const {
    for (std::size_t i = 0; i < paint.weights.size() && paint.weights[i] > 0; ++i) {
      fmt::format_to(fmt::appender(text), FMT_COMPILE("{}{}: {}"), i > 0 ? ", " : "",
                     layers_.at(paint.layers[i]), paint.weights[i] / 255.0);
    }
  }

  void format_json(const Snapshot& ground, Vec2 at, const std::optional<Sample>& sample,
                   Text& text) const {
    const auto out = fmt::appender(text);
    fmt::format_to(out, FMT_COMPILE(R"({{"x": {}, "y": {}, )"), at.x, at.y);
    if (!sample) {
      text.append(std::string_view(
          R"("z": null, "normal": null, "slope": null, "hole": false, "class": null, "paint": null, "context": null})"
          "\n"));
      return;
    }
    fmt::format_to(out, FMT_COMPILE(R"("z": {}, "normal": )"), sample->height);
    append_json(sample->normal, text);
    fmt::format_to(out, FMT_COMPILE(R"(, "slope": {}, "hole": {}, "class": "{}", "paint": {{)"),
                   sample->slope, sample->hole, name_of(sample->ground_class));
    append_paint(sample->paint, text);
    const auto [cluster, room, path, biome] = ground.context(at);
    fmt::format_to(out, FMT_COMPILE("}}, \"context\": [{}, {}, {}, {}]}}\n"), cluster, room, path,
                   biome);
  }

  void format_row(Vec2 at, const std::optional<Sample>& sample, Text& text) const {
    const auto out = fmt::appender(text);
    fmt::format_to(out, "{:14.3f} {:14.3f} ", at.x, at.y);
    if (sample) {
      fmt::format_to(out, "{:11.3f} {:7.2f}  {:6.3f} {:6.3f} {:6.3f}  {:<9}  ", sample->height,
                     sample->slope, sample->normal.x, sample->normal.y, sample->normal.z,
                     sample->hole ? "hole" : name_of(sample->ground_class));
      append_paint(sample->paint, text);
    } else {
      fmt::format_to(out, "{:>11}", "no data");
    }
    text.push_back('\n');
  }

  std::string file_ = "-";
  Surface surface_ = Surface::modified;
  std::vector<std::string> layers_;
};

Result<void> cast_at_blocks(const Snapshot& world, std::span<const Ray> rays, Console& console) {
  if (!console.json()) {
    console.print(fmt::format("{:<4}{:>11} {:>11} {:>7} {:>12}  {:<7}{}\n", "hit", "i", "j", "k",
                              "distance", "face", "type"));
  }
  for (const Ray& ray : rays) {
    const std::optional<BlockHit> hit = world.raycast_blocks(ray);
    if (Result<void> status = world.status(); !status) return status;
    if (!hit) {
      console.print_rows(
          console.json()
              ? R"({"hit":false,"position":null,"distance":null,"block":null,"face":null,"type":null,"state":null})"
                "\n"
              : "no\n");
      continue;
    }
    const auto [i, j, k] = hit->at;
    const std::string& type = world.block_set().types[hit->block.type].name;
    const Report report{{"hit", true},
                        {"position", {hit->position.x, hit->position.y, hit->position.z}},
                        {"distance", hit->distance},
                        {"block", {i, j, k}},
                        {"face", name_of(hit->face)},
                        {"type", type},
                        {"state", hit->block.state}};
    console.print_rows(console.json() ? report.dump() + '\n'
                                      : fmt::format("yes {:11} {:11} {:7} {:12.3f}  {:<7}{}\n", i,
                                                    j, k, hit->distance, name_of(hit->face), type));
  }
  return {};
}

class Raycast final : public WorldCommand {
  Help help() const override {
    return {"raycast", "Cast rays at the ground: rows of x,y,z,dx,dy,dz[,max_distance]",
            "echo 0,0,500,1,0,-1 | berm raycast w.berm"};
  }

  void declare_rest(Options& options) override {
    options.optional_argument("FILE", "Rows of rays; by default, standard input", file_);
    options.flag("--blocks", "Cast them at the blocks instead", at_blocks_);
    options.flag("--structures", "Let them meet track, roads, bridges, tunnels and walls too",
                 with_structures_);
    options.flag("--water", "Let them meet the sea and lakes too", with_water_);
    options.excludes("--blocks", "--structures");
    options.excludes("--blocks", "--water");
  }

  bool is_of_scene() const { return with_structures_ || with_water_; }
  SceneFilter filter() const {
    return {.structures = with_structures_, .blocks = false, .water = with_water_};
  }

  Result<void> run_on(World& world, Console& console) override {
    const Result<std::string> text = read_input(file_);
    if (!text) return text.error();
    const Result<std::vector<Ray>> rays =
        parse_rays(*text, console.host().log, world.snapshot().crs());
    if (!rays) return in_input(file_, rays.error());
    if (at_blocks_) return cast_at_blocks(world.snapshot(), *rays, console);
    const std::string heading =
        fmt::format("{:<4}{:>14} {:>14} {:>11} {:>12}  {}\n", "hit", "x", "y", "z", "distance",
                    is_of_scene() ? "normal                material  feature" : "normal");
    const auto format = [&](const Ray& /*ray*/, const auto& hit, Text& out) {
      if (console.json()) {
        format_json(hit, out);
      } else {
        format_row(hit, out);
      }
    };
    if (is_of_scene()) {
      const auto cast = [filter = filter()](const Snapshot& ground, auto some, auto& hits) {
        ground.raycasts_scene(some, hits, filter);
      };
      return answer_all<Ray, SceneHit>(world.snapshot(), cast, *rays, heading, format, console);
    }
    return answer_all<Ray, Hit>(world.snapshot(), &Snapshot::raycasts, *rays, heading, format,
                                console);
  }

  template <class AnyHit>
  static void format_json(const std::optional<AnyHit>& hit, Text& text) {
    if (hit) {
      text.append(std::string_view(R"({"hit": true, "position": )"));
      append_json(hit->position, text);
      fmt::format_to(fmt::appender(text), FMT_COMPILE(R"(, "distance": {}, "normal": )"),
                     hit->distance);
      append_json(hit->normal, text);
    } else {
      text.append(
          std::string_view(R"({"hit": false, "position": null, "distance": null, "normal": null)"));
    }
    if constexpr (std::is_same_v<AnyHit, SceneHit>) {
      const bool is_built = hit && hit->material;
      fmt::format_to(fmt::appender(text),
                     FMT_COMPILE(R"(, "kind": {}, "feature": {}, "material": {})"),
                     hit ? Report(name_of(hit->kind)).dump() : "null",
                     is_built ? Report(hit->feature).dump() : "null",
                     is_built ? Report(name_of(*hit->material)).dump() : "null");
    }
    text.append(std::string_view("}\n"));
  }

  template <class AnyHit>
  static void format_row(const std::optional<AnyHit>& hit, Text& text) {
    if (!hit) {
      text.append(std::string_view("no\n"));
      return;
    }
    fmt::format_to(fmt::appender(text),
                   "yes {:14.3f} {:14.3f} {:11.3f} {:12.3f}  {:6.3f} {:6.3f} {:6.3f}",
                   hit->position.x, hit->position.y, hit->position.z, hit->distance, hit->normal.x,
                   hit->normal.y, hit->normal.z);
    if constexpr (std::is_same_v<AnyHit, SceneHit>) {
      if (hit->material)
        fmt::format_to(fmt::appender(text), "  {:<8}  {}", name_of(*hit->material), hit->feature);
      if (hit->kind == SceneHit::Kind::water) text.append(std::string_view("  water"));
    }
    text.push_back('\n');
  }

  bool with_structures_ = false;
  bool with_water_ = false;
  bool at_blocks_ = false;
  std::string file_ = "-";
};

}  // namespace

void add_querying_commands(Commands& commands) {
  commands.push_back(std::make_unique<Query>());
  commands.push_back(std::make_unique<Raycast>());
}

}  // namespace berm::cli
