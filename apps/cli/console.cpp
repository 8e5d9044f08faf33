#include "console.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <berm/text.hpp>

namespace berm::cli {
namespace {

using namespace std::chrono_literals;

volatile std::sig_atomic_t interrupted = 0;

/// A second interrupt ends the program at once.
extern "C" void interrupt(int signal) {
  interrupted = 1;
  static_cast<void>(std::signal(signal, SIG_DFL));
}

void write(std::FILE* stream, std::string_view text) {
  // A failure stays in the stream's state, where `finish` finds it.
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

void tell(std::string line) {
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
  write(stderr, fmt::format("berm: {}\n", line));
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
}

void Console::note(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  notes_.emplace_back(line);
}

Progress Console::progress(std::string label) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, interrupt) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
  }
  return [this, label = std::move(label), on_terminal = isatty(STDERR_FILENO) != 0](double done) {
    if (on_terminal && std::chrono::steady_clock::now() >= next_bar_) {
      constexpr int cells = 30;
      const std::string filled(static_cast<std::size_t>(std::clamp(done, 0.0, 1.0) * cells), '#');
      write(stderr, fmt::format("\r{} [{:<{}}] {:3.0f}%\x1B[K", label, filled, cells, 100 * done));
      next_bar_ = std::chrono::steady_clock::now() + 100ms;
      bar_shown_ = true;
    }
    return interrupted == 0;
  };
}

void Console::clear_bar() {
  if (std::exchange(bar_shown_, false)) write(stderr, "\r\x1B[K");
}

void Console::forget_notes() {
  const std::scoped_lock lock(mutex_);
  notes_.clear();
}

void Console::print(std::string_view text) {
  has_printed_ = true;
  clear_bar();
  write(stdout, text);
}

void Console::print_report(const Report& report) {
  std::string text;
  if (json_) {
    text = report.dump(-1, ' ', false, Report::error_handler_t::replace) + '\n';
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

int Console::finish(const Result<void>& outcome) {
  clear_bar();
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
  if (file != "-") return read_text(file);
  static const Result<std::string> input = read_standard_input();
  return input;
}

Error in_input(const std::string& file, const Error& error) {
  return {fmt::format("{}: {}", file == "-" ? "standard input" : file, error.message), error.code};
}

}  // namespace berm::cli
