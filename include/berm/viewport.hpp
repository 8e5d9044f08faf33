#pragma once

#include <memory>

#include <berm/render.hpp>

/// Part of berm::render.

namespace berm {

/// How a Viewport draws one picture.
struct ViewSettings {
  /// In pixels (16 to 8,192 each).
  int width = 1280;
  int height = 800;
  Vec3 eye{0, -100, 50};
  Vec3 look{};
  /// As in RenderSettings.
  double field_of_view = 45;
  Sun sun{};
  DebugLook debug = DebugLook::none;
  std::uint64_t phase = 0;
  /// For a camera or a brush that is moving: one sample a pixel, and the last finished picture's
  /// shading by the lie of the land. On a software renderer, also fewer trees and no new shadows.
  bool is_draft = false;

  friend bool operator==(const ViewSettings&, const ViewSettings&) = default;
};

/// Draws picture after picture of a world, and keeps up with its edits. Like `render`, it has an
/// OpenGL context of its own. Make it, use it and destroy it on one thread, which has no other
/// context current; the world may be edited on any other.
class Viewport {
 public:
  /// The world must outlive it, and stay where it is.
  static Result<Viewport> create(const World& world);
  /// The same in a window's own context, of OpenGL 3.3 or later. That must be current in each call,
  /// and as the viewport is destroyed.
  static Result<Viewport> create_in_current_context(const World& world);
  /// Whether the context that is current is drawn by a GPU.
  static bool has_gpu();

  Viewport(Viewport&& other) noexcept;
  /// Two would end in the wrong order, and leave the wrong context current.
  Viewport& operator=(Viewport&& other) = delete;
  ~Viewport();

  /// Streams for a few milliseconds. It is true if the world would now be drawn differently. With
  /// the seconds that the last frame took, levels of detail morph.
  Result<bool> update(const ViewSettings& view, double frame_time = 0);
  /// As Streamer::show, from the next update on.
  void show(std::optional<Snapshot> ground);
  /// Whether the last update left nothing to do.
  bool is_built() const;
  /// Of what the updates have streamed.
  Result<Image> draw(const ViewSettings& view, const Progress& progress = {});
  /// The same straight into a framebuffer of the view's size, such as a window's, which is 0. It is
  /// meant for every frame: the shading by the lie of the land follows a moment later, from a
  /// thread of its own. It leaves that framebuffer bound, and changes the program, textures and
  /// vertex array.
  Result<void> draw_into(unsigned framebuffer, const ViewSettings& view);
  /// Whether another update and `draw_into` of the same view would give the same picture.
  bool is_settled() const;

  /// Whether OpenGL has no GPU. The ground is then kept coarser.
  bool is_software() const;
  /// Whether the phase matters to anything that is shown.
  bool is_animated() const;
  StreamFigures figures() const;

 private:
  class Engine;
  explicit Viewport(std::unique_ptr<Engine> engine);

  std::unique_ptr<Engine> engine_;
};

}  // namespace berm
