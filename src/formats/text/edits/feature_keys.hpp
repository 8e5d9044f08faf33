#pragma once

#include "base/bytes.hpp"
#include "formats/text/edits/corridor_keys.hpp"

/// The keys of the edits to the feature stack, a corridor's aside, and of those to the water.

namespace berm {

inline void declare_keys(EditKeys& keys, MovePoint& move) {
  keys.required("name", move.name, "The corridor's name.");
  std::uint64_t index = move.index;
  keys.required("index", index, "Which point; the first is 0.", {0, HUGE_VAL});
  move.index = as_size(index);
  PlanOrSpacePoint to = move.to;
  if (move.height) to = Vec3{move.to.x, move.to.y, *move.height};
  keys.required("to", to, "Its new place. With [x, y], it keeps its height.",
                edit_limits::position);
  std::visit([&](const auto& point) { move.to = {point.x, point.y}; }, to);
  if (const Vec3* point = std::get_if<Vec3>(&to)) move.height = point->z;
}

inline void declare_keys(EditKeys& keys, Plate& plate) {
  keys.required("name", plate.name, "It takes the place of any feature of this name.");
  keys.required("polygon", plate.polygon, "Its corners, either way round.", edit_limits::position);
  keys.at_least("polygon", 3);
  keys.required("height", plate.height, "Its height at the first corner.", edit_limits::height);
  keys.optional("gradient", plate.gradient, "Its rise for each metre east and north.", {-10, 10});
  declare_batters(keys, plate);
}

inline void declare_keys(EditKeys& keys, Remove& remove) {
  keys.required("name", remove.name, "The feature's name.");
}

inline void declare_keys(EditKeys& keys, Rename& rename) {
  keys.required("name", rename.name, "The feature's name.");
  keys.required("to", rename.to, "Its new name.");
}

inline void declare_keys(EditKeys& keys, Reorder& reorder) {
  keys.required("name", reorder.name, "The feature's name.");
  constexpr std::size_t most = 2'000'000'000;
  if (reorder.index > most)
    keys.refuse(fail("\"index\" is {}; no stack is so high", reorder.index));
  int index = static_cast<int>(reorder.index);
  keys.required("index", index, "Its new place in the stack, whose bottom is 0.", {0, HUGE_VAL});
  if (index < 0) keys.refuse(fail("\"index\" is {}; the bottom of the stack is 0", index));
  reorder.index = index;
}

inline void declare_keys(EditKeys& keys, Sea& sea) {
  keys.required("level", sea.level, "Its height; null takes the sea away.", edit_limits::height);
}

inline void declare_keys(EditKeys& keys, Lake& lake) {
  keys.required("name", lake.name, "It takes the place of any lake of this name.");
  keys.required("polygon", lake.polygon, "Its corners, either way round.", edit_limits::position);
  keys.at_least("polygon", 3);
  keys.required("level", lake.level, "The height of its water.", edit_limits::height);
}

inline void declare_keys(EditKeys& keys, RemoveLake& remove) {
  keys.required("name", remove.name, "The lake's name.");
}

}  // namespace berm
