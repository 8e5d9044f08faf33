#pragma once

#include <berm/layout.hpp>

namespace berm {

/// The settings are valid. What comes of them is part of the file format. Its rooms have no doors
/// yet.
Layout generate_layout(const LayoutSettings& settings, std::uint64_t seed);

}  // namespace berm
