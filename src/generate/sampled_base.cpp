#include "generate/sampled_base.hpp"

#include <algorithm>

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "ground/planes.hpp"

namespace berm {
namespace {

constexpr std::int64_t samples_per_stored_post = 4;

/// The posts of a window that lie in a box, which may be none.
Window part_in(const Window& window, const PostBox& box) {
  const std::int64_t stride = std::int64_t{1} << window.level;
  const PostBox both = shared(box_of(window), box);
  if (is_empty(both)) return {};
  const std::int64_t x = -floor_div(-both.min.x, stride);
  const std::int64_t y = -floor_div(-both.min.y, stride);
  return {x, y, static_cast<int>(floor_div(both.max.x, stride) - x + 1),
          static_cast<int>(floor_div(both.max.y, stride) - y + 1), window.level};
}

}  // namespace

SampledBase::SampledBase(std::shared_ptr<const Archive> archive, const Layout& layout,
                         TileMap samples, std::vector<TileMap> coarse)
    : archive_(std::move(archive)),
      layout_(layout),
      samples_(std::move(samples)),
      coarse_(std::move(coarse)) {}

PostBox SampledBase::posts() const {
  return {{0, 0},
          {layout_.refinement.last_post(layout_.columns - 1),
           layout_.refinement.last_post(layout_.rows - 1)}};
}

int SampledBase::first_coarse_level() const {
  int level = 0;
  while (layout_.refinement.samples << level < samples_per_stored_post * layout_.refinement.posts)
    ++level;
  return level;
}

Result<void> SampledBase::read(const Window& window, std::span<std::int32_t> heights) const {
  const int stored =
      std::min(window.level - first_coarse_level(), static_cast<int>(coarse_.size()) - 1);
  if (stored >= 0) {
    return read_planes(*archive_, coarse_[stored], first_coarse_level() + stored, window, no_data,
                       heights);
  }
  if (layout_.refinement.is_identity())
    return read_planes(*archive_, samples_, 0, window, no_data, heights);

  const Window inside = part_in(window, posts());
  if (inside == window) return read_refined(window, heights);
  std::ranges::fill(heights.first(window.size()), no_data);
  if (inside.size() == 0) return {};
  std::vector<std::int32_t> part(inside.size());
  BERM_TRY(read_refined(inside, part));
  copy_shared(inside, part.data(), window, heights.data());
  return {};
}

Result<void> SampledBase::read_refined(const Window& window,
                                       std::span<std::int32_t> heights) const {
  const Window support = window_of(layout_.refinement.support(box_of(window)));
  std::vector<std::int32_t> samples(support.size());
  BERM_TRY(read_planes(*archive_, samples_, 0, support, no_data, samples));
  refine(layout_.refinement, support, samples, window, heights);
  return {};
}

HeightRange SampledBase::range(const PostBox& box) const {
  const PostBox inside = shared(box, posts());
  if (is_empty(inside)) return {};
  if (layout_.refinement.is_identity()) return samples_.range(tiles_owning(inside));
  const HeightRange range = samples_.range(tiles_owning(layout_.refinement.support(inside)));
  if (range.empty()) return range;
  const std::int64_t overshoot =
      ceil_to_int((static_cast<double>(range.high) - range.low) * refinement_overshoot);
  return {clamp_height(range.low - overshoot), clamp_height(range.high + overshoot)};
}

Record SampledBase::record() const {
  ByteWriter out;
  out.put(Method::sampled, layout_);
  Record record{{samples_.hash()}, out.take()};
  for (const TileMap& level : coarse_) record.links.push_back(level.hash());
  return record;
}

Result<void> SampledBase::save(Archive& archive) const {
  BERM_TRY(samples_.save(archive));
  for (const TileMap& level : coarse_) {
    BERM_TRY(level.save(archive));
  }
  BERM_TRY(archive.put(record()));
  return {};
}

Result<SampledBase::Layout> SampledBase::Layout::of(const Record& record) {
  ByteReader in(record.payload);
  in.get<Base::Method>();
  const auto layout = in.get<SampledBase::Layout>();
  const auto [samples, posts] = layout.refinement;
  const bool sound = in.complete() && record.links.size() >= 2 &&
                     record.links.size() <= limits::level && layout.columns >= 2 &&
                     layout.rows >= 2 && layout.columns <= limits::samples / layout.rows &&
                     samples >= 1 && samples <= posts && posts <= Refinement::max_posts;
  if (!sound) return malformed("imported grid", hash_of(record));
  return layout;
}

Result<std::shared_ptr<const Base>> load_sampled_base(const Record& record,
                                                      std::shared_ptr<const Archive> archive) {
  const auto layout = SampledBase::Layout::of(record);
  BERM_TRY(layout);
  std::vector<TileMap> maps;
  for (const Hash& link : record.links) {
    Result<TileMap> map = TileMap::load(archive, link);
    BERM_TRY(map);
    maps.push_back(std::move(*map));
  }
  return std::make_shared<SampledBase>(std::move(archive), *layout, maps.front(),
                                       std::vector(maps.begin() + 1, maps.end()));
}

}  // namespace berm
