// A wall is thick enough to hide the cells that make its step. Where that would take it into the
// room of a running surface it is made thinner on that side, and under one it loses its coping.

#include <algorithm>

#include "base/try.hpp"
#include "earthworks/structures/parts.hpp"
#include "earthworks/structures/structures.hpp"
#include "earthworks/walls.hpp"

namespace berm {
namespace {

/// A lower step is left as ground, in metres.
constexpr double least_built_wall = 0.4;

/// Half of the thickness of a wall on coarse ground, in its cells. It leaves only corners of the
/// step bare.
constexpr double coarse_wall = 0.75;

constexpr double usual_coping = 0.15;
/// A plate may be a platform, which is walked on up to its edge.
constexpr double flush_coping = 0.02;
/// What a wall has above its step where a deck or a running surface lies on it.
constexpr double bare_top = 0.01;

/// A wall's cross-section, as lateral and height in its frame.
struct Rib {
  Frame frame;
  double left;
  double right;
  double foot;
  double top;

  std::array<Vec3, 4> corners() const {
    return {frame.point({left, foot}), frame.point({left, top}), frame.point({right, top}),
            frame.point({right, foot})};
  }
};

class WallMason {
 public:
  WallMason(double spacing, const Surroundings& surroundings, StructureBuilder& builder,
            std::vector<const Earthwork*> plates)
      : spacing_(spacing),
        plates_(std::move(plates)),
        surroundings_(surroundings),
        builder_(builder) {}

  void add(const Wall& wall, const Alignment* alignment) {
    // The face of a tunnel that has no opening stands across its own line.
    const bool is_face = wall.kind == Wall::Kind::face && alignment != nullptr;
    builder_.set_finish({nullptr, &surroundings_.clearways(!is_face)});
    ignored_ = is_face ? surroundings_.own() : nullptr;
    if (is_face) {
      add_wings(wall, *alignment);
    } else {
      add_run(wall.top, wall.foot, wall.kind == Wall::Kind::abutment ? bare_top : usual_coping);
    }
    builder_.set_finish({});
  }

 private:
  /// Whether a rib is in a line's way at a lateral. It lowers the top under one that it carries.
  bool is_in_the_way(Rib& rib, double lateral) const {
    const double step = rib.frame.position.z;
    const Vec2 at = plan(rib.frame.point({lateral, 0}));
    bool is_blocking = false;
    for (const Pass& pass : surroundings_.neighbourhood().passes_at(at, 1)) {
      const RunningSurface& running = pass.running();
      if (pass.line == ignored_ || pass.gap >= running.side_room() ||
          pass.span() == Span::Kind::tunnel)
        continue;
      const double floor = surroundings_.meetings().height(pass, at) - step;
      if (floor > -least_built_wall) {
        rib.top = std::min(rib.top, floor + bare_top);
      } else if (floor + running.headroom() > rib.foot) {
        is_blocking = true;
      }
    }
    return is_blocking;
  }

  bool holds_up_a_plate(const Rib& rib) const {
    return std::ranges::any_of(plates_, [&](const Earthwork* plate) {
      return std::ranges::any_of(std::array{rib.left, rib.right}, [&](double lateral) {
        const Vec2 at = plan(rib.frame.point({lateral, 0}));
        return std::abs(plate->height_on(at).value_or(HUGE_VAL) - rib.frame.position.z) <
               usual_coping;
      });
    });
  }

  /// It keeps the clear part that is at one of its faces.
  void make_room(Rib& rib) const {
    const double half = rib.left;
    const Vec2 middle = plan(rib.frame.position);
    if (surroundings_.neighbourhood().passes_at(middle, half + 1).empty()) return;
    const std::array is_blocked{is_in_the_way(rib, half), is_in_the_way(rib, -half)};
    const bool is_blocked_inside = is_in_the_way(rib, 0);
    for (const int face : {0, 1}) {
      if (!is_blocked[face] || (is_blocked[1 - face] && is_blocked_inside)) continue;
      double blocked = face == 0 ? half : -half;
      double clear = is_blocked_inside ? -blocked : 0;
      while (std::abs(clear - blocked) > to_metres(2))
        (is_in_the_way(rib, (clear + blocked) / 2) ? blocked : clear) = (clear + blocked) / 2;
      (face == 0 ? rib.left : rib.right) = clear;
    }
  }

  void add_run(std::span<const Vec3> top, std::span<const Vec3> foot, double coping) {
    if (top.size() < 2) return;
    const auto& coarse = builder_.coarse();
    const double half = std::max(step_width * spacing_, coarse ? coarse_wall * coarse->cell : 0);
    std::vector<std::array<Vec3, 4>> ribs;
    for (std::size_t i = 0; i < top.size(); ++i) {
      const Vec2 run = plan(top[std::min(i + 1, top.size() - 1)] - top[i == 0 ? 0 : i - 1]);
      Rib rib{{top[i], left_of(run) * (1 / std::max(length(run), 1e-9))},
              half,
              -half,
              foot[i].z - top[i].z - 2 * half,
              coping};
      if (holds_up_a_plate(rib)) rib.top = std::min(rib.top, flush_coping);
      make_room(rib);
      ribs.push_back(rib.corners());
    }
    constexpr auto masonry = Structure::Material::masonry;
    for (std::size_t i = 1; i < ribs.size(); ++i) {
      for (std::size_t side = 1; side < 4; ++side) {
        builder_.add_face(
            masonry, {ribs[i - 1][side - 1], ribs[i - 1][side], ribs[i][side], ribs[i][side - 1]});
      }
    }
    builder_.add_face(masonry,
                      {ribs.front()[3], ribs.front()[2], ribs.front()[1], ribs.front()[0]});
    builder_.add_face(masonry, {ribs.back()[0], ribs.back()[1], ribs.back()[2], ribs.back()[3]});
  }

  /// A portal stands in the middle of a face, and leaves it two wings.
  void add_wings(const Wall& wall, const Alignment& alignment) {
    const std::span<const Mouth> mouths = alignment.mouths;
    const auto mouth =
        std::ranges::lower_bound(mouths, rounded_mm(wall.from) - 1, {}, &Mouth::boundary);
    const bool has_portal = mouth != mouths.end() && mouth->boundary <= rounded_mm(wall.from) + 1;
    const Frame frame = Frame::at(alignment.line, wall.from);
    const double half = has_portal ? portal_half_width(*mouth, spacing_) - spacing_ : -HUGE_VAL;
    for (const double side : {1, -1}) {
      std::vector<Vec3> top;
      std::vector<Vec3> foot;
      for (std::size_t i = 0; i < wall.top.size(); ++i) {
        const double lateral = side * dot(plan(wall.top[i] - frame.position), frame.left);
        if (lateral < std::max(half, -to_metres(1))) continue;
        top.push_back(wall.top[i]);
        foot.push_back(wall.foot[i]);
      }
      add_run(top, foot, usual_coping);
    }
  }

  double spacing_;
  std::vector<const Earthwork*> plates_;
  const Surroundings& surroundings_;
  StructureBuilder& builder_;
  const NearLine* ignored_ = nullptr;
};

/// Leaves out the points that the top of a wall would pass within some metres of anyway. Its foot
/// is lowered to stay in the ground.
void straighten(Wall& wall, double tolerance) {
  const auto is_straight = [&](std::size_t from, std::size_t to) {
    const Vec3 run = wall.top[to] - wall.top[from];
    return std::ranges::all_of(std::span(wall.top).subspan(from, to - from), [&](Vec3 point) {
      return length(cross(point - wall.top[from], run)) <= tolerance * length(run);
    });
  };
  constexpr std::size_t longest_run = 16;
  Wall kept{wall.kind,       wall.side,          wall.from,          wall.to,
            wall.max_height, {wall.top.front()}, {wall.foot.front()}};
  for (std::size_t from = 0, to = 1; to < wall.top.size(); from = to++) {
    while (to + 1 < wall.top.size() && to - from < longest_run && is_straight(from, to + 1)) ++to;
    const double lowest =
        std::ranges::min(std::span(wall.foot).subspan(from, to - from + 1), {}, &Vec3::z).z;
    kept.foot.back().z = std::min(kept.foot.back().z, lowest);
    kept.top.push_back(wall.top[to]);
    kept.foot.push_back({wall.foot[to].x, wall.foot[to].y, lowest});
  }
  wall = std::move(kept);
}

}  // namespace

Result<void> add_walls(const Earthwork& feature, const BuildingSite& site,
                       const Surroundings& surroundings, StructureBuilder& builder) {
  const auto& coarse = builder.coarse();
  BuildingSite seen = site;
  if (coarse) seen = {coarse->cell, coarse->below, {}, site.features, coarse->finished};
  Result<std::vector<Wall>> walls =
      find_walls(feature, seen, grown(builder.area(), wall_reach(seen.spacing)));
  BERM_TRY(walls);
  const double least = std::max(least_built_wall, (seen.spacing - site.spacing) / 4);
  Result<std::vector<const Feature*>> near = std::vector<const Feature*>();
  if (site.features && !coarse && !walls->empty())
    near = site.features(grown(builder.area(), 2 * wall_reach(site.spacing)));
  BERM_TRY(near);
  WallMason mason(site.spacing, surroundings, builder, plates_among(*near));
  for (Wall& wall : *walls) {
    if (wall.max_height < least) continue;
    if (coarse && wall.kind != Wall::Kind::face) straighten(wall, seen.spacing / 4);
    mason.add(wall, feature.alignment());
  }
  return {};
}

}  // namespace berm
