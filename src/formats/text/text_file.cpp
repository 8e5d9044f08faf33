#include <fstream>

#include <berm/text.hpp>

#include "base/paths.hpp"
#include "base/try.hpp"
#include "formats/text/unicode.hpp"
#include "store/raw_file.hpp"

namespace berm {

Result<std::string> read_text(const std::filesystem::path& file) {
  std::error_code no_size;
  const std::uintmax_t size = std::filesystem::file_size(file, no_size);
  if (size == 0) return std::string();
  BERM_TRY(require_input_file(file));
  std::ifstream in(file, std::ios::binary);
  std::string text;
  std::vector<char> buffer(std::size_t{1} << 16U);
  const auto too_large = [&] { return (no_size ? text.size() : size) > max_text_bytes; };
  while (in && !too_large()) {
    in.read(buffer.data(), std::ssize(buffer));
    text.append(buffer.data(), in.gcount());
  }
  if (too_large())
    return fail(ErrorCode::limit, "{}: is larger than 1 GiB; split it", utf8_of(file));
  if (!in.eof()) return fail(ErrorCode::io, "{}: cannot be read", utf8_of(file));
  return text;
}

}  // namespace berm
