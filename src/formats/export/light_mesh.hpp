#pragma once

#include "formats/export/pieces.hpp"

namespace berm {

/// The ground of an export that has ExportSettings::error.
Result<void> for_each_light_piece(const ExportJob& job, const TakePiece& take);

}  // namespace berm
