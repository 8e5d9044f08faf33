// A tile is as fine as its worst part needs, and most of it needs less. A square of 2 x 2 cells is
// two of the parent's triangles, with an odd post in the middle of each of their edges. Each odd
// post that lies nearly on its edge is left out, and each of those triangles is cut up by the posts
// that it keeps. The two sides of an edge agree about its post, so no crack opens.

#include "formats/export/thinning.hpp"

#include <algorithm>
#include <cmath>

#include "base/coordinates.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

constexpr int squares_a_side = tile_cells / 2;

/// In Viewer::pixel_error: how far a post may lie from its edge and be left out, and how wide its
/// cell may be if that moves a border of paint or class.
constexpr double height_tolerance = 0.5;
constexpr double cover_tolerance = 3;

class Thinner {
 public:
  Thinner(const Viewer& viewer, const Mesh& mesh)
      : mesh_(mesh),
        eye_(viewer.eye - mesh.origin),
        error_a_metre_(viewer.pixel_error * 2 *
                       std::tan(viewer.field_of_view * radians_per_degree / 2) / viewer.lines),
        triangles_(std::size_t{squares_a_side} * squares_a_side),
        is_kept_(mesh.positions.size()) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3)
      ++triangles_[square_of(mesh.indices[first])];
    for (int square = 0; square < std::ssize(triangles_); ++square) {
      const int corner = corner_of(square);
      for (const auto& [from, half] : {std::array{0, 1},
                                       {0, tile_posts},
                                       {0, tile_posts + 1},
                                       {2, tile_posts},
                                       {2 * tile_posts, 1}}) {
        const int post = corner + from + half;
        if (!may_change(square) || is_missed(post, half)) is_kept_[post] = true;
      }
    }
  }

  std::vector<std::uint16_t> run() && {
    for (std::size_t first = 0; first < mesh_.indices.size(); first += 3) {
      if (!may_change(square_of(mesh_.indices[first])))
        add({mesh_.indices[first], mesh_.indices[first + 1], mesh_.indices[first + 2]});
    }
    for (int square = 0; square < std::ssize(triangles_); ++square) {
      if (!may_change(square)) continue;
      const int corner = corner_of(square);
      cut({corner, corner + 2, corner + 2 * tile_posts + 2});
      cut({corner, corner + 2 * tile_posts + 2, corner + 2 * tile_posts});
    }
    return std::move(indices_);
  }

 private:
  /// A triangle starts at its cell's south-west post, unless that has slid along the border.
  static int square_of(int post) {
    return std::min(post / tile_posts / 2, squares_a_side - 1) * squares_a_side +
           std::min(post % tile_posts / 2, squares_a_side - 1);
  }
  static int corner_of(int square) {
    return 2 * (square / squares_a_side * tile_posts + square % squares_a_side);
  }

  /// Not on the border, and with all eight of its triangles.
  bool may_change(int square) const {
    const auto is_inner = [](int place) { return place > 0 && place + 1 < squares_a_side; };
    return is_inner(square % squares_a_side) && is_inner(square / squares_a_side) &&
           triangles_[square] == 8;
  }

  /// Its edge runs `half` posts to either side.
  bool is_missed(int post, int half) const {
    const auto [x, y, z] = mesh_.positions[post];
    const double allowed = length(Vec3{x, y, z} - eye_) * error_a_metre_;
    const double on_edge =
        (mesh_.positions[post - half][2] + mesh_.positions[post + half][2]) / 2.0;
    if (std::abs(z - on_edge) > height_tolerance * allowed) return true;
    const bool is_small = mesh_.positions[1][0] <= cover_tolerance * allowed;
    if (!mesh_.classes.empty()) {
      const auto [lowest, highest] = std::ranges::minmax(mesh_.classes[post]);
      if (highest >= GroundClass::formation || (lowest != highest && !is_small)) return true;
    }
    return !is_small && !mesh_.paint.empty() &&
           (mesh_.paint[post] != mesh_.paint[post - half] ||
            mesh_.paint[post] != mesh_.paint[post + half]);
  }

  void cut(std::array<int, 3> corners) {
    const auto middle = [&](int edge) { return (corners[edge] + corners[(edge + 1) % 3]) / 2; };
    const int kept = static_cast<int>(std::ranges::count_if(
        std::array{0, 1, 2}, [&](int edge) { return is_kept_[middle(edge)]; }));
    // The first edge then keeps its post, and the last does not.
    while (kept % 3 != 0 && (!is_kept_[middle(0)] || is_kept_[middle(2)]))
      std::ranges::rotate(corners, corners.begin() + 1);
    const auto [a, b, c] = corners;
    if (kept == 0) add({a, b, c});
    if (kept == 1 || kept == 2) add({a, middle(0), c});
    if (kept == 1) add({middle(0), b, c});
    if (kept >= 2) add({middle(0), b, middle(1)});
    if (kept == 2) add({middle(0), middle(1), c});
    if (kept < 3) return;
    add({a, middle(0), middle(2)});
    add({middle(0), middle(1), middle(2)});
    add({middle(2), middle(1), c});
  }

  void add(std::array<int, 3> corners) {
    std::ranges::rotate(corners, std::ranges::min_element(corners, {}, [](int post) {
                          return post % tile_posts + post / tile_posts;
                        }));
    for (const int post : corners) indices_.push_back(static_cast<std::uint16_t>(post));
  }

  const Mesh& mesh_;
  Vec3 eye_;
  double error_a_metre_;
  /// How many each square has.
  std::vector<int> triangles_;
  /// For each odd post.
  std::vector<bool> is_kept_;
  std::vector<std::uint16_t> indices_;
};

}  // namespace

void thin_for(const Viewer& viewer, Mesh& mesh) {
  if (!mesh.indices.empty()) mesh.indices = Thinner(viewer, mesh).run();
}

}  // namespace berm
