// edit.

#include "editor/editor.hpp"

#include "command.hpp"

namespace berm::cli {
namespace {

class Editor final : public Command {
  Help help() const override { return {"edit", "Open the editor", "berm edit alps.berm"}; }

  void declare(Options& options) override {
    options.optional_argument(
        "WORLD", "A .berm file, or elevation to import; by default, the start screen", file_);
  }

  Result<void> run([[maybe_unused]] Console& console) override {
#ifdef BERM_EDITOR
    return editor::run(file_.empty() ? std::nullopt : std::optional(file_), console.host());
#else
    return Error{"this berm was built without the editor; build it with BERM_EDITOR on",
                 ErrorCode::unavailable};
#endif
  }

  std::string file_;
};

}  // namespace

void add_editor_command(Commands& commands) { commands.push_back(std::make_unique<Editor>()); }

}  // namespace berm::cli
