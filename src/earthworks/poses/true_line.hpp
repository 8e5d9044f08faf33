#pragma once

#include <optional>

#include <berm/line.hpp>

#include "earthworks/alignment.hpp"
#include "earthworks/poses/piece_list.hpp"
#include "earthworks/poses/pieces.hpp"

namespace berm {

/// Poses on a corridor's true curves, and its nearest places to points. A `place` is a station that
/// is counted straight on, and all lengths are metres. Any thread may use it.
class TrueLine {
 public:
  /// The alignment must outlive it.
  explicit TrueLine(const Alignment& alignment) : TrueLine(alignment, pieces_of(alignment.line)) {}

  double start() const { return start_; }
  Result<double> place_of_station(double station) const;
  Result<double> place_of_distance(double distance) const;
  /// The place is on the line.
  Result<Pose> pose(double place, std::optional<int> lane) const;

  /// Where one piece is nearest to a point.
  struct Foot {
    const PlanPiece* piece = nullptr;
    double along = 0;
    /// Squared.
    double gap = HUGE_VAL;
    Vec2 position{};
  };
  static Foot foot_on(const PlanPiece& piece, Vec2 point);
  /// Of the whole line; the first of several.
  Foot nearest(Vec2 point) const;
  LinePoint describe(const Foot& foot, Vec2 point) const;

  /// Calls `take(piece)`, in order, for those that may come into an area, while it returns true.
  template <class Take>
  void for_each_in(const Area& area, Take take) const {
    bool goes_on = true;
    boxes_.search(
        area, [&](const BoxTree::Box&) { return !goes_on; },
        [&](std::size_t index, const BoxTree::Box&) { goes_on = take(plan_.all()[index]); });
  }

 private:
  TrueLine(const Alignment& alignment, Pieces pieces);

  HalfWidths edges_at(double place) const;
  /// Of a lane's middle, to the left of the line.
  double lateral_of(int lane, int lanes, double place) const;
  Error off_the_line(std::string_view what, double value, double first, double last) const;

  const Alignment& alignment_;
  double start_;
  double end_;
  PieceList<PlanPiece> plan_;
  PieceList<HeightPiece> heights_;
  BoxTree boxes_;
  /// Nothing if they change along the line.
  std::optional<HalfWidths> edges_;
};

}  // namespace berm
