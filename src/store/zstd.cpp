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

Bytes Zstd::compress(std::span<const std::byte> bytes, std::size_t block_size) {
  if (!compressor_) compressor_.reset(ZSTD_createCCtx());
  ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setPledgedSrcSize(compressor_.get(), bytes.size());
  Bytes frame(ZSTD_compressBound(bytes.size()) + (bytes.size() / block_size + 1) * block_overhead);
  ZSTD_outBuffer out{frame.data(), frame.size(), 0};
  for (bool last = false; !last;) {
    ZSTD_inBuffer in{bytes.data(), std::min(block_size, bytes.size()), 0};
    bytes = bytes.subspan(in.size);
    last = bytes.empty();
    // With room for the worst case it fails only when memory runs out.
    if (ZSTD_compressStream2(compressor_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_flush) != 0)
      std::abort();
  }
  frame.resize(out.pos);
  return frame;
}

std::optional<Bytes> Zstd::decompress(std::span<const std::byte> frame, std::size_t limit) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > limit) return std::nullopt;
  if (!decompressor_) decompressor_.reset(ZSTD_createDCtx());
  Bytes bytes(size);
  if (ZSTD_decompressDCtx(decompressor_.get(), bytes.data(), size, frame.data(), frame.size()) !=
      size)
    return std::nullopt;
  return bytes;
}

}  // namespace berm
