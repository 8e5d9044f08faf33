// LandXML's alignments, and its feature lines, whose points have their own heights.

#include <algorithm>

#include "base/try.hpp"
#include "formats/choice.hpp"
#include "formats/lines/landxml_plan.hpp"
#include "formats/lines/landxml_profile.hpp"

namespace berm {
namespace {

using pugi::xml_node;

/// A profile's end grades are carried on for this many metres, since its stations may be rounded.
constexpr double profile_slack = 1;

/// Null if it has none.
Result<xml_node> choose_profile(xml_node alignment, const std::string& select) {
  const std::vector<xml_node> profiles = elements_at(alignment, {"Profile", "ProfAlign"});
  if (profiles.empty() && select.empty()) return xml_node();
  if (profiles.empty()) return fail(R"(its line has no profile; leave out "profile")");
  std::vector<Choice> choices;
  choices.reserve(profiles.size());
  for (const xml_node profile : profiles) choices.push_back({profile.attribute("name").value()});
  const Result<std::size_t> chosen = choose(choices, select, {"profile", R"(set "profile" to)"});
  BERM_TRY(chosen);
  return profiles[*chosen];
}

std::vector<StationEquation> read_equations(Xml& xml, xml_node alignment, StationFrame frame) {
  std::vector<StationEquation> equations;
  for (const xml_node node : elements_at(alignment, {"StaEquation"})) {
    equations.push_back({xml.number(node, "staInternal") * frame.metres_per_unit - frame.start,
                         xml.number(node, "staAhead") * frame.metres_per_unit,
                         std::string_view(node.attribute("staIncrement").value()) == "decreasing"});
  }
  std::ranges::stable_sort(equations, {}, &StationEquation::back);
  return equations;
}

/// A station beyond a line's end could be taken for one on it, where its stations count down.
std::vector<Cant> cant_between(std::vector<Cant> cant, double from, double to) {
  if (cant.empty()) return cant;
  std::ranges::stable_sort(cant, {}, &Cant::station);
  Table<double> table;
  for (const auto& [distance, slope] : cant) table.push_back({distance, slope});
  std::erase_if(cant, [&](const Cant& each) { return each.station < from || each.station > to; });
  if (table.front().station < from) cant.insert(cant.begin(), {from, value_at(table, from)});
  if (table.back().station > to) cant.push_back({to, value_at(table, to)});
  for (Cant& each : cant) each.station -= from;
  return cant;
}

/// Keeps the part of a traced line between two distances, which then starts at distance 0.
void trim(FileLine& line, double from, double to) {
  constexpr double near = 0.002;
  const auto first =
      std::ranges::lower_bound(line.distances, from - 5 * near) - line.distances.begin();
  const auto end = std::ranges::upper_bound(line.distances, to + 5 * near) - line.distances.begin();
  line.points = {line.points.begin() + first, line.points.begin() + end};
  line.distances = {line.distances.begin() + first, line.distances.begin() + end};
  for (double& distance : line.distances) distance -= from;
  line.cant = cant_between(std::move(line.cant), from, to);
  line.start_station += from;

  // An equation at the start, or before it, says only what the first station is and how they count.
  std::vector<StationEquation> kept;
  for (const auto& [back, ahead, decreasing] : line.equations) {
    if (back - from >= near) {
      if (back < to) kept.push_back({back - from, ahead, decreasing});
      continue;
    }
    line.start_station = ahead + (decreasing ? back - from : from - back);
    // A corridor counts up until its first equation, which leaves room for one entry of cant.
    kept.assign(decreasing ? 1 : 0, {3 * near, line.start_station - 3 * near, true});
  }
  line.equations = kept;
}

Result<void> read_alignment(Xml& xml, xml_node alignment, const LandXmlFrame& frame,
                            const LineSettings& settings, FileLine& line) {
  line.start_station = xml.number(alignment, "staStart", 0) * frame.metres_in_plan;
  const StationFrame stations{frame.metres_in_plan, line.start_station};
  LandXmlPlan plan = read_plan(xml, child_named(alignment, "CoordGeom"), frame, line);
  DesignedLine design{std::move(plan.elements)};
  if (line.is_secondary && !plan.heights.empty())
    design.height = [heights = plan.heights](double along) { return value_at(heights, along); };
  const Result<xml_node> profile =
      settings.with_heights ? choose_profile(alignment, settings.profile) : xml_node();
  const ProfileRange range =
      read_profile(xml, profile ? *profile : xml_node(), stations, frame.metres_in_height, design);
  line.equations = read_equations(xml, alignment, stations);
  read_cant(xml, alignment, stations, design, line);
  BERM_TRY(xml.take_status());
  BERM_TRY(profile);
  BERM_TRY(plan.misfit.judge(line));
  if (!frame.has_units) line.notes.emplace_back(LandXmlFrame::no_units);

  const double from = range.from > profile_slack ? range.from : 0;
  const double to = range.to < plan.length - profile_slack ? range.to : plan.length;
  if (from > 0 || to < plan.length) {
    const std::string covers =
        fmt::format("its profile covers stations {:.3f} to {:.3f} of {:.3f} to {:.3f}",
                    stations.start + range.from, stations.start + range.to, stations.start,
                    stations.start + plan.length);
    if (to - from < profile_slack) {
      return fail(R"({}, so none of the line; to fit it to the ground, give it a "profile")",
                  covers);
    }
    line.notes.push_back(covers + "; laying only the part that has heights");
    design.breaks.insert(design.breaks.end(), {from, to});
  }
  BERM_TRY(trace(std::move(design), line));
  trim(line, from, to);
  return {};
}

}  // namespace

Result<FileLines> read_landxml(const std::shared_ptr<Xml>& xml, const LineSettings& settings) {
  const LandXmlFrame frame = LandXmlFrame::of(*xml);
  BERM_TRY(xml->status());
  FileLines found{
      .crs = frame.crs, .is_in_metres = true, .metres_in_height = frame.metres_in_height};
  for (const auto& [group, kind] :
       {std::pair("Alignments", "Alignment"), std::pair("PlanFeatures", "PlanFeature")}) {
    for (const xml_node node : elements_at(xml->root(), {group, kind})) {
      if (child_named(node, "CoordGeom").empty()) continue;
      const bool has_cant = !child_named(node, "Cant").empty();
      found.lines.push_back(
          {.name = node.attribute("name").value(),
           .is_secondary = local_name(node) == "PlanFeature",
           .running = has_cant ? Corridor::Running::track : Corridor::Running::road,
           .read_design =
               [=](FileLine& line) { return read_alignment(*xml, node, frame, settings, line); },
           .stated_length = node.attribute("length").as_double() * frame.metres_in_plan});
    }
  }
  return found;
}

}  // namespace berm
