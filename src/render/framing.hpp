#pragma once

#include "render/camera.hpp"

namespace berm {

/// The camera that the settings give, with whatever they leave out chosen to show the world well.
Result<Camera> frame(const Snapshot& ground, const RenderSettings& settings);

}  // namespace berm
