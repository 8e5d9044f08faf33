// What a game asks every frame: edits in woods, previews, poses, the nearest line and floors.

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/core.h>

#include "bench.hpp"

namespace berm::bench {
namespace {

constexpr int frames_a_round = 4;

Corridor fitted_road(int number) {
  const Vec2 at{1500.0 * number, 0};
  Corridor road{.name = fmt::format("road {}", number),
                .curve_radius = 150,
                .profile = Profile{.max_grade = 0.08},
                .running = Corridor::Running::road};
  for (const Vec2 step : {Vec2{0, 0}, {240, 80}, {480, 20}, {700, 140}, {945, 110}})
    road.points.push_back({at.x + step.x, at.y + step.y, 0});
  return road;
}

using Clock = std::chrono::steady_clock;

/// The mean seconds that it takes to lay a road, each on ground that no edit has met. With
/// `is_in_view` that ground is resident, as it is about a player, and is kept so.
double seconds_to_lay(const Recipe& recipe, bool is_in_view) {
  constexpr int roads = 12;
  World world = World::create({recipe, 1}).value();
  Clock::duration taken{};
  for (int number = 0; number < roads; ++number) {
    const Corridor road = fitted_road(number);
    const auto [x, y, z] = road.points.front();
    if (is_in_view) world.snapshot().load({{x - 70, y - 70}, {x + 1020, y + 210}}).value();
    const Clock::time_point start = Clock::now();
    world.apply(road).value();
    taken += Clock::now() - start;
  }
  return std::chrono::duration<double>(taken).count() / roads;
}

void woods_rows(const Bench& bench) {
  const Recipe bare = preset("hills").value();
  const Recipe woods = with_foliage(bare);
  World world = World::create({woods, 1}).value();
  const Snapshot untouched = world.snapshot();
  world.apply(fitted_road(0)).value();
  const Snapshot with_road = world.snapshot();

  // The middle point is dragged a little further in every frame.
  double frame = 0;
  const auto dragged = [&] { return Vec2{480, 20 + std::fmod(frame += 0.37, 60)}; };
  const auto ghost = [&] {
    Corridor road = fitted_road(0);
    road.points[2].y = dragged().y;
    return untouched.with(road).value();
  };
  const auto drag = [](const std::function<void()>& preview) {
    return [preview] {
      for (int left = frames_a_round; left > 0; --left) preview();
    };
  };
  std::array<double, 4> laying{HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
  const auto lay = [&] {
    for (std::size_t job = 0; job < laying.size(); ++job) {
      laying[job] =
          std::min(laying[job], 1000 * seconds_to_lay(job % 2 == 0 ? bare : woods, job < 2));
    }
  };
  const std::vector<double> seconds = bench.race(
      {drag(ghost), drag([&] { with_road.with(MovePoint{"road 0", 2, dragged()}).value(); }),
       drag([&] { ghost().applied().value(); }), lay});

  const std::size_t hidden = with_road.instance_changes(untouched).value().hidden.size();
  const bool agree = hidden > 0 && untouched.with(fitted_road(0))->hash() == with_road.hash();
  for (const std::size_t job : {0, 2}) {
    bench.report(
        {job == 0 ? "road_in_woods" : "road_in_unseen_woods", laying[job + 1] / laying[job],
         job == 0 ? std::optional(1.5) : std::nullopt, Row::Aim::at_most,
         fmt::format("{:.2f} ms to lay 1 km and hide about {} trees; {:.2f} on bare ground",
                     laying[job + 1], hidden, laying[job]),
         agree});
  }
  const auto report = [&](const std::string& name, std::size_t job, std::optional<double> target,
                          std::string_view what) {
    const double ms = seconds[job] * 1000 / frames_a_round;
    bench.report({name, ms / laying[1], target, Row::Aim::at_most,
                  fmt::format("{:.2f} ms a frame {}", ms, what), agree});
  };
  report("preview_of_a_ghost", 0, 0.25, "for a new road that is fitted each time");
  report("preview_of_a_move", 1, 0.25, "to move a point of one that is laid");
  report("preview_with_its_trees", 2, std::nullopt, "for the ghost, and then to hide its trees");
}

void line_rows(const Bench& bench) {
  World city = World::create({preset("hills"), 1}, {.memory = std::size_t{512} << 20U}).value();
  city.apply(features_in({{0, 0}, {10e3, 10e3}}, 5000, "city ")).value();
  Corridor railway = winding_railway(10e3);
  for (Vec3& point : railway.points) point.y += 5000;
  city.apply(railway).value();
  const Snapshot ground = city.snapshot();
  const Line line = ground.line(railway.name).value();

  // As for the rows of heights: at random in 2 km square, whose tiles are all resident.
  constexpr std::size_t count = 1'000'000;
  Random random;
  std::vector<Vec2> points(count);
  std::vector<double> stations(count);
  for (Vec2& point : points)
    point = {4000 + random.between(0, 2048), 4000 + random.between(0, 2048)};
  for (double& station : stations) station = random.between(0, line.info().length);
  std::vector<Vec3> wheels(20'000);
  for (int step = 0; Vec3 & wheel : wheels) wheel = line.pose(4000 + 0.05 * step++, 0)->position;

  std::array<std::vector<double>, 4> answers;
  const auto ask = [&](std::size_t job, const auto& questions, auto answer) {
    answers[job].resize(questions.size());
    return [&, job, answer] { std::ranges::transform(questions, answers[job].begin(), answer); };
  };
  const std::vector<double> seconds = bench.race(
      {ask(0, points, [&](Vec2 at) { return ground.height(at).value_or(NAN); }),
       ask(1, points, [&](Vec2 at) { return ground.nearest_line(at)->value().distance; }),
       ask(2, stations, [&](double station) { return line.pose(station, 0)->position.x; }),
       ask(3, wheels, [&](Vec3 at) { return ground.floor(at).value().distance; })});
  const auto ns = [&](std::size_t job) {
    return seconds[job] * 1e9 / static_cast<double>(answers[job].size());
  };
  const auto report = [&](const std::string& name, std::size_t job, std::optional<double> target,
                          const auto& is_right) {
    bool agree = true;
    for (std::size_t i = 0; i < 500; ++i) agree = agree && is_right(i, answers[job][i]);
    bench.report({name, ns(job) / ns(0), target, Row::Aim::at_most,
                  fmt::format("{:.0f} ns; one height {:.1f}", ns(job), ns(0)), agree});
  };
  report("nearest_line", 1, 10, [&](std::size_t i, double distance) {
    return ground.locate(points[i], 2000)->front().distance == distance;
  });
  report("pose_at_a_station", 2, 10, [&](std::size_t i, double x) {
    const Vec2 at{x, line.pose(stations[i], 0)->position.y};
    return std::abs(line.locate(at)->station - stations[i]) < 0.001;
  });
  report("floor_under_a_wheel", 3, std::nullopt,
         [&](std::size_t /*i*/, double drop) { return drop < 1; });
}

}  // namespace

void game_rows(const Bench& bench) {
  woods_rows(bench);
  line_rows(bench);
}

}  // namespace berm::bench
