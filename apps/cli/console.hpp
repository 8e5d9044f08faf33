#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm::cli {

using Report = nlohmann::ordered_json;

/// A command's surroundings: results go to standard output, and all else to standard error.
class Console {
 public:
  Console(int threads, bool json);

  const Host& host() const { return host_; }
  bool json() const { return json_; }

  /// Notes wait until the command has succeeded, so that a failure is one line.
  void note(std::string_view line);
  void forget_notes();

  /// Draws a bar on a terminal once the work has taken a second. From this call on, an interrupt
  /// cancels the work, so that it can clean up, instead of ending the program.
  Progress progress(std::string label);

  void print(std::string_view text);
  bool has_printed() const { return has_printed_; }
  /// As one JSON object, or as a table of its keys and values.
  void print_report(const Report& report);

  /// The same for a command that has changed a file. It has succeeded even if this cannot be
  /// printed.
  void print_receipt(const Report& report);

  /// Prints the notes or the error, and gives the exit status.
  int finish(const Result<void>& outcome);

 private:
  void clear_bar();

  Host host_;
  bool json_;
  std::mutex mutex_;
  std::vector<std::string> notes_;
  std::chrono::steady_clock::time_point next_bar_;
  bool bar_shown_ = false;
  bool has_printed_ = false;
  bool has_changed_files_ = false;
};

/// All of a file, or of standard input if it is "-", however often it is asked for.
Result<std::string> read_input(const std::string& file);

/// The error, with the input's name in front.
Error in_input(const std::string& file, const Error& error);

}  // namespace berm::cli
