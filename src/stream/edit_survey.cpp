#include "stream/edit_survey.hpp"

#include "ground/box_tree.hpp"

namespace berm {
namespace {

/// The journal's bits for each part of the scene; 0 for one that is not streamed.
struct PartBits {
  PartBits(const SceneParts& parts, Surface surface) {
    if (surface == Surface::water) {
      ground = changed::water;
    } else {
      ground = changed::heights | changed::ground_class | changed::holes;
      if (parts.ground != GroundForm::none) ground |= changed::paint;
      if (surface == Surface::top) ground |= changed::cover;
    }
    if (parts.water) ground |= changed::water;
    if (parts.instances) instances = changed::instances;
    if (parts.structure_distance || parts.colliders) structures = changed::features;
  }

  std::uint16_t ground = 0;
  std::uint16_t instances = 0;
  std::uint16_t structures = 0;
};

/// The areas of the journal's entries that have any of some bits.
class ChangedAreas {
 public:
  ChangedAreas(std::span<const Change> changes, std::uint16_t bits) {
    std::vector<Area> areas;
    for (const Change& change : changes) {
      if ((change.bits & bits) != 0) areas.push_back(change.area);
    }
    tree_ = BoxTree(areas.size(), [&](std::size_t index) { return BoxTree::Box{areas[index]}; });
  }

  bool touch(const Area& area) const {
    bool is_touched = false;
    tree_.search(
        area, [&](const BoxTree::Box&) { return is_touched; },
        [&](std::size_t, const BoxTree::Box&) { is_touched = true; });
    return is_touched;
  }

 private:
  BoxTree tree_;
};

}  // namespace

Cursor cursor_for(const StreamSettings& settings, const Snapshot& shown) {
  const auto [ground, instances, structures] = PartBits(settings.parts, settings.surface);
  return {shown.sequence(), static_cast<std::uint16_t>(ground | instances | structures),
          Cursor::Entries::full_detail};
}

Result<void> ChangeSearch::run() {
  Result<std::vector<Change>> found = now.changes_since(shown);
  if (!found) {
    changes = {{.bits = changed::anything, .area = grown(Area{}, limits::coordinate)}};
    return found.error();
  }
  changes = std::move(*found);
  std::erase_if(changes, [](const Change& change) { return change.levels != 0; });
  return {};
}

EditSurvey::EditSurvey(ReadChanges read_changes, const StreamSettings& settings,
                       const DeliveredTiles& delivered, Snapshot now)
    : read_changes_(std::move(read_changes)),
      parts_(settings.parts),
      surface_(settings.surface),
      ground_(std::move(now)) {
  tiles_.reserve(delivered.nodes().size());
  for (const auto& [key, node] : delivered.nodes()) {
    tiles_.push_back({node.is_leaf ? node.order : Order{{key}}, node.is_leaf});
  }
}

Result<void> EditSurvey::run() {
  const std::vector<Change> changes = read_changes_();
  const PartBits bits(parts_, surface_);
  const ChangedAreas ground(changes, bits.ground);
  const ChangedAreas instances(changes, bits.instances);
  const ChangedAreas structures(changes, bits.structures);
  const Grid& grid = ground_.grid();
  for (const auto& [order, is_leaf] : tiles_) {
    const TileKey key = order.tile.key;
    // Normals look one post further, and at a corner of a mesh that may be a post of a coarser
    // level.
    const int rim = key.level + std::ranges::max(order.tile.coarser_at_corners);
    const Area around = area_of(grid, grown(box_of(key), std::int64_t{1} << rim));
    const bool is_reshaped = ground.touch(around);
    // What stands beyond its edge is a neighbour's, though a coarse wall is a cell thick.
    const Area inside = grown(area_of(grid, box_of(key)), -to_metres(0.5));
    const bool is_replanted = instances.touch(inside);
    const bool is_rebuilt = structures.touch(key.level > 0 ? around : inside);
    const bool is_stale =
        is_reshaped ||
        (is_replanted && instance_share_of(grid, key, parts_, order.thickening) > 0) ||
        (is_rebuilt && (has_structures(grid, key, parts_) || order.wants_collider));
    if (is_leaf && is_stale) {
      stale_.push_back(key);
    } else if (key.level > 0 && (is_reshaped || is_replanted || is_rebuilt)) {
      doubtful_.push_back(key);
    }
  }
  return {};
}

}  // namespace berm
