// Where roads meet, the earlier in the stack has the asphalt that they share, and kerbs fill what
// both leave. A marking stops wherever another line or a kerb lies, but the lanes of a road go on
// past one that only ends on it.

#include <algorithm>

#include "earthworks/structures/parts.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double dash = 3;
constexpr double half_stripe = 0.07;
constexpr double stripe_inset = 0.25;
constexpr double paint_top = road_top + 0.012;
constexpr double bevel = 0.05;
/// Surfaces that share an edge overlap by this, so that nothing shows between them.
constexpr double road_lap = 0.02;
/// Heights that are this near to a road's are those of one that it meets.
constexpr double road_level = 0.7;

class RoadLayer {
 public:
  explicit RoadLayer(const LineWork& work)
      : work_(work),
        around_(work.surroundings),
        running_(work.alignment.running),
        builder_(work.builder) {
    const NearLine* own = around_.own();
    if (around_.lift() != nullptr) {
      std::ranges::copy_if(around_.kerbs(), std::back_inserter(kerbs_), [&](const Kerb& kerb) {
        return std::ranges::count(kerb.roads, own) > 0 &&
               overlap(kerb.area, grown(builder_.area(), 1));
      });
    }
    for (const NearLine& other : around_.neighbourhood().lines()) {
      if (own == nullptr || !around_.meetings().may_warp(other, builder_.area())) continue;
      const bool is_road = other.running().is_road();
      if (is_road && !kerbs_.empty()) add_surface(other, -road_lap, all_roads_);
      if (&other == own || !around_.meetings().meet(*own, other)) continue;
      if (is_road && other.index() < own->index()) add_surface(other, -road_lap, earlier_roads_);
      add_surface(other, is_road ? -stripe_inset + 2 * half_stripe : 0, unmarked_);
    }
    for (const Kerb& kerb : kerbs_) unmark_beside(kerb);
    for (Volumes* volumes : {&earlier_roads_, &all_roads_, &unmarked_}) volumes->index();
  }

  void add(double from, double to) {
    const StationLine& line = work_.alignment.line;
    const std::vector<Frame> frames = frames_between(line, from, to, around_.tolerance());
    builder_.set_finish({around_.lift(), &earlier_roads_});
    builder_.loft(Structure::Material::asphalt, frames,
                  [&](const Frame& frame) { return section_at(frame); });
    const bool is_marked = std::ranges::all_of(
        frames, [&](const Frame& frame) { return width_at(frame) >= narrowest_marked; });
    if (is_marked && builder_.is_finer_than(cell_for_lines)) {
      builder_.set_finish({around_.lift(), &unmarked_});
      add_stripe(frames, 0);
      add_stripe(frames, 1);
    }
    builder_.set_finish({around_.lift()});
    if (builder_.is_finer_than(cell_for_repeats)) {
      for_each_repeat(line, from, to, 3 * dash, dash, [&](double start, double end) {
        add_dashes(frames_between(line, start, end, around_.tolerance()));
      });
    }
    builder_.set_finish({});
  }

  void add_kerbs() {
    for (const Kerb& kerb : kerbs_) {
      if (kerb.roads[1] == around_.own()) add_kerb(kerb);
    }
  }

 private:
  void add_surface(const NearLine& line, double margin, Volumes& volumes) const {
    around_.add_space(
        line,
        [&](const Frame& frame) {
          const auto [left, right] = line.running().edges(frame.section);
          return box_section(left + margin, -right - margin, -road_level,
                             line.running().top() + road_level);
        },
        volumes);
  }

  /// The edge line goes round a kerb, and not straight on behind it.
  void unmark_beside(const Kerb& kerb) {
    for (const Vec2 end : {kerb.rim.front(), kerb.rim.back()}) {
      const Vec2 left = left_of(unit(end - plan(kerb.apex)));
      unmarked_.add(std::array{Frame{kerb.apex, left}, Frame{{end.x, end.y, kerb.apex.z}, left}},
                    [](const Frame&) { return box_section(0.8, -0.8, -2, 2); });
    }
  }

  double width_at(const Frame& frame) const { return 2 * running_.edges(frame.section).mean(); }

  /// From afar it is its top alone, at its mean width. Among neighbours and on a coarse grid the
  /// ground beside it may be lower, so it has a skirt.
  std::vector<Vec2> section_at(const Frame& frame) const {
    const auto [left, right] = running_.edges(frame.section);
    if (!builder_.is_finer_than(widest_true_cell))
      return {{left + bevel / 2, road_top}, {-right - bevel / 2, road_top}};
    const double foot = -std::max(around_.has_other_lines() ? deck_slab : 0,
                                  0.05 * std::max(1.0, work_.site.spacing));
    return {{left + bevel, foot}, {left, road_top}, {-right, road_top}, {-right - bevel, foot}};
  }

  /// `share` is 0 for the left edge line and 1 for the right.
  void add_stripe(std::span<const Frame> frames, double share) {
    builder_.loft(Structure::Material::marking, frames, [&](const Frame& frame) {
      const auto [left, right] = running_.edges(frame.section);
      const double lateral = std::clamp(mix(left, -right, share), -right + stripe_inset,
                                        std::max(left, 2 * stripe_inset - right) - stripe_inset);
      return std::array{Vec2{lateral + half_stripe, paint_top},
                        Vec2{lateral - half_stripe, paint_top}};
    });
  }

  bool is_crossed_at(const Frame& frame) const {
    if (around_.lift() == nullptr) return false;
    const Vec2 at = plan(frame.position);
    return std::ranges::any_of(
               around_.neighbourhood().passes_at(at, width_at(frame) / 2),
               [&](const Pass& pass) {
                 const std::vector<Vec3>& points = pass.line->alignment().corridor.points;
                 const auto is_near = [&](Vec3 end) {
                   return length(plan(end) - at) <
                          width_at(frame) + 2 * pass.line->alignment().widest_side;
                 };
                 const bool ends_here = !pass.line->alignment().corridor.closed &&
                                        (is_near(points.front()) || is_near(points.back()));
                 const bool is_across =
                     std::abs(dot(left_of(pass.element->direction), frame.left)) < 0.9;
                 return pass.line != around_.own() && !ends_here &&
                        pass.gap < (is_across ? dash : 0) &&
                        std::abs(pass.height - frame.position.z) < 2 * road_level;
               }) ||
           ends_on_another_at(frame);
  }

  bool ends_on_another_at(const Frame& frame) const {
    const std::vector<Vec3>& points = work_.alignment.corridor.points;
    const Vec2 at = plan(frame.position);
    const double from_end =
        std::min(length(at - plan(points.front())), length(at - plan(points.back())));
    return std::ranges::any_of(around_.neighbourhood().passes_at(at, 1), [&](const Pass& pass) {
      return pass.line != around_.own() && pass.overshoot == 0 &&
             !work_.alignment.corridor.closed &&
             from_end < 4 * pass.line->alignment().widest_side + dash &&
             std::abs(pass.height - frame.position.z) < 2 * road_level;
    });
  }

  void add_dashes(std::span<const Frame> frames) {
    const int lanes = running_.lanes_in(width_at(frames.front()));
    if (lanes < 2 || is_crossed_at(frames.front()) || is_crossed_at(frames.back())) return;
    for (int line = 1; line < lanes; ++line) add_stripe(frames, static_cast<double>(line) / lanes);
  }

  void add_kerb(const Kerb& kerb) {
    const Lift lift{
        [](const Area&) { return true; },
        [&](Vec3 point) { return kerb.height_at(plan(point), around_.meetings()) - kerb.apex.z; }};
    const auto at = [&](Vec2 point, double rise) {
      return Vec3{point.x, point.y, kerb.apex.z + rise};
    };
    constexpr auto asphalt = Structure::Material::asphalt;
    builder_.set_finish({&lift, &all_roads_});
    for (std::size_t i = 1; i < kerb.outline.size(); ++i) {
      builder_.add_face(asphalt, {at(plan(kerb.apex), road_top), at(kerb.outline[i - 1], road_top),
                                  at(kerb.outline[i], road_top)});
    }
    std::vector<Frame> rim;
    for (std::size_t i = 0; i < kerb.rim.size(); ++i) {
      const Vec2 run =
          kerb.rim[std::min(i + 1, kerb.rim.size() - 1)] - kerb.rim[i == 0 ? 0 : i - 1];
      rim.push_back({at(kerb.rim[i], 0), left_of(run) * (1 / std::max(length(run), 1e-9))});
    }
    if (builder_.is_finer_than(widest_true_cell))
      builder_.sweep(asphalt, rim, std::array{Vec2{0, road_top}, Vec2{-bevel, -deck_slab}});
    const auto is_marked = [](const NearLine* road) {
      return 2 * road->running().edges(*road->elements().front(), 0).mean() >= narrowest_marked;
    };
    builder_.set_finish({&lift});
    if (std::ranges::all_of(kerb.roads, is_marked) && !is_covered(kerb)) {
      builder_.sweep(Structure::Material::marking, rim,
                     std::array{Vec2{stripe_inset + half_stripe, paint_top},
                                Vec2{stripe_inset - half_stripe, paint_top}});
    }
    builder_.set_finish({});
  }

  /// Whether its rim runs over a third road.
  bool is_covered(const Kerb& kerb) const {
    const Passes passes =
        around_.neighbourhood().passes_at(kerb.rim[kerb.rim.size() / 2], road_lap);
    return std::ranges::any_of(passes, [&](const Pass& pass) {
      return std::ranges::count(kerb.roads, pass.line) == 0 &&
             std::abs(pass.height - kerb.apex.z) < 2 * road_level;
    });
  }

  const LineWork& work_;
  const Surroundings& around_;
  const RunningSurface& running_;
  StructureBuilder& builder_;
  std::vector<Kerb> kerbs_;
  Volumes earlier_roads_;
  Volumes all_roads_;
  Volumes unmarked_;
};

}  // namespace

void add_road(const LineWork& work, const EachStretch& each_stretch) {
  RoadLayer layer(work);
  each_stretch([&](double from, double to) { layer.add(from, to); });
  work.builder.set_draping(true);
  layer.add_kerbs();
  work.builder.set_draping(false);
}

}  // namespace berm
