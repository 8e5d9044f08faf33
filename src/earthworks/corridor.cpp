#include "earthworks/corridor.hpp"

#include "base/try.hpp"
#include "earthworks/alignment.hpp"
#include "earthworks/corridor_bake.hpp"
#include "earthworks/corridor_record.hpp"

namespace berm {
namespace {

class CorridorFeature final : public Feature {
 public:
  explicit CorridorFeature(const Design& design)
      : alignment_(design),
        records_(design),
        hash_(hash_of(records_.head)),
        radius_(design.section.radius()) {
    const double cell = design.spacing * mm_per_metre;
    // A facade may stand beyond the line's end, and a hole's cell reaches past its centre.
    for (const Mouth& mouth : alignment_.mouths) {
      mouth_radius_ = std::max(mouth_radius_,
                               mouth.radius(cell) + cell + std::abs(mouth.facade - mouth.boundary));
    }
    radius_ = std::max(radius_, mouth_radius_);
    info_ = {design.name, "corridor", to_metres(line().length()),
             in_metres(grown(line().area(), std::floor(radius_))), design.spans};
  }

  const FeatureInfo& info() const override { return info_; }
  const Hash& hash() const override { return hash_; }
  const Alignment* alignment() const override { return &alignment_; }

  Result<void> save(Archive& archive) const override {
    for (const Record& run : records_.runs) {
      BERM_TRY(archive.put(run));
    }
    BERM_TRY(archive.put(records_.head));
    return {};
  }

  bool reaches(const Area& area) const override { return !range(area).empty(); }

  void bake(const Grid& grid, const Window& window, std::span<std::int32_t> heights,
            Cells* cells) const override {
    const std::vector<const Element*> elements =
        line().near(in_mm(area_of(grid, box_of(window))), radius_);
    bake_corridor(alignment_.section, elements, grid, window, heights, cells);
    if (cells == nullptr || window.level > 0) return;
    for (const Mouth* mouth : mouths_among(elements))
      mouth->open(line(), elements, grid, window, heights, *cells);
  }

  HeightRange range(const Area& area) const override {
    return line().range_near(in_mm(area), radius_);
  }

  Result<void> walk_rims(double step, const VisitRim& visit) const override {
    return alignment_.walk_rims(step, visit);
  }

  double mouth_size(const Area& area) const override {
    double size = 0;
    for (const Mouth& mouth : alignment_.mouths) {
      const Vec2 at = plan(line().at(mouth.boundary).position);
      if (overlap(in_mm(area), grown({at, at}, 2 * mouth_radius_)))
        size = std::max(size, to_metres(mouth.crown));
    }
    return size;
  }

  void describe(const Area& area, ByteWriter& out) const override {
    const std::vector<const Element*> elements = line().near(in_mm(area), radius_);
    if (elements.empty()) return;
    const auto [left, right, reach, cut_slope, fill_slope] = alignment_.section;
    const std::vector<const Mouth*> mouths = mouths_among(elements);
    out.put(Kind::corridor, elements.size(), mouths.size(), left, right, reach, cut_slope,
            fill_slope);
    const double datum = line().station_of(*elements.front());
    for (const Mouth* mouth : mouths) mouth->describe(datum, out);
    for (const Element* element : elements) {
      const auto& [start, direction, length, rise, arrival, ends_line, in_span, after_span,
                   before_span, ahead, behind] = *element;
      out.put(start.x, start.y, start.z, direction.x, direction.y, length, rise, arrival.x,
              arrival.y, ends_line, in_span, after_span, before_span);
      for (const Fold& fold : {ahead, behind}) {
        out.put(fold.length);
        if (fold.length > 0) out.put(fold.left, fold.right, fold.start);
      }
      if (!mouths.empty()) out.put(line().station_of(*element) - datum);
    }
  }

 private:
  const StationLine& line() const { return alignment_.line; }

  std::vector<const Mouth*> mouths_among(std::span<const Element* const> elements) const {
    std::vector<const Mouth*> mouths;
    if (elements.empty()) return mouths;
    const double from = line().station_of(*elements.front());
    const double to = line().station_of(*elements.back()) + elements.back()->length;
    for (const Mouth& mouth : alignment_.mouths) {
      if (mouth.is_near(from, to, mouth_radius_)) mouths.push_back(&mouth);
    }
    return mouths;
  }

  Alignment alignment_;
  CorridorRecords records_;
  Hash hash_;
  /// How far from the line it can change anything, and can open a hole.
  double radius_;
  double mouth_radius_ = 0;
  FeatureInfo info_;
};

Result<std::shared_ptr<const Feature>> feature_of(const Result<Design>& design) {
  BERM_TRY(design);
  return std::make_shared<CorridorFeature>(*design);
}

}  // namespace

Result<std::shared_ptr<const Feature>> make_corridor(const Corridor& corridor,
                                                     const BuildingSite& site) {
  return feature_of(design_corridor(corridor, site));
}

Result<std::shared_ptr<const Feature>> load_corridor(const Archive& archive, const Record& record) {
  return feature_of(read_design(archive, record));
}

}  // namespace berm
