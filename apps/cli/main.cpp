#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "command.hpp"
#include "interrupt.hpp"

namespace berm::cli {

void Options::argument(const std::string& name, const std::string& help, std::string& value) {
  app_.add_option(name, value, help)->required()->type_name("");
}

void Options::arguments(const std::string& name, const std::string& help,
                        std::vector<std::string>& values) {
  app_.add_option(name, values, help)->required()->type_name("");
}

void Options::optional_argument(const std::string& name, const std::string& help,
                                std::string& value) {
  app_.add_option(name, value, help)->type_name("");
}

void Options::flag(const std::string& name, const std::string& help, bool& value) {
  app_.add_flag(name, value, help);
}

void Options::add(const std::string& name, const std::string& form, const std::string& help,
                  const std::function<bool(std::string_view)>& take) {
  const auto callback = [=](const std::string& text) {
    if (!take(text))
      throw CLI::ValidationError(fmt::format("{} takes {}, not \"{}\"", name, form, text));
  };
  app_.add_option_function<std::string>(name, callback, help)->type_name(form);
}

void Options::imply(const std::string& name, const std::string& value) {
  app_.get_option(name)->expected(0, 1)->default_str(value);
}

void Options::excludes(const std::string& name, const std::string& other) {
  app_.get_option(name)->excludes(app_.get_option(other));
}

void Options::needs(const std::string& name, const std::string& other) {
  app_.get_option(name)->needs(app_.get_option(other));
}

namespace {

constexpr int bad_usage = 2;

Commands all_commands() {
  Commands commands;
  add_creating_commands(commands);
  add_editor_command(commands);
  add_editing_commands(commands);
  add_history_commands(commands);
  add_replicating_commands(commands);
  add_inspecting_commands(commands);
  add_line_commands(commands);
  add_querying_commands(commands);
  add_instance_commands(commands);
  add_output_commands(commands);
  add_flying_commands(commands);
  return commands;
}

int explain(const CLI::App& app, const CLI::ParseError& error) {
  if (error.get_exit_code() == 0) return app.exit(error);
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  if (!chosen.empty()) {
    fmt::print(stderr, "berm: {}; see `berm {} --help`\n", error.what(),
               chosen.front()->get_name());
  } else if (const std::vector<std::string> words = app.remaining(); !words.empty()) {
    fmt::print(stderr, "berm: \"{}\" is not a command; see `berm --help`\n", words.front());
  } else {
    fmt::print(stderr, "{}", app.help());
  }
  return bad_usage;
}

int run(int count, char** words) {
  CLI::App app("Berm: endless or real ground, with roads and railways cut into it.", "berm");
  app.set_version_flag("--version", fmt::format("berm {}", version()));
  app.require_subcommand(1);
  app.footer(
      "Example:\n  berm new alps.berm --preset alpine --seed 7\n  berm render alps.berm alps.png");

  int threads = 0;
  bool json = false;
  const Commands commands = all_commands();
  for (const auto& command : commands) {
    const Command::Help help = command->help();
    CLI::App& own =
        *app.add_subcommand(help.name, help.summary)->footer("Example:\n  " + help.example);
    Options options(own);
    command->declare(options);
    own.add_flag("--json", json, "Print JSON");
    own.add_option("--threads", threads, "Threads to work on; by default, one for each core")
        ->check(CLI::Range(0, 1024).description(""))
        ->type_name("N");
  }
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return explain(app, error);
  }

  const auto is_chosen = [&](const auto& command) {
    return app.got_subcommand(command->help().name);
  };
  Console console(threads, json);
  return console.finish((*std::ranges::find_if(commands, is_chosen))->run(console));
}

}  // namespace
}  // namespace berm::cli

int main(int count, char** words) {
  // The core is built without exceptions, so one would unwind it from under its own threads.
  std::set_new_handler([] { berm::cli::stop_at_once("berm: out of memory\n"); });
  try {
    return berm::cli::run(count, words);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "berm: %s\n", error.what()));
  }
  return 1;
}
