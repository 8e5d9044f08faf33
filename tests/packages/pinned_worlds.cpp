// Lets the tests of another platform make the pinned worlds, and checks the files that they save.
// Usage: berm-pinned write FOLDER, and then berm-pinned check FOLDER

#include <fstream>
#include <iostream>

#include "released/scenario.hpp"

namespace {

namespace fs = std::filesystem;
using namespace berm;

/// A line of pinned.txt has a name, and then a hash and a digest as 0.1 stored it and as it is
/// made.
void write(const fs::path& folder) {
  const std::vector<std::byte> edits = encode_edits(released::every_edit());
  std::ofstream(folder / "every.edits", std::ios::binary)
      .write(reinterpret_cast<const char*>(edits.data()), std::ssize(edits));
  std::ofstream list(folder / "pinned.txt");
  for (const released::Scenario& own : released::scenarios()) {
    list << std::hex << own.name << ' ' << own.hash << ' ' << own.digest << ' ' << own.made_hash
         << ' ' << own.made_digest << '\n';
  }
}

Result<void> check(const fs::path& file, const released::Scenario& pinned) {
  const Result<CheckReport> report = World::check(file);
  if (!report) return report.error();
  if (!report->damage.empty()) return Error{report->damage.front()};
  World world = World::open(file).value();
  if (world.hash().hex() != pinned.made_hash) return Error{"its hash differs"};
  if (released::digest_of(world.snapshot()) != pinned.made_digest)
    return Error{"its digest differs"};
  if (!world.undo() || !world.redo() || world.hash().hex() != pinned.made_hash)
    return Error{"its history is lost"};
  return {};
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) return 2;
  if (std::string_view(words[1]) == "write") {
    write(words[2]);
    return 0;
  }
  int failures = 0;
  for (const released::Scenario& pinned : released::scenarios()) {
    const Result<void> same = check(fs::path(words[2]) / (pinned.name + ".berm"), pinned);
    std::cout << pinned.name << " on Linux: " << (same ? "the same" : same.error().message) << '\n';
    failures += same ? 0 : 1;
  }
  return failures > 0 ? 1 : 0;
}
