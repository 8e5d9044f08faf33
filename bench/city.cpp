#include <chrono>
#include <cmath>

#include <fmt/core.h>

#include "bench.hpp"

namespace berm::bench {
namespace {

namespace fs = std::filesystem;

constexpr double city_side = 10e3;
constexpr int few = 100;
constexpr int many = 50'000;
/// Each job handles this many features, since the cost of one depends a little on its name.
constexpr int batch = 20;

World hills() { return World::create({preset("hills"), 1}).value(); }

/// A saved world, and what it took to make.
struct City {
  City(int count, bool at_once, const fs::path& folder)
      : file(folder / fmt::format("{}-{}.berm", count, at_once)) {
    const std::vector<Edit> edits = features_in({{0, 0}, {city_side, city_side}}, count, "city ");
    const double heap = heap_bytes();
    const auto start = std::chrono::steady_clock::now();
    if (at_once) {
      world.apply(edits).value();
    } else {
      for (const Edit& edit : edits) world.apply(edit).value();
    }
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    bytes = heap_bytes() - heap;
    world.save_as(file).value();
  }

  World world = hills();
  fs::path file;
  double seconds = 0;
  double bytes = 0;
};

/// Compares the seconds that a job took, `times` times over, in a small world and in a large one.
Row ratio_row(const std::string& name, double target, double small, double large, int times,
              std::array<int, 2> sizes = {few, many}) {
  return {name, large / small, target, Row::Aim::at_most,
          fmt::format("{:.3f} ms among {}; {:.3f} among {}", large * 1000 / times, sizes[1],
                      small * 1000 / times, sizes[0])};
}

void editing_rows(const Bench& bench, City& small, City& large) {
  const std::vector<Edit> others = features_in({{-4000, -4000}, {-2000, -2000}}, batch, "other ");
  const std::array hashes{small.world.hash(), large.world.hash()};
  const auto lay = [&](World& world) {
    return [&] {
      for (const Edit& edit : others) world.apply(edit).value();
    };
  };
  const auto undo = [](World& world) {
    return [&] {
      for (int left = batch; left > 0; --left) world.undo().value();
    };
  };
  const std::vector<double> seconds =
      bench.race({lay(small.world), undo(small.world), lay(large.world), undo(large.world)});
  for (const int job : {0, 1}) {
    Row row =
        ratio_row(job == 0 ? "city_lay" : "city_undo", 1.5, seconds[job], seconds[job + 2], batch);
    row.agree = hashes == std::array{small.world.hash(), large.world.hash()};
    bench.report(row);
  }
}

/// Each save follows the laying of one feature, or its undoing, which is timed with it.
Row save_row(const Bench& bench, const std::string& name, City& small, City& large) {
  const std::vector<Edit> others = features_in({{-4000, -4000}, {-2000, -2000}}, 4, "other ");
  const auto save = [&](World& world) {
    return [&] {
      for (const Edit& edit : others) {
        world.apply(edit).value();
        world.save().value();
        world.undo().value();
        world.save().value();
      }
    };
  };
  const std::vector<double> seconds = bench.race({save(small.world), save(large.world)});
  Row row = ratio_row(name, 1.5, seconds[0], seconds[1], 8);
  row.agree = World::open(large.file).value().hash() == large.world.hash();
  return row;
}

Row query_row(const Bench& bench, const City& small, const City& large) {
  std::array<std::vector<double>, 2> heights;
  const auto query = [&](const World& world, std::vector<double>& found) {
    return [&] {
      // Each is of a tile that has not been read.
      const Snapshot ground = world.snapshot();
      for (int left = batch; left > 0; --left) {
        const Vec2 at{-5e3 - 64.0 * static_cast<double>(found.size()), 9};
        found.push_back(ground.height(at).value_or(0));
      }
    };
  };
  const std::vector<double> seconds =
      bench.race({query(small.world, heights[0]), query(large.world, heights[1])});
  Row row = ratio_row("city_first_query", 1.5, seconds[0], seconds[1], batch);
  row.agree = heights[0] == heights[1];
  return row;
}

/// Opens each world, and asks for the height at a point.
Row open_row(const Bench& bench, const std::string& name, Vec2 at,
             const std::array<std::pair<const World*, fs::path>, 2>& worlds,
             std::array<int, 2> sizes = {few, many}) {
  bool agree = true;
  const auto open = [&](std::size_t which) {
    return [&, which, expected = worlds[which].first->snapshot().height(at)] {
      agree = World::open(worlds[which].second).value().snapshot().height(at) == expected && agree;
    };
  };
  const std::vector<double> seconds = bench.race({open(0), open(1)});
  Row row = ratio_row(name, 2, seconds[0], seconds[1], 1, sizes);
  row.agree = agree;
  return row;
}

Row open_row(const Bench& bench, const std::string& name, Vec2 at, const City& small,
             const City& large) {
  return open_row(bench, name, at, {{{&small.world, small.file}, {&large.world, large.file}}});
}

/// A raised line through each row of a square of tiles.
World sculpted(int side, const fs::path& file) {
  World world = World::create({}, {.executor = thread_pool(), .history_bytes = 0}).value();
  for (int row = 0; row < side; ++row) {
    const double y = 64.0 * row + 9;
    world.apply(Ramp{{9, y, 1.0 + row}, {64.0 * side - 9, y, 1000.0 + row}, 1}).value();
  }
  world.save_as(file).value();
  return world;
}

Row sculpted_row(const Bench& bench, const fs::path& folder) {
  const int side = bench.quick ? 10 : 32;
  const World small = sculpted(side, folder / "small.berm");
  const World large = sculpted(10 * side, folder / "large.berm");
  return open_row(bench, "open_100x_sculpted", {330, 329},
                  {{{&small, folder / "small.berm"}, {&large, folder / "large.berm"}}},
                  {side * side, 100 * side * side});
}

void rows_in(const Bench& bench, const fs::path& folder) {
  constexpr Vec2 outskirts{-900, -900};
  {
    const double seconds_for_a_tenth = City(many / 10, true, folder).seconds;
    City small(few, true, folder);
    City large(many, true, folder);
    bench.report(open_row(bench, "city_open", outskirts, small, large));
    Row downtown = open_row(bench, "city_open_downtown", {5000, 5000}, small, large);
    downtown.target.reset();
    bench.report(downtown);
    bench.report(save_row(bench, "city_save", small, large));
    editing_rows(bench, small, large);
    bench.report(query_row(bench, small, large));
    bench.report({"city_mebibytes", large.bytes / (1U << 20U), 512, Row::Aim::at_most,
                  "of the heap, with all 50,000 features in memory"});
    bench.report(
        {"city_in_one_transaction", large.seconds / (10 * seconds_for_a_tenth), 1.5,
         Row::Aim::at_most,
         fmt::format("{:.2f} s for 50,000; {:.2f} for 5,000", large.seconds, seconds_for_a_tenth)});
  }
  if (!bench.quick) {
    City small(few, false, folder);
    City large(many, false, folder);
    bench.report(open_row(bench, "city_open_long_history", outskirts, small, large));
    bench.report(save_row(bench, "city_save_long_history", small, large));
  }
  bench.report(sculpted_row(bench, folder));
}

}  // namespace

void city_rows(const Bench& bench) {
  const fs::path folder =
      fs::temp_directory_path() /
      fmt::format("berm-bench-{}", std::chrono::system_clock::now().time_since_epoch().count());
  fs::create_directory(folder);
  rows_in(bench, folder);
  fs::remove_all(folder);
}

}  // namespace berm::bench
