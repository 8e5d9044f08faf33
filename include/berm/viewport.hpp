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

  Viewport(Viewport&& other) noexcept;
  /// Two would end in the wrong order, and leave the wrong context current.
  Viewport& operator=(Viewport&& other) = delete;
  ~Viewport();

  /// Streams for a few milliseconds. It is true if the world would now be drawn differently.
  Result<bool> update(const ViewSettings& view);
  /// Whether the last update left nothing to do.
  bool is_built() const;
  /// Of what the updates have streamed.
  Result<Image> draw(const ViewSettings& view, const Progress& progress = {});

  /// Whether OpenGL has no GPU. The meshes are then kept coarser.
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
