#pragma once

#include "editor/tools/tool.hpp"

namespace berm::editor {

/// Draws a level polygon, a click to a corner, and drags the corners of the one that is selected.
class PolygonTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer, double seconds) override;
  void release() override { held_.reset(); }
  void abandon() override { held_.reset(); }
  void confirm() override;
  void dismiss() override { drawn_.clear(); }
  void erase(const Pointer& pointer) override;
  void outline(const Pointer& pointer, Overlay& overlay) const override;

 protected:
  /// Of the selected one; none if there is none.
  virtual std::vector<Vec3> corners() const = 0;
  virtual void move(std::size_t corner, Vec2 to) = 0;
  /// At the mean height of the ground that was clicked.
  virtual void create(const std::vector<Vec2>& polygon, double height) = 0;

 private:
  std::vector<Vec3> drawn_;
  /// And its height.
  std::optional<std::pair<std::size_t, double>> held_;
};

}  // namespace berm::editor
