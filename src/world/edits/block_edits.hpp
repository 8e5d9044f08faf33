#pragma once

#include <string>

#include <berm/blocks.hpp>

#include "world/edits/draft.hpp"

namespace berm {

std::string label(const BlockGrid& grid);
std::string label(const Atlas& atlas);
std::string label(const BlockAnimation& animation);
std::string label(const BlockType& type);
std::string label(const FillBlocks& fill);
std::string label(const PlaceBlocks& place);
std::string label(const BlocksToGround& fill);

Result<void> perform(const BlockGrid& grid, Draft& draft);
Result<void> perform(const Atlas& atlas, Draft& draft);
Result<void> perform(const BlockAnimation& animation, Draft& draft);
Result<void> perform(const BlockType& type, Draft& draft);
Result<void> perform(const FillBlocks& fill, Draft& draft);
Result<void> perform(const PlaceBlocks& place, Draft& draft);
Result<void> perform(const BlocksToGround& fill, Draft& draft);

/// The numbers of some types. Those that are colours are added if they are new.
Result<std::vector<std::uint16_t>> find_block_types(std::span<const std::string> names,
                                                    Draft& draft);

/// Whether one edit may reach so many.
Result<void> require_chunks(double count);
Result<void> require_block(std::string_view what, std::int64_t i, std::int64_t j, std::int64_t k);

}  // namespace berm
