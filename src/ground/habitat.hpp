#pragma once

#include <array>
#include <optional>
#include <vector>

#include <berm/band.hpp>
#include <berm/layout.hpp>

namespace berm {

/// The places that are within all of a rule's bands.
class Habitat {
 public:
  /// What bands know of a place. The gradient is rise over run.
  struct Spot {
    double height;
    double gradient;
    const Context& context;
  };

  /// A Band of one of a spot's values, by where its effect begins, is whole, and ends.
  struct Test {
    int value;
    std::array<double, 4> corners;
  };

  /// Of a Rule or a ScatterRule.
  static Habitat of(const auto& rule) {
    return Habitat({rule.height, rule.slope, rule.biome, rule.cluster, rule.room, rule.path});
  }

  const std::vector<Test>& tests() const { return tests_; }
  bool needs_context() const { return !tests_.empty() && tests_.back().value > 1; }

  /// 1 within all of the bands, and less through their edges.
  double strength_at(const Spot& spot) const {
    const std::array values{spot.height,          spot.gradient,     spot.context.biome,
                            spot.context.cluster, spot.context.room, spot.context.path};
    double strength = 1;
    for (const Test& test : tests_) {
      const double value = values[test.value];
      const auto [begins, from, to, ends] = test.corners;
      if (value >= from && value <= to) continue;
      if (value <= begins || value >= ends) return 0;
      strength *= value < from ? (value - begins) / (from - begins) : (ends - value) / (ends - to);
    }
    return strength;
  }

 private:
  explicit Habitat(const std::array<std::optional<Band>, 6>& bands);

  std::vector<Test> tests_;
};

/// Rise over run. It goes on growing beyond 90 degrees, and is negative below 0.
double gradient_at(double degrees);

}  // namespace berm
