#include "console.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <berm/text.hpp>

#include "interrupt.hpp"

namespace berm::cli {
namespace {

using namespace std::chrono_literals;

void write(std::FILE* stream, std::string_view text) {
  // A failure stays in the stream's state, where `finish` finds it.
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

void tell(std::string line) {
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
  write(stderr, fmt::format("berm: {}\n", line));
}

std::string as_json(const Report& value) {
  return value.dump(-1, ' ', false, Report::error_handler_t::replace);
}

bool is_section(const Report& value) {
  return value.is_object() || (value.is_array() && !value.empty() && value.front().is_object());
}

std::string readable(const Report& value) {
  if (value.is_null() || (value.is_array() && value.empty())) return "none";
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) {
    std::string number = fmt::format("{:.4f}", value.get<double>());
    number.erase(number.find_last_not_of('0') + 1);
    if (number.ends_with('.')) number.pop_back();
    return number;
  }
  if (!value.is_array()) return value.dump();
  std::string list;
  for (const Report& item : value) list += (list.empty() ? "" : ", ") + readable(item);
  return list;
}

void tabulate(const Report& object, const std::string& indent, std::string& text) {
  std::size_t width = 0;
  for (const auto& item : object.items()) width = std::max(width, item.key().size());
  for (const auto& [key, value] : object.items()) {
    if (!is_section(value)) {
      text += fmt::format("{}{:<{}}  {}\n", indent, key, width, readable(value));
      continue;
    }
    text += fmt::format("{}{}\n", indent, key);
    bool first = true;
    for (const Report& item : value.is_array() ? value : Report::array({value})) {
      if (!std::exchange(first, false)) text += '\n';
      tabulate(item, indent + "  ", text);
    }
  }
}

}  // namespace

Console::Console(int threads, bool json)
    : host_{.executor = thread_pool(threads), .log = [this](std::string_view line) { note(line); }},
      json_(json),
      next_bar_(std::chrono::steady_clock::now() + 1s) {
  // A limit on file size then shows as a failed write, which is cleaned up and named.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  watch_for_interrupts();
}

void Console::note(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  notes_.emplace_back(line);
}

Progress Console::progress(std::string label) {
  return [this, label = std::move(label), on_terminal = isatty(STDERR_FILENO) != 0](double done) {
    if (on_terminal && std::chrono::steady_clock::now() >= next_bar_) {
      constexpr int cells = 30;
      const std::string filled(static_cast<std::size_t>(std::clamp(done, 0.0, 1.0) * cells), '#');
      write(stderr, fmt::format("\r{} [{:<{}}] {:3.0f}%\x1B[K", label, filled, cells, 100 * done));
      next_bar_ = std::chrono::steady_clock::now() + 100ms;
      bar_shown_ = true;
    }
    return !is_interrupted();
  };
}

Progress Console::saving(std::string label) {
  return [shown = progress(std::move(label))](double done) {
    return shown(done) && (done < 1 || pass_point_of_no_return());
  };
}

void Console::clear_bar() {
  if (std::exchange(bar_shown_, false)) write(stderr, "\r\x1B[K");
}

void Console::print(std::string_view text) {
  clear_bar();
  write(stdout, text);
}

Report Console::take_warnings() {
  const std::scoped_lock lock(mutex_);
  const auto first = notes_.begin() + std::exchange(notes_in_json_, std::ssize(notes_));
  return std::vector<std::string>(first, notes_.end());
}

void Console::print_rows(std::string_view rows) {
  if (json_ && !rows.empty()) {
    if (const Report warnings = take_warnings(); !warnings.empty()) {
      const std::size_t end_of_first = rows.find("}\n");
      print(fmt::format("{}, \"warnings\": {}", rows.substr(0, end_of_first), as_json(warnings)));
      rows.remove_prefix(end_of_first);
    }
  }
  print(rows);
}

void Console::print_report(Report report) {
  std::string text;
  if (json_) {
    report["warnings"] = take_warnings();
    text = as_json(report) + '\n';
  } else {
    tabulate(report, "", text);
  }
  print(text);
}

void Console::print_receipt(const Report& report) {
  has_changed_files_ = true;
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  print_report(report);
}

int Console::finish(Result<void> outcome) {
  clear_bar();
  if (outcome && is_interrupted()) outcome = cancelled();
  // A list with no rows has none to carry its warnings.
  if (json_ && outcome && notes_in_json_ < std::ssize(notes_)) print_report(Report::object());
  const bool printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  if (!outcome || (!printed && !has_changed_files_)) {
    tell(outcome ? "the results cannot be written to standard output" : outcome.error().message);
    return 1;
  }
  if (!printed) tell("it is done, but its report cannot be written to standard output");
  for (const std::string& line : notes_) tell(line);
  return 0;
}

namespace {

Result<std::string> read_standard_input() {
  constexpr std::size_t most = std::size_t{1} << 30U;
  std::string text;
  std::array<char, 1U << 16U> buffer{};
  while (std::feof(stdin) == 0 && std::ferror(stdin) == 0 && text.size() <= most) {
    text.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), stdin));
  }
  if (std::ferror(stdin) != 0) return Error{"standard input cannot be read", ErrorCode::io};
  return text;
}

}  // namespace

Result<std::string> read_input(const std::string& file) {
  return file == "-" ? read_standard_input() : read_text(file);
}

Error cancelled() { return {"cancelled; nothing was changed", ErrorCode::cancelled}; }

Error in_input(const std::string& file, const Error& error) {
  return {fmt::format("{}: {}", file == "-" ? "standard input" : file, error.message), error.code};
}

}  // namespace berm::cli
