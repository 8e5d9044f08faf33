#include "earthworks/structures/surroundings.hpp"

#include "earthworks/structures/parts.hpp"

namespace berm {
namespace {

/// A clearway starts between the top of a deck and that of the asphalt.
constexpr double clearway_floor = 0.04;

/// So much is left of a space's sides, so that a face which lies along one is not in doubt.
constexpr double skin = 0.01;

}  // namespace

Surroundings::Surroundings(const JunctionSurvey& survey, const Feature& builder, const Area& area)
    : survey_(survey), area_(area) {
  if (const Alignment* alignment = running_line_of(builder))
    own_ = neighbourhood().find(*alignment);
  if (own_ == nullptr || !meetings().may_warp(*own_, area)) return;
  lift_ = {[this](const Area& part) { return meetings().may_warp(*own_, part); },
           [this](Vec3 point) { return survey_.lift_of(*own_, point); }};
}

void Surroundings::add_space(const NearLine& line, const Volumes::SectionOf& section_of,
                             Volumes& volumes) const {
  const Area near = grown(area_, 2 * line.alignment().widest_side + 2);
  if (!overlap(near, line.area())) return;
  for (const std::span<const Frame> frames : survey_.frames_of(line)) {
    for (std::size_t next = 1; next < frames.size(); ++next) {
      const Vec2 back = plan(frames[next - 1].position);
      const Vec2 front = plan(frames[next].position);
      if (overlap(near, joined({back, back}, {front, front})))
        volumes.add(frames.subspan(next - 1, 2), section_of);
    }
  }
}

/// Where two decks or two floors are in one place, that of the earlier line stays.
void Surroundings::add_spans(const NearLine& line, Volumes& volumes) const {
  const Alignment& alignment = line.alignment();
  const bool is_earlier = own_ != nullptr && line.index() < own_->index();
  const auto stretches = stretches_in(alignment.line, grown(area_, alignment.widest_side + 2));
  const auto add = [&](double from, double to, const std::vector<Vec2>& section) {
    for (const auto& [first, last] : stretches) {
      if (std::min(to, last) - std::max(from, first) < skin) continue;
      volumes.add(survey_.frames_of(line, std::max(from, first), std::min(to, last)),
                  [&](const Frame&) { return section; });
    }
  };
  for (const Span& span : spans_along(alignment, stretches)) {
    if (span.kind == Span::Kind::bridge) {
      if (&line == own_) continue;
      const auto [left, right] = deck_widths(alignment, span);
      const double bearing = line.running().verge + skin;
      add(span.from - bearing, span.to + bearing,
          box_section(left - skin, skin - right, is_earlier ? -deck_slab - skin : clearway_floor,
                      2));
      continue;
    }
    for (Lining lining : linings_of(span)) {
      lining.bore.front().y = lining.bore.back().y = is_earlier ? -skin : clearway_floor;
      add(lining.from - skin, lining.to + skin, lining.bore);
    }
  }
}

const Volumes& Surroundings::clearways(bool with_own) const {
  std::optional<Volumes>& volumes = clearways_[with_own ? 1 : 0];
  if (volumes) return *volumes;
  volumes.emplace();
  for (const NearLine& line : neighbourhood().lines()) {
    if (&line == own_ && !with_own) continue;
    const RunningSurface& running = line.running();
    const double room = running.side_room() - skin;
    add_space(
        line,
        [&](const Frame& frame) {
          const auto [left, right] = running.edges(frame.section);
          return box_section(left + room, -right - room, clearway_floor, running.headroom());
        },
        *volumes);
    add_spans(line, *volumes);
  }
  volumes->index();
  return *volumes;
}

}  // namespace berm
