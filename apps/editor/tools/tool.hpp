#pragma once

#include <memory>

#include "editor/document.hpp"
#include "editor/form.hpp"
#include "editor/lens.hpp"

namespace berm::editor {

/// What a tool draws over the picture.
struct Overlay {
  struct Handle {
    Vec3 at;
    bool is_hot = false;
  };

  /// A word at a place.
  struct Label {
    Vec3 at;
    std::string text;
    bool is_fault = false;
  };

  /// Lays a line over the ground; where there is none, it is at `height`.
  void drape(const Snapshot& ground, std::span<const Vec2> corners, double height);
  void ring(const Snapshot& ground, Vec3 centre, double radius);

  std::vector<std::vector<Vec3>> lines;
  std::vector<Handle> handles;
  std::vector<Label> labels;
};

/// What the tools share.
struct ToolContext {
  Document& document;
  /// Of the feature that is being worked on.
  std::string selected{};
};

/// A feature as a form last changed it. While that is being baked the world has the one before,
/// and a second change to that would take back the first.
template <class Design>
class Unbaked {
 public:
  Result<Design> or_else(const ToolContext& context,
                         Result<Design> (Snapshot::*read)(std::string_view) const) {
    if (design_ && design_->name == context.selected && context.document.status().is_working())
      return *design_;
    forget();
    return (context.document.ground().*read)(context.selected);
  }
  void keep(const Design& design) { design_ = design; }
  void forget() { design_.reset(); }

 private:
  std::optional<Design> design_;
};

/// Turns the left button into edits. It knows nothing of the window. Whatever it adds to the
/// document's stroke between a press and its release is one undo step.
class Tool {
 public:
  struct Card {
    std::string name;
    char key;
    std::string hint;
  };

  Tool(ToolContext& context, Card card) : context_(context), card_(std::move(card)) {}
  virtual ~Tool() = default;

  const Card& card() const { return card_; }

  virtual void press(const Pointer& pointer) = 0;
  /// For each move while the button is down, and once a frame with the time that has passed.
  virtual void drag(const Pointer& /*pointer*/, double /*seconds*/) {}
  virtual void release() {}
  /// In place of the release.
  virtual void abandon() {}

  /// Enter, Esc and Delete.
  virtual void confirm() {}
  virtual void dismiss() {}
  virtual void erase(const Pointer& /*pointer*/) {}
  virtual void scale(double /*size*/, double /*strength*/) {}

  virtual void outline(const Pointer& pointer, Overlay& overlay) const = 0;
  virtual void show(Form& form) = 0;

 protected:
  ToolContext& context() const { return context_; }
  Document& document() const { return context_.document; }
  Snapshot ground() const { return context_.document.ground(); }

 private:
  ToolContext& context_;
  Card card_;
};

/// Each is in the file of its name.
std::unique_ptr<Tool> raise_tool(ToolContext& context);
std::unique_ptr<Tool> smooth_tool(ToolContext& context);
std::unique_ptr<Tool> flatten_tool(ToolContext& context);
std::unique_ptr<Tool> ramp_tool(ToolContext& context);
std::unique_ptr<Tool> stamp_tool(ToolContext& context);
std::unique_ptr<Tool> erode_tool(ToolContext& context);
std::unique_ptr<Tool> paint_tool(ToolContext& context);
std::unique_ptr<Tool> classify_tool(ToolContext& context);
std::unique_ptr<Tool> hole_tool(ToolContext& context);
std::unique_ptr<Tool> corridor_tool(ToolContext& context);
std::unique_ptr<Tool> plate_tool(ToolContext& context);
std::unique_ptr<Tool> water_tool(ToolContext& context);
std::unique_ptr<Tool> river_tool(ToolContext& context);
std::unique_ptr<Tool> scatter_tool(ToolContext& context);
std::unique_ptr<Tool> place_tool(ToolContext& context);
std::unique_ptr<Tool> erase_tool(ToolContext& context);
std::unique_ptr<Tool> blocks_tool(ToolContext& context);
std::unique_ptr<Tool> art_tool(ToolContext& context);

}  // namespace berm::editor
