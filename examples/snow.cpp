// An extension: snow that falls on a world. It reads a snapshot, works in arrays of its own, and
// writes back through World::apply, so it is undone, journalled, saved and replicated like any
// edit.
//
//     berm-snow WORLD METRES

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>

#include <berm/berm.hpp>

namespace {

/// Snow slides off ground that is steeper than this, as a rise over a run.
constexpr double steepest = 0.9;
/// Deeper snow hides the ground.
constexpr std::int32_t hiding_mm = 50;

berm::Window posts_in(const berm::Grid& grid, const berm::Area& area) {
  const auto posts = [&](double metres) { return std::lround(metres / grid.spacing); };
  return {posts(area.min.x - grid.origin.x), posts(area.min.y - grid.origin.y),
          static_cast<int>(posts(area.max.x - area.min.x)) + 1,
          static_cast<int>(posts(area.max.y - area.min.y)) + 1};
}

berm::Result<berm::Extension> snowfall(const berm::Snapshot& ground, const berm::Window& window,
                                       double metres) {
  if (window.size() > berm::limits::brush_posts)
    return berm::Error{"the world is too large for one snowfall"};
  berm::Extension snow{.name = "snow", .arrays = {.window = window}};
  const berm::Window around{window.x - 1, window.y - 1, window.width + 2, window.height + 2};
  std::vector<std::int32_t> heights(around.size());
  std::vector<berm::GroundClass> classes(window.size());
  snow.arrays.paint.resize(window.size());
  snow.cover_mm.resize(window.size());
  for (const berm::Result<void>& read :
       {ground.read_heights(around, heights), ground.read_classes(window, classes),
        ground.read_paint(window, snow.arrays.paint),
        ground.read_cover(snow.name, window, snow.cover_mm)}) {
    if (!read) return read.error();
  }

  const std::vector<std::string>& layers = ground.paint_layers();
  const berm::PaintMix white{
      .layers = {static_cast<std::uint8_t>(std::ranges::find(layers, "snow") - layers.begin())}};
  for (std::size_t i = 0; i < window.size(); ++i) {
    const std::int32_t* post =
        &heights[(i / window.width + 1) * around.width + i % window.width + 1];
    const auto rise = [&](int step) { return static_cast<double>(post[step]) - post[-step]; };
    const double slope = std::hypot(rise(1), rise(around.width)) / (2000 * ground.grid().spacing);
    if (*post == berm::no_data || classes[i] == berm::GroundClass::formation)
      continue;  // The line is ploughed.
    snow.cover_mm[i] +=
        static_cast<std::int32_t>(1000 * metres * std::clamp(2 * (1 - slope / steepest), 0.0, 1.0));
    if (snow.cover_mm[i] > hiding_mm) snow.arrays.paint[i] = white;
  }
  return snow;
}

berm::Result<void> run(const char* file, double metres) {
  if (!(metres > 0 && metres <= 100))
    return berm::Error{"give a depth of more than 0 and up to 100 m"};
  auto world = berm::World::open(file, {.executor = berm::thread_pool()});
  if (!world) return world.error();
  const berm::Snapshot ground = world->snapshot();
  const auto snow = snowfall(ground, posts_in(ground.grid(), ground.content_area()), metres);
  if (!snow) return snow.error();
  const auto applied = world->apply(*snow, {.label = "snowfall"});
  return applied ? world->save() : applied.error();
}

}  // namespace

int main(int count, char** words) {
  const berm::Result<void> done = count == 3 ? run(words[1], std::strtod(words[2], nullptr))
                                             : berm::Error{"usage: berm-snow WORLD METRES"};
  if (!done) std::cerr << done.error().message << '\n';
  return done ? 0 : 1;
}
