#pragma once

#include "formats/export/pieces.hpp"

namespace berm {

/// Makes a piece of triangles that it cuts to an area, by Sutherland and Hodgman's clipping. That
/// works on indices, so that triangles share the vertices that it adds.
class PieceCutter {
 public:
  /// `blank` has all but its vertices and triangles.
  PieceCutter(Piece blank, std::vector<Piece::Vertex> vertices, const Area& area);

  void add(std::array<int, 3> corners, const Makeup& makeup);

  /// Whether one more triangle might need more vertices than a piece can number.
  bool is_full() const { return piece_.vertices.size() > UINT16_MAX - 16; }
  /// Gives the triangles so far, and starts another piece.
  Piece take();

 private:
  /// One side of the area.
  struct Boundary {
    double Vec3::* axis;
    double position;
    /// 1 if the inside has the greater coordinates, and -1 if the lesser.
    double inward;

    double depth_of(const Vec3& point) const;
  };

  std::vector<int> clipped(const std::vector<int>& polygon, std::size_t side);
  std::uint16_t kept(int vertex);

  Piece piece_;
  std::vector<Piece::Vertex> vertices_;
  std::vector<Boundary> boundaries_;
  std::map<std::array<int, 3>, int> crossings_;
  /// The number of each vertex in the piece, and the vertices that have one.
  std::vector<std::uint16_t> renumbered_;
  std::vector<int> used_;
  std::vector<int> polygon_;
};

}  // namespace berm
