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

  /// Draws a bar on a terminal once the work has taken a second, and cancels it on an interrupt.
  Progress progress(std::string label);
  /// The same for work that ends by changing a file, and reports 1 just before it does.
  Progress saving(std::string label);

  void print(std::string_view text);
  /// Whole lines of a list. In JSON each is an object, and the first gets any warnings.
  void print_rows(std::string_view rows);
  /// As one JSON object with the warnings, or as a table of its keys and values.
  void print_report(Report report);

  /// The same for a command that has changed a file. It has succeeded even if this cannot be
  /// printed.
  void print_receipt(const Report& report);

  /// Prints the notes or the error, and gives the exit status.
  int finish(Result<void> outcome);

 private:
  void clear_bar();
  /// The notes that have not been printed as JSON yet.
  Report take_warnings();

  Host host_;
  bool json_;
  std::mutex mutex_;
  std::vector<std::string> notes_;
  std::ptrdiff_t notes_in_json_ = 0;
  std::chrono::steady_clock::time_point next_bar_;
  bool bar_shown_ = false;
  bool has_changed_files_ = false;
};

/// All of a file, or of standard input if it is "-".
Result<std::string> read_input(const std::string& file);

Error cancelled();

/// The error, with the input's name in front.
Error in_input(const std::string& file, const Error& error);

}  // namespace berm::cli
