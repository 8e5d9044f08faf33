// Each post takes its limits from the nearest point of the plate: that point's height, plus the cut
// slope or less the fill slope over the gap. Inside the polygon the gap is nothing. The ground is
// clamped between those limits, out to the reach, where a wall stands if they still bind.

#include "earthworks/plate.hpp"

#include "base/angles.hpp"
#include "base/hash.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/canvas.hpp"
#include "earthworks/cross_section.hpp"
#include "earthworks/edges.hpp"
#include "earthworks/polygon.hpp"
#include "earthworks/structures/structures.hpp"
#include "earthworks/walls.hpp"

namespace berm {
namespace {

constexpr double max_gradient = 10;

/// Lengths are millimetres.
class PlateFeature final : public Earthwork {
 public:
  PlateFeature(const Plate& plate, const Flank& section, std::vector<Edge> edges)
      : section_(section),
        edges_(std::move(edges)),
        height_(rounded_mm(plate.height)),
        gradient_(plate.gradient + Vec2{}) {
    ByteWriter out;
    out.put(plate_kind.number);
    out.put_text(plate.name);
    const std::size_t named = out.bytes().size();
    out.put(height_, gradient_.x, gradient_.y, section.cut_slope, section.fill_slope,
            section.reach);
    Area bounds{edges_.front().from, edges_.front().from};
    double perimeter = 0;
    for (const auto& [from, to] : edges_) {
      out.put(from.x, from.y);
      bounds = joined(bounds, {from, from});
      perimeter += length(to - from);
      heights_.include({clamp_height(floor_to_int(height_at(from))),
                        clamp_height(ceil_to_int(height_at(from)))});
    }
    shape_ = hash_of(std::span(out.bytes()).subspan(named));
    record_.payload = out.take();
    hash_ = hash_of(record_);
    info_ = {plate.name, "plate", to_metres(perimeter), in_metres(grown(bounds, section.reach))};
    plate_ = {plate.name,
              {},
              to_metres(height_),
              gradient_,
              section.cut_slope,
              section.fill_slope,
              to_metres(section.reach)};
    for (const auto& [from, to] : edges_) {
      info_.corners.push_back(in_metres(Vec3{from.x, from.y, height_at(from)}));
      plate_.polygon.push_back(in_metres(from));
    }
  }

  const FeatureInfo& info() const override { return info_; }
  const Hash& hash() const override { return hash_; }
  Result<Edit> as_edit() const override { return plate_; }

  Result<SharedFeature> renamed(const std::string& name) const override {
    Plate plate = plate_;
    plate.name = name;
    return std::make_shared<PlateFeature>(plate, section_, edges_);
  }

  Result<void> save(Archive& archive) const override {
    BERM_TRY(archive.put(record_));
    return {};
  }

  bool reaches(const Area& area) const override {
    return overlap(in_mm(area), in_mm(info_.area)) &&
           (!edges_near(in_mm(area)).empty() || is_inside(edges_, centre(in_mm(area))));
  }

  void shape(const Grid& grid, const Window& window, std::span<std::int32_t> heights, Cells* cells,
             FormationMarks* marks) const override {
    const Area area = area_of(grid, box_of(window));
    if (!reaches(area)) return;
    const std::vector<Edge> near = edges_near(in_mm(area));
    // With no edge near, all of the window is inside.
    std::vector<Edge> level;
    std::ranges::copy_if(edges_, std::back_inserter(level), [&](const Edge& edge) {
      return !near.empty() && std::max(edge.from.y, edge.to.y) >= in_mm(area).min.y &&
             std::min(edge.from.y, edge.to.y) <= in_mm(area).max.y;
    });
    const auto nearest = [&](Vec2 point) {
      return near.empty() || is_inside(level, point) ? point : nearest_on_edges(near, point);
    };

    Classifier classifier(window, cells, marks);
    for (int y = 0; y < window.height; ++y) {
      for (int x = 0; x < window.width; ++x) {
        std::int32_t& height = heights[y * window.width + x];
        if (height == no_data) continue;
        const std::int32_t ground = height;
        const Vec2 post = position_in(grid, window, x, y);
        const Vec2 source = nearest(post);
        height = shaped(ground, post, source, near);
        if (classifier.wants_marks() && length(source - post) <= hair_mm)
          classifier.mark(y * window.width + x, height);
        if (!classifier.is_wanted()) continue;
        const Vec2 middle = position_in(grid, window, x + 0.5, y + 0.5);
        classifier.note(y * window.width + x, height - ground,
                        length(nearest(middle) - middle) <= hair_mm);
      }
    }
    classifier.finish();
  }

  void measure_formation(const Grid& grid, const Window& window,
                         std::span<double> inside_mm) const override {
    const double band = edge_cells * spacing_at(grid, window.level) * mm_per_metre;
    const Area area = in_mm(area_of(grid, box_of(window)));
    const Area own = grown(area_around(edges_), band);
    if (!overlap(area, own)) return;
    const std::vector<Edge> near = edges_touching(grown(area, band));
    const std::vector<Edge> level = edges_touching({{own.min.x, area.min.y}, area.max});
    for (int index = 0; index < std::ssize(inside_mm); ++index) {
      const int row = index / window.width;
      const Vec2 post = position_in(grid, window, index % window.width, row);
      if (!overlap(own, {post, post})) continue;
      const double away = near.empty() ? band : length(nearest_on_edges(near, post) - post);
      inside_mm[index] = std::max(inside_mm[index], is_inside(level, post) ? away : -away);
    }
  }

  bool runs_over(const Vec3& top, double margin) const override {
    const Vec2 point = plan(top) * mm_per_metre;
    return is_inside(edges_, point) ||
           length(nearest_on_edges(edges_, point) - point) <= margin * mm_per_metre;
  }

  std::optional<double> height_on(Vec2 point) const override {
    if (!overlap(info_.area, {point, point}) || !is_inside(edges_, point * mm_per_metre))
      return std::nullopt;
    return to_metres(height_at(point * mm_per_metre));
  }

  Result<void> walk_edges(const Area& area, double step, const VisitEdge& visit) const override {
    double station = 0;
    for (const auto& [from, to] : edges_) {
      const double run = to_metres(length(to - from));
      const std::int64_t steps = ceil_to_int(run / step);
      const bool is_near = overlap(in_mm(area), joined({from, from}, {to, to}));
      std::vector<FormationEdge> points;
      for (std::int64_t i = 0; i <= steps && is_near; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(steps);
        const Vec2 at = from + (to - from) * share;
        points.push_back({in_metres(Vec3{at.x, at.y, height_at(at)}),
                          left_of(unit(to - from)) * leftward_, station + run * share,
                          section_.cut_slope, section_.fill_slope});
      }
      BERM_TRY(visit(leftward_ > 0 ? Wall::Side::left : Wall::Side::right, points));
      station += run;
    }
    return {};
  }

  HeightRange range(const Area& area) const override {
    return reaches(area) ? heights_ : HeightRange{};
  }

  Result<void> walk_rims(const Area& /*area*/, double step, const VisitRim& visit) const override {
    Rim rim{.side = leftward_ > 0 ? Wall::Side::left : Wall::Side::right};
    double station = 0;
    for (std::size_t index = 0; index < edges_.size(); ++index) {
      const Edge& edge = edges_[index];
      const std::vector<Spoke> spokes = spokes_of(edge, edges_[(index + 1) % edges_.size()], step);
      for (const Spoke& spoke : spokes) {
        const Vec2 at = spoke.foot + spoke.outward;
        // Inside a corner, another edge may be nearer.
        const bool is_rim = length(nearest_on_edges(edges_, at) - at) > section_.reach - 1;
        if (is_rim) {
          const auto [low, high] = height_limits_from(spoke.foot, section_.reach);
          rim.points.push_back({in_metres(at),
                                to_metres(round_to_int(station + length(spoke.foot - edge.from))),
                                {to_metres(low), to_metres(high)}});
        }
        if ((is_rim && &spoke != &spokes.back()) || rim.points.empty()) continue;
        BERM_TRY(visit(rim));
        rim.points.clear();
      }
      station += length(edge.to - edge.from);
    }
    return {};
  }

  void describe(const Area& area, ByteWriter& out) const override {
    if (reaches(area)) out.put(plate_kind.number, shape_);
  }

  Result<std::vector<Wall>> walls(const BuildingSite& site) const override {
    return find_walls(*this, site);
  }

  Result<void> build(const BuildingSite& site, const BuildScope& scope,
                     std::vector<Structure>& structures) const override {
    return build_earthwork(*this, site, scope, structures);
  }

  double footing_reach(const Area& /*changed*/, double spacing) const override {
    return wall_reach(spacing);
  }

 private:
  double height_at(Vec2 point) const {
    return height_ + dot(gradient_, point - edges_.front().from);
  }

  static Area area_around(std::span<const Edge> edges) {
    Area area{edges.front().from, edges.front().from};
    for (const Edge& edge : edges) area = joined(area, {edge.to, edge.to});
    return area;
  }

  std::vector<Edge> edges_touching(const Area& area) const {
    std::vector<Edge> touching;
    std::ranges::copy_if(edges_, std::back_inserter(touching),
                         [&](const Edge& edge) { return overlap(area, area_around({&edge, 1})); });
    return touching;
  }

  std::vector<Edge> edges_near(const Area& area) const {
    const double radius = length(extent(area)) / 2 + section_.reach;
    std::vector<Edge> near;
    std::ranges::copy_if(edges_, std::back_inserter(near), [&](const Edge& edge) {
      return length(nearest_on(edge.from, edge.to, centre(area)) - centre(area)) <= radius;
    });
    return near;
  }

  static Vec2 nearest_on_edges(std::span<const Edge> edges, Vec2 point) {
    Vec2 best{HUGE_VAL, 0};
    for (const Edge& edge : edges) {
      const Vec2 offset = nearest_on(edge.from - point, edge.to - point, {});
      if (dot(offset, offset) < dot(best, best)) best = offset;
    }
    return point + best;
  }

  HeightLimits height_limits_from(Vec2 source, double gap) const {
    const double z = height_at(source);
    return {section_.lowest(z, gap), section_.highest(z, gap)};
  }

  /// Inside a corner of a tilted plate two batters meet, and the nearer need not be the higher.
  HeightLimits narrowed(HeightLimits own, Vec2 post, std::span<const Edge> near) const {
    HeightLimits all = own;
    const Edge* before = &near.back();
    for (const Edge& edge : near) {
      const Vec2 way = edge.to - edge.from;
      const Vec2 arrival = before->to - before->from;
      const Vec2 offset = post - edge.from;
      const bool is_beside = dot(offset, way) >= 0 && dot(post - edge.to, way) <= 0 &&
                             cross(way, offset) * leftward_ > 0;
      const bool is_off_corner = before->to == edge.from && cross(arrival, way) * leftward_ < 0 &&
                                 dot(offset, way) <= 0 && dot(offset, arrival) >= 0;
      before = &edge;
      const Vec2 source = nearest_on(edge.from, edge.to, post);
      const double gap = length(post - source);
      if (!(is_beside || is_off_corner) || gap > section_.reach + hair_mm) continue;
      const HeightLimits other = height_limits_from(source, gap);
      all = {std::max(all.low, other.low), std::min(all.high, other.high)};
    }
    return all.low <= all.high ? all : own;
  }

  std::int32_t shaped(std::int32_t ground, Vec2 post, Vec2 nearest,
                      std::span<const Edge> near) const {
    const double gap = length(post - nearest);
    if (gap > section_.reach + hair_mm) return ground;
    HeightLimits allowed = height_limits_from(nearest, gap);
    if (gap > 0 && gradient_ != Vec2{}) allowed = narrowed(allowed, post, near);
    return clamp_height(round_to_int(std::clamp<double>(ground, allowed.low, allowed.high)));
  }

  /// A point of the outline, and the way from it to the end of its batter.
  struct Spoke {
    Vec2 foot;
    Vec2 outward;
  };

  /// Along an edge, and on round the corner at its end if that is convex.
  std::vector<Spoke> spokes_of(const Edge& edge, const Edge& next, double step) const {
    const auto outward = [&](const Edge& of) {
      return left_of(of.to - of.from) * (leftward_ * section_.reach / length(of.to - of.from));
    };
    const auto shares = [&](double run, auto take) {
      const std::int64_t steps = ceil_to_int(to_metres(run) / step);
      for (std::int64_t i = 1; i <= steps; ++i)
        take(static_cast<double>(i) / static_cast<double>(steps));
    };
    const Vec2 out = outward(edge);
    std::vector<Spoke> spokes{{edge.from, out}};
    shares(length(edge.to - edge.from), [&](double share) {
      spokes.push_back({edge.from + (edge.to - edge.from) * share, out});
    });
    const double turn = angle_of({dot(out, outward(next)), cross(out, outward(next))});
    shares(-turn * leftward_ * section_.reach, [&](double share) {
      const Vec2 turned = direction_at(turn * share);
      spokes.push_back({edge.to, out * turned.x + left_of(out) * turned.y});
    });
    return spokes;
  }

  Flank section_;
  std::vector<Edge> edges_;
  /// 1 if the outside is to the left of the edges, and otherwise -1.
  double leftward_ = signed_area(edges_) > 0 ? -1 : 1;
  double height_;
  Vec2 gradient_;
  HeightRange heights_;
  Record record_;
  Hash hash_;
  /// Of all but its name.
  Hash shape_;
  FeatureInfo info_;
  Plate plate_;
};

}  // namespace

Result<SharedFeature> make_plate(const Plate& plate) {
  BERM_TRY(require_name("\"name\"", plate.name));
  BERM_TRY(require_height("\"height\"", plate.height));
  for (const double rise : {plate.gradient.x, plate.gradient.y}) {
    BERM_TRY(require_range("\"gradient\"", rise, -max_gradient, max_gradient));
  }
  const Result<Side> section = settle_side({0, plate.cut_slope, plate.fill_slope, plate.reach});
  BERM_TRY(section);
  Result<std::vector<Edge>> edges = edges_of(plate.polygon);
  BERM_TRY(edges);
  for (const Vec2 corner : plate.polygon) {
    BERM_TRY(require_height("the height of a corner",
                            plate.height + dot(plate.gradient, corner - plate.polygon.front())));
  }
  return std::make_shared<PlateFeature>(plate, Flank::of(*section), std::move(*edges));
}

Result<SharedFeature> load_plate(const Archive& /*archive*/, const Record& record) {
  ByteReader in(record.payload);
  in.get<std::uint8_t>();
  const auto number = [&] { return in.get<double>(); };
  Plate plate{.name = in.get_text(),
              .height = to_metres(number()),
              .gradient = {number(), number()},
              .cut_slope = number(),
              .fill_slope = number(),
              .reach = to_metres(number())};
  while (!in.at_end()) plate.polygon.push_back(in_metres(Vec2{number(), number()}));
  if (!in.complete()) return malformed("plate", hash_of(record));
  return make_plate(plate);
}

}  // namespace berm
