#pragma once

#include <string>
#include <string_view>

#include <berm/result.hpp>

namespace berm {

inline constexpr std::size_t max_text_bytes = std::size_t{1} << 30U;

/// Text as UTF-8 with no byte-order mark, and every line ended by "\n" alone. It takes UTF-8,
/// UTF-16 in either byte order, and Windows-1252, and refuses what is not text.
Result<std::string> plain_text(std::string_view bytes);

}  // namespace berm
