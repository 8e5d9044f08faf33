#pragma once

#include <span>
#include <vector>

#include <berm/earthworks.hpp>

#include "earthworks/element.hpp"
#include "ground/height_range.hpp"

namespace berm {

/// A line as a list of elements, indexed by a tree of boxes over consecutive runs of them.
class StationLine {
 public:
  /// `points` are whole millimetres: two or more, and no two in a row at the same place in plan.
  /// `spans` are in order, with their openings set; elements are split at their boundaries.
  explicit StationLine(std::span<const Vec3> points, double start = 0,
                       std::span<const Span> spans = {}, const Section& section = {});

  struct Place {
    Vec3 position;
    Vec2 direction;

    Vec2 beside(double lateral) const { return plan(position) + left_of(direction) * lateral; }
  };

  /// Beyond its ends the line goes on straight and level. At a corner it has the direction that it
  /// leaves in.
  Place at(double station) const;
  /// A point as the line measures it.
  struct Offset {
    double station;
    double lateral;
    double floor;
  };

  /// From the nearest of some of its elements; there is at least one.
  Offset offset_of(std::span<const Element* const> elements, Vec2 point) const;

  /// The index of the element that `at` uses.
  std::size_t index_at(double station) const;
  double station_of(const Element& element) const { return stations_[&element - elements_.data()]; }

  const std::vector<Element>& elements() const { return elements_; }
  /// The stations of its ends.
  double start() const { return start_; }
  double end() const { return start_ + length_; }
  double length() const { return length_; }
  const Area& area() const { return boxes_[1].area; }

  /// The elements that may come within `radius` of an area, in the order of their stations.
  std::vector<const Element*> near(const Area& area, double radius) const;

  /// Whether there are any, and the range of their heights, found without listing them.
  HeightRange range_near(const Area& area, double radius) const;

 private:
  struct Box {
    Area area{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    HeightRange heights;
  };

  /// Descends to the elements near an area, but not below a box for which `take_whole` is true.
  template <class TakeWhole, class Take>
  void search(std::size_t box, const Area& area, double radius, TakeWhole& take_whole,
              Take& take) const;

  void lay(std::span<const Vec3> points, std::span<const Span> spans);
  void mark(std::span<const Span> spans, const Section& section);
  void index();

  std::vector<Element> elements_;
  /// Of their starts.
  std::vector<double> stations_;
  /// A binary heap: box i holds boxes 2i and 2i + 1, and the second half are the elements' own.
  std::vector<Box> boxes_;
  double start_;
  double length_ = 0;
};

}  // namespace berm
