#pragma once

#include "formats/text/edits/corridor_keys.hpp"
#include "formats/text/edits/region_keys.hpp"
#include "formats/text/edits/river_keys.hpp"

/// The keys of a network, whose lines come from a file or from a list.

namespace berm {

template <>
struct ValueForm<std::array<double, 3>> : NumbersForm<std::array<double, 3>, double> {
  static std::string what() { return "three numbers in [ ]"; }
};

inline void declare_keys(EditKeys& keys, NetworkLine& line) {
  if (keys.given("file") != nullptr)
    keys.refuse(fail(R"(it names a file; give it points, or give the network the "file")"));
  declare_keys(keys, line.corridor);
  keys.optional("layers", line.layers,
                "As [from, to, layer]; where lines cross, the higher goes over.");
}

/// What a network's own keys say of all of its lines.
struct SharedDesign {
  Omissible<double> max_grade;
  Omissible<double> cut_slope;
  Omissible<double> fill_slope;
  Omissible<double> reach;

  void declare(EditKeys& keys) {
    keys.optional("max_grade", max_grade, "Fits every line within this, even one that has heights.",
                  {0, 10});
    keys.optional("cut_slope", cut_slope, "Of every line, as for a corridor.", edit_limits::batter);
    keys.optional("fill_slope", fill_slope, "Of every line, as for a corridor.",
                  edit_limits::batter);
    keys.optional("reach", reach, "Of every line, as for a corridor.", edit_limits::width);
  }

  void apply_to(Corridor& corridor) const {
    const auto set_batters = [&](auto& batters) {
      batters.cut_slope = cut_slope.given.value_or(batters.cut_slope);
      batters.fill_slope = fill_slope.given.value_or(batters.fill_slope);
      batters.reach = reach.given.value_or(batters.reach);
    };
    set_batters(corridor);
    for (Section& section : corridor.sections) {
      set_batters(section.left);
      set_batters(section.right);
    }
    if (max_grade.given) corridor.profile = Profile{*max_grade.given};
  }
};

inline void declare_network_file(EditKeys& keys, Network& network, const SharedDesign& design) {
  const std::filesystem::path file = keys.file("A file of roads and railways, in place of lines.");
  keys.refuse_beside("file", "lines");
  NetworkSettings how;
  keys.optional("area", how.area, "Lines are cut to this, in the world's coordinates.",
                edit_limits::position);
  declare_tags(keys, "tags", how.tags, R"(Only ways with one of these: "key=value", or "key".)");
  declare_tags(keys, "without", how.without, "Leaves out the ways that have one of these tags.");
  keys.optional("waterways", how.waterways, "Whether its rivers, streams and canals are laid too.");
  keys.optional("running", how.running, "What runs on a line whose tags do not say.");
  keys.optional("crs", how.crs, "What the file is in, in place of what it says.");
  keys.optional("unit", how.unit, "The unit of length that a DXF drawing is in.");
  keys.optional("z_scale", how.z_scale, "The metres in one unit of the file's heights.");
  if (keys.sources() == nullptr) return;

  const auto& [settings, readers] = *keys.sources();
  how.log = settings.host.log;
  how.with_heights = design.max_grade.empty();
  Result<Network> read = settings.ground ? lacks_reader(file) : lacks_ground();
  if (settings.ground && readers.network) read = readers.network(file, *settings.ground, how);
  if (!read) {
    keys.refuse(read.error());
    return;
  }
  network.lines = std::move(read->lines);
  network.rivers = std::move(read->rivers);
}

inline void declare_keys(EditKeys& keys, Network& network) {
  keys.required("name", network.name,
                "Its lines are named after it, and it replaces any network of this name.");
  SharedDesign design;
  design.declare(keys);
  keys.either(
      "file", false, [&] { declare_network_file(keys, network, design); },
      [&] {
        keys.optional("lines", network.lines, "Its lines, each with the keys of a corridor.");
        keys.optional("rivers", network.rivers, "Its rivers, each with the keys of a river.");
        keys.at_least("lines", 1);
        keys.require_either("lines", "rivers");
      });
  for (NetworkLine& line : network.lines) design.apply_to(line.corridor);
}

}  // namespace berm
