#include "water/water_body.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

constexpr std::size_t max_corners = 100'000;

bool has_area(const std::vector<Vec2>& corners) {
  const Vec2 first = corners.front();
  const auto second = std::ranges::find_if(corners, [&](Vec2 corner) { return corner != first; });
  return second != corners.end() && std::ranges::any_of(corners, [&](Vec2 corner) {
           return cross(*second - first, corner - first) != 0;
         });
}

/// The sea has no name and no shore.
class WaterBody final : public Feature {
 public:
  /// `shore` is in whole millimetres.
  WaterBody(const std::string& name, std::int32_t level_mm, std::vector<Vec2> shore)
      : level_mm_(level_mm),
        shore_(std::move(shore)),
        info_{name, "sea", 0, grown(Area{}, limits::coordinate)},
        hash_(hash_of(record())) {
    if (shore_.empty()) return;
    Area bounds{shore_.front(), shore_.front()};
    for (const Vec2 corner : shore_) bounds = joined(bounds, {corner, corner});
    info_ = {name, "lake", 0, {in_metres(bounds.min), in_metres(bounds.max)}};
  }

  const FeatureInfo& info() const override { return info_; }
  const Hash& hash() const override { return hash_; }

  Result<void> save(Archive& archive) const override {
    BERM_TRY(archive.put(record()));
    return {};
  }

  Result<Edit> as_edit() const override {
    if (shore_.empty()) return Sea{to_metres(level_mm_)};
    Lake lake{info_.name, shore_, to_metres(level_mm_)};
    for (Vec2& corner : lake.polygon) corner = in_metres(corner);
    return lake;
  }

  HeightRange water_range() const override { return {level_mm_, level_mm_}; }

  void flood(const Grid& grid, const Window& window,
             std::span<std::int32_t> heights) const override {
    if (shore_.empty()) {
      std::ranges::replace(heights, no_data, level_mm_);
    } else {
      flood_shore(grid, window, heights);
    }
  }

 private:
  void flood_shore(const Grid& grid, const Window& window, std::span<std::int32_t> heights) const;

  Record record() const {
    ByteWriter out;
    out.put(water_kind.number, level_mm_);
    out.put_text(info_.name);
    out.put_count(shore_.size());
    for (const Vec2 corner : shore_) out.put(round_to_int(corner.x), round_to_int(corner.y));
    return {{}, out.take()};
  }

  std::int32_t level_mm_;
  std::vector<Vec2> shore_;
  FeatureInfo info_;
  Hash hash_;
};

void WaterBody::flood_shore(const Grid& grid, const Window& window,
                            std::span<std::int32_t> heights) const {
  const double margin = grid.spacing * mm_per_metre * std::numbers::sqrt2;
  const auto position = [&](int x, int y) {
    return position_of(grid, {(window.x + x) << window.level, (window.y + y) << window.level}) *
           mm_per_metre;
  };
  const Area around =
      grown({position(0, 0), position(window.width - 1, window.height - 1)}, margin);
  // An edge flips the posts east of where it crosses a row, so those inside end up flipped.
  constexpr std::uint8_t inside = 1;
  constexpr std::uint8_t beside = 2;
  std::vector<std::uint8_t> states(window.size());
  Vec2 previous = shore_.back();
  for (const Vec2 to : shore_) {
    const Vec2 from = std::exchange(previous, to);
    const Area box = joined({from, from}, {to, to});
    if (box.max.y < around.min.y || box.min.y > around.max.y || box.min.x > around.max.x) continue;
    for (int y = 0; y < window.height; ++y) {
      const double north = position(0, y).y;
      if (north < box.min.y - margin || north > box.max.y + margin) continue;
      const bool crosses = (from.y > north) != (to.y > north);
      const double east =
          crosses ? from.x + (to.x - from.x) * ((north - from.y) / (to.y - from.y)) : HUGE_VAL;
      for (int x = 0; x < window.width; ++x) {
        const Vec2 post = position(x, y);
        std::uint8_t& state = states[y * window.width + x];
        if (post.x > east) state ^= inside;
        if (post.x <= box.max.x + margin && length(post - nearest_on(from, to, post)) <= margin)
          state |= beside;
      }
    }
  }
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i] != 0) heights[i] = std::max(heights[i], level_mm_);
  }
}

}  // namespace

Result<SharedFeature> make_sea(double level) {
  BERM_TRY(require_height("\"level\"", level));
  return std::make_shared<WaterBody>(std::string(sea_name), clamp_height(to_mm(level)),
                                     std::vector<Vec2>());
}

Result<SharedFeature> make_lake(const Lake& lake) {
  BERM_TRY(require_name("\"name\"", lake.name));
  BERM_TRY(require_height("\"level\"", lake.level));
  BERM_TRY(require_corners(lake.polygon, max_corners));
  std::vector<Vec2> shore = lake.polygon;
  for (Vec2& corner : shore) corner = rounded_mm(corner);
  if (!has_area(shore)) return fail("\"polygon\" has no area: its corners are in one line");
  return std::make_shared<WaterBody>(lake.name, clamp_height(to_mm(lake.level)), std::move(shore));
}

Result<SharedFeature> load_water(const Archive& /*archive*/, const Record& record) {
  ByteReader in(record.payload);
  in.get<std::uint8_t>();
  Lake found{.level = to_metres(in.get<std::int32_t>())};
  found.name = in.get_text();
  found.polygon.resize(in.get_size());
  for (Vec2& corner : found.polygon)
    corner = {to_metres(in.get<std::int64_t>()), to_metres(in.get<std::int64_t>())};
  if (!in.complete()) return malformed("water", hash_of(record));
  return found.polygon.empty() ? make_sea(found.level) : make_lake(found);
}

}  // namespace berm
