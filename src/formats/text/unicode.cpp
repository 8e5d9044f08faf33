#include "formats/text/unicode.hpp"

#include <algorithm>
#include <cstdint>
#include <locale>
#include <memory>

#include "base/try.hpp"

namespace berm {
namespace {

/// The bytes start with a byte-order mark.
Result<std::string> from_utf16(std::string_view bytes) {
  const std::size_t low = bytes.front() == '\xFF' ? 0 : 1;
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t at = 0; at < units.size(); ++at) {
    units[at] = static_cast<char16_t>(static_cast<std::uint8_t>(bytes[2 * at + low]) |
                                      static_cast<std::uint8_t>(bytes[2 * at + 1 - low]) << 8U);
  }
  std::u8string text(3 * units.size(), 0);
  std::mbstate_t state{};
  const char16_t* read = nullptr;
  char8_t* written = nullptr;
  std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic())
      .out(state, units.data(), std::to_address(units.end()), read, text.data(),
           std::to_address(text.end()), written);
  if (const std::ptrdiff_t sound = 2 * (read - units.data()); sound < std::ssize(bytes))
    return fail("is cut short, or is not UTF-16 at byte {}; save it as UTF-8", sound);
  return std::string(text.data(), written);
}

}  // namespace

Result<std::string> plain_text(std::string_view bytes) {
  if (bytes.size() > max_text_bytes)
    return fail(ErrorCode::limit, "is larger than 1 GiB; split it");
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  Result<std::string> decoded = is_utf16 ? from_utf16(bytes) : std::string(bytes);
  BERM_TRY(decoded);
  std::string text = std::move(*decoded);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS.
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte < '\t'; }))
    return fail("is not a text file, or is UTF-16 with no byte-order mark; save text as UTF-8");
  std::size_t size = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') text[size++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(size);
  return text;
}

}  // namespace berm
