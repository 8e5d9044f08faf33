#pragma once

#include <berm/select.hpp>

namespace berm {

/// Takes out of a tile's mesh the vertices that a viewer would not miss. Its border stays as it is,
/// and each triangle still starts at a vertex whose north-east cell gives its class.
void thin_for(const Viewer& viewer, Mesh& mesh);

}  // namespace berm
