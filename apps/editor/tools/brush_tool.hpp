#pragma once

#include "editor/tools/tool.hpp"

namespace berm::editor {

/// Dabs evenly along the pointer's way, and steadily while it rests.
class BrushTool : public Tool {
 public:
  /// A hard one has neither strength nor hardness.
  BrushTool(ToolContext& context, Card card, bool is_hard = false);

  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer, double seconds) override;
  void release() override { before_.reset(); }
  void abandon() override { before_.reset(); }
  void scale(double size, double strength) override;
  void outline(const Pointer& pointer, Overlay& overlay) const override;
  void show(Form& form) override;

 protected:
  struct Dab {
    Brush brush;
    /// 0 to 1.
    double strength;
    bool is_inverted;
    /// Where the stroke began.
    Vec3 start;
  };

  virtual Edit edit_of(const Dab& dab) const = 0;
  /// Of the undo step.
  virtual std::string label(bool /*is_inverted*/) const { return card().name; }

  /// On the ground as it was before the stroke, or a hill would creep toward the eye as it grew.
  std::optional<Vec3> spot_of(const Pointer& pointer) const;
  Dab dab_at(Vec2 at, const Pointer& pointer) const;

 private:
  Form::Range radii() const;

  bool is_hard_;
  double radius_;
  double strength_ = 0.5;
  double hardness_ = 0.2;
  std::optional<Snapshot> before_;
  Vec3 start_;
  Vec2 last_;
  double rested_ = 0;
};

}  // namespace berm::editor
