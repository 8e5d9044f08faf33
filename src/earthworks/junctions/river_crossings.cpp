// Channels are cut before any earthwork, and opened again after all of them. Under a line that
// crosses a river, that takes the formation away, and a deck is built wherever it has. A stream
// leaves the formation standing, and the batters too, as far as they are above its culvert's roof.

#include "earthworks/junctions/river_crossings.hpp"

#include "base/try.hpp"
#include "earthworks/canvas.hpp"
#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double stream_step = 2;
/// How far beyond the formation a culvert may run.
constexpr double longest_overhang = 18;
constexpr double highest_roof = 1.2;
constexpr double lowest_roof = 0.3;
/// From a culvert's roof to the line.
constexpr double least_culvert_cover = 0.5;
/// A stream that only runs beside a line is kept this far under it.
constexpr double least_dry_height = 0.3;

/// Follows a stream one way from a crossing, until the batter is down to the roof.
ChannelSection mouth_of(const Culvert& culvert, const Element& element, double along,
                        double distance, double way, double most) {
  ChannelSection mouth;
  for (int step = 1; step <= 2 * most; ++step) {
    mouth = culvert.stream->section_at(distance + way * step / 2);
    const double lateral = element.local(mouth.centre * mm_per_metre).y;
    const Flank flank = element.flank_at(along, lateral);
    const double above =
        std::max(0.0, culvert.crossing.z - mouth.level - highest_roof - least_culvert_cover);
    if (to_metres(std::abs(lateral) - flank.half_width) > above * flank.fill_slope + 0.5) break;
  }
  return mouth;
}

bool is_in_a_culvert(std::span<const Culvert> culverts, const ChannelLimits& limits, Vec2 point) {
  return std::ranges::any_of(culverts, [&](const Culvert& culvert) {
    return culvert.stream == limits.stream && limits.stream_distance > culvert.mouths[0].distance &&
           limits.stream_distance < culvert.mouths[1].distance &&
           length(point - plan(culvert.crossing)) < culvert.radius;
  });
}

void reclassify(const ChannelPosts& channels, const Window& window,
                std::span<const std::int32_t> channelled, std::span<const std::int32_t> heights,
                const std::vector<bool>& is_opened, Cells& cells) {
  const std::size_t width = window.width;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const std::size_t first = cell + cell / (width - 1);
    const std::array corners{first, first + 1, first + width, first + width + 1};
    if (std::ranges::none_of(corners, [&](std::size_t post) { return is_opened[post]; })) continue;
    const bool is_bare = std::ranges::all_of(
        corners, [&](std::size_t post) { return heights[post] == channelled[post]; });
    cells[cell].set_class(
        channels.class_at(first).value_or(is_bare ? GroundClass::cut : GroundClass::fill));
  }
}

std::vector<const Alignment*> alignments_among(std::span<const Feature* const> features) {
  std::vector<const Alignment*> lines;
  for (const Feature* feature : features) {
    if (const Earthwork* earthwork = feature->earthwork();
        earthwork != nullptr && earthwork->alignment() != nullptr)
      lines.push_back(earthwork->alignment());
  }
  return lines;
}

}  // namespace

double Culvert::height_at(const ChannelSection& mouth) const {
  return std::clamp(crossing.z - mouth.level - least_culvert_cover, lowest_roof, highest_roof);
}

std::vector<Culvert> find_culverts(const Alignment& line, Watercourses streams, const Area& area) {
  // A line changes nothing beyond its own reach.
  const bool is_bare = line.running.kind == Corridor::Running::none;
  const double radius = std::min(line.widest_side + junction_reach - 1,
                                 is_bare ? to_metres(line.line.radius()) : HUGE_VAL);
  std::vector<Culvert> culverts;
  if (!line.line.comes_near(in_mm(area), radius * mm_per_metre)) return culverts;
  for (const Watercourse* stream : streams) {
    for (const auto& [from, to] : stream->stretches_in(grown(area, radius), stream_step)) {
      if (!from.is_small()) continue;
      for (const Element* element :
           line.line.near(in_mm(joined({from.centre, from.centre}, {to.centre, to.centre})), 1)) {
        const Vec2 first = element->local(from.centre * mm_per_metre);
        const Vec2 second = element->local(to.centre * mm_per_metre);
        if (element->in_span || (first.y > 0) == (second.y > 0)) continue;
        const double share = first.y / (first.y - second.y);
        const double along = mix(first.x, second.x, share);
        if (along < 0 || along >= element->length) continue;
        const Vec2 at = in_metres(element->point(along));
        Culvert& culvert = culverts.emplace_back(
            Culvert{stream, {}, {at.x, at.y, to_metres(element->height_at(along))}, radius});
        const double distance = mix(from.distance, to.distance, share);
        const double most = std::max(1.0, std::min(line.widest_side + longest_overhang, radius));
        culvert.mouths = {mouth_of(culvert, *element, along, distance, -1, most),
                          mouth_of(culvert, *element, along, distance, 1, most)};
      }
    }
  }
  return culverts;
}

void reopen_channels(std::span<const Feature* const> features, const ChannelPosts& channels,
                     const Grid& grid, const Window& window,
                     std::span<const std::int32_t> channelled,
                     const std::function<bool(std::size_t post)>& is_formation,
                     std::span<std::int32_t> heights, Cells* cells) {
  const std::vector<const Watercourse*> courses = watercourses_among(features);
  const std::vector<const Alignment*> lines = alignments_among(features);
  // They are looked for only where an earthwork is in a stream's way; in a coarse window, about
  // each such post.
  std::optional<std::vector<Culvert>> culverts;
  const auto is_culverted = [&](std::size_t post) {
    const auto [y, x] = std::div(static_cast<int>(post), window.width);
    const Vec2 point = in_metres(position_in(grid, window, x, y));
    const bool is_coarse = spacing_at(grid, window.level) > 2;
    if (!culverts || is_coarse) {
      culverts.emplace();
      for (const Alignment* line : lines) {
        std::ranges::move(
            find_culverts(*line, courses,
                          is_coarse ? Area{point, point} : area_of(grid, box_of(window))),
            std::back_inserter(*culverts));
      }
    }
    return is_in_a_culvert(*culverts, channels[post], point);
  };

  std::vector<bool> is_opened(window.size());
  for (std::size_t post = 0; post < window.size(); ++post) {
    const ChannelLimits& limits = channels[post];
    if (limits.gap == HUGE_VAL || heights[post] == channelled[post]) continue;
    const double built = to_metres(heights[post]);
    double wanted = built;
    if (!is_formation(post)) {
      wanted = std::min(built, limits.under_bridge);
      if (limits.beside_culvert < wanted && !is_culverted(post)) wanted = limits.beside_culvert;
    } else if (built >= limits.bridged_level + deck_slab) {
      wanted = std::min(built, limits.under_bridge);
    }
    if (wanted < built) {
      heights[post] = std::max(channelled[post], clamp_height(to_mm(wanted)));
      heights[post] = std::min(heights[post], clamp_height(to_mm(built)));
      is_opened[post] = true;
    }
    // A cutting may not breach the bank.
    if (limits.gap >= 0 && limits.crest > built && !is_formation(post))
      heights[post] = clamp_height(to_mm(limits.crest));
  }
  if (cells != nullptr) reclassify(channels, window, channelled, heights, is_opened, *cells);
}

double height_over_water(Watercourses courses, Vec2 point, double reach) {
  double least = -HUGE_VAL;
  for (const ChannelPass& pass : passes_of(courses, point, reach))
    least = std::max(least, pass.level + pass.clearance());
  return least;
}

Result<std::vector<double>> headroom_under_lines(std::span<const ChannelSection> sections,
                                                 double step, const FeaturesNear& features) {
  constexpr std::size_t batch = 16;
  std::vector<double> ceilings(sections.size(), HUGE_VAL);
  for (std::size_t first = 0; first < sections.size(); first += batch) {
    const std::size_t end = std::min(first + batch, sections.size());
    Area area{sections[first].centre, sections[first].centre};
    for (std::size_t i = first; i < end; ++i) {
      area = joined(
          area, grown({sections[i].centre, sections[i].centre}, sections[i].half_width + 2 * step));
    }
    const Result<std::vector<const Feature*>> near = features(area);
    BERM_TRY(near);
    const Neighbourhood neighbourhood(*near, area);
    for (std::size_t i = first; i < end; ++i) {
      const ChannelSection& section = sections[i];
      for (const Pass& pass :
           neighbourhood.passes_at(section.centre, section.half_width + 2 * step)) {
        if (pass.span() == Span::Kind::tunnel) continue;
        const double room =
            pass.gap <= section.half_width + step ? section.clearance() : least_dry_height;
        const double slope = std::abs(pass.element->rise / pass.element->length);
        ceilings[i] = std::min(ceilings[i], pass.height - room - slope * section.half_width);
      }
    }
  }
  return ceilings;
}

}  // namespace berm
