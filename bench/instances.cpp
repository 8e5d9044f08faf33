#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "bench.hpp"

namespace berm::bench {
namespace {

constexpr double tree_spacing = 1;
constexpr double trees_under_the_brush = 10'000;
constexpr int dabs_a_round = 20;

/// A square wood about the origin, all of it in memory.
World wood_of(const Field& field, double trees) {
  World world = World::create({.recipe = field.recipe}, {.memory = std::size_t{2} << 30U}).value();
  const double half = std::sqrt(trees) * tree_spacing / 2;
  world.apply(InstanceType{.name = "pine", .align = true, .max_slope = 80}).value();
  world.apply(Scatter{{"pine", tree_spacing}, {{-half, -half}, {half, half}}}).value();
  return world;
}

Raise swell(double amount) {
  return {{{{0, 0}}, std::sqrt(trees_under_the_brush / std::numbers::pi) * tree_spacing, 0.5},
          amount};
}

void heave(World& world) {
  for (int i = 0; i < dabs_a_round; ++i) world.apply(swell(i % 2 == 0 ? 1 : -1)).value();
}

}  // namespace

void instance_rows(const Bench& bench) {
  World small = wood_of(bench.field, 1e5);
  const double before = heap_bytes();
  World large = wood_of(bench.field, 1e7);
  const auto trees = static_cast<double>(large.snapshot().instance_count());
  // The first edit drops the scatter's undo step, which is larger than the history's budget.
  heave(large);
  const double each = (heap_bytes() - before) / trees;
  const std::vector<double> seconds = bench.race({[&] { heave(small); }, [&] { heave(large); }});
  const auto ms = [&](std::size_t job) { return seconds[job] * 1000 / dabs_a_round; };

  const Snapshot earlier = large.snapshot();
  const std::size_t history = large.history().bytes;
  large.apply(swell(2)).value();
  const auto record = static_cast<double>(large.history().bytes - history);
  const auto moved =
      static_cast<double>(large.snapshot().instance_changes(earlier).value().moved.size());
  bench.report(
      {"follow_in_100x_instances", ms(1) / ms(0), 1.5, Row::Aim::at_most,
       fmt::format("{:.2f} ms to move {} of {}; {:.2f} among 100,000", ms(1), moved, trees, ms(0)),
       moved > 0.95 * trees_under_the_brush});
  bench.report({"follow_record_bytes", record / moved, 16, Row::Aim::at_most,
                fmt::format("{} bytes for the whole step, ground included", record)});
  bench.report({"instance_memory_bytes", each, 32, Row::Aim::at_most,
                "all of the heap that the world holds, resident ground included"});
}

}  // namespace berm::bench
