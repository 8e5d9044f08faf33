// A corridor as a Feature. It holds the laid-out line, finds the elements near an area, and hands
// each question about them to the file that has its method: the bake, the mouths, the rims or the
// structures.

#include "earthworks/corridor.hpp"

#include <mutex>
#include <utility>

#include "base/lazy.hpp"
#include "base/try.hpp"
#include "earthworks/alignment.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/corridor_bake.hpp"
#include "earthworks/corridor_record.hpp"
#include "earthworks/edges.hpp"
#include "earthworks/formation_edges.hpp"
#include "earthworks/junctions/neighbourhood.hpp"
#include "earthworks/laying.hpp"
#include "earthworks/long_section.hpp"
#include "earthworks/move_point.hpp"
#include "earthworks/poses/true_line.hpp"
#include "earthworks/rims.hpp"
#include "earthworks/structures/structures.hpp"
#include "earthworks/thinned_line.hpp"
#include "earthworks/tightest_curve.hpp"
#include "earthworks/walls.hpp"

namespace berm {
namespace {

/// From a bridge's formation down to the underside of its deck, in metres.
constexpr double deck_depth = 2.5;

/// It leaves out a section that is the same as that of the element before, which may be null.
void describe_element(const Element& element, const Element* before, ByteWriter& out) {
  const auto& [start, direction, length, rise, cant, cant_change, arrival, section, offset, run,
               varies, ends_line, in_span, after_span, before_span, ahead, behind] = element;
  const bool is_new = varies || before == nullptr || before->varies ||
                      (before->section != section && before->section->value != section->value);
  out.put(start.x, start.y, start.z, direction.x, direction.y, length, rise, cant, cant_change,
          arrival.x, arrival.y, varies, is_new, ends_line, in_span, after_span, before_span);
  for (const auto& key : std::span(section, varies ? 2 : is_new ? 1 : 0)) {
    if (varies) out.put(key.station - offset);
    for (const auto field : Flank::fields) out.put(key.value.left.*field, key.value.right.*field);
  }
  for (const Fold& fold : {ahead, behind}) {
    out.put(fold.length);
    if (fold.length > 0) out.put(fold.half_head, fold.start);
  }
}

Result<SharedFeature> feature_of(Result<Design> design);

class CorridorFeature final : public Earthwork {
 public:
  explicit CorridorFeature(Design design)
      : alignment_(std::move(design)),
        records_(alignment_),
        hash_(hash_of(records_.head)),
        radius_(line().radius()) {
    const double cell = alignment_.spacing * mm_per_metre;
    // A facade may stand beyond the line's end, and a hole's cell reaches past its centre.
    for (const Mouth& mouth : alignment_.mouths) {
      mouth_radius_ = std::max(mouth_radius_,
                               mouth.radius(cell) + cell + std::abs(mouth.facade - mouth.boundary));
    }
    radius_ = std::max(radius_, mouth_radius_);
    influence_ = radius_;
    if (alignment_.running.kind != Corridor::Running::none)
      influence_ = std::max(radius_, (alignment_.widest_side + junction_reach) * mm_per_metre);
    mouth_boxes_ = BoxTree(alignment_.mouths.size(), [&](std::size_t index) {
      const Vec2 at = plan(line().at(alignment_.mouths[index].boundary).position);
      return BoxTree::Box{grown({at, at}, 2 * mouth_radius_)};
    });
    Corridor shown = counted_with_equations(
        {.equations = alignment_.corridor.equations, .spans = alignment_.corridor.spans});
    info_ = {alignment_.corridor.name, "corridor", to_metres(line().length()),
             in_metres(grown(line().area(), std::floor(influence_))), std::move(shown.spans)};
    info_.running = alignment_.running.kind;
    info_.width = HUGE_VAL;
    for (const auto& [station, section] : line().station_tables().sections) {
      info_.width =
          std::min(info_.width, to_the_millimetre(2 * alignment_.running.edges(section).mean()));
    }
  }

  const FeatureInfo& info() const override { return info_; }
  const Hash& hash() const override { return hash_; }
  const Alignment* alignment() const override { return &alignment_; }
  bool is_in_a_network() const override { return alignment_.corridor.in_network; }
  Result<Edit> as_edit() const override {
    return counted_with_equations(with_stated_width(alignment_.corridor, alignment_.spacing));
  }

  Result<SharedFeature> moved(const MovePoint& move, const BuildingSite& site) const override {
    return feature_of(move_point(alignment_, move, site));
  }

  Result<SharedFeature> renamed(const std::string& name) const override {
    Design design = static_cast<const Design&>(alignment_);
    design.corridor.name = name;
    design.corridor.in_network = false;
    return std::make_shared<CorridorFeature>(std::move(design));
  }

  Result<void> save(Archive& archive) const override {
    for (const Record& page : records_.pages) {
      BERM_TRY(archive.put(page));
    }
    BERM_TRY(archive.put(records_.head));
    return {};
  }

  bool reaches(const Area& area) const override {
    return line().comes_near(in_mm(area), influence_);
  }

  bool may_shape(const Area& area) const override {
    return line().comes_near(in_mm(area), radius_);
  }

  double posts_reached(double spacing) const override {
    const double width = std::max(2 * to_metres(line().radius()), tile_cells * spacing);
    return (info_.length + width) * width / (spacing * spacing);
  }

  void shape(const Grid& grid, const Window& window, std::span<std::int32_t> heights, Cells* cells,
             FormationMarks* marks) const override {
    bake_corridor(line().near(in_mm(area_of(grid, box_of(window))), radius_), grid, window, heights,
                  cells, marks);
  }

  void measure_formation(const Grid& grid, const Window& window,
                         std::span<double> inside_mm) const override {
    const double reach = alignment_.widest_side + edge_cells * spacing_at(grid, window.level);
    berm::measure_formation(line().near(in_mm(area_of(grid, box_of(window))), reach * mm_per_metre),
                            grid, window, inside_mm);
  }

  void open_holes(const Grid& grid, const Window& window, std::span<const std::int32_t> heights,
                  Cells& cells) const override {
    if (window.level > 0 || alignment_.mouths.empty()) return;
    const std::vector<const Element*> elements =
        line().near(in_mm(area_of(grid, box_of(window))), radius_);
    for (const Mouth* mouth : mouths_among(elements))
      mouth->open(line(), elements, grid, window, heights, cells);
  }

  bool runs_over(const Vec3& top, double margin) const override {
    const Vec2 point = plan(top) * mm_per_metre;
    const double margin_mm = margin * mm_per_metre;
    const auto is_over = [&](const Element* element) {
      const auto [along, lateral] = element->local(point);
      const double beside = std::abs(lateral) - element->half_width_at(along, lateral);
      if (length(Vec2{element->overshoot(along), std::max(0.0, beside)}) > margin_mm) return false;
      return !element->in_span || (alignment_.span_of(*element) == Span::Kind::bridge &&
                                   to_metres(element->height_at(along)) - deck_depth <= top.z);
    };
    const double widest_mm = alignment_.widest_side * mm_per_metre + 1;
    return std::ranges::any_of(line().near({point, point}, widest_mm + margin_mm), is_over);
  }

  HeightRange range(const Area& area) const override {
    return line().range_near(in_mm(area), influence_);
  }

  Result<void> walk_rims(const Area& area, double step, const VisitRim& visit) const override {
    std::call_once(thinned_once_, [&] { thinned_ = ThinnedLine::of(alignment_); });
    const StationLine& walked = thinned_ ? thinned_->line() : line();
    const VisitRim take = thinned_ ? thinned_->with_true_stations(visit) : visit;
    const std::vector<const Element*> elements = walked.near(in_mm(area), radius_);
    BERM_TRY(walk_outer_rims(walked, elements, step * mm_per_metre, take));
    return walk_seams(walked, elements, in_mm(area), step * mm_per_metre, take);
  }

  Result<void> walk_edges(const Area& area, double step, const VisitEdge& visit) const override {
    return walk_formation_edges(alignment_, area, step, visit);
  }

  std::vector<Area> areas_unlike(const Feature& other) const override {
    const Alignment* others =
        other.earthwork() != nullptr ? other.earthwork()->alignment() : nullptr;
    if (others == nullptr || others->mouths.size() != alignment_.mouths.size() ||
        others->corridor.name != info_.name || others->running != alignment_.running ||
        others->widest_side != alignment_.widest_side)
      return {info_.area};
    std::vector<Area> areas = line().areas_unlike(others->line);
    for (std::size_t i = 0; i < others->mouths.size(); ++i) {
      const Mouth& mouth = alignment_.mouths[i];
      if (mouth.stands_like(line(), others->mouths[i], others->line)) continue;
      const auto [from, to] = std::minmax({mouth.facade, mouth.station_at(mouth.depth)});
      for (const Element* element : line().between(from, to)) areas.push_back(element->area());
    }
    for (Area& area : areas) area = in_metres(grown(area, influence_ + 1));
    return areas;
  }

  double mouth_size(const Area& area) const override {
    double size = 0;
    mouth_boxes_.search(
        in_mm(area), [](const BoxTree::Box&) { return false; },
        [&](std::size_t index, const BoxTree::Box&) {
          size = std::max(size, to_metres(alignment_.mouths[index].crown));
        });
    return size;
  }

  void describe(const Area& area, ByteWriter& out) const override {
    const std::vector<const Element*> elements = line().near(in_mm(area), radius_);
    if (elements.empty()) return;
    const std::vector<const Mouth*> mouths = mouths_among(elements);
    out.put(corridor_method, std::uint64_t{elements.size()}, std::uint64_t{mouths.size()});
    const double datum = line().station_of(*elements.front());
    for (const Mouth* mouth : mouths) mouth->describe(datum, out);
    const Element* previous = nullptr;
    for (const Element* element : elements) {
      describe_element(*element, std::exchange(previous, element), out);
      if (!mouths.empty()) out.put(line().station_of(*element) - datum);
    }
  }

  void describe_running(const Area& area, ByteWriter& out) const override {
    const RunningSurface& running = alignment_.running;
    if (running.kind == Corridor::Running::none) return;
    const std::vector<const Element*> elements = line().near(in_mm(area), influence_);
    if (elements.empty()) return;
    out.put(running.kind, running.has_aprons, alignment_.widest_side,
            std::uint64_t{elements.size()});
    const Element* previous = nullptr;
    for (const Element* element : elements) {
      if (influence_ > radius_) describe_element(*element, previous, out);
      if (element->in_span) out.put(alignment_.span_of(*element) == Span::Kind::bridge);
      if (previous == nullptr || previous->varies || element->varies ||
          previous->section->value != element->section->value) {
        for (const double along : {0.0, element->length}) {
          const auto [left, right] = running.edges(*element, along);
          out.put(left, right);
        }
      }
      previous = element;
    }
  }

  Result<std::vector<Wall>> walls(const BuildingSite& site) const override {
    Result<std::vector<Wall>> found = find_walls(*this, site);
    BERM_TRY(found);
    for (Wall& wall : *found) {
      for (double* station : {&wall.from, &wall.to})
        *station = to_the_millimetre(with_equations(alignment_.corridor.equations, *station));
    }
    return found;
  }

  Result<void> build(const BuildingSite& site, const BuildScope& scope,
                     std::vector<Structure>& structures) const override {
    return build_earthwork(*this, site, scope, structures);
  }

  double footing_reach(const Area& changed, double spacing) const override {
    return line_footing_reach(alignment_, changed, spacing);
  }

  const TrueLine* true_line() const override {
    return true_line_.made([&] { return std::make_unique<const TrueLine>(alignment_); }).get();
  }

  Result<std::vector<Station>> stations(double step) const override {
    return long_section_of(alignment_, *true_line(), step);
  }

  Result<std::optional<TightestCurve>> tightest_curve() const override {
    return tightest_curve_of(alignment_);
  }

  std::function<double(Vec2)> distances_in(const Area& area) const override {
    std::vector<const Element*> near = line().near(in_mm(area), line().radius());
    if (near.empty()) return {};
    return [this, near = std::move(near)](Vec2 point) {
      return to_metres(line().offset_of(near, point).station - line().start());
    };
  }

 private:
  const StationLine& line() const { return alignment_.line; }

  std::vector<const Mouth*> mouths_among(std::span<const Element* const> elements) const {
    std::vector<const Mouth*> mouths;
    if (elements.empty()) return mouths;
    const double from = line().station_of(*elements.front());
    const double to = line().station_of(*elements.back()) + elements.back()->length;
    for (const Mouth& mouth : alignment_.mouths_about(from - mouth_radius_, to + mouth_radius_)) {
      if (mouth.is_near(from, to, mouth_radius_)) mouths.push_back(&mouth);
    }
    return mouths;
  }

  Alignment alignment_;
  CorridorRecords records_;
  Hash hash_;
  /// How far from the line it can change anything, and can open a hole.
  double radius_;
  /// The same, with what it can change of its neighbours.
  double influence_ = 0;
  double mouth_radius_ = 0;
  BoxTree mouth_boxes_;
  FeatureInfo info_;
  Lazy<std::unique_ptr<const TrueLine>> true_line_;
  /// Made when walls are first asked for; nothing unless the line is dense.
  mutable std::once_flag thinned_once_;
  mutable std::optional<ThinnedLine> thinned_;
};

Result<SharedFeature> feature_of(Result<Design> design) {
  BERM_TRY(design);
  return corridor_of(std::move(*design));
}

}  // namespace

Result<SharedFeature> make_corridor(const Corridor& corridor, const BuildingSite& site) {
  return feature_of(design_corridor(corridor, site));
}

SharedFeature corridor_of(Design design) {
  return std::make_shared<CorridorFeature>(std::move(design));
}

Result<SharedFeature> load_corridor(const Archive& archive, const Record& record) {
  return feature_of(read_design(archive, record));
}

}  // namespace berm
