// Checks the scenarios on each instruction set that the processor has, and at 1 to 8 threads. It
// needs no test framework, so that it is easy to build for another platform.
// Usage: berm-same-bits [MOST_THREADS [FOLDER]]. With a folder, it saves their worlds there.

#include <iostream>

#include <hwy/targets.h>

#include "valley.hpp"

int main(int count, char** words) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  int failures = 0;
  for (int threads = 1; threads <= (count > 1 ? std::stoi(words[1]) : 8); ++threads) {
    const std::int64_t target = targets[(threads - 1) % targets.size()];
    hwy::SetSupportedTargetsForTest(target);
    for (const auto& [name, make, stored_hash, stored_digest, hash, digest, drowned] :
         berm::released::scenarios()) {
      berm::World world = make({.executor = berm::thread_pool(threads)});
      const std::uint64_t found = berm::released::digest_of(world.snapshot());
      const std::size_t hidden = berm::released::drowned_in(world.snapshot());
      const bool is_same = world.hash().hex() == hash && found == digest && hidden == drowned;
      std::cout << (is_same ? "same " : "DIFFERENT ") << name << ' ' << world.hash().hex() << ' '
                << std::hex << found << ' ' << std::dec << hidden << ' ' << hwy::TargetName(target)
                << ' ' << threads << '\n';
      failures += is_same ? 0 : 1;
      if (count > 2 && threads == 1)
        world.save_as(std::filesystem::path(words[2]) / (name + ".berm")).value();
    }
    const berm::World valley = berm::released::valley({.executor = berm::thread_pool(threads)});
    const std::uint64_t found = berm::released::digest_of(valley.snapshot());
    const bool is_same = valley.hash().hex() == berm::released::valley_hash &&
                         found == berm::released::valley_digest;
    std::cout << (is_same ? "same" : "DIFFERENT") << " valley " << valley.hash().hex() << ' '
              << std::hex << found << std::dec << '\n';
    failures += is_same ? 0 : 1;
  }
  return failures > 0 ? 1 : 0;
}
