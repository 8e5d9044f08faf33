#include <algorithm>
#include <cmath>

#include "peers.hpp"

namespace berm::bench {
namespace {

/// The plainest lookup there is: no bounds, no tiles, no triangles.
double bilinear(const std::vector<float>& heights, Vec2 at) {
  const int column = static_cast<int>(at.x);
  const int row = static_cast<int>(at.y);
  const auto x = static_cast<float>(at.x - column);
  const auto y = static_cast<float>(at.y - row);
  const float* post = &heights[row * Field::side + column];
  const float south = post[0] + (post[1] - post[0]) * x;
  const float north = post[Field::side] + (post[Field::side + 1] - post[Field::side]) * x;
  return south + (north - south) * y;
}

/// Compares as many as the peer has.
bool agree(const std::vector<double>& peer, const std::vector<double>& own, double metres) {
  return std::equal(peer.begin(), peer.end(), own.begin(),
                    [&](double a, double b) { return std::abs(a - b) <= metres; });
}

}  // namespace

void height_rows(const Bench& bench) {
  const Snapshot& ground = bench.field.ground;
  Random random;
  std::vector<Vec2> points(2'000'000);
  std::ranges::generate(points, [&] { return random.in_field(); });
  const JoltPeer jolt = jolt_peer(bench.field);

  std::vector<double> single(points.size());
  std::vector<double> batched(points.size());
  std::vector<double> from_array(points.size());
  std::vector<double> from_jolt(jolt.heights ? points.size() / 2 : 0);
  const std::vector<double> seconds = bench.race({
      [&] {
        std::ranges::transform(points, single.begin(),
                               [&](Vec2 at) { return ground.height(at).value_or(NAN); });
      },
      [&] { ground.heights(points, batched); },
      [&] {
        std::ranges::transform(points, from_array.begin(),
                               [&](Vec2 at) { return bilinear(bench.field.metres, at); });
      },
      [&] {
        if (jolt.heights) jolt.heights(points, from_jolt);
      },
  });

  const auto count = static_cast<double>(points.size());
  const auto rate_of = [&](const std::vector<double>& answers, std::size_t job) {
    return answers.empty() ? std::nullopt
                           : std::optional(static_cast<double>(answers.size()) / seconds[job]);
  };
  // Jolt rounds its heights to 8 bits within a block.
  bench.report(rate_row("height_vs_jolt", 3.5, "heights", count / seconds[0], "Jolt",
                        rate_of(from_jolt, 3), agree(from_jolt, single, 0.03)));
  // A bilinear patch differs from two triangles by up to a quarter of the cell's twist.
  bench.report(rate_row("height_batched", 0.7, "heights", count / seconds[1], "a float array",
                        count / seconds[2], batched == single && agree(from_array, batched, 0.5)));
}

}  // namespace berm::bench
