#include "formats/export/piece_cutter.hpp"

#include <algorithm>

#include "base/vectors.hpp"
#include "ground/paint.hpp"

namespace berm {
namespace {

/// A vertex this near the area's edge, in metres, is on it.
constexpr double on_the_edge = 1e-5;

constexpr std::uint16_t not_in_piece = UINT16_MAX;

Piece::Vertex vertex_between(const Piece::Vertex& a, const Piece::Vertex& b, double way) {
  return {a.position + (b.position - a.position) * way,
          normalized(a.normal + (b.normal - a.normal) * way), a.on_border && b.on_border,
          paint_in_cell({a.paint, b.paint, b.paint, b.paint}, way, 0)};
}

}  // namespace

double PieceCutter::Boundary::depth_of(const Vec3& point) const {
  const double depth = (point.*axis - position) * inward;
  return std::abs(depth) <= on_the_edge ? 0 : depth;
}

PieceCutter::PieceCutter(Piece blank, std::vector<Piece::Vertex> vertices, const Area& area)
    : piece_(std::move(blank)), vertices_(std::move(vertices)) {
  const Area local{area.min - plan(piece_.origin), area.max - plan(piece_.origin)};
  for (const Boundary& side :
       {Boundary{&Vec3::x, local.min.x, 1}, Boundary{&Vec3::x, local.max.x, -1},
        Boundary{&Vec3::y, local.min.y, 1}, Boundary{&Vec3::y, local.max.y, -1}}) {
    if (std::ranges::any_of(
            vertices_, [&](const Piece::Vertex& at) { return side.depth_of(at.position) < 0; }))
      boundaries_.push_back(side);
  }
}

void PieceCutter::add(std::array<int, 3> corners, const Makeup& makeup) {
  polygon_.assign(corners.begin(), corners.end());
  for (std::size_t side = 0; side < boundaries_.size(); ++side) polygon_ = clipped(polygon_, side);
  for (std::size_t corner = 2; corner < polygon_.size(); ++corner) {
    std::vector<std::uint16_t>& indices = piece_.triangles[makeup];
    for (const int vertex : {polygon_[0], polygon_[corner - 1], polygon_[corner]})
      indices.push_back(kept(vertex));
  }
}

Piece PieceCutter::take() {
  for (const int vertex : std::exchange(used_, {})) renumbered_[vertex] = not_in_piece;
  return std::exchange(piece_, {piece_.name, piece_.origin, piece_.is_painted, piece_.kind});
}

std::vector<int> PieceCutter::clipped(const std::vector<int>& polygon, std::size_t side) {
  const auto depth = [&](int vertex) {
    return boundaries_[side].depth_of(vertices_[vertex].position);
  };
  std::vector<int> inside;
  for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
    const int from = polygon[corner];
    const int to = polygon[(corner + 1) % polygon.size()];
    if (depth(from) >= 0) inside.push_back(from);
    if (depth(from) * depth(to) >= 0) continue;
    const int low = std::min(from, to);
    const int high = std::max(from, to);
    const auto [crossing, is_new] = crossings_.try_emplace({low, high, static_cast<int>(side)},
                                                           static_cast<int>(vertices_.size()));
    if (is_new) {
      vertices_.push_back(
          vertex_between(vertices_[low], vertices_[high], depth(low) / (depth(low) - depth(high))));
    }
    inside.push_back(crossing->second);
  }
  return inside;
}

std::uint16_t PieceCutter::kept(int vertex) {
  renumbered_.resize(vertices_.size(), not_in_piece);
  if (renumbered_[vertex] == not_in_piece) {
    renumbered_[vertex] = static_cast<std::uint16_t>(piece_.vertices.size());
    piece_.vertices.push_back(vertices_[vertex]);
    used_.push_back(vertex);
  }
  return renumbered_[vertex];
}

}  // namespace berm
