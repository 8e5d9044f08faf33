#pragma once

#include <string>
#include <string_view>

#include <berm/result.hpp>

namespace berm {

inline constexpr std::size_t max_text_bytes = std::size_t{1} << 30U;

/// Text with no byte-order mark, and every line ended by "\n" alone. It is converted to UTF-8 if
/// its byte-order mark is that of UTF-16. Otherwise its bytes stay as they are: numbers are the
/// same in every code page, and whatever takes a name refuses one that is not UTF-8.
Result<std::string> plain_text(std::string_view bytes);

}  // namespace berm
