#pragma once

#include <berm/art.hpp>

namespace berm {

/// Of a part that has all of its arrays, and three vertices of its own for each triangle: joins
/// those that are equal, and drops the uvs and the colours if they say nothing.
TexturedModel::Part indexed(TexturedModel::Part part);

/// Makes the levels of detail that a valid model lacks.
void add_coarser_details(TexturedModel& model);

}  // namespace berm
