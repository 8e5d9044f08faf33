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
    const auto convert = [](const Change& change) { return to_c(change); };
    lend_each(value_of(ground_of(snapshot).changes_since(ground_of(earlier))), convert, take, user);
  });
}

berm_status berm_snapshot_changed_features(const berm_snapshot* snapshot,
                                           const berm_snapshot* earlier, berm_take_feature take,
                                           void* user) {
  return guarded([&] {
    const auto [laid, removed] = value_of(ground_of(snapshot).changed_features(ground_of(earlier)));
    const auto name_alone = [](const std::string& name) {
      return berm_feature_info{sizeof(berm_feature_info), name.c_str()};
    };
    lend_features(laid, take, user);
    lend_each(removed, name_alone, take, user);
  });
}

berm_status berm_snapshot_instance_changes(const berm_snapshot* snapshot,
                                           const berm_snapshot* earlier,
                                           void (*take)(void*, const berm_instance_changes*),
                                           void* user) {
  return guarded([&] {
    const auto [placed, erased, moved, hidden, returned, unlisted] =
        value_of(ground_of(snapshot).instance_changes(ground_of(earlier)));
    const berm_instance_changes own{sizeof own,
                                    placed.size(),
                                    erased.size(),
                                    moved.size(),
                                    hidden.size(),
                                    returned.size(),
                                    unlisted.size(),
                                    placed.data(),
                                    erased.data(),
                                    moved.data(),
                                    hidden.data(),
                                    returned.data(),
                                    start_of<berm_area>(unlisted)};
    need(take, "the callback")(user, &own);
  });
}
