#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "options.hpp"

namespace berm::cli {
namespace {

/// A number too large to hold becomes the largest, so that it is refused for its size.
template <class Number>
bool parse_number(std::string_view text, Number& value, std::optional<Number> too_large) {
  while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  const char* end = std::to_address(text.end());
  const auto [stop, problem] = std::from_chars(std::to_address(text.begin()), end, value);
  if (problem == std::errc::result_out_of_range && too_large) value = *too_large;
  return stop == end &&
         (problem == std::errc() || (problem == std::errc::result_out_of_range && too_large));
}

bool parse_list(std::string_view text, std::initializer_list<double*> values) {
  if (std::ranges::count(text, ',') + 1 != std::ssize(values)) return false;
  for (double* value : values) {
    const std::size_t comma = std::min(text.find(','), text.size());
    if (!parse(text.substr(0, comma), *value)) return false;
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  return true;
}

}  // namespace

bool parse(std::string_view text, std::string& value) {
  value = text;
  return true;
}

bool parse(std::string_view text, double& value) {
  return parse_number<double>(text, value, HUGE_VAL);
}

bool parse(std::string_view text, std::uint64_t& value) {
  return parse_number<std::uint64_t>(text, value, {});
}

bool parse(std::string_view text, NoData& nodata) {
  nodata.value = std::nan("");
  return text == "none" || parse(text, nodata.value);
}

bool parse(std::string_view text, Origin& origin) {
  Vec2 in_plan;
  if (!parse(text, in_plan)) return parse(text, origin.point);
  origin.point = {in_plan.x, in_plan.y, 0};
  return true;
}

bool parse(std::string_view text, Seed& seed) {
  std::int64_t negative = 0;
  if (!text.starts_with('-')) return parse(text, seed.bits);
  if (!parse_number<std::int64_t>(text, negative, {})) return false;
  seed.bits = static_cast<std::uint64_t>(negative);
  return true;
}

bool parse(std::string_view text, Vec2& value) { return parse_list(text, {&value.x, &value.y}); }

bool parse(std::string_view text, Vec3& value) {
  return parse_list(text, {&value.x, &value.y, &value.z});
}

bool parse(std::string_view text, Area& value) {
  return parse_list(text, {&value.min.x, &value.min.y, &value.max.x, &value.max.y});
}

bool parse(std::string_view text, Size& value) {
  constexpr int most = std::numeric_limits<int>::max();
  const std::size_t by = text.find_first_of("xX");
  return by != std::string_view::npos && parse_number<int>(text.substr(0, by), value[0], most) &&
         parse_number<int>(text.substr(by + 1), value[1], most);
}

bool parse(std::string_view text, TileSize& size) {
  return parse(text, size.posts) || parse(std::string(text) + "x" + std::string(text), size.posts);
}

}  // namespace berm::cli
