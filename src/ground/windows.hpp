#pragma once

#include <cstdint>
#include <span>

#include <berm/host.hpp>

#include "ground/source.hpp"

/// Windows of any size, read in blocks and in parallel. They pass by the resident tiles, so a large
/// read evicts nothing.

namespace berm {

/// Refuses a window whose level is not one, or whose posts no world can have or `room` cannot hold.
Result<void> require_window(const Window& window, std::size_t room = SIZE_MAX);

Result<void> read_heights(const SurfaceSource& source, const Executor& executor,
                          const Window& window, std::span<std::int32_t> heights);

/// Of the cell to the north-east of each post.
Result<void> read_classes(const SurfaceSource& source, const Executor& executor,
                          const Window& window, std::span<GroundClass> classes);
Result<void> read_holes(const SurfaceSource& source, const Executor& executor, const Window& window,
                        std::span<std::uint8_t> holes);

Result<void> read_paint(const SurfaceSource& source, const Executor& executor, const Window& window,
                        std::span<PaintMix> paint);

}  // namespace berm
