#include "editor/ui/window.hpp"

#include <algorithm>
#include <cctype>

#include <GLFW/glfw3.h>
#include <epoxy/gl.h>
#include <fmt/core.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include "editor/ui/style.hpp"

namespace berm::editor {
namespace {

constexpr int usual_width = 1280;
constexpr int usual_height = 800;

Error glfw_error(std::string_view what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  Error error{fmt::format("{} ({})", what, cause != nullptr ? cause : "no cause is given")};
  glfwTerminate();
  return error;
}

Window& owner_of(GLFWwindow* window) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

char letter_of(int key) {
  const char* name = key != GLFW_KEY_UNKNOWN ? glfwGetKeyName(key, 0) : nullptr;
  if (name != nullptr && std::isalpha(static_cast<unsigned char>(*name)) != 0)
    return static_cast<char>(std::toupper(*name));
  return key < GLFW_KEY_ESCAPE && key > 0 ? static_cast<char>(key) : '\0';
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open() {
  if (glfwInit() == GLFW_FALSE) {
    return glfw_error(
        "there is no display for the editor; set DISPLAY, or draw a picture with `berm render`");
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(usual_width, usual_height, "Berm", nullptr, nullptr);
  if (window == nullptr) {
    return glfw_error(
        "the editor needs OpenGL 3.3; install Mesa (libglx-mesa0 and libgl1-mesa-dri)");
  }
  return std::make_unique<Window>(window);
}

Window::Window(GLFWwindow* window) : window_(window) {
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  glfwSetWindowSizeLimits(window_, 800, 500, GLFW_DONT_CARE, GLFW_DONT_CARE);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  // Where the system scales the window's own units, only the font needs more pixels.
  int width = 1;
  glfwGetWindowSize(window_, &width, nullptr);
  const float density = static_cast<float>(pixels()[0]) / static_cast<float>(width);
  set_style(scale / density, density);
  ImGui_ImplGlfw_InitForOpenGL(window_, false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  glGenTextures(1, &texture_);
  glGenFramebuffers(1, &framebuffer_);
  glfwGetCursorPos(window_, &newest_mouse_.x, &newest_mouse_.y);
  mouse_ = newest_mouse_;
  listen();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::listen() {
  using enum Event::Kind;
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner_of(window).newest_mouse_ = {x, y};
    owner_of(window).push({move}, 0);
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int code, int action, int modifiers) {
    if (code <= GLFW_MOUSE_BUTTON_MIDDLE)
      owner_of(window).push({button, {}, code, action == GLFW_PRESS}, modifiers);
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*across*/, double turn) {
    owner_of(window).push({.kind = wheel, .turn = turn}, 0);
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int code, int /*scan*/, int action,
                                 int modifiers) {
    // Repeats would pile up behind slow frames.
    if (action == GLFW_REPEAT && !owner_of(window).events_.empty()) return;
    owner_of(window).push(
        {.kind = key, .code = code, .is_down = action != GLFW_RELEASE, .letter = letter_of(code)},
        modifiers);
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned code) {
    owner_of(window).push({text, {}, static_cast<int>(code)}, 0);
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** names) {
    owner_of(window).push({.kind = drop, .files = {names, names + count}}, 0);
  });
}

void Window::push(Event event, int modifiers) {
  event.at = newest_mouse_;
  event.has_shift = (modifiers & GLFW_MOD_SHIFT) != 0;
  event.has_control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
  event.has_alt = (modifiers & GLFW_MOD_ALT) != 0;
  events_.push_back(std::move(event));
}

std::vector<Event> Window::begin_frame(double patience) {
  if (frames_owed_ > 0 || !events_.empty()) {
    glfwPollEvents();
  } else {
    glfwWaitEventsTimeout(patience);
  }
  const bool is_quiet = std::ranges::all_of(
      events_, [](const Event& event) { return event.kind == Event::Kind::move; });
  frames_owed_ = is_quiet ? std::max(0, frames_owed_ - 1) : 2;
  ImGuiIO& io = ImGui::GetIO();
  std::vector<Event> events;
  for (bool is_last = false; !events_.empty() && !is_last; events_.pop_front()) {
    const Event& event = events.emplace_back(std::move(events_.front()));
    mouse_ = event.at;
    io.MouseWheel += static_cast<float>(event.turn);
    if (event.kind == Event::Kind::button) buttons_[event.code] = event.is_down;
    if (event.kind == Event::Kind::text) io.AddInputCharacter(event.code);
    if (event.kind == Event::Kind::key) {
      ImGui_ImplGlfw_KeyCallback(window_, event.code, 0, event.is_down ? GLFW_PRESS : GLFW_RELEASE,
                                 0);
    }
    // What is typed comes as text too, so its keys need no frames of their own.
    const bool is_typing = io.WantTextInput && !io.KeyCtrl && event.code < GLFW_KEY_ESCAPE;
    is_last = event.kind == Event::Kind::button || (event.kind == Event::Kind::key && !is_typing);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  io.MousePos = {static_cast<float>(mouse_.x), static_cast<float>(mouse_.y)};
  std::ranges::copy(buttons_, std::begin(io.MouseDown));
  ImGui::NewFrame();
  return events;
}

void Window::end_frame() {
  ImGui::Render();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glViewport(0, 0, pixels()[0], pixels()[1]);
  glClearColor(0.10F, 0.12F, 0.14F, 1);
  if (picture_size_) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBlitFramebuffer(0, 0, (*picture_size_)[0], (*picture_size_)[1], 0, pixels()[1], pixels()[0],
                      0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
  } else if (!std::exchange(is_drawn_into_, false)) {
    glClear(GL_COLOR_BUFFER_BIT);
  }
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_);
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::set_title(const std::string& title) { glfwSetWindowTitle(window_, title.c_str()); }

void Window::set_picture(const std::optional<Image>& image) {
  picture_size_.reset();
  is_drawn_into_ = !image;
  if (!image) return;
  picture_size_ = {image->width, image->height};
  glBindTexture(GL_TEXTURE_2D, texture_);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGB, GL_UNSIGNED_BYTE,
               image->rgb.data());
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
}

std::array<int, 2> Window::pixels() const {
  std::array<int, 2> size{};
  glfwGetFramebufferSize(window_, size.data(), &size[1]);
  return size;
}

void Window::close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }
bool Window::is_closing() const {
  return glfwWindowShouldClose(window_) != GLFW_FALSE && events_.empty();
}

}  // namespace berm::editor
