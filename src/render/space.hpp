#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vector_relational.hpp>

#include <berm/geometry.hpp>

/// What is drawn is measured from the eye, so floats are enough however far that is from the
/// origin.

namespace berm {

inline glm::vec3 to_glm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// Whether all of a box lies beyond one of the four sides of a view.
inline bool is_outside(glm::vec3 low, glm::vec3 high, const glm::mat4& to_clip) {
  glm::bvec4 beyond(true);
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec4 at =
        to_clip * glm::vec4(glm::mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4)), 1);
    beyond = beyond && glm::lessThan(glm::vec4(at.x, -at.x, at.y, -at.y), glm::vec4(-at.w));
  }
  return glm::any(beyond);
}

/// From the eye to the nearest and the farthest point of some boxes.
struct DepthRange {
  float nearest = HUGE_VALF;
  float farthest = 0;

  static DepthRange of(glm::vec3 low, glm::vec3 high) {
    return {glm::length(glm::clamp(glm::vec3(0), low, high)), glm::length(glm::max(-low, high))};
  }

  void add(DepthRange other) {
    nearest = glm::min(nearest, other.nearest);
    farthest = glm::max(farthest, other.farthest);
  }
};

}  // namespace berm
