#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <berm/feature.hpp>

namespace berm::editor {

/// What a tool shows its settings on, once a frame. Each that takes a value is true if the user has
/// just changed it.
class Form {
 public:
  struct Range {
    double least;
    double most;
    /// As for printf.
    const char* format = "%.2f";
    bool is_logarithmic = false;
  };

  /// A place in a long section.
  struct Height {
    double station = 0;
    double height = 0;
  };

  virtual ~Form() = default;

  virtual bool number(const std::string& label, double& value, const Range& range) = 0;
  virtual bool toggle(const std::string& label, bool& value) = 0;
  virtual bool choice(const std::string& label, std::string& value,
                      std::span<const std::string> choices) = 0;
  virtual bool button(const std::string& label) = 0;
  /// A button that asks for a file with one of those extensions. It gives the file once, when it
  /// has been chosen.
  virtual std::optional<std::filesystem::path> file(const std::string& label,
                                                    const std::vector<std::string>& extensions) = 0;
  virtual void text(const std::string& text) = 0;
  /// Starts a group that the user can fold away; true if it is open.
  virtual bool group(const std::string& label) = 0;
  /// `picked` is the height that the user last dragged or typed there.
  virtual bool long_section(const std::string& caption, std::span<const Station> stations,
                            Height& picked) = 0;
};

template <class Named>
std::vector<std::string> names_in(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& each : all) names.push_back(each.name);
  return names;
}

}  // namespace berm::editor
