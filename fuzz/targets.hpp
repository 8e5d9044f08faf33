#pragma once

#include <string>
#include <string_view>
#include <vector>

/// One for each reader that Berm has of its own. None may crash on any bytes.

namespace berm::fuzz {

struct Target {
  std::string_view name;
  /// Says whether the bytes were taken.
  bool (*read)(std::string_view bytes);
  /// Sound inputs to start from.
  std::vector<std::string> (*seeds)();
};

std::vector<Target> stored_targets();
std::vector<Target> file_targets();

inline std::vector<Target> all_targets() {
  std::vector<Target> all = stored_targets();
  for (const Target& target : file_targets()) all.push_back(target);
  return all;
}

}  // namespace berm::fuzz
