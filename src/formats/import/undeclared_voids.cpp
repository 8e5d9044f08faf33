// Ground is continuous, and a void's marker is not. When a window first looks suspect, the whole
// raster is surveyed once, and two kinds of value become voids:
//
// - A usual marker, such as -9999, if the ground mostly jumps to it. Where the ground runs smoothly
//   through the same number, as a sea bed does through -999, it is a height.
// - Any few values that are parted from all the rest by a wide range of heights with no samples.

#include "formats/import/undeclared_voids.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "base/units.hpp"

namespace berm {
namespace {

constexpr std::array<double, 13> usual_markers{-999'999, -99'999, -32'768, -32'767, -9999,
                                               -999.99,  -999,    9999,    32'767,  32'768,
                                               65'535,   99'999,  999'999};

/// In metres. No real ground lacks every height over such a range, below it or above it. The second
/// allows for towers.
constexpr double least_gap_below = 200;
constexpr double least_gap_above = 1000;
constexpr double metres_per_bin = 20;

/// Values that have more than this share of the samples are not isolated.
constexpr double isolated_share = 0.05;

bool is_usual_marker(double value) {
  return std::abs(value) >= 999 && std::ranges::any_of(usual_markers, [&](double marker) {
           return static_cast<float>(value) == static_cast<float>(marker);
         });
}

/// Some samples, by the range of their values.
struct ValueRange {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  std::int64_t samples = 0;
  /// The greatest step from one of them to a neighbour.
  double steepest = 0;

  void include(const ValueRange& other) {
    *this = {std::min(low, other.low), std::max(high, other.high), samples + other.samples,
             std::max(steepest, other.steepest)};
  }
};

/// Counts steps by the power of two that they reach.
class StepCounts {
 public:
  void add(double step) { ++counts_[step < 1 ? 0 : std::min(std::ilogb(step) + 1, 63)]; }

  std::int64_t total() const { return std::reduce(counts_.begin(), counts_.end()); }

  /// To within a factor of two; 0 if it is under 1.
  double median() const {
    std::int64_t left = total() / 2;
    for (int power = 0; power < std::ssize(counts_); ++power) {
      left -= counts_[power];
      if (left < 0) return power == 0 ? 0 : std::ldexp(1.5, power - 1);
    }
    return 0;
  }

 private:
  std::array<std::int64_t, 64> counts_{};
};

class VoidSurvey {
 public:
  explicit VoidSurvey(std::optional<double> metres_in_unit) : metres_in_unit_(metres_in_unit) {}

  void add_row(std::span<const double> row) {
    above_.resize(row.size());
    for (std::size_t x = 0; x < row.size(); ++x) {
      const Seen sample{row[x], is_usual_marker(row[x])};
      add_sample(sample);
      add_pair(sample, std::exchange(above_[x], sample));
      if (x > 0) add_pair(sample, above_[x - 1]);
    }
  }

  Result<std::vector<ValueRange>> voids() const {
    std::vector<ValueRange> found;
    BERM_TRY(add_markers(found));
    if (metres_in_unit_) BERM_TRY(add_outliers(*metres_in_unit_, found));
    return found;
  }

 private:
  struct Marker {
    std::int64_t samples = 0;
    /// To the ground about it.
    StepCounts steps;
  };

  struct Seen {
    double value = std::nan("");
    bool is_marker = false;
  };

  ValueRange& bin_of(double value) {
    const double metres =
        std::clamp(value * metres_in_unit_.value_or(0), -limits::height, limits::height);
    return bins_[floor_to_int((metres + limits::height) / metres_per_bin)];
  }

  void add_sample(const Seen& sample) {
    const double value = sample.value;
    if (std::isnan(value)) return;
    ++samples_;
    if (sample.is_marker) {
      ++markers_[value].samples;
    } else {
      ground_.include({value, value, 1});
      bin_of(value).include({value, value, 1});
    }
  }

  void add_pair(const Seen& a, const Seen& b) {
    const double step = std::abs(a.value - b.value);
    if (std::isnan(step)) return;
    if (a.is_marker != b.is_marker) {
      markers_[a.is_marker ? a.value : b.value].steps.add(step);
    } else if (!a.is_marker) {
      steps_.add(step);
      if (step * metres_in_unit_.value_or(0) <= least_gap_below) return;
      for (const double value : {a.value, b.value}) bin_of(value).include({.steepest = step});
    }
  }

  bool is_isolated(std::int64_t samples) const {
    return static_cast<double>(samples) <= isolated_share * static_cast<double>(samples_);
  }

  Error ask_about(double value, std::int64_t samples) const {
    return fail(
        "{} of its {} samples are {}, far from all the others; give --nodata {} if that marks a "
        "void, or --nodata none if it is a height",
        samples, samples_, value, value);
  }

  Result<void> add_markers(std::vector<ValueRange>& found) const {
    for (const auto& [value, marker] : markers_) {
      const double jump = std::max({100.0, 8 * steps_.median(), std::abs(value) / 10});
      if (marker.steps.total() > 0 && marker.steps.median() <= jump) continue;
      if (!metres_in_unit_ && value > 0) {
        // A heightmap may use its whole range, or be a mask of two values.
        if (!(ground_.low < ground_.high) || value - ground_.high <= jump) continue;
        if (!is_isolated(marker.samples)) return ask_about(value, marker.samples);
      }
      found.push_back({value, value, marker.samples});
    }
    return {};
  }

  Result<void> add_outliers(double metres_in_unit, std::vector<ValueRange>& found) const {
    const double narrow = std::max(least_gap_below / metres_in_unit, 30 * steps_.median());
    const double wide = std::max(least_gap_above / metres_in_unit, narrow);
    std::vector<ValueRange> groups;
    for (const ValueRange& bin : bins_) {
      if (bin.samples == 0) continue;
      if (groups.empty() || bin.low - groups.back().high > narrow) groups.emplace_back();
      groups.back().include(bin);
    }
    // The ground is the largest group. Beside one that has relief, a level one is not it.
    const auto main = std::ranges::max_element(groups, {}, [&](const ValueRange& group) {
      return std::pair(group.low < group.high && !is_isolated(group.samples), group.samples);
    });
    for (auto group = groups.begin(); group != groups.end(); ++group) {
      const double gap = std::max(group->low - main->high, main->low - group->high);
      // Two level surfaces are a drawing of a mesa, unless they are very far apart.
      const bool is_a_pit = group < main && (main->low < main->high || is_isolated(group->samples));
      if (std::min(gap, group->steepest) <= (is_a_pit ? narrow : wide)) continue;
      if (is_isolated(group->samples)) {
        found.push_back(*group);
      } else if (group->low == group->high) {
        return ask_about(group->low, group->samples);
      }
    }
    return {};
  }

  std::optional<double> metres_in_unit_;
  std::vector<Seen> above_;
  std::int64_t samples_ = 0;
  std::map<double, Marker> markers_;
  /// These three are of all that is no usual marker.
  ValueRange ground_;
  StepCounts steps_;
  std::vector<ValueRange> bins_{static_cast<std::size_t>(2 * limits::height / metres_per_bin) + 2};
};

class VoidFinder {
 public:
  VoidFinder(Raster values, std::optional<double> metres_in_unit, Log log)
      : values_(std::move(values)), metres_in_unit_(metres_in_unit), log_(std::move(log)) {}

  Result<void> read(const Pixels& pixels, std::span<double> out) {
    BERM_TRY(values_.read(pixels, out));
    if (!is_surveyed_ && is_suspect(out)) BERM_TRY(survey());
    for (const ValueRange& range : voids_) {
      std::ranges::replace_if(
          out, [&](double value) { return value >= range.low && value <= range.high; },
          std::nan(""));
    }
    return {};
  }

 private:
  /// Whether a window has a usual marker, a gap in its heights, or one value alone, which may be a
  /// wide void's.
  bool is_suspect(std::span<const double> values) const {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const double value : values) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
    const auto has_marker = [&](double marker) {
      return marker >= low - 1 && marker <= high + 1 &&
             std::ranges::any_of(values, [&](double value) {
               return static_cast<float>(value) == static_cast<float>(marker);
             });
    };
    if (std::ranges::any_of(usual_markers, has_marker)) return true;
    if (!metres_in_unit_) return false;
    // A gap holds at least three whole quarters of its width.
    const double quarter = least_gap_below / 4 / *metres_in_unit_;
    if (high - low <= 4 * quarter) return low == high && low != 0;
    if (high - low > 4096 * quarter) return true;
    std::string used(static_cast<std::size_t>((high - low) / quarter) + 1, ' ');
    for (const double value : values) {
      if (!std::isnan(value)) used[static_cast<std::size_t>((value - low) / quarter)] = '#';
    }
    return used.find("   ") != std::string::npos;
  }

  Result<void> survey() {
    VoidSurvey survey(metres_in_unit_);
    BERM_TRY(values_.for_each_row(values_.all(), [&](int /*row*/, std::span<double> row) {
      survey.add_row(row);
      return Result<void>();
    }));
    Result<std::vector<ValueRange>> voids = survey.voids();
    BERM_TRY(voids);
    voids_ = std::move(*voids);
    is_surveyed_ = true;
    for (const auto& [low, high, samples, steepest] : voids_) {
      log_(fmt::format("taking {:.7g}{} for no data, in {} sample{} (--nodata none keeps them)",
                       low, low < high ? fmt::format(" to {:.7g}", high) : "", samples,
                       samples == 1 ? "" : "s"));
    }
    return {};
  }

  Raster values_;
  std::optional<double> metres_in_unit_;
  Log log_;
  bool is_surveyed_ = false;
  std::vector<ValueRange> voids_;
};

}  // namespace

Raster without_undeclared_voids(const Raster& values, std::optional<double> metres_in_unit,
                                const Log& log) {
  const auto finder = std::make_shared<VoidFinder>(values, metres_in_unit, log);
  return {values.columns, values.rows, [finder](const Pixels& pixels, std::span<double> out) {
            return finder->read(pixels, out);
          }};
}

}  // namespace berm
