#include "render/egl_context.hpp"

#include <array>
#include <vector>

#include <epoxy/egl.h>

#include "base/try.hpp"

namespace berm {
namespace {

/// Mesa's surfaceless platform, and then each device, which is how other drivers run headless.
std::vector<EGLDisplay> headless_displays() {
  std::vector<EGLDisplay> displays;
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  }
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (EGLint i = 0; i < count; ++i)
      displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
  }
  return displays;
}

}  // namespace

Result<std::unique_ptr<EglContext>> EglContext::create() {
  auto context = std::make_unique<EglContext>();
  if (epoxy_has_egl()) {
    context->former_api_ = eglQueryAPI();
    context->former_ = {eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                        eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()};
    for (EGLDisplay display : headless_displays()) {
      if (context->start(display)) return context;
    }
  }
  return fail(
      ErrorCode::unavailable,
      "OpenGL 3.3 is not available through EGL; install Mesa (libegl-mesa0 and libgl1-mesa-dri), "
      "or draw a map, which needs none");
}

bool EglContext::start(void* display) {
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
    return false;
  constexpr std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                          3,
                                          EGL_CONTEXT_MINOR_VERSION,
                                          3,
                                          EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                          EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                          EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  if (context == EGL_NO_CONTEXT) return false;
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
    eglDestroyContext(display, context);
    return false;
  }
  own_ = {.display = display, .context = context};
  return true;
}

EglContext::~EglContext() {
  if (own_.context == EGL_NO_CONTEXT) return;
  // The display is left open: it is shared by the whole process, and may be the host's too.
  eglMakeCurrent(former_.context != EGL_NO_CONTEXT ? former_.display : own_.display, former_.draw,
                 former_.read, former_.context);
  eglDestroyContext(own_.display, own_.context);
  eglBindAPI(former_api_);
}

}  // namespace berm
