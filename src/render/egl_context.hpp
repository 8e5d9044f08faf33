#pragma once

#include <memory>

#include <berm/result.hpp>

namespace berm {

/// An OpenGL 3.3 context with no window, current on this thread while it lives. Whatever context
/// was current before is current again afterwards.
class EglContext {
 public:
  static Result<std::unique_ptr<EglContext>> create();

  EglContext() = default;
  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;
  ~EglContext();

 private:
  bool start(void* display);

  struct Current {
    void* display = nullptr;
    void* draw = nullptr;
    void* read = nullptr;
    void* context = nullptr;
  };

  Current own_;
  Current former_;
  unsigned former_api_ = 0;
};

}  // namespace berm
