#include <algorithm>

#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "water/water_body.hpp"

namespace berm {
namespace {

class WaterSurface final : public SurfaceSource {
 public:
  WaterSurface(const Waters& waters, const Grid& grid) : waters_(waters), grid_(grid) {}

  Result<void> read(const Window& window, std::span<std::int32_t> heights,
                    Cells* /*cells*/) const override {
    heights = heights.first(window.size());
    std::ranges::fill(heights, no_data);
    std::int32_t sea = no_data;
    for (const WaterBody* body : near(box_of(window))) {
      if (body->is_sea()) {
        sea = body->level_mm();
      } else {
        body->flood(grid_, window, heights);
      }
    }
    std::ranges::replace(heights, no_data, sea);
    return {};
  }

  Result<void> read_paint(const Window& /*window*/,
                          std::vector<PaintMix>& /*paint*/) const override {
    return {};
  }

  HeightRange range(const PostBox& box) const override {
    HeightRange range;
    for (const WaterBody* body : near(box)) range.include({body->level_mm(), body->level_mm()});
    return range;
  }

  Hash cache_key(TileKey key) const override {
    ByteWriter out;
    out.put(key);
    for (const WaterBody* body : near(box_of(key))) out.put(body->hash());
    return hash_of(out.bytes(), static_cast<std::uint64_t>(Surface::water));
  }

 private:
  std::vector<const WaterBody*> near(const PostBox& box) const {
    std::vector<const WaterBody*> bodies;
    for (const auto& body : waters_) {
      if (body->is_sea() || overlap(body->area(grid_), area_of(grid_, box)))
        bodies.push_back(body.get());
    }
    return bodies;
  }

  const Waters& waters_;
  Grid grid_;
};

}  // namespace

std::unique_ptr<const SurfaceSource> make_water_surface(const Waters& waters, const Grid& grid) {
  return std::make_unique<WaterSurface>(waters, grid);
}

}  // namespace berm
