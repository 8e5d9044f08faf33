// As on a printed map: a bridge is its line with a pale casing, and a tunnel is dashed. Tunnels go
// first, and bridges from the lowest up, so that what is on top is drawn on top.

#include "render/map_spans.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

using Ink = std::array<double, 3>;

constexpr Ink line_ink{56, 51, 56};
constexpr Ink tunnel_ink{110, 104, 110};
constexpr Ink casing_ink{245, 242, 235};

/// In pixels.
constexpr double least_half_width = 1;
constexpr double casing_width = 1.5;
constexpr double dash_length = 7;

struct SpanLine {
  Span::Kind kind;
  /// In pixels from the top left. Its z is in metres.
  std::vector<Vec3> points;
  double half_width;
};

void stroke(Image& map, Vec2 from, Vec2 to, double half_width, const Ink& ink) {
  const Area box = shared(grown(joined({from, from}, {to, to}), half_width + 1),
                          {{0, 0}, {map.width - 1.0, map.height - 1.0}});
  const Vec2 run = to - from;
  if (is_empty(box) || run == Vec2{}) return;
  for (auto y = static_cast<int>(box.min.y); y <= box.max.y; ++y) {
    for (auto x = static_cast<int>(box.min.x); x <= box.max.x; ++x) {
      const Vec2 at = Vec2{x + 0.5, y + 0.5} - from;
      // Its ends are square, and half a pixel over, which closes the outside of a bend.
      const double along = dot(at, unit(run));
      if (along < -0.5 || along > length(run) + 0.5) continue;
      const double cover = std::clamp(half_width + 0.5 - std::abs(cross(unit(run), at)), 0.0, 1.0);
      for (std::size_t channel = 0; channel < ink.size(); ++channel) {
        std::uint8_t& value = map.rgb[3 * (static_cast<std::size_t>(y) * map.width + x) + channel];
        value = static_cast<std::uint8_t>(round_to_int(value + (ink[channel] - value) * cover));
      }
    }
  }
}

void draw(const SpanLine& span, Image& map) {
  const auto for_each_piece = [&](auto take) {
    for (std::size_t i = 0; i + 1 < span.points.size(); ++i)
      take(plan(span.points[i]), plan(span.points[i + 1]));
  };
  if (span.kind == Span::Kind::bridge) {
    for_each_piece([&](Vec2 from, Vec2 to) {
      stroke(map, from, to, span.half_width + casing_width, casing_ink);
    });
    for_each_piece([&](Vec2 from, Vec2 to) { stroke(map, from, to, span.half_width, line_ink); });
    return;
  }
  const double dash = std::max(dash_length, 2 * span.half_width);
  double travelled = 0;
  for_each_piece([&](Vec2 from, Vec2 to) {
    if (std::fmod(travelled, 2 * dash) < dash) stroke(map, from, to, span.half_width, tunnel_ink);
    travelled += length(to - from);
  });
}

Result<void> add_spans(const Snapshot& ground, const FeatureInfo& feature, const Area& shown,
                       double pixel, std::vector<SpanLine>& spans) {
  const Result<Corridor> corridor = ground.corridor(feature.name);
  BERM_TRY(corridor);
  const auto stations =
      ground.stations(feature.name, std::max({pixel, feature.length / 200e3, 0.01}));
  BERM_TRY(stations);
  const Section section = corridor->sections.empty() ? Section{} : corridor->sections.front();
  const double half_width =
      std::max(least_half_width, (section.left.half_width + section.right.half_width) / 2 / pixel);
  std::optional<Span::Kind> last;
  for (const Station& station : *stations) {
    const Vec3 at{(station.position.x - shown.min.x) / pixel,
                  (shown.max.y - station.position.y) / pixel, station.position.z};
    if (last) spans.back().points.push_back(at);
    if (station.span && station.span != last) spans.push_back({*station.span, {at}, half_width});
    last = station.span;
  }
  return {};
}

}  // namespace

Result<void> draw_spans(const Snapshot& ground, const Area& shown, Image& map) {
  const Area reached = shared(shown, ground.bounds().value_or(grown(Area{}, limits::coordinate)));
  if (reached.min.x >= reached.max.x || reached.min.y >= reached.max.y) return {};
  const Result<std::vector<FeatureInfo>> features = ground.features(reached);
  BERM_TRY(features);
  std::vector<SpanLine> spans;
  for (const FeatureInfo& feature : *features) {
    if (!feature.spans.empty())
      BERM_TRY(add_spans(ground, feature, shown, extent(shown).x / map.width, spans));
  }
  std::ranges::stable_sort(spans, {}, [](const SpanLine& span) {
    return std::pair(span.kind == Span::Kind::bridge, span.points.front().z);
  });
  for (const SpanLine& span : spans) draw(span, map);
  return {};
}

}  // namespace berm
