#pragma once

#include <vector>

#include "features/feature.hpp"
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

  /// Lays that many small features, which overlap each other.
  std::vector<Edit> crowd(int count, Random& random);

  /// What a world with this content must read as. Every feature is baked in turn, with no index.
  /// Only water is left to a new world.
  Reading expected() const;

 private:
  /// Calls `change(index)` for each post, or with an offset of a half each cell, that a brush of
  /// hardness 1 reaches.
  static void for_each_under(const Brush& brush, double offset,
                             const std::function<void(std::size_t)>& change);

  Edit random_brush(Random& random);
  Edit random_arrays(Random& random);
  Edit random_feature(Random& random);
  Edit random_line(Random& random);
  Edit small_feature(const std::string& name, Random& random);

  struct Laid {
    Edit edit;
    SharedFeature feature;
  };
  std::vector<Laid>::iterator find(const std::string& name);
  /// In the place of the one of its name, or on top.
  Edit lay(const Edit& edit);
  void bake(TileKey tile, Reading& reading) const;

  std::vector<std::int32_t> heights_;
  std::vector<std::int32_t> cover_;
  std::vector<PaintMix> paint_;
  std::vector<GroundClass> classes_;
  std::vector<std::uint8_t> holes_;
  /// From the bottom.
  std::vector<Laid> features_;
  int named_ = 0;
  Sea sea_;
  std::optional<Lake> lake_;
};

}  // namespace berm::test
