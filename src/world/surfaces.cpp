#include "world/surfaces.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

class Ground final : public SurfaceSource {
 public:
  Ground(const Content& content, std::size_t features)
      : content_(content), features_(std::span(content.features).first(features)) {}

  Result<void> read(const Window& window, std::span<std::int32_t> heights,
                    Cells* cells) const override {
    BERM_TRY(content_.base->read(window, heights));
    for (const auto& feature : features_) feature->bake(content_.grid, window, heights, cells);
    return {};
  }

  HeightRange range(const PostBox& box) const override {
    HeightRange range = content_.base->range(box);
    if (range.empty()) return range;
    for (const auto& feature : features_)
      range.include(feature->range(area_of(content_.grid, box)));
    return range;
  }

  /// The base is left out, since it never changes.
  Hash stamp(TileKey key) const override {
    ByteWriter out;
    out.put(key);
    for (const auto& feature : features_)
      feature->describe(area_of(content_.grid, box_of(key)), out);
    return hash_of(out.bytes());
  }

 private:
  const Content& content_;
  std::span<const std::shared_ptr<const Feature>> features_;
};

/// A surface with no data anywhere.
class Absent final : public SurfaceSource {
 public:
  Result<void> read(const Window& window, std::span<std::int32_t> heights,
                    Cells* /*cells*/) const override {
    std::ranges::fill(heights.first(window.size()), no_data);
    return {};
  }

  HeightRange range(const PostBox& /*box*/) const override { return {}; }
  Hash stamp(TileKey /*key*/) const override { return {}; }
};

}  // namespace

std::unique_ptr<const SurfaceSource> make_ground(const Content& content, std::size_t features) {
  return std::make_unique<Ground>(content, features);
}

std::unique_ptr<const SurfaceSource> make_surface(const Content& content, Surface surface) {
  if (surface == Surface::water) return std::make_unique<Absent>();
  return make_ground(content, surface == Surface::natural ? 0 : content.features.size());
}

}  // namespace berm
