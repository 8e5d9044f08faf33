#pragma once

#include <optional>

#include "render/relief.hpp"
#include "render/shadows.hpp"

namespace berm {

/// What a picture is of.
struct FrameInputs {
  const Snapshot& ground;
  Scene& scene;
  Scene& lakes;
  const Camera& camera;
  const RenderSettings& settings;
};

/// How much work goes into a picture.
struct Finish {
  enum class Maps : std::uint8_t {
    fresh,
    /// Those of the last picture that had fresh ones. They hold while only the camera has moved.
    kept,
    none
  };

  /// Along each side of a pixel: 1 or 2.
  int samples = 1;
  /// Of the relief maps; the shadow maps are half as large again.
  int map_size = 256;
  /// In metres: beyond it, woods are painted on the ground.
  double woods_from = 0;
  Maps shadows = Maps::fresh;
  Maps relief = Maps::fresh;
};

/// 2, unless the picture is very large.
int samples_for(const RenderSettings& settings);

/// A picture takes four passes: what each pixel sees; shadow maps and relief maps, both fitted to
/// just that; and one pass over the screen that makes materials, light, water, haze and sky.
class Painter {
 public:
  static Result<Painter> create();

  Result<Image> paint(const FrameInputs& inputs, const Finish& finish);

 private:
  explicit Painter(Programs programs);

  Result<void> make_maps(const FrameInputs& inputs, const Finish& finish, const Bands& bands,
                         glm::vec3 sun);

  Programs programs_;
  gl::Texture patterns_;
  /// Each with the eye that it is measured from.
  std::optional<std::pair<Shadows, Vec3>> shadows_;
  std::optional<std::pair<Relief, Vec3>> relief_;
  /// They hold no point.
  Shadows no_shadows_;
  Relief no_relief_;
};

}  // namespace berm
