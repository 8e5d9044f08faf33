#include <berm/import.hpp>

#include "formats/text/corridor_tables.hpp"
#include "formats/text/operations.hpp"

namespace berm {
namespace {

void read_opening(Fields& span, std::string_view key, std::optional<Opening>& given) {
  const Json* json = span.find(key);
  if (json == nullptr) return;
  Opening& opening = given.emplace();
  if (json->is_null()) return;
  read_object(*json, quote(key), span, [&](Fields& fields) {
    fields.optional("facade_offset", opening.facade_offset);
    fields.optional("head_width", opening.head_width);
    fields.optional("fold", opening.fold);
    fields.optional("depth", opening.depth);
    if (const Json* outline = fields.find("outline"); outline != nullptr && !outline->is_null())
      fields.optional("outline", opening.outline);
  });
}

void read_spans(const Json& json, Fields& outer, Corridor& corridor) {
  corridor.spans.clear();
  if (json == "auto") {
    corridor.automatic_spans.emplace();
  } else if (json.is_object() && !json.contains("kind")) {
    read_object(json, "\"spans\"", outer, [&](Fields& fields) {
      AutomaticSpans& settings = corridor.automatic_spans.emplace();
      fields.optional("deepest_cut", settings.deepest_cut);
      fields.optional("highest_fill", settings.highest_fill);
    });
  } else if (!json.is_array()) {
    outer.refuse(fail("\"spans\" {}", must_be(json, R"(a list in [ ], or "auto")").message));
  }
  for (std::size_t i = 0; json.is_array() && i < json.size(); ++i) {
    read_object(json[i], fmt::format("span {}", i + 1), outer, [&](Fields& fields) {
      Span& span = corridor.spans.emplace_back();
      fields.choice("kind", std::array{name_of(Span::Kind::tunnel), name_of(Span::Kind::bridge)},
                    span.kind, true);
      fields.required("from", span.from);
      fields.required("to", span.to);
      read_opening(fields, "entry", span.entry);
      read_opening(fields, "exit", span.exit);
    });
  }
}

/// A point is [x, y, z], or that as "at" beside the keys of its curve. Where heights are given by
/// station it needs none, and with a profile one that has a height is pinned.
void read_points(Fields& fields, Corridor& corridor) {
  std::vector<Json> points;
  fields.required("points", points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    Json at = points[i];
    if (at.is_object()) {
      read_object(points[i], fmt::format("point {}", i + 1), fields, [&](Fields& inner) {
        Bend& curve =
            corridor.bends.emplace_back(Bend{i, corridor.curve_radius, corridor.transition});
        inner.required("at", at);
        inner.optional("radius", curve.radius);
        curve.may_shrink = inner.find("radius") == nullptr;
        inner.optional("transition", curve.transition);
      });
    }
    Vec3& point = corridor.points.emplace_back();
    if (Vec2 flat; convert(at, flat)) {
      point = {flat.x, flat.y, 0};
      if (!corridor.profile && corridor.levels.empty()) {
        fields.refuse(fail(
            R"(point {} has no height; give it [x, y, z], or give the line "levels", or a "profile" to fit)",
            i + 1));
      }
    } else if (const Result<void> read = convert(at, point); !read) {
      fields.refuse(fail("\"points\" item {} {}", i + 1, read.error().message));
    } else if (corridor.profile) {
      corridor.profile->pinned_points.push_back(i);
    }
  }
}

/// Beside "file", the key "profile" may choose one of the file's, in place of asking for a fit.
bool names_a_profile(const Json& json) { return json.is_string() || json.is_number(); }

/// The keys beside "file" then go over what the file says.
Corridor read_line_file(Fields& fields, const EditFileSettings& settings) {
  const std::filesystem::path file = read_path(fields, settings);
  LineSettings how{.log = settings.host.log};
  fields.optional("curve_radius", how.curve_radius);
  fields.optional("transition", how.transition);
  how.select = read_selection(fields, "select");
  fields.optional("crs", how.crs);
  fields.optional("unit", how.unit);
  fields.optional("z_scale", how.z_scale);
  const Json* given = fields.find("profile");
  const bool is_fitted = given != nullptr && !names_a_profile(*given);
  if (!is_fitted) how.profile = read_selection(fields, "profile");
  how.with_heights = !is_fitted && fields.find("levels") == nullptr;
  Result<Corridor> line = settings.ground
                              ? read_line(file, *settings.ground, how)
                              : fail("its file is read onto a world's ground, and none was given");
  if (!line) {
    fields.refuse(line.error());
    return {};
  }
  const std::optional<Profile>& profile = line->profile;
  if (fields.find("levels") != nullptr) line->profile.reset();
  if (profile && !is_fitted && how.log) {
    how.log(fmt::format(
        R"({}: has no heights; fitting it to the ground within a grade of {} ("profile"))",
        file.string(), profile->max_grade));
  }
  return std::move(*line);
}

/// What a file gives by station stays where it is when the first station is changed.
void restart(Fields& fields, Corridor& corridor, double shift) {
  if (shift == 0) return;
  if (!corridor.equations.empty() && fields.find("equations") == nullptr) {
    fields.refuse(
        fail(R"(the file has station equations, so its "start_station" cannot be changed)"));
  }
  for (Span& span : corridor.spans) span = {span.kind, span.from + shift, span.to + shift};
  if (fields.find("cant") != nullptr) return;
  for (Cant& cant : corridor.cant) cant.station += shift;
}

Edit read_corridor(Fields& fields, const EditFileSettings& settings) {
  const bool has_file = fields.find("file") != nullptr;
  Corridor corridor = has_file ? read_line_file(fields, settings) : Corridor();
  fields.required("name", corridor.name);
  if (const Json* json = fields.find("profile");
      json != nullptr && !(has_file && names_a_profile(*json))) {
    read_object(*json, "\"profile\"", fields, [&](Fields& inner) {
      Profile& profile = corridor.profile.emplace();
      inner.required("max_grade", profile.max_grade);
      inner.optional("vertical_radius", profile.vertical_radius);
      inner.optional("pins", profile.pins);
    });
  }
  fields.optional("curve_radius", corridor.curve_radius);
  fields.optional("transition", corridor.transition);
  fields.optional("min_radius", corridor.min_radius);
  read_tables(fields, corridor);
  if (!has_file) read_points(fields, corridor);
  if (has_file && fields.find("points") != nullptr)
    fields.refuse(fail(R"(it has both "file" and "points"; give one)"));
  const double files_start = corridor.start_station;
  fields.optional("start_station", corridor.start_station);
  if (has_file) restart(fields, corridor, corridor.start_station - files_start);
  fields.choice("running", std::array<std::string_view, 3>{"track", "road", "none"},
                corridor.running, false);
  if (const Json* spans = fields.find("spans")) read_spans(*spans, fields, corridor);
  return corridor;
}

Edit read_move_point(Fields& fields, const EditFileSettings& /*settings*/) {
  MovePoint move;
  fields.required("name", move.name);
  std::uint64_t index = 0;
  fields.required("index", index);
  move.index = index;
  const Json* to = fields.find("to");
  if (Vec3 point; to != nullptr && convert(*to, point)) {
    move.to = {point.x, point.y};
    move.height = point.z;
  } else {
    fields.required("to", move.to);
  }
  return move;
}

Edit read_plate(Fields& fields, const EditFileSettings& /*settings*/) {
  Plate plate;
  fields.required("name", plate.name);
  fields.required("polygon", plate.polygon);
  fields.required("height", plate.height);
  fields.optional("gradient", plate.gradient);
  read_batters(fields, plate);
  return plate;
}

Edit read_remove(Fields& fields, const EditFileSettings& /*settings*/) {
  Remove remove;
  fields.required("name", remove.name);
  return remove;
}

Edit read_rename(Fields& fields, const EditFileSettings& /*settings*/) {
  Rename rename;
  fields.required("name", rename.name);
  fields.required("to", rename.to);
  return rename;
}

Edit read_reorder(Fields& fields, const EditFileSettings& /*settings*/) {
  Reorder reorder;
  fields.required("name", reorder.name);
  int index = 0;
  fields.required("index", index);
  if (index < 0) fields.refuse(fail("\"index\" is {}; the bottom of the stack is 0", index));
  reorder.index = index;
  return reorder;
}

}  // namespace

std::span<const Operation> earthwork_operations() {
  static constexpr std::array<Operation, 6> operations{{{"corridor", read_corridor},
                                                        {"move_point", read_move_point},
                                                        {"plate", read_plate},
                                                        {"remove", read_remove},
                                                        {"rename", read_rename},
                                                        {"reorder", read_reorder}}};
  return operations;
}

}  // namespace berm
