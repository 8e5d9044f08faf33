#include <array>
#include <cmath>
#include <future>

#include <fmt/core.h>

#include "peers.hpp"

namespace berm::bench {
namespace {

constexpr int edits_a_round = 50;
constexpr double raw_bytes = 64 * 64 * sizeof(std::int32_t);

/// Two runs of the same code differ by about this much.
constexpr double the_same = 1.15;

/// The edits fall at random in here, so most straddle four tiles.
constexpr Area yard{{1000, 1000}, {1200, 1200}};

/// 64 x 64 posts, easing out from the middle.
Brush brush_in_yard(Random& random) {
  return {
      {{random.between(yard.min.x, yard.max.x), random.between(yard.min.y, yard.max.y)}}, 32, 0};
}

/// The field, with a mound of about 100 sculpted tiles times `size`, and the yard resident.
World world_of(const Field& field, double size) {
  World world = World::create({.recipe = field.recipe}).value();
  world.apply(Raise{{{{1100, 1100}}, 360 * std::sqrt(size), 0}, 20}).value();
  world.snapshot()
      .load({{yard.min.x - 64, yard.min.y - 64}, {yard.max.x + 64, yard.max.y + 64}})
      .value();
  return world;
}

void edit(World& world, Random& random, int count) {
  for (int i = 0; i < count; ++i)
    world.apply(Raise{brush_in_yard(random), i % 2 == 0 ? 1.0 : -1.0}).value();
}

/// Jolt is given the finished heights: the field's, with a mound or a hollow.
void edit_in_jolt(const JoltPeer& jolt, const Field& field, Random& random) {
  std::vector<float> metres(std::size_t{64} * 64);
  for (int i = 0; i < edits_a_round && jolt.write; ++i) {
    const Vec2 middle = brush_in_yard(random).path.front();
    const int west = static_cast<int>(middle.x / 2) * 2 - 32;
    const int south = static_cast<int>(middle.y / 2) * 2 - 32;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        metres[y * 64 + x] =
            field.metres[(south + y) * Field::side + west + x] +
            static_cast<float>(x * (63 - x) * y * (63 - y)) * (i % 2 == 0 ? 1e-6F : -1e-6F);
      }
    }
    jolt.write(west, south, metres);
  }
}

/// The mean size of an undo step.
Row record_row(const std::string& name, const Field& field,
               const std::function<Edit(const Brush&)>& make) {
  World world = World::create({.recipe = field.recipe}).value();
  const Hash start = world.hash();
  Random random;
  constexpr int count = 50;
  double bytes = 0;
  bool undone = true;
  for (int i = 0; i < count; ++i) {
    world.apply(make(brush_in_yard(random))).value();
    bytes += static_cast<double>(world.history().bytes) / count;
    undone = undone && world.undo() && world.hash() == start;
  }
  return {name,
          bytes / raw_bytes,
          0.25,
          Row::Aim::at_most,
          fmt::format("{:.0f} bytes; the raw heights {}", bytes, raw_bytes),
          undone};
}

}  // namespace

void edit_rows(const Bench& bench) {
  World small = world_of(bench.field, 1);
  auto enlarging = std::async([&] { return world_of(bench.field, 100); });
  World worn = world_of(bench.field, 1);
  const JoltPeer jolt = jolt_peer(bench.field);
  std::array<Random, 4> randoms;
  edit(worn, randoms[2], 10'000);
  World large = enlarging.get();
  const std::vector<double> seconds =
      bench.race({[&] { edit(small, randoms[0], edits_a_round); },
                  [&] { edit(large, randoms[1], edits_a_round); },
                  [&] { edit(worn, randoms[2], edits_a_round); },
                  [&] { edit_in_jolt(jolt, bench.field, randoms[3]); }});
  const auto ms = [&](std::size_t job) { return seconds[job] * 1000 / edits_a_round; };
  bench.report({.name = "edit_vs_jolt",
                .ratio = jolt.write ? std::optional(ms(3) / ms(0)) : std::nullopt,
                .target = 1.5,
                .detail = fmt::format("{:.3f} ms; Jolt {}", ms(0),
                                      jolt.write ? fmt::format("{:.3f}", ms(3)) : "is missing")});
  bench.report(
      {"edit_in_100x_world", ms(1) / ms(0), the_same, Row::Aim::at_most,
       fmt::format("{:.3f} ms among 10,000 sculpted tiles; {:.3f} among 100", ms(1), ms(0))});
  bench.report({"edit_after_10000_edits", ms(2) / ms(0), the_same, Row::Aim::at_most,
                fmt::format("{:.3f} ms; at first {:.3f}", ms(2), ms(0))});
  bench.report(record_row("undo_record_raise", bench.field,
                          [](const Brush& brush) { return Raise{brush, 2.5}; }));
  bench.report(record_row("undo_record_smooth", bench.field,
                          [](const Brush& brush) { return Smooth{brush}; }));
}

}  // namespace berm::bench
