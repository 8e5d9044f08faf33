#include "formats/text/unicode.hpp"

#include <algorithm>
#include <array>

#include "base/try.hpp"
#include "base/utf8.hpp"

namespace berm {
namespace {

void append_utf8(char32_t code, std::string& text) {
  const unsigned tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(leads[tail] | code >> 6 * tail);
  for (unsigned byte = tail; byte-- > 0;)
    text += static_cast<char>(0x80U | (code >> 6 * byte & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto byte = [&](bool second) {
      return static_cast<unsigned char>(bytes[at + std::size_t{second}]);
    };
    return byte(big_endian) | byte(!big_endian) << 8U;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
    }
    append_utf8(code, text);
  }
  return text;
}

std::string as_utf8(std::string_view bytes) {
  if (bytes.size() >= 2) {
    if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0))
      return from_utf16(bytes, false);
    if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0))
      return from_utf16(bytes, true);
  }
  if (is_utf8(bytes, [](std::uint32_t /*code*/) { return true; })) return std::string(bytes);
  std::string text;
  // Windows-1252 is Latin-1, but for these 32.
  constexpr std::u32string_view windows = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  for (const char byte : bytes) {
    const char32_t code = static_cast<unsigned char>(byte);
    append_utf8(code - 0x80 < windows.size() ? windows[code - 0x80] : code, text);
  }
  return text;
}

}  // namespace

Result<std::string> plain_text(std::string_view bytes) {
  if (bytes.size() > max_text_bytes)
    return fail(ErrorCode::limit, "is larger than 1 GiB; split it");
  std::string text = as_utf8(bytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS.
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte < '\t'; }))
    return fail("is not a text file");
  std::size_t size = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') text[size++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(size);
  return text;
}

}  // namespace berm
