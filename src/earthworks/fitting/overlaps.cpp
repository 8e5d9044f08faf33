// Lines are sorted into squares, and within a square each is sampled across and looked for on the
// others. The samples of a pair are then split wherever the two part.

#include "earthworks/fitting/overlaps.hpp"

#include <map>

#include "base/try.hpp"
#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double overlap_square = 64;
constexpr double overlap_step = 2;
/// Surfaces this near to each other count as overlapping.
constexpr double overlap_gap = 0.3;
/// Tracks this near to each other lie on one formation.
constexpr double formation_gap = 3.5;
/// Samples further apart than this along either line are of two overlaps.
constexpr double parting = 12;

using SquareKey = std::pair<std::int64_t, std::int64_t>;

class OverlapFinder {
 public:
  explicit OverlapFinder(std::span<const Alignment* const> free) : free_count_(free.size()) {
    for (const Alignment* line : free) add(*line);
  }

  void add(const Alignment& line) {
    const std::size_t index = index_of(line);
    if (line.running.kind == Corridor::Running::none) return;
    const double reach = line.widest_side + formation_gap + overlap_square / 8;
    for (std::int64_t step = 0;
         static_cast<double>(step - 1) * overlap_square / 4 < to_metres(line.line.length());
         ++step) {
      const double station =
          line.line.start() + static_cast<double>(step) * overlap_square / 4 * mm_per_metre;
      const Vec2 at = in_metres(plan(line.line.at(station).position));
      const auto square_of = [](double along) { return floor_to_int(along / overlap_square); };
      for (std::int64_t y = square_of(at.y - reach); y <= square_of(at.y + reach); ++y) {
        for (std::int64_t x = square_of(at.x - reach); x <= square_of(at.x + reach); ++x) {
          std::vector<std::size_t>& lines = squares_[{x, y}];
          if (lines.empty() || lines.back() != index) lines.push_back(index);
        }
      }
    }
  }

  Result<void> sample(const BuildingSite& site) {
    for (auto& [square, indices] : squares_) {
      if (indices.front() >= free_count_) continue;
      const Vec2 corner =
          Vec2{static_cast<double>(square.first), static_cast<double>(square.second)} *
          overlap_square;
      const Area area{corner, corner + Vec2{overlap_square, overlap_square}};
      BERM_TRY(add_laid_lines(site, area, indices));
      // A line that is fitted alone is not tied to itself.
      if (indices.size() == 1 && free_count_ == 1) continue;
      std::deque<NearLine> lines;
      for (const std::size_t index : indices) lines.emplace_back(*lines_[index], area, index);
      for (const NearLine& one : lines) {
        for (const Slice& slice : one.slices_in(area, overlap_step)) {
          for (const NearLine& other : lines) add_samples(one, slice, other);
        }
      }
    }
    return {};
  }

  std::vector<Overlap> take() {
    std::vector<Overlap> overlaps;
    for (auto& [pair, samples] : samples_) {
      std::ranges::stable_sort(samples, {},
                               [](const Overlap::Sample& sample) { return sample.station[0]; });
      std::size_t first_open = overlaps.size();
      for (const Overlap::Sample& sample : samples) {
        const auto is_behind = [&](const Overlap& overlap) {
          return overlap.samples.back().station[0] < sample.station[0] - parting;
        };
        while (first_open < overlaps.size() && is_behind(overlaps[first_open])) ++first_open;
        const auto goes_on = [&](const Overlap& overlap) {
          return !is_behind(overlap) &&
                 std::abs(overlap.samples.back().station[1] - sample.station[1]) <
                     parting + 2 * overlap.lines[0]->widest_side;
        };
        const auto open = std::ranges::find_if(
            overlaps.begin() + static_cast<std::ptrdiff_t>(first_open), overlaps.end(), goes_on);
        (open != overlaps.end()
             ? *open
             : overlaps.emplace_back(Overlap{{lines_[pair.first], lines_[pair.second]}}))
            .samples.push_back(sample);
      }
    }
    return overlaps;
  }

 private:
  std::size_t index_of(const Alignment& line) {
    const auto [place, is_new] = indices_.try_emplace(line.corridor.name, lines_.size());
    if (is_new) lines_.push_back(&line);
    return place->second;
  }

  Result<void> add_laid_lines(const BuildingSite& site, const Area& area,
                              std::vector<std::size_t>& indices) {
    if (!site.features) return {};
    const Result<std::vector<const Feature*>> features = site.features(area);
    BERM_TRY(features);
    for (const Feature* feature : *features) {
      const Alignment* line = running_line_of(*feature);
      if (line == nullptr || !feature->reaches(area)) continue;
      if (const std::size_t index = index_of(*line); lines_[index] == line)
        indices.push_back(index);
    }
    return {};
  }

  void add_samples(const NearLine& one, const Slice& slice, const NearLine& other) {
    const bool is_itself = &one == &other;
    if (std::min(one.index(), other.index()) >= free_count_ || (is_itself && free_count_ == 1))
      return;
    const bool are_tracks = one.running().is_track() && other.running().is_track();
    const auto [left, right] = slice.edges;
    const double gap = are_tracks && !is_itself ? formation_gap : overlap_gap;
    passes_.clear();
    other.add_passes(slice.point(0), std::max(left, right) + gap, passes_);
    if (passes_.size() < (is_itself ? 2 : 1)) return;
    for (const double lateral : {left, 0.0, -right}) {
      const Vec2 point = slice.point(lateral);
      const Pass own = one.pass_at(slice, lateral);
      passes_.clear();
      other.add_passes(point, gap, passes_);
      for (const Pass& pass : passes_) {
        const bool is_shared =
            pass.gap <= overlap_gap + (are_tracks ? 2 * one.running().side_room() : 0);
        if ((is_itself &&
             pass.distance_from(*slice.element, slice.along) < 2 + 2 * std::abs(pass.lateral)) ||
            (pass.overshoot > overlap_gap))
          continue;
        const bool is_first =
            std::pair(one.index(), own.station()) < std::pair(other.index(), pass.station());
        const Pass& first = is_first ? own : pass;
        const Pass& second = is_first ? pass : own;
        samples_[{first.line->index(), second.line->index()}].push_back(
            {point,
             {first.station(), second.station()},
             {first.lateral, second.lateral},
             second.height,
             is_shared});
      }
    }
  }

  std::size_t free_count_;
  std::vector<const Alignment*> lines_;
  std::map<std::string_view, std::size_t> indices_;
  std::map<SquareKey, std::vector<std::size_t>> squares_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Overlap::Sample>> samples_;
  Passes passes_;
};

}  // namespace

Result<std::vector<Overlap>> find_overlaps(std::span<const Alignment* const> free,
                                           std::span<const Alignment* const> fixed,
                                           const BuildingSite& site) {
  OverlapFinder finder(free);
  for (const Alignment* line : fixed) finder.add(*line);
  BERM_TRY(finder.sample(site));
  return finder.take();
}

}  // namespace berm
