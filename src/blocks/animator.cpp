#include <algorithm>
#include <map>
#include <utility>

#include <berm/block_mesh.hpp>

#include "blocks/block_set.hpp"

namespace berm {

struct BlockAnimator::Frames {
  static constexpr std::size_t most_kept = 256;
  /// A frame for each of `animations`.
  using Combination = std::vector<std::optional<int>>;

  std::shared_ptr<const BlockMesh> build(const Combination& frames) const {
    const auto frame_of = [&](std::size_t vertex) {
      const auto found = animation_of_type.find(whole.types[vertex]);
      return found != animation_of_type.end() ? frames[found->second] : whole.textures[vertex].tile;
    };
    constexpr std::uint32_t left_out = ~0U;
    std::vector<std::uint32_t> numbers(whole.positions.size(), left_out);
    BlockMesh mesh{.origin = whole.origin};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const std::optional<int> frame = frame_of(i);
      if (!frame) continue;
      numbers[i] = static_cast<std::uint32_t>(mesh.positions.size());
      mesh.positions.push_back(whole.positions[i]);
      mesh.normals.push_back(whole.normals[i]);
      mesh.uvs.push_back(whole.uvs[i]);
      mesh.textures.push_back({whole.textures[i].atlas, static_cast<std::uint16_t>(*frame)});
      mesh.types.push_back(whole.types[i]);
      mesh.light.push_back(whole.light[i]);
    }
    for (std::size_t pass = 0, next = 0; pass < whole.counts.size(); ++pass) {
      for (const std::size_t end = next + whole.counts[pass]; next < end; ++next) {
        if (numbers[whole.indices[next]] == left_out) continue;
        mesh.indices.push_back(numbers[whole.indices[next]]);
        ++mesh.counts[pass];
      }
    }
    return mesh.indices.empty() ? nullptr : std::make_shared<const BlockMesh>(std::move(mesh));
  }

  BlockMesh whole;
  /// Those that the mesh uses.
  std::vector<BlockAnimation> animations;
  std::map<std::uint16_t, std::size_t> animation_of_type;
  std::map<Combination, std::shared_ptr<const BlockMesh>> kept;
  std::optional<std::uint64_t> phase;
  std::shared_ptr<const BlockMesh> shown;
  std::size_t built = 0;
};

BlockAnimator::BlockAnimator(const BlockSet& set, BlockMesh animated)
    : frames_(std::make_unique<Frames>(Frames{std::move(animated)})) {
  for (const std::uint16_t type : frames_->whole.types) {
    if (type >= set.types.size() || frames_->animation_of_type.contains(type)) continue;
    const std::optional<std::size_t> place = place_of(set.animations, set.types[type].animation);
    if (!place) continue;
    frames_->animation_of_type[type] = frames_->animations.size();
    frames_->animations.push_back(set.animations[*place]);
  }
}

BlockAnimator::BlockAnimator(BlockAnimator&& other) noexcept = default;
BlockAnimator& BlockAnimator::operator=(BlockAnimator&& other) noexcept = default;
BlockAnimator::~BlockAnimator() = default;

bool BlockAnimator::update(std::uint64_t phase) {
  Frames& frames = *frames_;
  if (std::exchange(frames.phase, phase) == phase) return false;
  Frames::Combination now;
  for (const BlockAnimation& animation : frames.animations)
    now.push_back(animation.frame_at(phase));
  const auto known = frames.kept.find(now);
  const bool is_new = known == frames.kept.end();
  const std::shared_ptr<const BlockMesh> mesh = is_new ? frames.build(now) : known->second;
  frames.built += is_new ? 1 : 0;
  if (is_new && frames.kept.size() < Frames::most_kept) frames.kept.emplace(now, mesh);
  return std::exchange(frames.shown, mesh) != mesh;
}

const std::shared_ptr<const BlockMesh>& BlockAnimator::mesh() const { return frames_->shown; }

std::size_t BlockAnimator::built() const { return frames_->built; }

}  // namespace berm
