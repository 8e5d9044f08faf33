#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include <berm/host.hpp>

#include "generate/sampled_base.hpp"

namespace berm {

using SampleReader = std::function<Result<void>(const Window&, std::span<std::int32_t>)>;

/// Reads a grid of samples, from north to south and a few megabytes at a time, stores it and its
/// coarse levels as planes, and gives the base that stands on them.
Result<std::shared_ptr<const Base>> ingest(const std::shared_ptr<Archive>& archive,
                                           const SampledBase::Layout& layout,
                                           const SampleReader& read, const Executor& executor,
                                           const Progress& progress);

}  // namespace berm
