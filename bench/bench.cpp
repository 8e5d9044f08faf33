#include "bench.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>

#include <fmt/core.h>
#include <malloc.h>

namespace berm::bench {
namespace {

constexpr Window field_window{0, 0, Field::side, Field::side};

std::vector<std::int32_t> posts_of(const Snapshot& ground) {
  std::vector<std::int32_t> posts(field_window.size());
  ground.read_heights(field_window, posts).value();
  return posts;
}

Recipe field_recipe() {
  Noise noise{.wavelength = 1024, .amplitude = 100, .octaves = 8, .gain = 0.5};
  const auto [low, high] = std::ranges::minmax(
      posts_of(World::create({.recipe = Recipe{.layers = {noise}}}).value().snapshot()));
  const double scale = 300e3 / (high - low);
  noise.amplitude *= scale;
  return {.height = -low * scale / 1000, .layers = {noise}};
}

}  // namespace

Field::Field()
    : recipe(field_recipe()),
      ground(World::create({.recipe = recipe}).value().snapshot()),
      millimetres(posts_of(ground)),
      metres(millimetres.size()) {
  std::ranges::transform(millimetres, metres.begin(),
                         [](std::int32_t mm) { return static_cast<float>(mm / 1000.0); });
  ground.load(area).value();
}

std::vector<double> Bench::race(const std::vector<std::function<void()>>& jobs) const {
  using Clock = std::chrono::steady_clock;
  std::vector<double> least(jobs.size(), HUGE_VAL);
  // Short jobs get more rounds, since a shared machine can be busy for all of a few.
  const Clock::time_point enough = Clock::now() + std::chrono::milliseconds(quick ? 600 : 4000);
  for (int round = 0; round < (quick ? 3 : 9) || Clock::now() < enough; ++round) {
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const Clock::time_point start = Clock::now();
      jobs[job]();
      least[job] =
          std::min(least[job], std::chrono::duration<double>(Clock::now() - start).count());
    }
  }
  return least;
}

std::vector<Edit> features_in(const Area& area, int count, const std::string& prefix) {
  Random random;
  std::vector<Edit> edits;
  for (int number = 0; number < count; ++number) {
    const std::string name = prefix + std::to_string(number);
    const Vec2 at{random.between(area.min.x, area.max.x), random.between(area.min.y, area.max.y)};
    const double z = random.between(90, 110);
    const double turn = random.between(0, 2 * std::numbers::pi);
    const double length = random.between(100, 300);
    if (number % 3 == 2) {
      const double side = length / 5;
      edits.emplace_back(Plate{
          name, {at, {at.x + side, at.y}, {at.x + side, at.y + side}, {at.x, at.y + side}}, z});
    } else {
      const Vec3 end{at.x + length * std::cos(turn), at.y + length * std::sin(turn), z + 2};
      edits.emplace_back(Corridor{
          .name = name, .points = {{at.x, at.y, z}, end}, .running = Corridor::Running::road});
    }
  }
  return edits;
}

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

Row rate_row(const std::string& name, std::optional<double> target, const std::string& unit,
             double rate, const std::string& peer, std::optional<double> peer_rate, bool agree) {
  const std::string own = fmt::format("{:.3g} M {}/s", rate / 1e6, unit);
  if (!peer_rate)
    return {.name = name, .target = target, .detail = fmt::format("{}; {} is missing", own, peer)};
  return {.name = name,
          .ratio = rate / *peer_rate,
          .target = target,
          .detail = fmt::format("{}; {} {:.3g}", own, peer, *peer_rate / 1e6),
          .agree = agree};
}

double Random::between(double low, double high) {
  state_ = state_ * 6364136223846793005U + 1442695040888963407U;  // Knuth's MMIX.
  return low + (high - low) * static_cast<double>(state_ >> 11U) * 0x1p-53;
}

}  // namespace berm::bench
