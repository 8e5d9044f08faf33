#include "earthworks/tables.hpp"

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/cross_section.hpp"
#include "earthworks/curves.hpp"

namespace berm {
namespace {

Result<void> settle_entry(Section& section) {
  for (const auto& [name, side] : {std::pair("left", &section.left), {"right", &section.right}}) {
    const Result<Side> settled = settle_side(*side);
    if (!settled) {
      return section.left == section.right
                 ? settled.error()
                 : fail(settled.error().code, "the {} {}", name, settled.error().message);
    }
    *side = *settled;
  }
  return {};
}

Result<void> settle_entry(Cant& cant) { return require_range("its slope", cant.slope, -10, 10); }

Result<void> settle_entry(Level& level) {
  BERM_TRY(require_height("its height", level.height));
  BERM_TRY(require_range("the length of its curve", level.curve_length, 0, 100e3));
  level = {level.station, to_the_millimetre(level.height), to_the_millimetre(level.curve_length)};
  return {};
}

template <class Entry>
Result<void> settle_table(std::string_view name, std::vector<Entry>& table,
                          const Corridor& corridor) {
  if (table.size() > max_line_points) {
    return fail(ErrorCode::limit, "\"{}\" has {} entries; the limit is {}", name, table.size(),
                max_line_points);
  }
  const auto shown = [&](std::size_t i) {
    return to_the_millimetre(with_equations(corridor.equations, table[i].station));
  };
  for (std::size_t i = 0; i < table.size(); ++i) {
    BERM_TRY(require_range("a station", table[i].station, -1e9, 1e9));
    if (const Result<void> sound = settle_entry(table[i]); !sound) {
      return name == "sections" && table.size() == 1
                 ? sound
                 : within(fmt::format("\"{}\" at station {}", name, shown(i)), sound.error());
    }
    if (i > 0 && table[i].station - table[i - 1].station < to_metres(0.5)) {
      return fail("\"{}\" has station {} after {}; put them in order, at least 0.001 apart", name,
                  shown(i), shown(i - 1));
    }
  }
  return {};
}

Result<void> require_room_for_curves(const Corridor& corridor) {
  const std::vector<Level>& levels = corridor.levels;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    const double needed = (levels[i - 1].curve_length + levels[i].curve_length) / 2;
    if (needed <= levels[i].station - levels[i - 1].station + to_metres(1)) continue;
    return fail(
        "the levels at stations {:.3f} and {:.3f} need {} m between them for their curves; shorten "
        "those",
        with_equations(corridor.equations, levels[i - 1].station),
        with_equations(corridor.equations, levels[i].station), needed);
  }
  return {};
}

Result<void> require_equations_in_order(const Corridor& corridor) {
  double previous = corridor.start_station;
  for (std::size_t i = 0; i < corridor.equations.size(); ++i) {
    const auto [back, ahead, decreasing] = corridor.equations[i];
    // One at the very start is how a whole line counts down.
    const bool is_in_order = back > previous || (i == 0 && decreasing && back == previous);
    if (!(is_in_order && back < 1e9 && std::abs(ahead) <= limits::coordinate)) {
      return fail("equation {} is not beyond {}; check its \"back\"", i + 1,
                  i == 0 ? "the line's start" : "the one before it");
    }
    previous = back;
  }
  return {};
}

}  // namespace

Result<void> settle_tables(Corridor& corridor) {
  BERM_TRY(require_equations_in_order(corridor));
  if (corridor.sections.empty()) {
    const auto side = [&](double half_width) {
      return Side{half_width, corridor.cut_slope, corridor.fill_slope, corridor.reach};
    };
    Section only{corridor.start_station, side(corridor.half_width[0]),
                 side(corridor.half_width[1])};
    BERM_TRY(settle_entry(only));
    corridor.sections = {only};
  }
  BERM_TRY(settle_table("sections", corridor.sections, corridor));
  // One section holds everywhere, so its station is no part of the content.
  if (corridor.sections.size() == 1) corridor.sections.front().station = corridor.start_station;
  const auto& [station, left, right] = corridor.sections.front();
  corridor.half_width = {left.half_width, right.half_width};
  corridor.cut_slope = left.cut_slope;
  corridor.fill_slope = left.fill_slope;
  corridor.reach = left.reach;
  BERM_TRY(settle_table("cant", corridor.cant, corridor));
  BERM_TRY(settle_table("levels", corridor.levels, corridor));
  return require_room_for_curves(corridor);
}

}  // namespace berm
