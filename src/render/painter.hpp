#pragma once

#include <future>
#include <memory>

#include "render/relief.hpp"
#include "render/shadows.hpp"

namespace berm {

/// What a picture is of.
struct FrameInputs {
  const Snapshot& ground;
  Scene& scene;
  const Camera& camera;
  const RenderSettings& settings;
};

/// How much work goes into a picture.
struct Finish {
  enum class Maps : std::uint8_t {
    fresh,
    /// Those of the last picture that had fresh ones. They hold while only the camera has moved.
    kept,
    none,
    /// For the relief alone: it is kept until a new one, which another thread surveys, is ready.
    renewed,
  };

  /// Along each side of a pixel: 1 or 2.
  int samples = 1;
  /// Of the relief maps; the shadow maps are half as large again.
  int map_size = 256;
  FoliageDetail foliage{};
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
  /// The same into a framebuffer of that size, with nothing read back but a few depths.
  Result<void> paint_into(GLuint framebuffer, const FrameInputs& inputs, const Finish& finish);

  /// Whether a relief that is being renewed has yet to be drawn.
  bool is_surveying() const { return survey_.valid(); }

 private:
  explicit Painter(Programs programs);

  /// Gives the framebuffer of the canvas's picture, which it leaves bound.
  Result<gl::Object> paint_canvas(const FrameInputs& inputs, const Finish& finish);
  Result<void> make_shadows(const FrameInputs& inputs, const Finish& finish, const Bands& bands,
                            glm::vec3 sun);
  Result<void> make_relief(const FrameInputs& inputs, const Finish& finish, const Bands& bands);

  /// What a picture of one size is drawn in.
  struct Canvas {
    Surfaces surfaces;
    gl::Texture picture;
  };
  const Canvas& canvas_for(const RenderSettings& settings, const Finish& finish);

  Programs programs_;
  std::unique_ptr<Canvas> canvas_;
  std::unique_ptr<Shadows> shadows_ = std::make_unique<Shadows>(1);
  std::unique_ptr<Relief> relief_ = std::make_unique<Relief>();
  std::future<Result<std::vector<ReliefMap>>> survey_;
};

}  // namespace berm
