#pragma once

#include <memory>

#include <berm/earthworks.hpp>

#include "earthworks/feature.hpp"
#include "earthworks/site.hpp"

namespace berm {

Result<std::shared_ptr<const Feature>> make_corridor(const Corridor& corridor,
                                                     const BuildingSite& site);

/// The corridor of an alignment, with one point moved.
Result<std::shared_ptr<const Feature>> make_corridor(const Alignment& alignment,
                                                     const MovePoint& move,
                                                     const BuildingSite& site);

Result<std::shared_ptr<const Feature>> load_corridor(const Archive& archive, const Record& record);

}  // namespace berm
