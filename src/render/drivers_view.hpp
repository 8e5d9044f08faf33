#pragma once

#include "render/camera.hpp"

namespace berm {

Result<Camera> camera_along(const Snapshot& ground, const DriversView& view,
                            const RenderSettings& settings);

}  // namespace berm
