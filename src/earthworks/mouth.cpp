// A cell becomes a hole if its middle is beyond the facade and no more than a cell outside the
// bore, and its ground reaches above the floor and below the outline there. So every cell that
// would block the bore is opened, and the portal is sized to cover them. An arch is higher on one
// side of a cell than over its middle, so a cell that dips into the bore there is opened too.

#include "earthworks/mouth.hpp"

#include <algorithm>
#include <array>

#include "earthworks/canvas.hpp"
#include "ground/quad.hpp"

namespace berm {
namespace {

/// Ground that is no higher than this above the floor does not block the bore.
constexpr double floor_tolerance_mm = 250;

/// The points of a cell at which it is compared with the bore.
constexpr auto cell_samples = [] {
  constexpr std::array shares{0.0, 0.25, 0.5, 0.75, 1.0};
  std::array<Vec2, shares.size() * shares.size()> points{};
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = {shares[i % shares.size()], shares[i / shares.size()]};
  return points;
}();

}  // namespace

Mouth::Mouth(const Opening& opening, double boundary_metres, double toward)
    : boundary(station_mm(boundary_metres)),
      into_hill(toward),
      facade(boundary - toward * rounded_mm(opening.facade_offset)),
      depth(rounded_mm(opening.depth)),
      half_head(rounded_mm(opening.head_width) / 2) {
  for (const auto& [lateral, height] : opening.outline) {
    const Vec2 point = outline.emplace_back(rounded_mm(Vec2{lateral, height}));
    left = std::max(left, point.x);
    right = std::min(right, point.x);
    crown = std::max(crown, point.y);
  }
}

bool Mouth::is_near(double from, double to, double margin) const {
  const auto [first, last] = std::minmax({facade, station_at(depth)});
  return from <= last + margin && to >= first - margin;
}

double Mouth::top_at(double lateral) const {
  lateral = std::clamp(lateral, right, left);
  double top = -HUGE_VAL;
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const Vec2 a = outline[i - 1];
    const Vec2 b = outline[i];
    if (lateral < std::min(a.x, b.x) || lateral > std::max(a.x, b.x)) continue;
    top = std::max(
        top, a.x == b.x ? std::max(a.y, b.y) : a.y + (b.y - a.y) * ((lateral - a.x) / (b.x - a.x)));
  }
  return top;
}

void Mouth::open(const StationLine& line, std::span<const Element* const> near, const Grid& grid,
                 const Window& window, std::span<const std::int32_t> heights, Cells& cells) const {
  const double cell = grid.spacing * mm_per_metre;
  std::vector<const Element*> elements;
  double lowest_floor = HUGE_VAL;
  double highest_floor = -HUGE_VAL;
  for (const Element* element : near) {
    if (!is_near(line.station_of(*element), line.station_of(*element) + element->length,
                 radius(cell) + std::abs(facade - boundary)))
      continue;
    elements.push_back(element);
    lowest_floor = std::min({lowest_floor, element->start.z, element->start.z + element->rise});
    highest_floor = std::max({highest_floor, element->start.z, element->start.z + element->rise});
  }

  for (int y = 0; y + 1 < window.height && !elements.empty(); ++y) {
    for (int x = 0; x + 1 < window.width; ++x) {
      const Quad quad = Quad::at(&heights[y * window.width + x], window.width);
      const auto [low, high] =
          std::minmax({quad.south_west, quad.south_east, quad.north_west, quad.north_east});
      if (low == no_data || high <= lowest_floor + floor_tolerance_mm ||
          low >= highest_floor + crown)
        continue;
      const StationLine::Offset at =
          line.offset_of(elements, position_in(grid, window, x + 0.5, y + 0.5));
      const double beyond = (at.station - facade) * into_hill;
      const bool is_across =
          at.lateral >= right - cell - hair_mm && at.lateral <= left + cell + hair_mm;
      const bool is_along = beyond >= cell / 2 - hair_mm && beyond <= depth + hair_mm;
      if (!is_across || !is_along || high <= at.floor + floor_tolerance_mm + hair_mm) continue;
      const auto dips_at = [&](Vec2 in_cell) {
        const auto [station, lateral, floor] =
            line.offset_of(elements, position_in(grid, window, x + in_cell.x, y + in_cell.y));
        return lateral > right && lateral < left &&
               quad.height_mm(in_cell.x, in_cell.y) < floor + top_at(lateral) - hair_mm;
      };
      if (low >= at.floor + top_at(at.lateral) - hair_mm &&
          (low >= at.floor + crown + cell || std::ranges::none_of(cell_samples, dips_at)))
        continue;
      cells.resize(static_cast<std::size_t>(window.width - 1) * (window.height - 1));
      cells[y * (window.width - 1) + x].set_hole(true);
    }
  }
}

bool Mouth::stands_like(const StationLine& line, const Mouth& other,
                        const StationLine& others_line) const {
  const auto coincide = [&](double station, double others) {
    return line.at(station).position == others_line.at(others).position;
  };
  return outline == other.outline && into_hill == other.into_hill && depth == other.depth &&
         coincide(boundary, other.boundary) && coincide(facade, other.facade) &&
         coincide(station_at(depth), other.station_at(depth));
}

void Mouth::describe(double datum, ByteWriter& out) const {
  out.put(boundary - datum, facade - datum, into_hill, depth, std::uint64_t{outline.size()});
  for (const Vec2 point : outline) out.put(point.x, point.y);
}

std::vector<Mouth> mouths_of(std::span<const Span> spans) {
  std::vector<Mouth> mouths;
  const auto add = [&](const std::optional<Opening>& opening, double boundary, double into_hill) {
    if (opening && opening->depth > 0 && !opening->outline.empty())
      mouths.emplace_back(*opening, boundary, into_hill);
  };
  for (const Span& span : spans) {
    add(span.entry, span.from, 1);
    add(span.exit, span.to, -1);
  }
  return mouths;
}

}  // namespace berm
