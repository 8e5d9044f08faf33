// The README's example: a world, a cutting, and two questions.

#include <iostream>

#include <berm/berm.hpp>

int main() {
  auto world = berm::World::create({.recipe = berm::preset("hills"), .seed = 7}).value();
  world.apply(berm::Corridor{.name = "line", .points = {{0, 0, 110}, {900, 120, 125}}}).value();

  const berm::Snapshot ground = world.snapshot();  // Any thread, for as long as it is held.
  if (const std::optional<double> z = ground.height({450, 60})) {
    std::cout << "The formation is at " << *z << " m\n";
  }
  if (const auto hit = ground.raycast({.origin = {450, 0, 400}, .direction = {0, 1, -2}})) {
    std::cout << "The ray meets the ground after " << hit->distance << " m\n";
  }
}
