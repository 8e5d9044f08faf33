#pragma once

#include <algorithm>

#include "base/paths.hpp"
#include "formats/text/edits/art_keys.hpp"
#include "formats/text/edits/sculpting_keys.hpp"
#include "formats/text/point_lists.hpp"

namespace berm {

inline void declare_keys(EditKeys& keys, InstanceType& type) {
  keys.of_recipe_part(type, {{"name", "It takes the place of any type of this name."},
                             {"kind", "Foliage has one scale; a mesh and an actor have three."},
                             {"mode", "How it follows edits to the ground."},
                             {"align", "Whether it leans with the triangle under it."},
                             {"max_tilt", "The most that it leans, in degrees."},
                             {"max_slope", "It is hidden when its ground steepens past this."},
                             {"clear_margin", "How far from a feature it is cleared."},
                             {"model", "The built-in model that stands for it."},
                             {"height", "Its height at scale 1."}});
  keys.require("name");
  declare_model_file(keys, type.own_model);
}

inline void declare_pose(EditKeys& keys, Placement& placement) {
  constexpr Limits angle{-360, 360};
  keys.optional("offset", placement.offset, "Its height above the ground.", edit_limits::height);
  keys.optional("heading", placement.heading, "Degrees anticlockwise from east.", angle);
  keys.optional("pitch", placement.pitch, "Degrees about its own y axis.", angle);
  keys.optional("roll", placement.roll, "Degrees about its own x axis.", angle);
  Vec3& axes = placement.scale;
  std::variant<double, Vec3> scale = axes;
  if (axes.x == axes.y && axes.y == axes.z) scale = axes.x;
  keys.optional("scale", scale, "One number, or one for each of its axes.", {0.001, 10e3});
  const double* even = std::get_if<double>(&scale);
  axes = even != nullptr ? Vec3{*even, *even, *even} : std::get<Vec3>(scale);
}

inline void declare_keys(EditKeys& keys, Placement& placement) {
  keys.required("at", placement.at, "Where it stands.", edit_limits::position);
  declare_pose(keys, placement);
  keys.optional("type", placement.type, "Its type, in place of the edit's.");
}

inline Result<std::vector<Placement>> placements_in(const std::filesystem::path& file,
                                                    const Placement& usual,
                                                    const EditSources& sources) {
  const auto& [settings, readers] = sources;
  const Result<std::string> text = read_text(file);
  BERM_TRY(text);
  Result<std::vector<Placement>> placements = read_placement_rows(
      *text, usual, settings.host.log, settings.ground ? settings.ground->crs() : "", readers);
  if (placements && placements->empty()) placements = fail("has no rows; each needs x,y");
  return placements ? std::move(placements) : within(utf8_of(file), placements.error());
}

inline void declare_keys(EditKeys& keys, Place& place) {
  std::vector<Placement>& all = place.placements;
  const bool is_one = all.size() == 1 && all.front().type.empty();
  Placement usual = is_one ? all.front() : Placement{};
  keys.optional("type", place.type, "The type of those that name none of their own.");
  const auto of_list = [&] {
    keys.required("placements", all, "Any number of instances, each with its own keys.");
  };
  const auto of_file = [&] {
    keys.refuse_beside("file", "at");
    const std::filesystem::path file = keys.file("Rows of x and y, one for each instance.");
    keys.read_file(all,
                   [&](const EditSources& sources) { return placements_in(file, usual, sources); });
    if (place.type.empty() && std::ranges::any_of(all, &std::string::empty, &Placement::type))
      keys.refuse(fail(R"("type" is missing; give it here, or for every row in a column "type")"));
  };
  const auto of_one = [&] {
    keys.require("type");
    keys.required("at", usual.at, "Where one instance stands.", edit_limits::position);
    all = {usual};
  };
  keys.either("placements", !is_one, of_list, [&] {
    declare_pose(keys, usual);
    keys.either("file", false, of_file, of_one);
  });
}

inline void declare_keys(EditKeys& keys, Band& band) {
  keys.of_recipe_part(band, {{"from", "The least value."},
                             {"to", "The greatest value."},
                             {"edge", "How far beyond each end its effect dies away."}});
}

inline void declare_keys(EditKeys& keys, Clumps& clumps) {
  keys.of_recipe_part(clumps, {{"size", "About how far across they are."},
                               {"cover", "About what share of the ground they take."}});
}

inline void declare_keys(EditKeys& keys, Scatter& scatter) {
  keys.of_recipe_part(scatter.rule, {{"type", "The type of the instances."},
                                     {"spacing", "There is one to each square of this side."},
                                     {"seed", "The seed of the pattern."},
                                     {"height", "The heights at which they grow."},
                                     {"slope", "The slopes on which they grow, in degrees."},
                                     {"biome", "The biome values at which they grow."},
                                     {"cluster", "The nearness to a cluster at which they grow."},
                                     {"room", "The nearness to a room at which they grow."},
                                     {"path", "The nearness to a path at which they grow."},
                                     {"paint", "They grow as thickly as this layer is painted."},
                                     {"classes", "They grow on these classes alone."},
                                     {"clumps", "Gathers them into woods and glades."},
                                     {"scale", "The least and the greatest scale."},
                                     {"heading", "The least and the greatest heading."},
                                     {"lean", "The most pitch and roll, either way."},
                                     {"offset", "Their height above the ground."}});
  keys.require("type");
  RegionSettings how;
  if (scatter.area != Area{} || (!scatter.region && keys.is_writing())) how.area = scatter.area;
  keys.optional("area", how.area, "What to fill, as [x0, y0, x1, y1].");
  scatter.area = how.area.value_or(Area{});
  keys.optional("on_features", scatter.on_features, "Whether they may stand on features.");
  keys.optional("under_water", scatter.under_water, "Whether they may stand under water.");
  keys.either_of(
      {"polygon", "polygons", "file", "mask"}, scatter.region.has_value(),
      [&] { declare_region(keys, scatter.region, how); }, [&] { keys.require("area"); });
}

/// Erase and EraseById share one "op".
inline void declare_erasure(EditKeys& keys, Edit& edit) {
  const auto* by_id = std::get_if<EraseById>(&edit);
  std::vector<InstanceId> ids = by_id != nullptr ? by_id->ids : std::vector<InstanceId>();
  const auto of_ids = [&] {
    keys.required("ids", ids, "The ids of the instances, in place of a brush.", {0, HUGE_VAL});
    edit = EraseById{ids};
  };
  const auto of_id = [&] {
    InstanceId id = 0;
    keys.required("id", id, "The id of one instance, in place of a brush.", {0, HUGE_VAL});
    edit = EraseById{{id}};
  };
  const auto of_brush = [&] {
    Erase& erase =
        std::holds_alternative<Erase>(edit) ? std::get<Erase>(edit) : edit.emplace<Erase>();
    keys.optional("type", erase.type, "The one type to take away; by default all.");
    declare_brush_or_region(keys, erase.brush, erase.region);
  };
  keys.either("ids", by_id != nullptr, of_ids, [&] { keys.either("id", false, of_id, of_brush); });
}

}  // namespace berm
