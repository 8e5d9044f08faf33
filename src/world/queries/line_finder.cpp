// A search goes through the stack's tree of places, the nearest branch first, and asks each line.
// That is too slow for every wheel of every frame, so the plane is cut into squares, and the first
// query in a square lists the few pieces of lines that can be the nearest anywhere in it. Later
// queries there measure only those, first by their chords.

#include "world/queries/line_finder.hpp"

#include <numbers>

#include "base/try.hpp"

namespace berm {
namespace {

constexpr double square_side = 32;
constexpr double square_diagonal = square_side * std::numbers::sqrt2;

/// Of a length that is held in a float, over the rounding of that.
constexpr double float_error = 1e-6;

Result<const TrueLine*> true_line_of(const FeatureEntry& entry) {
  const Result<const Feature*> feature = entry.feature();
  BERM_TRY(feature);
  return (*feature)->true_line();
}

}  // namespace

Result<LineFinder::Found> LineFinder::search(Vec2 point) const {
  Found best;
  Label best_label = 0;
  double radius = HUGE_VAL;
  BERM_TRY(features_.visit_about(point, radius, [&](const FeatureEntry& entry) -> Result<void> {
    const Result<const TrueLine*> line = true_line_of(entry);
    if (!line || *line == nullptr) return line ? Result<void>() : line.error();
    const TrueLine::Foot foot = (*line)->nearest(point);
    if (std::pair(foot.gap, entry.label) < std::pair(best.foot.gap, best_label)) {
      best = {*line, foot};
      best_label = entry.label;
      radius = std::sqrt(foot.gap);
    }
    return {};
  }));
  return best;
}

Result<std::vector<LineFinder::Candidate>> LineFinder::candidates_about(Vec2 middle) const {
  const Result<Found> found = search(middle);
  BERM_TRY(found);
  std::vector<Candidate> candidates;
  if (found->line == nullptr) return candidates;
  const double reach = std::sqrt(found->foot.gap) + square_diagonal;
  const Area around = grown({middle, middle}, reach);
  FeatureStack::Entries entries;
  BERM_TRY(features_.visit_about(middle, reach, [&](const FeatureEntry& entry) {
    entries.push_back(&entry);
    return Result<void>();
  }));
  std::ranges::sort(entries, {}, &FeatureEntry::label);
  for (const FeatureEntry* entry : entries) {
    const Result<const TrueLine*> line = true_line_of(*entry);
    BERM_TRY(line);
    if (*line == nullptr) continue;
    (*line)->for_each_in(around, [&](const PlanPiece& piece) {
      if (TrueLine::foot_on(piece, middle).gap > reach * reach) return true;
      const Vec2 start = piece.start - middle;
      const Vec2 run = piece.point(piece.length) - piece.start;
      const double slack = piece.bulge() + float_error * (reach + piece.length);
      candidates.push_back({{static_cast<float>(start.x), static_cast<float>(start.y)},
                            {static_cast<float>(run.x), static_cast<float>(run.y)},
                            static_cast<float>(1 / (piece.length * piece.length)),
                            static_cast<float>(slack),
                            &piece,
                            *line});
      return candidates.size() <= most_candidates;
    });
    if (candidates.size() > most_candidates) return std::vector<Candidate>();
  }
  return candidates;
}

LineFinder::Found LineFinder::nearest_of(std::span<const Candidate> candidates, Vec2 middle,
                                         Vec2 point) {
  const auto x = static_cast<float>(point.x - middle.x);
  const auto y = static_cast<float>(point.y - middle.y);
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): as many as are read are filled.
  std::array<float, most_candidates> least;
  float enough = HUGE_VALF;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto& [start, run, scale, slack, piece, line] = candidates[i];
    const float east = x - start[0];
    const float north = y - start[1];
    const float share = std::min(1.0F, std::max(0.0F, (east * run[0] + north * run[1]) * scale));
    const float across = east - run[0] * share;
    const float up = north - run[1] * share;
    const float gap = std::sqrt(across * across + up * up);
    least[i] = gap - slack;
    enough = std::min(enough, gap + slack);
  }
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the same.
  std::array<std::uint8_t, most_candidates> rivals;
  std::size_t count = 0;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    rivals[count] = static_cast<std::uint8_t>(i);
    count += least[i] <= enough ? 1 : 0;
  }
  Found best;
  for (const std::size_t index : std::span(rivals).first(count)) {
    const TrueLine::Foot foot = TrueLine::foot_on(*candidates[index].piece, point);
    if (foot.gap < best.foot.gap) best = {candidates[index].line, foot};
  }
  return best;
}

LineFinder::Square* LineFinder::square_at(std::int64_t x, std::int64_t y) const {
  const auto within = [](std::int64_t index, std::int64_t count) { return index & (count - 1); };
  const std::int64_t block_x = (x - within(x, block_squares)) / block_squares;
  const std::int64_t block_y = (y - within(y, block_squares)) / block_squares;
  std::atomic<Block*>& slot =
      table_[within(block_y, table_blocks) * table_blocks + within(block_x, table_blocks)];
  Block* block = slot.load(std::memory_order_acquire);
  if (block == nullptr) {
    const std::scoped_lock lock(mutex_);
    block = slot.load(std::memory_order_relaxed);
    if (block == nullptr && room_ < sizeof(Block)) return nullptr;
    if (block == nullptr) {
      room_ -= sizeof(Block);
      block = &blocks_.emplace_back(block_x, block_y);
      slot.store(block, std::memory_order_release);
    }
  }
  if (block->x != block_x || block->y != block_y) return nullptr;
  return &block->squares[within(y, block_squares) * block_squares + within(x, block_squares)];
}

Result<void> LineFinder::fill(Square& square, Vec2 middle) const {
  static constexpr Candidate none{};
  Result<std::vector<Candidate>> candidates = candidates_about(middle);
  BERM_TRY(candidates);
  const std::scoped_lock lock(mutex_);
  if (square.candidates.load(std::memory_order_relaxed) != nullptr) return {};
  const std::size_t bytes = (candidates->size() + 1) * sizeof(Candidate);
  const Candidate* first = &none;
  if (!candidates->empty() && bytes <= room_) {
    room_ -= bytes;
    first = lists_.emplace_back(candidates->begin(), candidates->end()).data();
    square.count = static_cast<std::uint32_t>(candidates->size());
  }
  square.candidates.store(first, std::memory_order_release);
  return {};
}

Result<std::optional<LinePoint>> LineFinder::nearest(Vec2 point) const {
  const std::int64_t x = floor_to_int(point.x / square_side);
  const std::int64_t y = floor_to_int(point.y / square_side);
  const Vec2 middle =
      Vec2{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5} * square_side;
  if (Square* square = square_at(x, y)) {
    if (square->candidates.load(std::memory_order_acquire) == nullptr)
      BERM_TRY(fill(*square, middle));
    if (square->count > 0) {
      const auto [line, foot] = nearest_of(
          {square->candidates.load(std::memory_order_relaxed), square->count}, middle, point);
      return line->describe(foot, point);
    }
  }
  const Result<Found> found = search(point);
  BERM_TRY(found);
  if (found->line == nullptr) return std::nullopt;
  return found->line->describe(found->foot, point);
}

}  // namespace berm
