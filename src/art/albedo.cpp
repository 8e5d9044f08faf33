#include <algorithm>

#include <berm/look.hpp>

#include "base/hash.hpp"

namespace berm {

std::array<double, 3> albedo_of(std::string_view name) {
  struct Known {
    std::string_view name;
    std::array<double, 3> albedo;
  };
  static constexpr std::array<Known, 22> known{
      {{"ballast", {0.125, 0.112, 0.10}}, {"sleeper", {0.24, 0.225, 0.20}},
       {"rail", {0.075, 0.045, 0.03}},    {"marking", {0.7, 0.7, 0.68}},
       {"masonry", {0.20, 0.185, 0.16}},  {"concrete", {0.30, 0.29, 0.27}},
       {"lining", {0.07, 0.066, 0.06}},   {"soil", {0.10, 0.14, 0.04}},
       {"grass", {0.10, 0.14, 0.04}},     {"moss", {0.05, 0.10, 0.02}},
       {"dirt", {0.128, 0.104, 0.056}},   {"mud", {0.07, 0.045, 0.025}},
       {"rock", {0.16, 0.148, 0.132}},    {"gravel", {0.21, 0.20, 0.18}},
       {"sand", {0.37, 0.295, 0.175}},    {"snow", {0.80, 0.82, 0.86}},
       {"ice", {0.45, 0.62, 0.74}},       {"paved", {0.05, 0.05, 0.055}},
       {"asphalt", {0.05, 0.05, 0.055}},  {"formation", {0.125, 0.11, 0.09}},
       {"cut", {0.125, 0.098, 0.062}},    {"fill", {0.14, 0.118, 0.072}}}};
  for (const Known& each : known) {
    if (each.name == name) return each.albedo;
  }
  const std::uint64_t bits = hash_of(std::as_bytes(std::span(name))).low;
  const auto part = [&](unsigned byte) {
    return static_cast<double>(bits >> 8 * byte & 0xFFU) / 255;
  };
  return {0.06 + 0.24 * part(0), 0.06 + 0.14 * part(1), 0.03 + 0.12 * part(2)};
}

}  // namespace berm
