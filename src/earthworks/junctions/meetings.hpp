#pragma once

#include <array>
#include <set>
#include <vector>

#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {

/// Where the running surfaces of a neighbourhood touch at about one level, and the heights that
/// make one surface of them. Its answers are the same for every neighbourhood that holds a point.
class Meetings {
 public:
  /// It must outlive this.
  explicit Meetings(const Neighbourhood& neighbourhood);

  const Neighbourhood& neighbourhood() const { return neighbourhood_; }

  bool any() const { return !pairs_.empty(); }
  bool meet(const NearLine& one, const NearLine& other) const;
  /// False only if a line keeps its own heights in an area.
  bool may_warp(const NearLine& line, const Area& area) const;
  /// Whether a pass is within a few metres of another line of its kind that it meets.
  bool is_joined(const Pass& pass, Vec2 point) const;

  /// The height of a line's formation at a point that it passes, warped to those that it meets.
  double height(const Pass& pass, Vec2 point) const;

 private:
  struct Touch {
    Vec2 point;
    const Element* element;
    double along;
  };

  struct Touches {
    std::vector<Touch> list;
    BoxTree boxes;
  };

  /// With lines of its own kind, and with the other kind.
  enum Partner : std::uint8_t { alike, unlike };

  void find_touches(const NearLine& line, const Area& area);
  void add_touch(const Pass& pass, Vec2 point, Partner partner);
  /// 1 where a pass touches a partner, and down to 0 further off.
  double pull(const Pass& pass, Vec2 point, Partner partner) const;
  double height_among_alike(const Pass& pass, Vec2 point, const Passes& passes) const;

  const Neighbourhood& neighbourhood_;
  /// For each line.
  std::vector<std::array<Touches, 2>> touches_;
  std::set<std::pair<std::size_t, std::size_t>> pairs_;
};

}  // namespace berm
