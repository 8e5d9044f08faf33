#include "formats/text/unicode.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include <iconv.h>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

Result<std::string> converted(std::string_view bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (std::bit_cast<std::intptr_t>(converter) == -1)
    return fail("its encoding {} is not a known one; save it as UTF-8", quote(encoding));
  std::string text(3 * bytes.size(), '\0');
  // iconv does not write to its input, though its signature allows that.
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  if (unread > 0) {
    return fail("is cut short, or is not {} at byte {}; save it as UTF-8", encoding,
                bytes.size() - unread);
  }
  text.resize(text.size() - room);
  return text;
}

}  // namespace

Result<std::string> plain_text(std::string_view bytes, const std::string& declared) {
  if (bytes.size() > max_text_bytes)
    return fail(ErrorCode::limit, "is larger than 1 GiB; split it");
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  const std::string encoding = is_utf16 ? "UTF-16" : declared;
  Result<std::string> decoded = encoding.empty() ? std::string(bytes) : converted(bytes, encoding);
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
