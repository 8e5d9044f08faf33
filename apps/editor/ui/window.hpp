#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/image.hpp>
#include <berm/result.hpp>

struct GLFWwindow;

namespace berm::editor {

struct Event {
  enum class Kind : std::uint8_t { move, button, wheel, key, text, drop };

  Kind kind = Kind::move;
  /// Of the mouse, in the interface's pixels.
  Vec2 at{};
  /// One of GLFW's buttons or keys, or a character.
  int code = 0;
  bool is_down = false;
  bool has_shift = false;
  bool has_control = false;
  bool has_alt = false;
  /// The letter on a key, in upper case, whatever the layout.
  char letter = 0;
  double turn = 0;
  std::vector<std::filesystem::path> files{};
};

/// GLFW's window, with Dear ImGui in it.
class Window {
 public:
  static Result<std::unique_ptr<Window>> open();

  explicit Window(GLFWwindow* window);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Waits up to some seconds for anything to happen, and gives the frame's events. A frame has one
  /// click or key at most, so that none is lost however slow frames are.
  std::vector<Event> begin_frame(double patience);
  void end_frame();
  /// From any thread: ends that wait.
  static void wake();

  void set_title(const std::string& title);
  /// What fills the window behind the panels. With no image, this frame has been drawn into
  /// already.
  void set_picture(const std::optional<Image>& image);
  void clear_picture() { picture_size_.reset(); }

  /// In the screen's own pixels.
  std::array<int, 2> pixels() const;

  void close();
  bool is_closing() const;
  bool has_caught_up() const { return events_.empty(); }

 private:
  void listen();
  void push(Event event, int modifiers);

  GLFWwindow* window_;
  std::deque<Event> events_;
  Vec2 newest_mouse_{-1, -1};
  Vec2 mouse_{-1, -1};
  std::array<bool, 3> buttons_{};
  /// The interface takes a few frames to settle after a click or a key.
  int frames_owed_ = 3;
  unsigned texture_ = 0;
  unsigned framebuffer_ = 0;
  bool is_drawn_into_ = false;
  std::optional<std::array<int, 2>> picture_size_;
};

}  // namespace berm::editor
