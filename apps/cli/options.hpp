#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/ground.hpp>

namespace CLI {
class App;
}

namespace berm::cli {

/// Columns and rows, written as 1920x1080.
using Size = std::array<int, 2>;

/// The same, or one number for a square.
struct TileSize {
  std::optional<Size> posts;
};

/// May be written as a negative number.
struct Seed {
  std::uint64_t bits = 0;
};

/// A number, or "none", which is NaN.
struct NoData {
  std::optional<double> value;
};

/// X,Y or X,Y,Z.
struct Origin {
  std::optional<Vec3> point;
};

/// Each is false if the text is not of the right form. Ranges are for the library to check.
bool parse(std::string_view text, std::string& value);
bool parse(std::string_view text, double& value);
bool parse(std::string_view text, std::uint64_t& value);
bool parse(std::string_view text, Seed& seed);
bool parse(std::string_view text, Vec2& value);
bool parse(std::string_view text, Vec3& value);
bool parse(std::string_view text, Area& value);
bool parse(std::string_view text, Size& value);
bool parse(std::string_view text, TileSize& size);
bool parse(std::string_view text, NoData& nodata);
bool parse(std::string_view text, Origin& origin);

template <class T>
bool parse(std::string_view text, std::optional<T>& value) {
  return parse(text, value.emplace());
}

inline std::vector<std::pair<std::string, Surface>> surface_names() {
  return {{"natural", Surface::natural},
          {"modified", Surface::modified},
          {"top", Surface::top},
          {"water", Surface::water}};
}

/// Binds a command's arguments to its fields. It keeps CLI11, which is slow to compile, in one
/// file.
class Options {
 public:
  explicit Options(CLI::App& app) : app_(app) {}

  void argument(const std::string& name, const std::string& help, std::string& value);
  void arguments(const std::string& name, const std::string& help,
                 std::vector<std::string>& values);
  void optional_argument(const std::string& name, const std::string& help, std::string& value);
  void flag(const std::string& name, const std::string& help, bool& value);

  /// Adds --force, for a command that writes a file other than a world.
  void force(bool& value) { flag("--force", "Replace a file that Berm did not write", value); }

  /// `form` shows how the value is written, such as "X,Y,Z".
  template <class T>
  void value(const std::string& name, const std::string& form, const std::string& help, T& value) {
    add(name, form, help, [&value](std::string_view text) { return parse(text, value); });
  }

  template <class T, class Field>
  void choice(const std::string& name, const std::string& help,
              const std::vector<std::pair<std::string, T>>& choices, Field& value) {
    std::string form;
    for (const auto& choice : choices) form += (form.empty() ? "" : "|") + choice.first;
    add(name, form, help, [&value, choices](std::string_view text) {
      for (const auto& [word, meaning] : choices) {
        if (word != text) continue;
        value = meaning;
        return true;
      }
      return false;
    });
  }

  /// With no value, it takes the first.
  template <class T>
  void optional_choice(const std::string& name, const std::string& help,
                       const std::vector<std::pair<std::string, T>>& choices, T& value) {
    choice(name, help, choices, value);
    imply(name, choices.front().first);
  }

  /// Both options have been added.
  void excludes(const std::string& name, const std::string& other);
  void needs(const std::string& name, const std::string& other);

 private:
  void imply(const std::string& name, const std::string& value);
  void add(const std::string& name, const std::string& form, const std::string& help,
           const std::function<bool(std::string_view)>& take);

  CLI::App& app_;
};

}  // namespace berm::cli
