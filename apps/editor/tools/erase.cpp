#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class EraseTool final : public BrushTool {
 public:
  explicit EraseTool(ToolContext& context)
      : BrushTool(context, {"Erase", 'X', "Drag to take away trees and objects."}, true) {}

  void show(Form& form) override {
    BrushTool::show(form);
    std::vector<std::string> types = names_in(ground().instance_types());
    types.insert(types.begin(), all_types);
    form.choice("Type", type_, types);
  }

 private:
  static constexpr const char* all_types = "(all)";

  Edit edit_of(const Dab& dab) const override {
    return Erase{dab.brush, type_ == all_types ? "" : type_};
  }

  std::string type_ = all_types;
};

}  // namespace

std::unique_ptr<Tool> erase_tool(ToolContext& context) {
  return std::make_unique<EraseTool>(context);
}

}  // namespace berm::editor
