#include "command.hpp"

namespace berm::cli {

Result<void> WorldCommand::run(Console& console) {
  constexpr int most_tries = 8;
  for (int tries = 1;; ++tries) {
    Result<World> world = World::open(file_, console.host());
    if (!world) return world.error();
    const std::uint64_t opened = world->snapshot().sequence();
    Result<void> done = run_on(*world, console);
    if (done || !only_reads() || console.has_printed() || tries == most_tries) return done;
    const Result<World> now = World::open(file_);
    if (!now || now->snapshot().sequence() == opened) return done;
    console.forget_notes();
  }
}

}  // namespace berm::cli
