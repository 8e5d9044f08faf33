// instances. It may print millions of rows, so it formats its JSON itself.

#include <algorithm>

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include "command.hpp"

namespace berm::cli {
namespace {

class Instances final : public WorldCommand {
  Help help() const override {
    return {"instances", "List foliage and objects, hidden or not",
            "berm instances w.berm --area 0,0,100,100"};
  }

  void declare_rest(Options& options) override {
    options.value("--area", "X0,Y0,X1,Y1", "Where to look (the world's content)", area_);
  }

  Result<void> run_on(World& world, Console& console) override {
    const Snapshot ground = world.snapshot();
    const auto instances = ground.instances(area_.value_or(ground.content_area()));
    if (!instances) return in_input(world_file(), instances.error());
    if (Result<void> status = ground.status(); !status) return status;
    std::vector<std::string> names;
    for (const InstanceType& type : ground.instance_types())
      names.push_back(console.json() ? Report(type.name).dump() : type.name);
    if (!console.json()) {
      console.print(fmt::format("{:>16}  {:<12} {:>14} {:>14} {:>11}  {:<20}  hidden\n", "id",
                                "type", "x", "y", "z", "up"));
    }
    fmt::memory_buffer text;
    for (const Instance& instance : *instances) {
      (console.json() ? add_json : add_row)(instance, names[instance.type], text);
      if (text.size() < (1U << 20U) && &instance != &instances->back()) continue;
      console.print_rows({text.data(), text.size()});
      text.clear();
    }
    return {};
  }

  static void add_json(const Instance& instance, const std::string& type,
                       fmt::memory_buffer& text) {
    const fmt::appender out(text);
    fmt::format_to(out, FMT_COMPILE(R"({{"id": {}, "type": {})"), instance.id, type);
    for (const auto& [key, vector] : {std::pair("position", instance.position),
                                      {"up", instance.up},
                                      {"forward", instance.forward},
                                      {"scale", instance.scale}}) {
      // Adding zero turns -0 into 0.
      fmt::format_to(out, FMT_COMPILE(R"(, "{}": [{}, {}, {}])"), key, vector.x + 0.0,
                     vector.y + 0.0, vector.z + 0.0);
    }
    fmt::format_to(out, ", \"hidden\": {}}}\n",
                   instance.hidden ? fmt::format("\"{}\"", name_of(*instance.hidden)) : "null");
  }

  static void add_row(const Instance& instance, const std::string& type, fmt::memory_buffer& text) {
    const auto [x, y, z] = instance.position;
    const Vec3 up = instance.up;
    fmt::format_to(fmt::appender(text),
                   "{:>16}  {:<12} {:14.3f} {:14.3f} {:11.3f}  {:6.3f} {:6.3f} {:6.3f}  {}\n",
                   instance.id, type, x, y, z, up.x, up.y, up.z,
                   instance.hidden ? name_of(*instance.hidden) : "");
  }

  std::optional<Area> area_;
};

}  // namespace

void add_instance_commands(Commands& commands) {
  commands.push_back(std::make_unique<Instances>());
}

}  // namespace berm::cli
