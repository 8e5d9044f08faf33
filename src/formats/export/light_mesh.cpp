// Reads an area's posts, has few triangles fitted to them, and hands those on as pieces. The posts
// about a hole are all vertices, so each triangle is wholly in one or wholly out.

#include "formats/export/light_mesh.hpp"

#include <algorithm>

#include "base/coordinates.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/greedy_mesh.hpp"
#include "formats/export/piece_cutter.hpp"
#include "ground/planes.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// A formation is kept within this many metres, so that it buries no road or track.
constexpr double formation_error = 0.01;

class LightGround {
 public:
  explicit LightGround(const ExportJob& job)
      : job_(job),
        window_(window_of(posts_around(job.ground.grid(), job.area))),
        heights_(window_.size()),
        cells_(window_.size()) {}

  Result<void> read() {
    const View& view = View::of(job_.ground);
    const TileBox tiles = tiles_owning(box_of(window_));
    const auto read_tile = [&](std::size_t index) -> Result<void> {
      const TileKey key = tiles[static_cast<std::int64_t>(index)];
      std::vector<std::int32_t> heights(window_of(key).size());
      Cells cells;
      BERM_TRY(view.source().read(window_of(key), heights, &cells));
      const Window own = window_of(shared(box_of(own_window_of(key)), box_of(window_)));
      std::vector<std::int32_t> own_heights(own.size());
      copy_shared(window_of(key), heights.data(), own, own_heights.data());
      copy_shared(own, own_heights.data(), window_, heights_.data());
      if (!cells.empty()) copy_shared(own_window_of(key), cells.data(), window_, cells_.data());
      return {};
    };
    return parallel_for(view.executor(), tiles.count(), read_tile,
                        part_of(job_.settings.progress, 0, 0.2));
  }

  GroundToFit to_fit() const {
    GroundToFit ground{window_.width, window_.height, std::vector<float>(heights_.size()),
                       std::vector<float>(heights_.size())};
    const std::int32_t datum = std::ranges::max(heights_);
    // Floats and the files' own digits round heights by up to half a millimetre.
    const auto strictness = [](double metres) {
      return static_cast<float>(1 / (metres * mm_per_metre - 0.5));
    };
    const float usual = strictness(job_.settings.error.value_or(1));
    const float strict = std::max(usual, strictness(formation_error));
    std::vector<std::uint8_t> touches_gap(heights_.size());
    for (int post = 0; post < std::ssize(heights_); ++post) {
      if (heights_[post] != no_data)
        ground.heights[post] = static_cast<float>(heights_[post] - datum);
      if (post % window_.width + 1 == window_.width || post + window_.width >= std::ssize(heights_))
        continue;
      const bool is_gap = !is_solid(post);
      const float own = cells_[post].ground_class() == GroundClass::formation ? strict : usual;
      for (const int corner : {post, post + 1, post + window_.width, post + window_.width + 1}) {
        if (is_gap) touches_gap[corner] = 1;
        if (!is_gap) ground.strictness[corner] = std::max(ground.strictness[corner], own);
      }
    }
    if (std::ranges::count(touches_gap, 1) == 0) return ground;
    for (std::size_t post = 0; post < touches_gap.size(); ++post) {
      if (ground.strictness[post] == 0) touches_gap[post] = 0;
    }
    ground.is_required = std::move(touches_gap);
    return ground;
  }

  Result<void> give(const Triangulation& mesh, const TakePiece& take) const {
    const Grid& grid = job_.ground.grid();
    const Vec2 corner = position_of(grid, {window_.x, window_.y});
    std::vector<Piece::Vertex> vertices;
    std::vector<int> numbers(heights_.size(), -1);
    std::vector<std::array<int, 3>> triangles;
    std::vector<GroundClass> classes;
    for (const int triangle : solid_triangles_by_place(mesh)) {
      std::array<int, 3>& own = triangles.emplace_back();
      for (std::size_t i = 0; i < own.size(); ++i) {
        const auto [x, y] = mesh.corners(triangle)[i];
        int& number = numbers[y * window_.width + x];
        if (number < 0) {
          number = static_cast<int>(vertices.size());
          vertices.push_back(
              {{x * grid.spacing, y * grid.spacing, to_metres(heights_[y * window_.width + x])},
               {},
               true});
        }
        own[i] = number;
      }
      const Vec3 first = vertices[own[0]].position;
      const Vec3 normal =
          cross(vertices[own[1]].position - first, vertices[own[2]].position - first);
      for (const int number : own) vertices[number].normal = vertices[number].normal + normal;
      classes.push_back(cells_[cell_under(mesh.corners(triangle))].ground_class());
    }
    for (Piece::Vertex& vertex : vertices) vertex.normal = normalized(vertex.normal);
    PieceCutter cutter({"ground", {corner.x, corner.y, 0}}, std::move(vertices), job_.area);
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      cutter.add(triangles[i], {classes[i]});
      if (cutter.is_full()) BERM_TRY(take(cutter.take()));
    }
    return take(cutter.take());
  }

 private:
  bool is_solid(int cell) const {
    const std::int32_t* south = &heights_[cell];
    const std::int32_t* north = south + window_.width;
    return !cells_[cell].hole() && std::min({south[0], south[1], north[0], north[1]}) != no_data;
  }

  int cell_under(const Triangulation::Corners& corners) const {
    const auto& [a, b, c] = corners;
    return (a.y + b.y + c.y) / 3 * window_.width + (a.x + b.x + c.x) / 3;
  }

  /// Square by square, so that each piece is compact and shares few vertices with the others.
  std::vector<int> solid_triangles_by_place(const Triangulation& mesh) const {
    constexpr int side = 128;
    const int columns = window_.width / side + 1;
    std::vector<std::vector<int>> squares(static_cast<std::size_t>(columns) *
                                          (window_.height / side + 1));
    for (int triangle = 0; triangle < mesh.size(); ++triangle) {
      const int cell = cell_under(mesh.corners(triangle));
      if (is_solid(cell)) {
        squares[cell / window_.width / side * columns + cell % window_.width / side].push_back(
            triangle);
      }
    }
    std::vector<int> all;
    for (const std::vector<int>& square : squares)
      all.insert(all.end(), square.begin(), square.end());
    return all;
  }

  const ExportJob& job_;
  Window window_;
  std::vector<std::int32_t> heights_;
  /// Of the cell to the north-east of each post.
  Cells cells_;
};

}  // namespace

Result<void> for_each_light_piece(const ExportJob& job, const TakePiece& take) {
  const Window window = window_of(posts_around(job.ground.grid(), job.area));
  if (std::min(window.width, window.height) < 2) return {};
  if (std::max(window.width, window.height) > Triangulation::max_side) {
    return fail(
        ErrorCode::limit,
        "{}: is {} x {} posts, and with --error the limit is {} a side; choose a smaller --area",
        job.name, window.width, window.height, Triangulation::max_side);
  }
  LightGround ground(job);
  BERM_TRY(ground.read());
  const Result<Triangulation> mesh =
      fit_triangles(ground.to_fit(), part_of(job.settings.progress, 0.2, 0.9));
  BERM_TRY(mesh);
  return ground.give(*mesh, take);
}

}  // namespace berm
