#include "water/water_surface.hpp"

#include <algorithm>

#include <berm/limits.hpp>

#include "base/hash.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// How far water may lie beyond its feature's area, in cells.
constexpr double flooded_rim = 3;

}  // namespace

class Waters::Source final : public SurfaceSource {
 public:
  explicit Source(const Waters& waters) : waters_(waters) {}

  Result<void> read(const Window& window, std::span<std::int32_t> heights,
                    Cells* /*cells*/) const override {
    heights = heights.first(window.size());
    std::ranges::fill(heights, no_data);
    const auto bodies = features_of(near(box_of(window)));
    BERM_TRY(bodies);
    for (const StackedFeature& body : *bodies) body->flood(waters_.grid_, window, heights);
    return {};
  }

  Result<void> read_paint(const Window& /*window*/,
                          std::vector<PaintMix>& /*paint*/) const override {
    return {};
  }

  HeightRange range(const PostBox& box) const override {
    const Area around = waters_.around(area_of(waters_.grid_, box));
    HeightRange range = waters_.features_.water_range(around);
    range.include(waters_.bodies_.water_range(around));
    return range;
  }

  Hash cache_key(TileKey key) const override {
    ByteWriter out;
    out.put(key);
    if (const Result<FeatureStack::Entries> bodies = near(box_of(key))) {
      for (const FeatureEntry* body : *bodies) out.put(body->hash);
    } else {
      out.put(waters_.features_.digest(), waters_.bodies_.digest());
    }
    return hash_of(out.bytes(), static_cast<std::uint64_t>(Surface::water));
  }

 private:
  Result<FeatureStack::Entries> near(const PostBox& box) const {
    return waters_.near(area_of(waters_.grid_, box));
  }

  Waters waters_;
};

Area Waters::around(const Area& area) const {
  // The sea has no end, though its area stops at the limits.
  const Area limit = grown(Area{}, limits::coordinate);
  const Area wide = grown(area, flooded_rim * grid_.spacing);
  return {nearest_in(limit, wide.min), nearest_in(limit, wide.max)};
}

Result<FeatureStack::Entries> Waters::near(const Area& area) const {
  Result<FeatureStack::Entries> found = features_.wet_near(around(area));
  BERM_TRY(found);
  const Result<FeatureStack::Entries> bodies = bodies_.wet_near(around(area));
  BERM_TRY(bodies);
  found->insert(found->begin(), bodies->rbegin(), bodies->rend());
  return found;
}

std::unique_ptr<const SurfaceSource> Waters::surface() const {
  return std::make_unique<Source>(*this);
}

Area Waters::flooded_by(const FeatureBounds& bounds, const Grid& grid) {
  return shared(grown(bounds.area, flooded_rim * grid.spacing), grown(Area{}, limits::coordinate));
}

}  // namespace berm
