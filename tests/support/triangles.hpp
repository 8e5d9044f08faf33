#pragma once

#include <array>
#include <optional>
#include <vector>

#include <berm/berm.hpp>

/// Plain geometry on lists of triangles, as a reference for rays and meshes.

namespace berm::test {

using Triangle = std::array<Vec3, 3>;

/// In the world's coordinates.
void append_triangles(const Mesh& mesh, std::vector<Triangle>& triangles);

/// Two for each whole cell of a window, split from south-west to north-east.
std::vector<Triangle> triangles_of(const Snapshot& ground, const Window& window);

/// Möller and Trumbore's test, against every triangle.
std::optional<Hit> brute_force(const std::vector<Triangle>& triangles, const Ray& ray);

/// Positive if it is counter-clockwise from above.
double plan_area(const Triangle& triangle);

/// Fails the test unless the triangles all face up, cover `area` once, and share every edge that
/// is not on its rim. Vertices are matched to a tenth of a millimetre.
void expect_watertight(const std::vector<Triangle>& triangles, const Area& area);

}  // namespace berm::test
