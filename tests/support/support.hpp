#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <berm/berm.hpp>

#include "base/paths.hpp"

namespace berm::test {

namespace fs = std::filesystem;

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The value of a result that should have succeeded; the test fails with its error otherwise.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(result).value();
}

inline void must(const Result<void>& result) {
  if (!result) throw std::runtime_error(result.error().message);
}

template <class T>
T must(std::optional<T> value) {
  if (!value) throw std::runtime_error("there is no value");
  return std::move(*value);
}

/// The message of a result that should have failed.
template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "(it succeeded)" : result.error().message;
}

/// Seeded, and the same with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed * 1000) {}

  std::uint64_t bits();
  double between(double low, double high);
  /// `high` is included.
  int whole(int low, int high);
  Vec2 in(const Area& area) {
    return {between(area.min.x, area.max.x), between(area.min.y, area.max.y)};
  }

 private:
  std::uint64_t state_;
};

/// A new folder that goes with the test.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const fs::path& path() const { return path_; }
  fs::path operator/(std::string_view name) const { return path_ / name; }
  fs::path write(std::string_view name, std::string_view content) const;
  /// Sorted.
  std::vector<std::string> files() const;

 private:
  fs::path path_;
};

/// How often this thread has called `new`.
std::size_t allocations();

std::string read_file(const fs::path& file);

/// A file of the repository, a program that it builds, and a real file, which may be absent.
fs::path in_repository(std::string_view name);
fs::path program(std::string_view name);
fs::path shared_file(std::string_view name);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a shell command in a folder, with Berm's programs on the path. Not on Windows.
Outcome run(const Scratch& folder, const std::string& command, std::string_view input = "");

World flat_world(double height, double spacing = 1);
World preset_world(std::string_view name, std::uint64_t seed = 1, const Host& host = {});

/// Metres at a sample's column and row, or NaN.
using HeightAt = std::function<double(std::int64_t column, std::int64_t row)>;

/// `settings` need all but `read`.
World sampled_world(SampleSettings settings, const HeightAt& height, const Host& host = {});

/// Rough ground with no pattern, 0 to 8 m above a broad hill.
double rough_height(std::int64_t column, std::int64_t row);

/// Has its full effect up to its rim.
inline Brush hard(Vec2 at, double radius) { return {{at}, radius, 1}; }

inline bool holds(const Area& area, Vec2 point) {
  return point.x >= area.min.x && point.x <= area.max.x && point.y >= area.min.y &&
         point.y <= area.max.y;
}

/// Runs a whole repair, and gives the bytes that travelled.
std::size_t repair(World& replica, const Snapshot& source);

/// Places one instance, and gives its id.
InstanceId place(World& world, const std::string& type, const Placement& placement);

std::vector<std::int32_t> posts_of(const Snapshot& ground, const Window& window);

}  // namespace berm::test
