#include "boundary.hpp"

using namespace berm;
using namespace berm::c;

berm_status berm_snapshot_junctions(const berm_snapshot* snapshot, const berm_area* area,
                                    void (*take)(void*, const berm_junction*), void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    for (const Junction& junction : value_of(ground_of(snapshot).junctions(area_if_any(area)))) {
      const std::vector<const char*> names = texts_in_c(junction.features);
      std::vector<berm_arm> arms;
      arms.reserve(junction.arms.size());
      for (const auto& [feature, station, forward] : junction.arms)
        arms.push_back({feature.c_str(), station, forward});
      const berm_junction own{sizeof own,
                              static_cast<std::int32_t>(junction.kind),
                              to_c(junction.position),
                              names.size(),
                              arms.size(),
                              names.data(),
                              arms.data()};
      give(user, &own);
    }
  });
}

berm_status berm_snapshot_conflicts(const berm_snapshot* snapshot, const berm_area* area,
                                    void (*take)(void*, const berm_conflict*), void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    for (const Conflict& conflict : value_of(ground_of(snapshot).conflicts(area_if_any(area)))) {
      const std::vector<const char*> names = texts_in_c(conflict.features);
      const berm_conflict own{sizeof own,
                              static_cast<std::int32_t>(conflict.kind),
                              to_c(conflict.position),
                              conflict.amount,
                              names.size(),
                              names.data()};
      give(user, &own);
    }
  });
}
