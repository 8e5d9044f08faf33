#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <mutex>

#include "earthworks/poses/true_line.hpp"
#include "features/feature_stack.hpp"

namespace berm {

/// Finds the nearest line to points, among the features of one state. Any thread may use it.
class LineFinder {
 public:
  /// The stack must outlive it. It keeps about `memory` bytes.
  LineFinder(const FeatureStack& features, std::size_t memory)
      : features_(features), room_(memory) {}

  /// The point is within the limits.
  Result<std::optional<LinePoint>> nearest(Vec2 point) const;

 private:
  struct Found {
    const TrueLine* line = nullptr;
    TrueLine::Foot foot;
  };

  /// A piece that may be the nearest to some point of a square. Its chord is measured from the
  /// square's middle.
  struct Candidate {
    std::array<float, 2> start;
    std::array<float, 2> run;
    float one_over_squared_length;
    /// How much nearer or further than its chord the piece may be.
    float slack;
    const PlanPiece* piece;
    const TrueLine* line;
  };

  struct Square {
    std::atomic<const Candidate*> candidates = nullptr;
    /// 0 if there would be too many.
    std::uint32_t count = 0;
  };

  static constexpr int block_squares = 16;
  static constexpr int table_blocks = 64;
  static constexpr std::size_t most_candidates = 96;

  struct Block {
    Block(std::int64_t east, std::int64_t north) : x(east), y(north) {}

    std::int64_t x;
    std::int64_t y;
    std::array<Square, std::size_t{block_squares} * block_squares> squares{};
  };

  Result<Found> search(Vec2 point) const;
  Result<std::vector<Candidate>> candidates_about(Vec2 middle) const;
  static Found nearest_of(std::span<const Candidate> candidates, Vec2 middle, Vec2 point);
  /// Null if there is no room to keep it.
  Square* square_at(std::int64_t x, std::int64_t y) const;
  Result<void> fill(Square& square, Vec2 middle) const;

  const FeatureStack& features_;
  /// Each slot, and each square, is filled once.
  mutable std::array<std::atomic<Block*>, std::size_t{table_blocks} * table_blocks> table_{};
  mutable std::mutex mutex_;
  mutable std::deque<Block> blocks_;
  mutable std::deque<std::vector<Candidate>> lists_;
  mutable std::size_t room_;
};

}  // namespace berm
