#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <berm/berm.hpp>

namespace berm::bench {

/// One line of the results.
struct Row {
  enum class Aim : std::uint8_t { at_least, at_most };

  std::string name;
  /// Berm's figure over the peer's; nothing if the peer is missing.
  std::optional<double> ratio;
  /// Nothing for a row that is only reported.
  std::optional<double> target;
  Aim aim = Aim::at_least;
  /// The figures behind the ratio.
  std::string detail;
  /// Whether Berm's answers and the peer's were the same.
  bool agree = true;
};

/// The ground that the rows work on: 2049 x 2049 posts 1 m apart, of eight octaves of gradient
/// noise from 1024 m down to 8 m, scaled to run from 0 to 300 m.
struct Field {
  static constexpr int side = 2049;
  static constexpr Area area{{0, 0}, {side - 1, side - 1}};

  Field();

  Recipe recipe;
  /// With all of its tiles resident, and one thread.
  Snapshot ground;
  std::vector<std::int32_t> millimetres;
  std::vector<float> metres;
};

struct Bench {
  Field field;
  bool quick = false;
  /// Real elevation, for the row that needs it.
  std::vector<std::filesystem::path> elevation_files;
  std::function<void(const Row&)> report;

  /// Runs the jobs by turns, several times, and gives the least seconds that each took.
  std::vector<double> race(const std::vector<std::function<void()>>& jobs) const;
};

/// A row that compares two rates, in things a second.
Row rate_row(const std::string& name, std::optional<double> target, const std::string& unit,
             double rate, const std::string& peer, std::optional<double> peer_rate,
             bool agree = true);

/// Seeded, and the same with every standard library.
class Random {
 public:
  double between(double low, double high);
  Vec2 in_field() { return {between(0, Field::side - 1), between(0, Field::side - 1)}; }

 private:
  std::uint64_t state_ = 1;
};

/// It winds east, with a corner every 250 m, rounded to a radius of 400 m.
Corridor winding_railway(double length);

/// Two in three are roads of 100 to 300 m, and the rest are plates.
std::vector<Edit> features_in(const Area& area, int count, const std::string& prefix);

/// What the allocator has handed out and not had back.
double heap_bytes();

void generation_rows(const Bench& bench);
void height_rows(const Bench& bench);
void ray_rows(const Bench& bench);
void edit_rows(const Bench& bench);
void erosion_rows(const Bench& bench);
void instance_rows(const Bench& bench);
void railway_rows(const Bench& bench);
void city_rows(const Bench& bench);
void game_rows(const Bench& bench);
void view_rows(const Bench& bench);
void mesh_rows(const Bench& bench);
void block_rows(const Bench& bench);
void size_rows(const Bench& bench);

}  // namespace berm::bench
