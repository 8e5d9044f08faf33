#pragma once

#include <memory>
#include <string>
#include <vector>

#include <berm/world.hpp>

#include "console.hpp"
#include "options.hpp"

namespace berm::cli {

/// One of the words that can follow `berm`.
class Command {
 public:
  struct Help {
    std::string name;
    std::string summary;
    std::string example;
  };

  virtual ~Command() = default;

  virtual Help help() const = 0;
  virtual void declare(Options& options) = 0;
  virtual Result<void> run(Console& console) = 0;
};

/// A command whose first argument is a world that exists.
class WorldCommand : public Command {
 public:
  void declare(Options& options) final {
    options.argument("WORLD", "A .berm file", file_);
    declare_rest(options);
  }

  Result<void> run(Console& console) final {
    Result<World> world = World::open(file_, console.host());
    return world ? run_on(*world, console) : world.error();
  }

 protected:
  const std::string& world_file() const { return file_; }

 private:
  virtual void declare_rest(Options& /*options*/) {}
  virtual Result<void> run_on(World& world, Console& console) = 0;

  std::string file_;
};

/// Ends a command that changes a world: adds its new state to `report`, and prints that.
Result<void> save_and_report(World& world, Report report, Console& console);

using Commands = std::vector<std::unique_ptr<Command>>;

/// Each file of commands adds its own.
void add_creating_commands(Commands& commands);
void add_editing_commands(Commands& commands);
void add_history_commands(Commands& commands);
void add_replicating_commands(Commands& commands);
void add_inspecting_commands(Commands& commands);
void add_line_commands(Commands& commands);
void add_querying_commands(Commands& commands);
void add_instance_commands(Commands& commands);
void add_output_commands(Commands& commands);
void add_flying_commands(Commands& commands);
void add_editor_command(Commands& commands);

}  // namespace berm::cli
