#include "earthworks/cross_section.hpp"

#include "base/require.hpp"
#include "base/try.hpp"

namespace berm {

Result<Side> settle_side(Side side) {
  BERM_TRY(require_within_limit("\"half_width\"", side.half_width, 0, max_width));
  BERM_TRY(require_within_limit("\"reach\"", side.reach, 0, max_width));
  BERM_TRY(require_range("\"cut_slope\"", side.cut_slope, 0.01, 1000));
  BERM_TRY(require_range("\"fill_slope\"", side.fill_slope, 0.01, 1000));
  BERM_TRY(require_range("\"ditch\" depth", side.ditch.depth, 0, 100));
  BERM_TRY(require_range("\"ditch\" width", side.ditch.width, 0, max_width));
  BERM_TRY(require_range("\"benches\" height", side.benches.height, 0.1, 1000));
  BERM_TRY(require_range("\"benches\" width", side.benches.width, 0, max_width));
  for (double* metres : {&side.half_width, &side.reach, &side.ditch.depth, &side.ditch.width,
                         &side.benches.height, &side.benches.width})
    *metres = to_the_millimetre(*metres);
  if (side.paved) {
    BERM_TRY(require_within_limit("\"paved\"", *side.paved, 0, max_width));
    side.paved = to_the_millimetre(*side.paved);
  }
  return side;
}

Flank Flank::of(const Side& side, double width) {
  const double usual_paved = width > 0 ? rounded_mm(width) / 2 : -1;
  return {rounded_mm(side.half_width),
          rounded_mm(side.reach),
          side.cut_slope,
          side.fill_slope,
          rounded_mm(side.ditch.depth),
          rounded_mm(side.ditch.width),
          rounded_mm(side.benches.height),
          rounded_mm(side.benches.width),
          side.paved ? rounded_mm(*side.paved) : usual_paved};
}

Flank mix(const Flank& from, const Flank& to, double share) {
  Flank between;
  for (const auto field : Flank::fields) between.*field = mix(from.*field, to.*field, share);
  between.paved = mix(from.paved, to.paved, share);
  return between;
}

HalfWidths widest(const Table<CrossSection>& sections, double from, double to) {
  HalfWidths most{0, 0};
  const auto include = [&](const CrossSection& section) {
    most = {std::max(most.left, to_metres(section.left.half_width)),
            std::max(most.right, to_metres(section.right.half_width))};
  };
  for (const auto& key : excerpt(sections, from, to))
    include(value_at(sections, std::clamp(from + key.station, from, to)));
  return most;
}

HalfWidths narrowest(const Table<CrossSection>& sections) {
  HalfWidths least{HUGE_VAL, HUGE_VAL};
  for (const auto& [station, section] : sections) {
    least = {std::min(least.left, to_metres(section.left.half_width)),
             std::min(least.right, to_metres(section.right.half_width))};
  }
  return least;
}

}  // namespace berm
