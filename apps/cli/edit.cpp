// apply.

#include <berm/text.hpp>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

class Apply final : public WorldCommand {
  Help help() const override {
    return {
        "apply", "Make the edits in a file: all of them, or none",
        R"(echo '{"op": "corridor", "name": "line", "points": [[0, 0, 4], [200, 0, 4]]}' | berm apply w.berm -)"};
  }

  void declare_rest(Options& options) override {
    options.argument("FILE", "Edits in JSON; - reads standard input", file_);
  }

  Result<void> run_on(World& world, Console& console) override {
    const Result<std::string> text = read_input(file_);
    if (!text) return text.error();
    const Result<std::vector<Edit>> edits = parse_edits(*text);
    if (!edits) return in_input(file_, edits.error());
    const Result<Applied> applied = world.apply(*edits);
    if (!applied) return in_input(file_, applied.error());
    if (applied->changed) {
      if (Result<void> saved = world.save(console.progress("Saving")); !saved) return saved;
    }
    const Snapshot ground = world.snapshot();
    console.print_report({{"edits", edits->size()},
                          {"changed", applied->changed},
                          {"hash", ground.hash().hex()},
                          {"sequence", ground.sequence()}});
    return {};
  }

  std::string file_;
};

}  // namespace

void add_editing_commands(Commands& commands) { commands.push_back(std::make_unique<Apply>()); }

}  // namespace berm::cli
