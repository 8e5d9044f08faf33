#include "earthworks/spans.hpp"

#include <algorithm>
#include <numbers>

#include <berm/feature.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/running.hpp"

namespace berm {
namespace {

constexpr std::size_t max_spans = 10'000;
constexpr std::size_t max_outline_points = 256;

/// A span that ends within this many metres of the line's end is meant to end there.
constexpr double end_tolerance = 0.05;

Result<void> settle_outline(std::vector<std::array<double, 2>>& outline) {
  if (outline.empty()) return {};
  if (outline.size() < 2 || outline.size() > max_outline_points) {
    return fail("\"outline\" has {} point{}; it needs 2 to {}", outline.size(),
                outline.size() == 1 ? "" : "s", max_outline_points);
  }
  // Twice the area between the outline and the floor.
  double area = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    for (double& value : outline[i]) {
      if (!(std::abs(value) <= 500))
        return require_range(fmt::format("point {} of \"outline\"", i + 1), value, -500, 500);
      value = to_the_millimetre(value);
    }
    if (i > 0) area += (outline[i - 1][0] - outline[i][0]) * (outline[i - 1][1] + outline[i][1]);
  }
  if (area > 0) return {};
  return fail(
      "\"outline\" runs clockwise, or has no area; start at the floor on the left, where lateral "
      "is positive, and go over the top");
}

Result<void> settle_opening(Opening& opening, const BuildingSite& site, const std::string& place) {
  const std::array<std::tuple<const char*, double*, double>, 4> lengths{
      {{"\"facade_offset\"", &opening.facade_offset, 500},
       {"\"head_width\"", &opening.head_width, 1000},
       {"\"fold\"", &opening.fold, 10e3},
       {"\"depth\"", &opening.depth, 10e3}}};
  for (const auto& [name, value, most] : lengths) {
    BERM_TRY(require_range(name, *value, 0, most));
    *value = to_the_millimetre(*value);
  }
  BERM_TRY(settle_outline(opening.outline));

  // A face cell's centre is up to half of its diagonal outside the boundary, and a hole starts half
  // a cell in.
  const double least_offset = site.spacing * (1 + std::numbers::sqrt2) / 2;
  if (!opening.outline.empty() && opening.depth > 0 && opening.facade_offset < least_offset &&
      site.warn) {
    site.warn(
        fmt::format("{}: the facade is {} m from the span, so cells of the face may block the "
                    "bore; make \"facade_offset\" {:.2f} or more",
                    place, opening.facade_offset, least_offset + 0.005));
  }
  return {};
}

Result<void> settle_span(Span& span, const Corridor& corridor, const Table<CrossSection>& sections,
                         double last, const BuildingSite& site) {
  const auto describe = [&](const Span& which) { return "span " + stations_of(which, corridor); };
  if (name_of(span.kind).empty()) return fail("{} is of no known kind", describe(span));
  if (span.to < span.from)
    return fail("{} ends before it starts; swap \"from\" and \"to\"", describe(span));
  const double first = corridor.start_station;
  if (!(span.from >= first - end_tolerance && span.from < last && span.to > first &&
        span.to <= last + end_tolerance)) {
    return fail("{} is not on the line, whose stations run from {} to {}", describe(span), first,
                to_the_millimetre(with_equations(corridor.equations, last)));
  }
  if (span.from < first + end_tolerance) span.from = first;
  if (span.to > last - end_tolerance) span.to = last;
  if (span.to - span.from < to_metres(0.5)) return fail("{} has no length", describe(span));
  if (span.kind == Span::Kind::bridge) {
    if (span.entry.value_or(Opening{}) != Opening{} || span.exit.value_or(Opening{}) != Opening{})
      return fail("{} is a bridge, and only a tunnel has openings", describe(span));
    span.entry = span.exit = std::nullopt;
    return {};
  }
  for (const auto& [name, given] :
       {std::pair("entry", &span.entry), std::pair("exit", &span.exit)}) {
    Opening opening =
        *given
            ? **given
            : usual_opening(RunningSurface(corridor, site.spacing)
                                .built_widths(sections, station_mm(span.from), station_mm(span.to)),
                            site.spacing, span.to - span.from);
    const std::string place = fmt::format("the {} of {}", name, describe(span));
    if (const Result<void> sound = settle_opening(opening, site, place); !sound)
      return within(place, sound.error());
    *given = opening;
  }
  return {};
}

}  // namespace

std::string stations_of(const Span& span, const Corridor& corridor) {
  return fmt::format("{}..{}", to_the_millimetre(with_equations(corridor.equations, span.from)),
                     to_the_millimetre(with_equations(corridor.equations, span.to, true)));
}

Opening usual_opening(HalfWidths formation, double spacing, double span_length) {
  constexpr double least_half_width = 2;
  const double left = std::max(formation.left, least_half_width);
  const double right = std::max(formation.right, least_half_width);
  const double half = (left + right) / 2;
  const double rise = std::min(0.8 * half, 5.0);
  const double wall = std::max(3.0, 6.5 - rise);

  // The headwall stands over every cell that can be a hole. Past `depth` only the other mouth opens
  // any.
  Opening opening{.facade_offset = std::min(1.25 * spacing + 0.75, 500.0),
                  .head_width = std::min(2 * (std::max(left, right) + 2 * spacing + 0.5), 1000.0),
                  .fold = 12 + 4 * spacing};
  opening.depth = std::min(opening.facade_offset + span_length / 2 + spacing, 10e3);
  opening.outline.push_back({left, 0});
  // Half of an ellipse, from the rational points of a circle.
  for (const double t :
       {0.0, 0.13, 0.27, 0.41, 0.58, 0.77, 1.0, 1 / 0.77, 1 / 0.58, 1 / 0.41, 1 / 0.27, 1 / 0.13}) {
    opening.outline.push_back(
        {left - half + half * (1 - t * t) / (1 + t * t), wall + rise * 2 * t / (1 + t * t)});
  }
  opening.outline.push_back({-right, wall});
  opening.outline.push_back({-right, 0});
  return opening;
}

Result<void> settle_spans(Corridor& corridor, double last, const BuildingSite& site) {
  std::vector<Span>& spans = corridor.spans;
  const Table<CrossSection> sections = sections_of(corridor);
  if (spans.size() > max_spans)
    return fail(ErrorCode::limit, "it has {} spans; the limit is {}", spans.size(), max_spans);
  for (Span& span : spans) {
    BERM_TRY(settle_span(span, corridor, sections, last, site));
  }
  std::ranges::sort(spans, {}, [](const Span& span) { return std::pair(span.from, span.to); });
  const auto clash =
      std::ranges::adjacent_find(spans, [](const Span& a, const Span& b) { return b.from < a.to; });
  if (clash != spans.end()) {
    return fail("span {} overlaps span {}; end one where the other starts",
                stations_of(clash[0], corridor), stations_of(clash[1], corridor));
  }
  return {};
}

}  // namespace berm
