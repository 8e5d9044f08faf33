#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// Berm's text is UTF-8, where a path's own `string()` may be in a code page.

namespace berm {

inline std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

inline std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

/// Whether a file that is open can be replaced or removed, and goes on being read as it was.
#ifdef _WIN32
inline constexpr bool open_files_can_go = false;
#else
inline constexpr bool open_files_can_go = true;
#endif

}  // namespace berm
