// The alternating direction method of multipliers. Each bounded quantity has a copy that keeps
// within its bounds. One step finds the heights that best suit the targets and all the copies; the
// other moves the copies to those heights, and remembers how hard the bounds pushed back. A tie has
// a copy for each of its terms, so the first step never couples two lines, and is one band matrix.
// The copies' weights are raised in stages, which ends with the bounds met. The number of steps is
// fixed, so the cost is linear and the bits are the same everywhere.

#include "earthworks/fitting/height_solver.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

constexpr int solver_stages = 7;
constexpr int steps_in_a_stage = 100;
constexpr double stage_growth = 4;

/// The weights of the copies in the first stage.
constexpr double rise_weight = 100;
constexpr double bend_weight = 400;
constexpr double tie_weight = 4;

/// A symmetric matrix with two diagonals beside its main one, as L D L^T.
class BandMatrix {
 public:
  explicit BandMatrix(std::size_t size) : rows_(size + 2) {}

  /// Adds the square of a sum of three neighbours.
  void add(std::size_t first, std::array<double, 3> shares, double weight) {
    for (std::size_t row = 0; row < 3; ++row) {
      for (std::size_t column = row; column < 3; ++column)
        rows_[first + row][column - row] += weight * shares[row] * shares[column];
    }
  }

  void factorise() {
    for (std::size_t i = 0; i + 2 < rows_.size(); ++i) {
      const auto [pivot, next, further] = rows_[i];
      rows_[i + 1][0] -= next * next / pivot;
      rows_[i + 1][1] -= next * further / pivot;
      rows_[i + 2][0] -= further * further / pivot;
      rows_[i] = {1 / pivot, next / pivot, further / pivot};
    }
  }

  /// `values` have two spare zeros at their end.
  void solve(std::vector<double>& values) const {
    const std::size_t size = rows_.size() - 2;
    for (std::size_t i = 0; i < size; ++i) {
      values[i + 1] -= rows_[i][1] * values[i];
      values[i + 2] -= rows_[i][2] * values[i];
    }
    for (std::size_t i = size; i-- > 0;) {
      values[i] =
          values[i] * rows_[i][0] - rows_[i][2] * values[i + 2] - rows_[i][1] * values[i + 1];
    }
  }

 private:
  std::vector<std::array<double, 3>> rows_;
};

class HeightSolver {
 public:
  HeightSolver(const std::vector<HeightNode>& nodes, const std::vector<HeightTie>& ties)
      : nodes_(nodes),
        ties_(ties),
        matrix_(0),
        heights_(nodes.size() + 2),
        pulls_(heights_.size()),
        node_pushes_(nodes.size()),
        tie_pushes_(ties.size()) {
    set_scale(0);
    step();
  }

  void set_scale(double scale) {
    for (auto& [rise, bend] : node_pushes_) {
      rise *= scale_ > 0 ? scale_ / scale : 0;
      bend *= scale_ > 0 ? scale_ / scale : 0;
    }
    for (double& push : tie_pushes_) push *= scale_ > 0 ? scale_ / scale : 0;
    scale_ = scale;
    matrix_ = BandMatrix(nodes_.size());
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const HeightNode& node = nodes_[i];
      matrix_.add(i, {1, 0, 0}, node.weight);
      if (node.most_rise >= 0) matrix_.add(i, {-1, 1, 0}, scale * rise_weight);
      if (node.most_bend >= 0) matrix_.add(i, {1, -2, 1}, node.stiffness + scale * bend_weight);
    }
    for (const HeightTie& tie : ties_) {
      matrix_.add(tie.one.node, {tie.one.first, tie.one.second, 0}, scale * tie_weight);
      if (tie.other)
        matrix_.add(tie.other->node, {tie.other->first, tie.other->second, 0}, scale * tie_weight);
    }
    matrix_.factorise();
  }

  void step() {
    std::ranges::fill(pulls_, 0);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const HeightNode& node = nodes_[i];
      auto& [rise_push, bend_push] = node_pushes_[i];
      const double rise = heights_[i + 1] - heights_[i];
      const double bend = heights_[i + 2] - heights_[i + 1] - rise;
      const double rise_pull = scale_ * rise_weight * aim_for(rise, node.most_rise, rise_push);
      const double bend_pull = scale_ * bend_weight * aim_for(bend, node.most_bend, bend_push);
      pulls_[i] += node.weight * node.target - rise_pull + bend_pull;
      pulls_[i + 1] += rise_pull - 2 * bend_pull;
      pulls_[i + 2] += bend_pull;
    }
    for (std::size_t i = 0; i < ties_.size() && scale_ > 0; ++i) pull_on(ties_[i], tie_pushes_[i]);
    matrix_.solve(pulls_);
    std::swap(heights_, pulls_);
  }

  std::vector<double> take() {
    heights_.resize(nodes_.size());
    return std::move(heights_);
  }

 private:
  /// What a bounded quantity should be in the next step.
  static double aim_for(double value, double most, double& push) {
    if (most < 0) return 0;
    const double pushed = value + push;
    push = pushed - std::clamp(pushed, -most, most);
    return pushed - 2 * push;
  }

  void pull_on(const HeightTie& tie, double& push) {
    const double weight = scale_ * tie_weight;
    const double one = tie.one.of(heights_) + push;
    const double other = tie.other ? tie.other->of(heights_) - push : 0;
    const double strain = one - other - std::clamp(one - other, tie.low, tie.high);
    push =
        std::clamp(tie.other ? strain / 2 : strain, -tie.strength / weight, tie.strength / weight);
    const auto pull = [&](const HeightTerm& term, double aim) {
      pulls_[term.node] += weight * term.first * aim;
      pulls_[term.node + 1] += weight * term.second * aim;
    };
    pull(tie.one, one - 2 * push);
    if (tie.other) pull(*tie.other, other + 2 * push);
  }

  const std::vector<HeightNode>& nodes_;
  const std::vector<HeightTie>& ties_;
  double scale_ = 0;
  BandMatrix matrix_;
  std::vector<double> heights_;
  std::vector<double> pulls_;
  /// The multipliers, over their copies' weights.
  std::vector<std::array<double, 2>> node_pushes_;
  std::vector<double> tie_pushes_;
};

}  // namespace

double HeightTie::strain(const std::vector<double>& heights) const {
  const double value = one.of(heights) - (other ? other->of(heights) : 0);
  return std::abs(value - std::clamp(value, low, high));
}

Result<std::vector<double>> solve_heights(const std::vector<HeightNode>& nodes,
                                          const std::vector<HeightTie>& ties,
                                          const Progress& progress) {
  HeightSolver solver(nodes, ties);
  double scale = 1;
  for (int stage = 0; stage < solver_stages; ++stage, scale *= stage_growth) {
    solver.set_scale(scale);
    for (int step = 0; step < steps_in_a_stage; ++step) {
      solver.step();
      BERM_TRY(
          report(progress, (stage + static_cast<double>(step) / steps_in_a_stage) / solver_stages));
    }
  }
  return solver.take();
}

}  // namespace berm
