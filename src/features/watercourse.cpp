#include "features/watercourse.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// So many metres of the bank have the bed's class.
constexpr double shore_width = 0.1;

/// Chézy's coefficient for a stony bed, and bounds on the speed that it gives, in metres a second.
constexpr double smoothness = 25;
constexpr double slowest = 0.2;
constexpr double fastest = 6;

/// Water starts to break at the first of these grades, and is white at the second.
constexpr double riffle_grade = 0.02;
constexpr double torrent_grade = 0.14;

}  // namespace

double ChannelSection::rapids() const {
  return std::clamp((grade - riffle_grade) / (torrent_grade - riffle_grade), 0.0, 1.0);
}

Flow ChannelPass::flow() const {
  const double speed = std::clamp(smoothness * std::sqrt(depth * grade), slowest, fastest);
  const double across = std::min(1 + gap / half_width, 1.0);
  return {course->info().name, distance, level, direction * (speed * (1 - across * across / 2)),
          rapids()};
}

void Watercourse::bake(const Grid& grid, const Window& window, std::span<std::int32_t> heights,
                       Cells* cells) const {
  ChannelPosts({{this}}, grid, window).cut(heights, cells);
}

std::vector<const Watercourse*> watercourses_among(std::span<const Feature* const> features) {
  std::vector<const Watercourse*> courses;
  for (const Feature* feature : features) {
    if (const Watercourse* course = feature->watercourse()) courses.push_back(course);
  }
  return courses;
}

std::vector<ChannelPass> passes_of(Watercourses courses, Vec2 point, double reach) {
  std::vector<ChannelPass> passes;
  for (const Watercourse* course : courses) course->add_passes(point, reach, passes);
  return passes;
}

std::optional<ChannelPass> nearest_pass(Watercourses courses, Vec2 point, double reach) {
  const std::vector<ChannelPass> passes = passes_of(courses, point, reach);
  if (passes.empty()) return std::nullopt;
  return std::ranges::min(passes, {}, &ChannelPass::gap);
}

ChannelPosts::ChannelPosts(Watercourses courses, const Grid& grid, const Window& window)
    : window_(window), limits_(window.size()) {
  for (const Watercourse* course : courses) course->limit(grid, window, limits_);
}

void ChannelPosts::cut(std::span<std::int32_t> heights, Cells* cells) const {
  for (std::size_t post = 0; post < limits_.size(); ++post) {
    const ChannelLimits& own = limits_[post];
    if (own.gap == HUGE_VAL || heights[post] == no_data) continue;
    const double ground = to_metres(heights[post]);
    heights[post] = clamp_height(
        to_mm(own.gap < 0 ? std::min(std::max(ground, own.raised_bed), own.bed)
                          : std::max(std::min(std::max(ground, own.dike), own.bank), own.crest)));
  }
  const std::size_t columns = window_.width - 1;
  for (std::size_t cell = 0; cells != nullptr && cell < columns * (window_.height - 1); ++cell) {
    const std::optional<GroundClass> bed = class_at(cell + cell / columns);
    if (!bed) continue;
    cells->resize(columns * (window_.height - 1));
    (*cells)[cell].set_class(*bed);
  }
}

std::optional<GroundClass> ChannelPosts::class_at(std::size_t post) const {
  const ChannelLimits* south = &limits_[post];
  const ChannelLimits* north = south + window_.width;
  if (south[0].gap + south[1].gap + north[0].gap + north[1].gap > 4 * shore_width)
    return std::nullopt;
  return south->bed_class;
}

}  // namespace berm
