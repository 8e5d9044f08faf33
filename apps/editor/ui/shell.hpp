#pragma once

#include <filesystem>

#include <berm/world.hpp>

#include "editor/messages.hpp"
#include "editor/ui/window.hpp"

namespace berm::editor {

/// What the start screen and the workspace ask of the program about them.
class Shell {
 public:
  virtual ~Shell() = default;

  virtual Window& window() = 0;
  virtual Messages& messages() = 0;
  virtual const Host& host() const = 0;

  /// Asks for a file; and opens or imports it, or applies it to the open world.
  virtual void browse(const std::string& title) = 0;
  virtual void take_up(const std::vector<std::filesystem::path>& files) = 0;
  /// Makes a new world, under that name or one like it, and opens it.
  virtual void create(const WorldSettings& settings, const std::filesystem::path& file) = 0;
  virtual void create_of_blocks(const std::filesystem::path& file) = 0;
  virtual void close_world() = 0;
};

}  // namespace berm::editor
