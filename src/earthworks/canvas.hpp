#pragma once

#include <span>
#include <vector>

#include "earthworks/earthwork.hpp"
#include "earthworks/millimetres.hpp"
#include "ground/source.hpp"

namespace berm {

/// Of a post of a window, or of a point between posts, in millimetres.
inline Vec2 position_in(const Grid& grid, const Window& window, double x, double y) {
  const auto stride = static_cast<double>(std::int64_t{1} << window.level);
  const Vec2 posts{(static_cast<double>(window.x) + x) * stride,
                   (static_cast<double>(window.y) + y) * stride};
  return grid.origin * mm_per_metre + posts * (grid.spacing * mm_per_metre);
}

/// The classes that one feature gives to the cells of a window, and the marks of its formation.
class Classifier {
 public:
  /// With `cells` null, no classes are wanted of it, and with `marks` null no marks.
  Classifier(const Window& window, Cells* cells, FormationMarks* marks)
      : window_(window),
        cells_(cells),
        marks_(marks),
        moved_(cells != nullptr ? window.size() : 0),
        formation_(moved_.size()) {}

  bool is_wanted() const { return cells_ != nullptr; }
  bool wants_marks() const { return marks_ != nullptr; }

  /// Of a post that is on the formation.
  void mark(int post, std::int32_t height_mm) const {
    marks_->posts.push_back(
        {{window_.x + post % window_.width, window_.y + post / window_.width}, height_mm});
  }

  /// Of a post, and of the centre of the cell to its north-east.
  void note(std::size_t post, std::int32_t moved_mm, bool on_formation) {
    moved_[post] = moved_mm;
    formation_[post] = static_cast<char>(on_formation);
  }

  /// A cell is formation if its centre is, and otherwise a batter if one of its posts was moved.
  void finish() const {
    const int width = window_.width;
    for (int y = 0; y + 1 < window_.height && is_wanted(); ++y) {
      for (int x = 0; x + 1 < width; ++x) {
        const std::int32_t* moved = &moved_[y * width + x];
        const bool is_formation = formation_[y * width + x] != 0;
        if (!is_formation && (moved[0] | moved[1] | moved[width] | moved[width + 1]) == 0) continue;
        const std::int32_t down = std::min({moved[0], moved[1], moved[width], moved[width + 1]});
        const std::int32_t up = std::max({moved[0], moved[1], moved[width], moved[width + 1]});
        cells_->resize(static_cast<std::size_t>(width - 1) * (window_.height - 1));
        const GroundClass batter = down + up < 0 ? GroundClass::cut : GroundClass::fill;
        (*cells_)[y * (width - 1) + x].set_class(is_formation ? GroundClass::formation : batter);
        if (is_formation && wants_marks()) marks_->cells.push_back({window_.x + x, window_.y + y});
      }
    }
  }

 private:
  Window window_;
  Cells* cells_;
  FormationMarks* marks_;
  std::vector<std::int32_t> moved_;
  std::vector<char> formation_;
};

}  // namespace berm
