#include "earthworks/alignment.hpp"

namespace berm {

Alignment::Alignment(Design design)
    : Design(std::move(design)), running(corridor, spacing), mouths(mouths_of(corridor.spans)) {
  for (const auto& [station, section] : line.station_tables().sections) {
    const auto [left, right] = running.edges(section);
    widest_side = std::max({widest_side, left, right, to_metres(section.left.half_width),
                            to_metres(section.right.half_width)});
  }
  for (const Mouth& mouth : mouths)
    mouth_length = std::max(mouth_length, std::abs(mouth.facade - mouth.boundary) + mouth.depth);
}

std::optional<Span::Kind> Alignment::span_of(const Element& element) const {
  if (!element.in_span) return std::nullopt;
  const double middle = to_metres(line.station_of(element) + element.length / 2);
  return std::lower_bound(corridor.spans.begin(), corridor.spans.end() - 1, middle,
                          [](const Span& span, double station) { return span.to < station; })
      ->kind;
}

std::span<const Mouth> Alignment::mouths_about(double from, double to) const {
  return {std::ranges::lower_bound(mouths, from - mouth_length - 1, {}, &Mouth::boundary),
          std::ranges::upper_bound(mouths, to + mouth_length + 1, {}, &Mouth::boundary)};
}

}  // namespace berm
