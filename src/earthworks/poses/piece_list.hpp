#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace berm {

/// Pieces of a line, each with a `station` and a `length`, that follow each other with no gap.
/// Finding the one at a station takes about the same time however many there are.
template <class Piece>
class PieceList {
 public:
  /// There is at least one.
  explicit PieceList(std::vector<Piece> pieces)
      : pieces_(std::move(pieces)),
        start_(pieces_.front().station),
        buckets_a_metre_(2 * static_cast<double>(pieces_.size()) /
                         (pieces_.back().station + pieces_.back().length - start_)),
        firsts_(2 * pieces_.size() + 2) {
    for (std::size_t index = 1; index < pieces_.size(); ++index)
      ++firsts_[bucket_of(pieces_[index].station) + 1];
    for (std::size_t bucket = 1; bucket < firsts_.size(); ++bucket)
      firsts_[bucket] += firsts_[bucket - 1];
  }

  const std::vector<Piece>& all() const { return pieces_; }

  /// The last that starts at or before a station, or else the first.
  const Piece& at(double station) const {
    const std::size_t bucket = bucket_of(station);
    const Piece* second = pieces_.data() + 1;
    return std::ranges::upper_bound(second + firsts_[bucket], second + firsts_[bucket + 1], station,
                                    {}, &Piece::station)[-1];
  }

 private:
  std::size_t bucket_of(double station) const {
    return static_cast<std::uint32_t>(std::clamp((station - start_) * buckets_a_metre_, 0.0,
                                                 static_cast<double>(firsts_.size() - 2)));
  }

  std::vector<Piece> pieces_;
  double start_;
  double buckets_a_metre_;
  /// For each stretch of equal length, the index of the last piece that starts before it.
  std::vector<std::uint32_t> firsts_;
};

}  // namespace berm
