#include "editor/tools/line_design.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace berm::editor {
namespace {

template <class T>
bool show_optional(Form& form, const std::string& label, std::optional<T>& value, T usual) {
  bool is_on = value.has_value();
  if (!form.toggle(label, is_on)) return false;
  value = is_on ? std::optional(std::move(usual)) : std::nullopt;
  return true;
}

bool show_running(Form& form, Corridor& corridor) {
  if (corridor.running == Corridor::Running::track) {
    double tracks = corridor.tracks;
    if (!form.number("Tracks", tracks, {0, 8, corridor.tracks > 0 ? "%.0f" : "as many as fit"}))
      return false;
    corridor.tracks = static_cast<int>(std::lround(tracks));
    return true;
  }
  if (corridor.running != Corridor::Running::road ||
      !form.number("Width", corridor.width, {2, 30, "%.1f m"}))
    return false;
  for (Section& section : corridor.sections) section.left.paved = section.right.paved = {};
  return true;
}

bool show_route(Form& form, Corridor& corridor, Fitting& fitting) {
  const std::vector<std::string> kinds{"railway", "road", "bare"};
  std::string kind = kinds[static_cast<std::size_t>(corridor.running)];
  bool is_changed = form.choice("Kind", kind, kinds);
  corridor.running = static_cast<Corridor::Running>(std::ranges::find(kinds, kind) - kinds.begin());
  if (is_changed) corridor.width = corridor.lanes = corridor.tracks = 0;
  is_changed |= show_running(form, corridor);
  is_changed |= form.number("Curves", corridor.curve_radius, {0, 1000, "radius %.0f m"});
  is_changed |= show_optional(form, "Fit heights to the ground", fitting.profile, Profile{});
  if (!fitting.profile) return is_changed;
  if (!fitting.profile->pins.empty() && form.button("Free the heights that were set")) {
    fitting.profile->pins.clear();
    is_changed = true;
  }
  double percent = fitting.profile->max_grade * 100;
  if (!form.number("Grade", percent, {0.5, 20, "up to %.1f%%", true})) return is_changed;
  fitting.profile->max_grade = percent / 100;
  return true;
}

/// A change goes to both sides of every section.
bool show_section(Form& form, Corridor& corridor) {
  const auto number = [&](const std::string& label, const Form::Range& range, auto field) {
    double value = field(corridor.sections.front().left);
    if (!form.number(label, value, range)) return false;
    for (Section& section : corridor.sections) field(section.left) = field(section.right) = value;
    return true;
  };
  const std::array changes{
      number("Half-width", {1, 20, "%.1f m"}, std::mem_fn(&Side::half_width)),
      number("Cut slope", {0.1, 5, "1 in %.1f"}, std::mem_fn(&Side::cut_slope)),
      number("Fill slope", {0.1, 5, "1 in %.1f"}, std::mem_fn(&Side::fill_slope)),
      number("Reach", {0, 100, "%.0f m"}, std::mem_fn(&Side::reach)),
      number("Ditch", {0, 2, "%.1f m deep"},
             [](Side& side) -> double& { return side.ditch.depth; }),
      number("Benches", {0, 6, "%.1f m wide"},
             [](Side& side) -> double& { return side.benches.width; })};
  return changes != decltype(changes){};
}

bool show_opening(Form& form, const std::string& id, Opening& opening) {
  const std::array changes{
      form.number("Facade##" + id, opening.facade_offset, {0, 20, "%.1f m out"}),
      form.number("Headwall##" + id, opening.head_width, {0, 60, "%.1f m wide"}),
      form.number("Fold##" + id, opening.fold, {0, 100, "%.0f m long"}),
      form.number("Hole##" + id, opening.depth, {0, 60, "%.0f m deep"})};
  return changes != decltype(changes){};
}

bool show_span(Form& form, const std::string& id, Span& span, const Form::Range& stations) {
  bool is_changed = form.number("From##" + id, span.from, stations);
  is_changed |= form.number("To##" + id, span.to, stations);
  for (const auto& [name, opening] :
       {std::pair("Entry", &span.entry), std::pair("Exit", &span.exit)}) {
    if (!*opening) continue;
    form.text(name);
    is_changed |= show_opening(form, id + name, **opening);
  }
  return is_changed;
}

/// A span that is set by hand would be lost to the next automatic ones, so those are switched off.
bool show_spans(Form& form, Corridor& corridor, Fitting& fitting) {
  double length = 0;
  for (std::size_t i = 1; i < corridor.points.size(); ++i) {
    length += std::hypot(corridor.points[i].x - corridor.points[i - 1].x,
                         corridor.points[i].y - corridor.points[i - 1].y);
  }
  const Form::Range stations{corridor.start_station, corridor.start_station + length, "%.0f m"};
  bool is_changed = false;
  for (std::size_t i = 0; i < corridor.spans.size(); ++i) {
    Span& span = corridor.spans[i];
    const std::string id = std::to_string(i);
    if (!form.group(fmt::format("{}, {:.0f} to {:.0f} m###span{}", name_of(span.kind), span.from,
                                span.to, id)))
      continue;
    is_changed |= show_span(form, id, span, stations);
    if (!form.button("Remove##" + id)) continue;
    corridor.spans.erase(corridor.spans.begin() + static_cast<std::ptrdiff_t>(i));
    is_changed = true;
  }
  for (const Span::Kind kind : {Span::Kind::tunnel, Span::Kind::bridge}) {
    if (fitting.spans || !form.button(fmt::format("Add a {}", name_of(kind)))) continue;
    const double from = corridor.spans.empty() ? stations.least : corridor.spans.back().to;
    corridor.spans.push_back(
        {kind, std::lerp(from, stations.most, 0.4), std::lerp(from, stations.most, 0.6)});
    is_changed = true;
  }
  if (is_changed) fitting.spans.reset();
  return is_changed;
}

}  // namespace

void Fitting::apply_to(Corridor& corridor) const {
  if (profile) corridor.levels.clear();
  if (spans) corridor.spans.clear();
  corridor.profile = profile;
  corridor.automatic_spans = spans;
}

bool show_design(Form& form, Corridor& corridor, Fitting& fitting) {
  bool is_changed = show_route(form, corridor, fitting);
  is_changed |= show_optional(form, "Find tunnels and bridges", fitting.spans, AutomaticSpans{});
  if (fitting.spans) {
    is_changed |= form.number("Tunnel", fitting.spans->deepest_cut, {8, 60, "past a %.0f m cut"});
    is_changed |= form.number("Bridge", fitting.spans->highest_fill, {3, 60, "past a %.0f m fill"});
  }
  if (form.group("Section")) is_changed |= show_section(form, corridor);
  return show_spans(form, corridor, fitting) || is_changed;
}

}  // namespace berm::editor
