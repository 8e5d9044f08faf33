// libFuzzer's way in. BERM_TARGET names the target, and BERM_SEEDS a folder to put its seeds in.

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "targets.hpp"

// NOLINTBEGIN(concurrency-mt-unsafe, readability-identifier-naming)
namespace {

berm::fuzz::Target chosen_target() {
  const char* name = std::getenv("BERM_TARGET");
  for (const berm::fuzz::Target& target : berm::fuzz::all_targets()) {
    if (name == nullptr) std::cout << target.name << '\n';
    if (name == nullptr || target.name != name) continue;
    const char* folder = std::getenv("BERM_SEEDS");
    int number = 0;
    for (const std::string& seed :
         folder != nullptr ? target.seeds() : std::vector<std::string>()) {
      std::ofstream(std::string(folder) + "/seed-" + std::to_string(++number), std::ios::binary)
          << seed;
    }
    return target;
  }
  std::exit(name == nullptr ? 0 : 2);
}

const berm::fuzz::Target& target() {
  static const berm::fuzz::Target chosen = chosen_target();
  return chosen;
}

}  // namespace

/// GDAL's driver for OpenJUMP loses its XML parser when it refuses a file.
// NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl*)
extern "C" const char* __lsan_default_suppressions() { return "leak:libexpat"; }

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  target();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  target().read({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
// NOLINTEND(concurrency-mt-unsafe, readability-identifier-naming)
