#pragma once

#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "earthworks/alignment.hpp"
#include "earthworks/stretches.hpp"

/// The lines about an area, and how each passes a point. Lengths are metres, but for those along an
/// element, which are millimetres.

namespace berm {

/// How far beyond its formation a line can change another, or the ground about a junction.
inline constexpr double junction_reach = 30;

using Features = std::span<const Feature* const>;

class NearLine;

/// Where a line comes nearest to a point, locally. One that turns back may pass it several times.
struct Pass {
  const NearLine* line = nullptr;
  const Element* element = nullptr;
  double along = 0;
  /// To the left of the line, and beyond one of its ends.
  double lateral = 0;
  double overshoot = 0;
  /// From the edge of the running surface; below 0 inside it.
  double gap = 0;
  /// Of the formation, with its cant.
  double height = 0;

  const RunningSurface& running() const;
  std::optional<Span::Kind> span() const;
  /// Counted straight on.
  double station() const;
  /// Along the line from another place on it, the short way round if it is closed.
  double distance_from(const Element& other, double others_along) const;
};

using Passes = std::vector<Pass>;

/// A cross-section of a running surface.
struct Slice {
  const Element* element;
  double along;
  HalfWidths edges;

  Vec2 point(double lateral) const {
    return in_metres(element->point(along, lateral * mm_per_metre));
  }
  double height(double lateral = 0) const {
    return to_metres(element->height_at(along)) + element->cant_at(along) * lateral;
  }
};

/// The part of a line that is near an area.
class NearLine {
 public:
  /// It answers for the points of `area`, and has the elements within `junction_reach` of that.
  NearLine(const Alignment& alignment, const Area& area, std::size_t index = 0,
           const Feature* feature = nullptr);
  // It points into itself.
  NearLine(const NearLine&) = delete;
  NearLine& operator=(const NearLine&) = delete;

  /// Of one in a Neighbourhood.
  const Feature& feature() const { return *feature_; }
  const std::string& name() const { return alignment_->corridor.name; }
  const Alignment& alignment() const { return *alignment_; }
  const RunningSurface& running() const { return alignment_->running; }
  /// Its place in its Neighbourhood, and so in the stack.
  std::size_t index() const { return index_; }
  /// In the order of their stations, with gaps where the line goes away.
  const std::vector<const Element*>& elements() const { return elements_; }
  /// Holds their running surfaces.
  Area area() const;

  /// Calls `take(element)` for those whose running surfaces may come into an area.
  void search(const Area& area, const std::function<void(const Element&)>& take) const;

  /// Appends those whose gap is at most `reach`.
  void add_passes(Vec2 point, double reach, Passes& passes) const;
  /// Of those, the one that is nearest to a height.
  std::optional<Pass> pass_near(Vec3 point, double reach) const;
  Pass pass_at(const Slice& slice, double lateral) const;

  /// Slices about `step` apart whose middles are in an area, with the line's ends, in order. They
  /// are measured from each element's start, so they are the same for any area.
  std::vector<Slice> slices_in(const Area& area, double step) const;

 private:
  /// Some elements that follow each other in the list, as seen along the first of them.
  struct Bundle {
    explicit Bundle(Elements of);
    /// False only if a point is before all of their starts, or beyond all of their ends.
    bool may_be_beside(Vec2 point_mm) const;

    Elements elements;
    /// The least start and the greatest end, and the furthest start from the first.
    double first = 0;
    double last = 0;
    double radius = 0;
    /// How far any of their directions is from the first's.
    double spread = 0;
    bool has_end = false;
  };

  Pass pass_of(const Element& element, double along, double lateral, double overshoot) const;

  const Feature* feature_;
  const Alignment* alignment_;
  std::size_t index_;
  std::vector<const Element*> elements_;
  std::vector<Bundle> bundles_;
  /// Of the bundles.
  BoxTree boxes_;
};

/// All the roads and railways that come near an area.
class Neighbourhood {
 public:
  /// `features` are in the order of the stack.
  Neighbourhood(Features features, const Area& area);
  // Passes point into it.
  Neighbourhood(const Neighbourhood&) = delete;
  Neighbourhood& operator=(const Neighbourhood&) = delete;

  const Area& area() const { return area_; }
  const std::deque<NearLine>& lines() const { return lines_; }
  /// Null if it is not among them.
  const NearLine* find(const Alignment& alignment) const;

  Passes passes_at(Vec2 point, double reach) const;

 private:
  Area area_;
  std::deque<NearLine> lines_;
};

/// Null unless a feature is a corridor with something running on it.
const Alignment* running_line_of(const Feature& feature);

std::vector<const Earthwork*> plates_among(Features features);

/// Whether two passes of one point are near enough in height to be one junction. A road may be at a
/// railway's line, at the top of its rails, or between.
bool are_at_one_level(const Pass& one, const Pass& other);

/// How far above a line another must be, to pass over it at a station: clear of its traffic, and of
/// its bore if it is in a tunnel.
double room_over(const Alignment& lower, double station);
inline double room_over(const Pass& lower) {
  return room_over(lower.line->alignment(), lower.station());
}

}  // namespace berm
