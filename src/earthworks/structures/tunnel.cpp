// A hole takes out whole cells, however tall, so whatever hides one must be as high as the ground
// there. A portal is a block with the bore through it, and so is the hood over a stretch with too
// little cover.

#include <algorithm>
#include <ranges>

#include "base/try.hpp"
#include "earthworks/structures/parts.hpp"

namespace berm {
namespace {

using Material = Structure::Material;

// All in metres.
constexpr double footing = 1.5;
constexpr double least_roof = 1;
/// A long hood steps with the ground.
constexpr double longest_block = 12;

/// From the floor on the left to the floor on the right.
std::vector<Vec2> bore_of(const Mouth& mouth) {
  std::vector<Vec2> bore{{to_metres(mouth.outline.front().x), 0}};
  for (const Vec2 point : mouth.outline) bore.push_back(in_metres(point));
  bore.push_back({bore.back().x, 0});
  return bore;
}

/// The end of a block, with the bore cut out of it.
void add_headwall(const Frame& frame, bool faces_back, std::span<const Vec2> bore, Vec2 high_left,
                  double foot, StructureBuilder& builder) {
  const auto add = [&](Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    if (!faces_back) std::swap(b, d);
    builder.add_face(Material::masonry,
                     {frame.point(a), frame.point(b), frame.point(c), frame.point(d)});
  };
  // Each piece of the outline is joined to the side or the top that it faces.
  const auto [half, top] = high_left;
  const auto by_lateral = [](Vec2 a, Vec2 b) { return a.x < b.x; };
  const auto leftmost = std::ranges::max_element(bore, by_lateral);
  const auto rightmost =
      std::ranges::min_element(std::ranges::reverse_view(bore), by_lateral).base() - 1;
  for (auto point = bore.begin(); point + 1 != bore.end(); ++point) {
    const Vec2 a = point[0];
    const Vec2 b = point[1];
    if (point < leftmost || point >= rightmost) {
      const double side = point < leftmost ? half : -half;
      add(a, b, {side, b.y}, {side, a.y});
    } else if (b.x < a.x) {
      add(a, b, {b.x, top}, {a.x, top});
    }
  }
  add(*leftmost, {leftmost->x, top}, {half, top}, {half, leftmost->y});
  add(*rightmost, {-half, rightmost->y}, {-half, top}, {rightmost->x, top});
  add({half, foot}, {-half, foot}, {-half, 0}, {half, 0});
}

/// A stretch beyond a facade that needs a block, with the ground's extremes there above the floor.
struct Hood {
  double from;
  double to;
  double foot;
  double top;
};

void add_hood(const Alignment& alignment, const Mouth& mouth, const Hood& hood, double half,
              StructureBuilder& builder) {
  const auto station = [&](double distance) {
    return to_metres(mouth.station_at(distance * mm_per_metre));
  };
  const auto [from, to] = std::minmax({station(hood.from), station(hood.to)});
  const std::vector<Frame> frames = frames_between(alignment.line, from, to);
  builder.sweep(Material::masonry, frames,
                std::array<Vec2, 4>{
                    {{half, hood.foot}, {half, hood.top}, {-half, hood.top}, {-half, hood.foot}}});
  add_headwall(frames.front(), true, bore_of(mouth), {half, hood.top}, hood.foot, builder);
  add_headwall(frames.back(), false, bore_of(mouth), {half, hood.top}, hood.foot, builder);
  builder.add_block(Material::concrete, frames_between(alignment.line, from - 0.25, to + 0.25),
                    {half + 0.25, hood.top}, {-half - 0.25, hood.top + 0.45});
}

Result<void> add_hoods(const LineWork& work, const Mouth& mouth) {
  const Alignment& alignment = work.alignment;
  const BuildingSite& site = work.site;
  StructureBuilder& builder = work.builder;
  const double half = portal_half_width(mouth, site.spacing);
  const double margin = step_width * site.spacing;
  const double face = to_metres(std::abs(mouth.boundary - mouth.facade));
  const double crown = to_metres(mouth.crown);
  const double step = std::max(site.spacing, 0.5);
  const std::int64_t across = ceil_to_int(half / step);
  std::vector<Vec2> points(2 * across + 1);
  std::vector<double> ground(points.size());

  std::vector<Hood> hoods;
  for (std::int64_t slice = 0;
       static_cast<double>(slice) * step <= std::max(to_metres(mouth.depth), face) + margin;
       ++slice) {
    const double distance = static_cast<double>(slice) * step;
    const Frame frame =
        Frame::at(alignment.line, to_metres(mouth.station_at(distance * mm_per_metre)));
    if (!overlap(builder.area(), grown({plan(frame.position), plan(frame.position)},
                                       half + face + 2 * longest_block)))
      continue;
    const auto lateral = [&](std::int64_t i) {
      return half * static_cast<double>(i - across) / static_cast<double>(across);
    };
    for (std::int64_t i = 0; i < std::ssize(points); ++i)
      points[i] = plan(frame.point({lateral(i), 0}));
    // Before the face, the finished ground is the line's own cutting.
    BERM_TRY(
        (site.finished && distance > face + margin ? site.finished : site.ground)(points, ground));

    Hood here{std::max(0.0, distance - margin), distance + margin, -footing, crown + least_roof};
    bool breaks_out = distance <= face;
    for (std::int64_t i = 0; i < std::ssize(points); ++i) {
      const double height = ground[i] - frame.position.z;
      here.top = std::fmax(here.top, height + 0.2);
      here.foot = std::fmin(here.foot, height - footing);
      const double aside =
          std::max(lateral(i) - to_metres(mouth.left), to_metres(mouth.right) - lateral(i));
      breaks_out = breaks_out || (aside <= 2 * site.spacing &&
                                  height < to_metres(mouth.top_at(lateral(i) * mm_per_metre)));
    }
    Hood* last = hoods.empty() || hoods.back().to < here.from ? nullptr : &hoods.back();
    if (last != nullptr && breaks_out && last->to - last->from > longest_block + face) {
      here.from = last->to;
      last = nullptr;
    }
    if (last != nullptr && distance <= last->to) {
      *last = {last->from, last->to, std::min(last->foot, here.foot),
               std::max(last->top, here.top)};
    }
    if (breaks_out) (last != nullptr ? *last : hoods.emplace_back(here)).to = here.to;
  }
  for (const Hood& hood : hoods) add_hood(alignment, mouth, hood, half, builder);
  return {};
}

}  // namespace

double portal_half_width(const Mouth& mouth, double spacing) {
  return std::max(to_metres(mouth.half_head),
                  to_metres(mouth.radius(0)) + (1 + step_width / 2) * spacing + 0.05);
}

double hood_reach(const Mouth& mouth, double spacing) {
  return 2 * portal_half_width(mouth, spacing) +
         to_metres(std::abs(mouth.boundary - mouth.facade)) + 2 * longest_block;
}

std::vector<Lining> linings_of(const Span& tunnel) {
  const std::vector<Mouth> mouths = mouths_of({&tunnel, 1});
  std::vector<Lining> linings;
  // Each mouth lines its half of the tunnel, and one that is alone lines all of it.
  for (const Mouth& mouth : mouths) {
    const double far_end = mouths.size() == 2    ? (tunnel.from + tunnel.to) / 2
                           : mouth.into_hill > 0 ? tunnel.to
                                                 : tunnel.from;
    const auto [from, to] = std::minmax({to_metres(mouth.facade), far_end});
    linings.push_back({from, to, bore_of(mouth)});
  }
  return linings;
}

Result<void> add_tunnel(const LineWork& work, const Span& span) {
  const Volumes* clearways = &work.surroundings.clearways(false);
  for (auto& [from, to, inside] : linings_of(span)) {
    const std::vector<Frame> frames = frames_between(work.alignment.line, from, to);
    std::ranges::reverse(inside);
    work.builder.set_finish({work.surroundings.lift(), clearways});
    add_floor(work, Material::lining, frames, inside.back().x, inside.front().x);
    // Its walls go on below the floor, which a junction may lower.
    inside.front().y = inside.back().y =
        work.surroundings.lift() != nullptr ? -deck_slab : floor_top;
    work.builder.set_finish({nullptr, clearways});
    work.builder.sweep(Material::lining, frames, inside);
  }
  for (const Mouth& mouth : mouths_of({&span, 1})) BERM_TRY(add_hoods(work, mouth));
  work.builder.set_finish({});
  return {};
}

}  // namespace berm
