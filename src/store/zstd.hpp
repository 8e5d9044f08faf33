#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "base/bytes.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace berm {

/// zstd's working memory, which is worth keeping from one blob to the next. Any thread may call it.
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

  /// Contexts that no thread is using.
  template <class Context>
  class Idle {
   public:
    std::unique_ptr<Context, Free> take(Context* (*make)());
    void give_back(std::unique_ptr<Context, Free> context);

   private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Context, Free>> contexts_;
  };

  Idle<ZSTD_CCtx_s> compressors_;
  Idle<ZSTD_DCtx_s> decompressors_;
};

}  // namespace berm
