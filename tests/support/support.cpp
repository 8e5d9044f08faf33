#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>
#include <sstream>

#include <fmt/core.h>

#include "base/hash.hpp"

namespace berm::test {

std::uint64_t Random::bits() { return scramble(scramble(++state_)); }

double Random::between(double low, double high) {
  return low + (high - low) * static_cast<double>(bits() >> 11U) * 0x1p-53;
}

int Random::whole(int low, int high) { return low + static_cast<int>(bits() % (high - low + 1)); }

// The name has a space, an accent and a Chinese character, so that every test of a file tries such
// a path.
Scratch::Scratch()
    : path_(fs::temp_directory_path() /
            path_from_utf8(
                fmt::format("berm essai \xC3\xA9 \xE5\xB1\xB1 {}", std::random_device()()))) {
  fs::create_directories(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view content) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

std::vector<std::string> Scratch::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path_))
    names.push_back(utf8_of(entry.path().filename()));
  std::ranges::sort(names);
  return names;
}

std::string read_file(const fs::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return content.str();
}

fs::path in_repository(std::string_view name) { return fs::path(BERM_ROOT) / name; }
fs::path program(std::string_view name) { return fs::path(BERM_BIN) / name; }
fs::path shared_file(std::string_view name) { return fs::path(BERM_SHARED) / name; }

World flat_world(double height, double spacing) {
  return must(World::create({.recipe = Recipe{.height = height}, .spacing = spacing}));
}

World preset_world(std::string_view name, std::uint64_t seed, const Host& host) {
  return must(World::create({.recipe = preset(name), .seed = seed}, host));
}

World sampled_world(SampleSettings settings, const HeightAt& height, const Host& host) {
  settings.read = [&](const Window& window, std::span<std::int32_t> out) {
    for (std::int64_t i = 0; i < std::ssize(out); ++i) {
      const double metres = height(window.x + i % window.width, window.y + i / window.width);
      out[i] = std::isnan(metres) ? no_data : static_cast<std::int32_t>(std::lround(metres * 1000));
    }
    return Result<void>();
  };
  return must(World::from_samples(settings, host));
}

double rough_height(std::int64_t column, std::int64_t row) {
  const double hill =
      30 * std::sin(static_cast<double>(column) / 41) * std::cos(static_cast<double>(row) / 29);
  return std::round((100 + hill) * 1000 +
                    static_cast<double>(scramble(column * 100'003 + row) % 8000)) /
         1000;
}

std::size_t repair(World& replica, const Snapshot& source) {
  std::size_t bytes = 0;
  Repair search(replica.snapshot());
  while (!search.done()) {
    const std::vector<std::byte> answer = must(Repair::answer(source, search.question()));
    bytes += search.question().size() + answer.size();
    must(search.take(answer));
  }
  must(replica.apply_patch(must(search.patch())));
  return bytes;
}

InstanceId place(World& world, const std::string& type, const Placement& placement) {
  return must(world.apply(Place{type, {placement}})).placed.at(0);
}

std::vector<std::int32_t> posts_of(const Snapshot& ground, const Window& window) {
  std::vector<std::int32_t> posts(window.size());
  must(ground.read_heights(window, posts));
  return posts;
}

}  // namespace berm::test
