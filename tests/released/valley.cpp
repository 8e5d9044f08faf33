#include "valley.hpp"

namespace berm::released {

World bare_valley(const Host& host) {
  return World::create({.recipe = with_foliage(preset("hills").value()), .seed = 7}, host).value();
}

std::vector<Edit> valley_edits() {
  const auto road = [](const char* name, Vec2 from, Vec2 to) {
    return NetworkLine{{.name = name,
                        .points = {{from.x, from.y, 0}, {to.x, to.y, 0}},
                        .profile = Profile{.max_grade = 0.1},
                        .running = Corridor::Running::road,
                        .lanes = 2}};
  };
  const Region field{.polygons = {{.outline = {{10, 100}, {70, 110}, {40, 170}}}}};
  return {Raise{.brush = {.path = {{200, 130}}, .radius = 60, .hardness = 0}, .amount = 25},
          Erode{.brush = {.path = {{200, 130}}, .radius = 75}, .worn = "rock", .seed = 3},
          River{.name = "river",
                .points = {{.at = {120, 200}}, {.at = {100, 100}}, {.at = {115, -20}}},
                .width = {6, 10}},
          River{.name = "brook", .from = Vec2{190, 120}, .length = 60, .width = {2, 2}},
          Network{.name = "roads",
                  .lines = {road("main", {0, 40}, {250, 30}), road("lane", {50, 38}, {60, 90})}},
          Paint{.layer = "sand", .region = field},
          Lake{"pond", {{900, 900}, {950, 900}, {900, 950}}, 200}};
}

World valley(const Host& host) {
  World world = bare_valley(host);
  StepId last = 0;
  for (const Edit& edit : valley_edits()) last = world.apply(edit, {.author = "Ada"}).value().step;
  world.apply(Raise{.brush = {.path = {{19, 19}}, .radius = 5}, .amount = 1}).value();
  world.revert(last, {.author = "Ben"}).value();
  world.apply(Sea{90}).value();
  world.undo().value();
  return world;
}

}  // namespace berm::released
