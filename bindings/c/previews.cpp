#include "boundary.hpp"

using namespace berm;
using namespace berm::c;

berm_status berm_snapshot_with(const berm_snapshot* snapshot, const berm_edits* edits,
                               const berm_apply_settings* settings, berm_snapshot** preview) {
  return make_snapshot(preview, [&] {
    return value_of(ground_of(snapshot).with(edits_of(edits), apply_settings_of(settings)));
  });
}

berm_status berm_snapshot_applied(const berm_snapshot* preview, berm_applied* applied) {
  return guarded([&] {
    const std::scoped_lock lock(need(preview, "the preview").mutex);
    std::optional<KeptApplied>& kept = preview->applied;
    (kept ? *kept : kept.emplace(value_of(preview->ground.applied())))
        .write_to(&need(applied, "`applied`"));
  });
}

berm_status berm_snapshot_changes_since(const berm_snapshot* snapshot, const berm_snapshot* earlier,
                                        void (*take)(void*, const berm_change*), void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    for (const Change& change : value_of(ground_of(snapshot).changes_since(ground_of(earlier)))) {
      const berm_change own = to_c(change);
      give(user, &own);
    }
  });
}

berm_status berm_snapshot_changed_features(const berm_snapshot* snapshot,
                                           const berm_snapshot* earlier, berm_take_feature take,
                                           void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    const ChangedFeatures changes =
        value_of(ground_of(snapshot).changed_features(ground_of(earlier)));
    for (const FeatureInfo& feature : changes.laid) {
      const berm_feature_info own = to_c(feature);
      give(user, &own);
    }
    for (const std::string& name : changes.removed) {
      const berm_feature_info own{sizeof own, name.c_str()};
      give(user, &own);
    }
  });
}

berm_status berm_snapshot_instance_changes(const berm_snapshot* snapshot,
                                           const berm_snapshot* earlier,
                                           void (*take)(void*, int32_t, const uint64_t*, size_t),
                                           void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    const InstanceChanges all = value_of(ground_of(snapshot).instance_changes(ground_of(earlier)));
    std::int32_t what = BERM_INSTANCE_PLACED;
    for (const auto* ids : {&all.placed, &all.erased, &all.moved, &all.hidden, &all.returned})
      give(user, what++, ids->data(), ids->size());
  });
}
