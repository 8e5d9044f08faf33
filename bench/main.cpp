#include <span>
#include <string_view>

#include <fmt/core.h>

#include "bench.hpp"

namespace berm::bench {
namespace {

constexpr std::string_view usage =
    R"(Usage: berm-bench [--quick] [--json] [--only=GROUP] [ELEVATION_FILE...]

Measures Berm beside its peers, and prints ratios. Each elevation file adds a row for its stored size.
The groups are generation, heights, rays, edits, erosion, instances, railways, city, game, view, meshes,
blocks and sizes.
)";

constexpr std::array<std::pair<std::string_view, void (*)(const Bench&)>, 13> groups{
    {{"generation", generation_rows},
     {"heights", height_rows},
     {"rays", ray_rows},
     {"edits", edit_rows},
     {"erosion", erosion_rows},
     {"instances", instance_rows},
     {"railways", railway_rows},
     {"city", city_rows},
     {"game", game_rows},
     {"view", view_rows},
     {"meshes", mesh_rows},
     {"blocks", block_rows},
     {"sizes", size_rows}}};

std::optional<bool> is_met(const Row& row) {
  if (!row.ratio || !row.target) return std::nullopt;
  return row.agree &&
         (row.aim == Row::Aim::at_least ? *row.ratio >= *row.target : *row.ratio <= *row.target);
}

template <class T>
std::string text_of(const std::optional<T>& value, std::string_view otherwise) {
  return value ? fmt::format("{}", *value) : std::string(otherwise);
}

void print_json(const Row& row) {
  fmt::print(
      R"({{"name": "{}", "ratio": {}, "target": {}, "met": {}, "agree": {}, "detail": "{}"}})"
      "\n",
      row.name, text_of(row.ratio, "null"), text_of(row.target, "null"),
      text_of(is_met(row), "null"), row.agree, row.detail);
}

void print_line(const Row& row) {
  std::string target;
  if (row.target)
    target = fmt::format("{} {:.4g}", row.aim == Row::Aim::at_least ? ">=" : "<=", *row.target);
  std::string_view verdict = row.agree ? "" : "DISAGREE";
  if (const std::optional<bool> met = is_met(row); met && row.agree)
    verdict = *met ? "met" : "short";
  fmt::print("{:<28} {:>7} {:>8}  {:<8} {}\n", row.name,
             row.ratio ? fmt::format("{:.{}f}", *row.ratio, *row.ratio < 0.3 ? 3 : 2) : "-", target,
             verdict, row.detail);
}

int run(std::span<char*> words) {
  bool json = false;
  bool agree = true;
  std::string_view only;
  Bench bench;
  for (const std::string_view word : words) {
    if (word == "--quick") {
      bench.quick = true;
    } else if (word == "--json") {
      json = true;
    } else if (word.starts_with("--only=")) {
      only = word.substr(7);
    } else if (!word.starts_with('-')) {
      bench.elevation_files.emplace_back(word);
    } else {
      fmt::print("{}", usage);
      return word == "--help" ? 0 : 2;
    }
  }
  bench.report = [&](const Row& row) {
    (json ? print_json : print_line)(row);
    agree = agree && row.agree;
  };
  if (!json) fmt::print("{:<28} {:>7} {:>8}\n", "row", "ratio", "target");
  for (const auto& [name, rows] : groups) {
    if (only.empty() || only == name) rows(bench);
  }
  return agree ? 0 : 1;
}

}  // namespace
}  // namespace berm::bench

int main(int count, char** words) { return berm::bench::run(std::span(words, count).subspan(1)); }
