// What a snapshot holds: its figures, its names, its definitions and its extent.

#include <cmath>

#include <berm/text.hpp>

#include "boundary.hpp"

namespace berm::c {

template <>
struct Growth<berm_info> {
  static constexpr std::size_t first_size = offsetof(berm_info, seed);
};

namespace {

const std::vector<std::string>& feature_names_of(const berm_snapshot& snapshot) {
  const std::scoped_lock lock(snapshot.mutex);
  if (snapshot.feature_names) return *snapshot.feature_names;
  std::vector<FeatureInfo> features;
  ask(&snapshot, [&](const Snapshot& ground) { features = ground.features(); });
  std::vector<std::string> names;
  names.reserve(features.size());
  for (FeatureInfo& feature : features) names.push_back(std::move(feature.name));
  return snapshot.feature_names.emplace(std::move(names));
}

const std::vector<std::string>& material_names_of(const berm_snapshot& snapshot) {
  const std::scoped_lock lock(snapshot.mutex);
  if (snapshot.material_names) return *snapshot.material_names;
  return snapshot.material_names.emplace(snapshot.ground.ground_materials());
}

std::vector<const char*> names_in(const berm_snapshot& snapshot, std::int32_t list) {
  std::vector<const char*> names;
  const auto add = [&](const auto& all, auto name) {
    for (const auto& each : all) names.push_back(std::data(std::invoke(name, each)));
    return names;
  };
  const Snapshot& ground = snapshot.ground;
  switch (one_of(list, BERM_NAMES_GROUND_MATERIALS, "the list")) {
    case BERM_NAMES_FEATURES:
      return add(feature_names_of(snapshot), std::identity());
    case BERM_NAMES_PAINT_LAYERS:
      return add(ground.paint_layers(), std::identity());
    case BERM_NAMES_INSTANCE_TYPES:
      return add(ground.instance_types(), &InstanceType::name);
    case BERM_NAMES_BLOCK_TYPES:
      return add(ground.block_set().types, &BlockType::name);
    case BERM_NAMES_BLOCK_ANIMATIONS:
      return add(ground.block_set().animations, &BlockAnimation::name);
    case BERM_NAMES_ATLASES:
      return add(ground.block_set().atlases, &AtlasInfo::name);
    case BERM_NAMES_GROUND_MATERIALS:
      return add(material_names_of(snapshot), std::identity());
    default:
      // They are string literals, so each ends in a zero.
      for (int index = 0; index < ground_class_count; ++index)
        names.push_back(std::data(name_of(static_cast<GroundClass>(index))));
      return names;
  }
}

void lend_as_json(const auto& edits, berm_take_text take, void* user) {
  const auto& give = need(take, "the callback");
  for (const auto& edit : edits) give(user, value_of(format_edit(edit)).c_str());
}

}  // namespace

}  // namespace berm::c

using namespace berm;
using namespace berm::c;

berm_status berm_snapshot_info(const berm_snapshot* snapshot, berm_info* info) {
  return guarded([&] {
    const Snapshot& ground = ground_of(snapshot);
    berm_info own{.sequence = ground.sequence(),
                  .origin = std::bit_cast<berm_vec2>(ground.grid().origin),
                  .spacing = ground.grid().spacing,
                  .has_ground = ground.has_ground(),
                  .has_bounds = ground.bounds().has_value(),
                  .bounds = to_c(ground.bounds().value_or(Area{})),
                  .block_origin = to_c(ground.block_set().grid.origin),
                  .block_size = ground.block_set().grid.size,
                  .seed = ground.seed(),
                  .feature_count = ground.feature_count(),
                  .instance_count = ground.instance_count(),
                  .sea_level = ground.sea_level().value_or(NAN),
                  .is_preview = ground.is_preview(),
                  .crs = ground.crs().c_str()};
    std::ranges::copy(ground.hash().hex(), std::begin(own.hash));
    write(info, "the info", own);
  });
}

berm_status berm_snapshot_names(const berm_snapshot* snapshot, int32_t list, const char** names,
                                size_t capacity, size_t* count) {
  return guarded(
      [&] { copy_list(names_in(need(snapshot, "the snapshot"), list), names, capacity, count); });
}

berm_status berm_snapshot_definitions(const berm_snapshot* snapshot, berm_take_text take,
                                      void* user) {
  return guarded([&] {
    const Snapshot& ground = ground_of(snapshot);
    lend_as_json(ground.instance_types(), take, user);
    lend_as_json(ground.block_set().animations, take, user);
    // The first is air, which no edit defines.
    lend_as_json(std::span(ground.block_set().types).subspan(1), take, user);
  });
}

berm_status berm_snapshot_lakes(const berm_snapshot* snapshot, berm_take_text take, void* user) {
  return guarded([&] { lend_as_json(ground_of(snapshot).lakes(), take, user); });
}

berm_status berm_snapshot_recipe(const berm_snapshot* snapshot, berm_take_text take, void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    const Snapshot& ground = ground_of(snapshot);
    if (ground.recipe() == nullptr) return;
    Recipe recipe = *ground.recipe();
    if (recipe.rooms) recipe.rooms->layout = *ground.layout();
    give(user, format_recipe(recipe).c_str());
  });
}

berm_status berm_snapshot_extent(const berm_snapshot* snapshot, berm_extent* extent) {
  return guarded([&] {
    const Snapshot& ground = ground_of(snapshot);
    const std::optional<Area> edited = value_of(ground.edited_area());
    write(extent, "the extent",
          {0, edited.has_value(), to_c(ground.content_area()), to_c(edited.value_or(Area{}))});
  });
}

berm_status berm_snapshot_summarise(const berm_snapshot* snapshot, berm_area area,
                                    berm_area_summary* summary) {
  return guarded([&] {
    berm_area_summary own{};
    ask(snapshot, [&](const Snapshot& ground) {
      const auto [low, high] =
          ground.height_bounds(from_c(area)).value_or(std::array<double, 2>{NAN, NAN});
      own = {0, ground.is_hand_made(from_c(area)), low, high};
    });
    write(summary, "the summary", own);
  });
}
