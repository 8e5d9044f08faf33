#pragma once

#include <vector>

#include "support/support.hpp"

/// A small world as plain arrays: the reference for the property test of editing.

namespace berm::test {

inline constexpr Window model_window{0, 0, 210, 140};

/// All that can be read of a world over `model_window`.
struct Reading {
  std::vector<std::int32_t> natural, modified, top, water;
  /// Of level 2.
  std::vector<std::int32_t> far;
  std::vector<PaintMix> paint;
  std::vector<GroundClass> classes;
  std::vector<std::uint8_t> holes;

  explicit Reading(const Snapshot& ground);

  /// Takes from `truth` just what one journal entry says may have changed.
  void refresh(const Change& change, const Reading& truth);

  /// The name of the first array that differs; empty if none does.
  std::string first_difference(const Reading& other) const;
};

/// A new kind of edit gets a case in `random_edit`, which also makes it to the arrays.
class DenseModel {
 public:
  DenseModel();

  static World new_world(const Host& host = {});

  Edit random_edit(Random& random);

  /// What a world with this content must read as. Only features and water are left to Berm, in a
  /// new world that is made from the arrays.
  Reading expected() const;

 private:
  /// Calls `change(index)` for each post, or with an offset of a half each cell, that a brush of
  /// hardness 1 reaches.
  static void for_each_under(const Brush& brush, double offset,
                             const std::function<void(std::size_t)>& change);

  Edit random_brush(Random& random);
  Edit random_arrays(Random& random);
  Edit random_feature(Random& random);

  std::vector<std::int32_t> heights_;
  std::vector<std::int32_t> cover_;
  std::vector<PaintMix> paint_;
  std::vector<GroundClass> classes_;
  std::vector<std::uint8_t> holes_;
  std::vector<Corridor> corridors_;
  Sea sea_;
  std::optional<Lake> lake_;
};

}  // namespace berm::test
