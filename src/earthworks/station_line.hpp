#pragma once

#include <memory>
#include <span>
#include <vector>

#include <berm/earthworks.hpp>

#include "earthworks/run.hpp"

namespace berm {

/// A corridor's elements, by station and by place. Its stations take no notice of equations.
class StationLine {
 public:
  /// Of a settled corridor; see design.hpp. It shares what runs it can with an earlier form of the
  /// line, so only those that differ are laid.
  explicit StationLine(const Corridor& corridor, const StationLine* earlier = nullptr);

  /// The last station that such a line would have. Only the corridor's plan need be settled.
  static double end_of(const Corridor& corridor, const StationLine* earlier);

  struct Place {
    Vec3 position;
    Vec2 direction;

    Vec2 beside(double lateral) const { return plan(position) + left_of(direction) * lateral; }
  };

  /// Beyond its ends the line goes on straight and level. At a corner it has the direction that it
  /// leaves in.
  Place at(double station) const;
  /// The one that `at` uses.
  const Element& element_at(double station) const;
  double station_of(const Element& element) const { return starts_[element.run] + element.offset; }

  /// The elements on either side of one, round the seam of a closed line; null at an end.
  const Element* before(const Element& element) const;
  const Element* after(const Element& element) const;

  /// Where the curve of one of its points ends.
  double station_after(std::size_t point) const;

  /// A point as the line measures it.
  struct Offset {
    double station;
    double lateral;
    double floor;
  };

  /// From the nearest of some of its elements; there is at least one.
  Offset offset_of(std::span<const Element* const> elements, Vec2 point) const;

  /// The stations of its ends.
  double start() const { return starts_.front(); }
  double end() const { return starts_.back(); }
  double length() const { return end() - start(); }
  /// How many ends its chords have.
  std::size_t size() const { return size_; }
  const Area& area() const { return boxes_.whole().area; }
  /// How far from it the ground can be shaped.
  double radius() const { return radius_; }
  const std::vector<Waypoint>& points() const { return points_; }
  const StationTables& station_tables() const { return station_tables_; }

  /// From the element at one station to that at another.
  std::vector<const Element*> between(double from, double to) const;

  /// The elements that may come within `radius` of an area, in the order of their stations.
  std::vector<const Element*> near(const Area& area, double radius) const;

  /// Whether there are any, and the range of their heights, found without listing them.
  bool comes_near(const Area& area, double radius) const;
  HeightRange range_near(const Area& area, double radius) const;

  /// Holds all of its elements that another line lacks.
  std::vector<Area> areas_unlike(const StationLine& other) const;

 private:
  /// Calls `take(chords, old)` for each run; `old` is the earlier line's, if that has those chords.
  template <class Take>
  static void for_each_run(std::span<const Waypoint> points, const StationLine* earlier, Take take);

  template <class TakeWhole, class Take>
  void search(const Area& area, double radius, const TakeWhole& take_whole, const Take& take) const;

  std::vector<Waypoint> points_;
  StationTables station_tables_;
  std::vector<std::shared_ptr<const Run>> runs_;
  /// Of the runs, and then the line's end.
  std::vector<double> starts_;
  BoxTree boxes_;
  double radius_ = 0;
  std::size_t size_ = 1;
};

}  // namespace berm
