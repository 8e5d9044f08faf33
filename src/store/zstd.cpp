#include "store/zstd.hpp"

#include <algorithm>
#include <cstdlib>

#include <zstd.h>

namespace berm {
namespace {

/// Residuals have few repeats to find, so higher levels cost time and save nothing.
constexpr int compression_level = 1;

/// What ending a block early can add.
constexpr std::size_t block_overhead = 64;

}  // namespace

void Zstd::Free::operator()(ZSTD_CCtx* context) const { ZSTD_freeCCtx(context); }
void Zstd::Free::operator()(ZSTD_DCtx* context) const { ZSTD_freeDCtx(context); }

template <class Context>
std::unique_ptr<Context, Zstd::Free> Zstd::Idle<Context>::take(Context* (*make)()) {
  const std::scoped_lock lock(mutex_);
  if (contexts_.empty()) return std::unique_ptr<Context, Free>(make());
  std::unique_ptr<Context, Free> context = std::move(contexts_.back());
  contexts_.pop_back();
  return context;
}

template <class Context>
void Zstd::Idle<Context>::give_back(std::unique_ptr<Context, Free> context) {
  const std::scoped_lock lock(mutex_);
  contexts_.push_back(std::move(context));
}

Bytes Zstd::compress(std::span<const std::byte> bytes, std::size_t block_size) {
  auto context = compressors_.take(ZSTD_createCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), bytes.size());
  Bytes frame(ZSTD_compressBound(bytes.size()) + (bytes.size() / block_size + 1) * block_overhead);
  ZSTD_outBuffer out{frame.data(), frame.size(), 0};
  for (bool last = false; !last;) {
    ZSTD_inBuffer in{bytes.data(), std::min(block_size, bytes.size()), 0};
    bytes = bytes.subspan(in.size);
    last = bytes.empty();
    // With room for the worst case it fails only when memory runs out.
    if (ZSTD_compressStream2(context.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_flush) != 0)
      std::abort();
  }
  compressors_.give_back(std::move(context));
  frame.resize(out.pos);
  return frame;
}

std::optional<Bytes> Zstd::decompress(std::span<const std::byte> frame, std::size_t limit) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > limit) return std::nullopt;
  auto context = decompressors_.take(ZSTD_createDCtx);
  Bytes bytes(size);
  const std::size_t made =
      ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size());
  decompressors_.give_back(std::move(context));
  if (made != size) return std::nullopt;
  return bytes;
}

}  // namespace berm
