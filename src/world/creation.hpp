#pragma once

#include <memory>

#include <berm/world.hpp>

#include "store/content.hpp"

/// The content of new worlds, from settings that have not been checked yet.

namespace berm {

Result<Content> generated_content(const WorldSettings& settings);

/// Stores the samples in `archive`.
Result<Content> sampled_content(const SampleSettings& settings,
                                const std::shared_ptr<Archive>& archive, const Executor& executor);

}  // namespace berm
