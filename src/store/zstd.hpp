#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "base/bytes.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace berm {

/// zstd's working memory, which is worth keeping from one blob to the next. One thread at a time.
class Zstd {
 public:
  /// One frame. Each `block_size` bytes get an entropy table of their own.
  Bytes compress(std::span<const std::byte> bytes, std::size_t block_size = std::size_t{1} << 17U);

  /// Nothing unless `frame` is one sound frame of at most `limit` bytes.
  std::optional<Bytes> decompress(std::span<const std::byte> frame, std::size_t limit);

 private:
  struct Free {
    void operator()(ZSTD_CCtx_s* context) const;
    void operator()(ZSTD_DCtx_s* context) const;
  };

  std::unique_ptr<ZSTD_CCtx_s, Free> compressor_;
  std::unique_ptr<ZSTD_DCtx_s, Free> decompressor_;
};

}  // namespace berm
