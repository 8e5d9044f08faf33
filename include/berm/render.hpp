#pragma once

#include <optional>
#include <string>

#include <berm/image.hpp>
#include <berm/stream.hpp>

/// Part of berm::render.

namespace berm {

/// In degrees.
struct Sun {
  /// Clockwise from north (-360 to 360).
  double bearing = 235;
  /// Above the horizon (1 to 90).
  double elevation = 32;

  friend bool operator==(const Sun&, const Sun&) = default;
};

/// The camera of someone who drives along a corridor, toward its end.
struct DriversView {
  std::string corridor{};
  /// By default, its start.
  std::optional<double> station{};
};

struct RenderSettings {
  /// In pixels (16 to 8,192 each).
  int width = 1600;
  int height = 900;
  /// Where the camera stands, and what it looks at. Whichever is left out is chosen to frame the
  /// world's edits, or failing those its content. Blocks are looked at by their centroid.
  std::optional<Vec3> eye{};
  std::optional<Vec3> look{};
  /// From the bottom of the picture to its top, in degrees (1 to 150).
  double field_of_view = 45;
  /// By default it stands low and to one side of the camera.
  std::optional<Sun> sun{};
  /// Colours each level, outlines each tile, or shows Mesh::context.
  DebugLook debug = DebugLook::none;
  /// Of the blocks' animations.
  std::uint64_t phase = 0;
  Progress progress{};
  /// In place of `eye` and `look`.
  std::optional<DriversView> along{};
};

/// Draws the ground with OpenGL 3.3 through EGL. It needs no display, and with Mesa no GPU.
Result<Image> render(const Snapshot& ground, const RenderSettings& settings = {});

struct MapSettings {
  /// In pixels (16 to 8,192 each). The area is centred, with north up and square pixels.
  int width = 1600;
  int height = 900;
  /// By default Snapshot::content_area().
  std::optional<Area> area{};
};

/// Draws shaded relief from above, with bridges and tunnels. It does not use OpenGL.
Result<Image> render_map(const Snapshot& ground, const MapSettings& settings = {});

}  // namespace berm
