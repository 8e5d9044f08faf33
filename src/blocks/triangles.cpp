// Each face that the mesher found becomes a quad, or for a block that is no cube, the few quads of
// its shape. Faces are written in three passes, by opacity, so that a host can draw each kind as
// one range of indices.

#include "blocks/triangles.hpp"

#include <algorithm>
#include <utility>

#include "base/vectors.hpp"
#include "blocks/lattice.hpp"

namespace berm {
namespace {

/// A face's axes as one looks at it from outside, with its texture upright.
struct FaceFrame {
  Vec3 right;
  Vec3 up;

  Vec3 normal() const { return cross(right, up); }
};

/// By Face.
constexpr std::array<FaceFrame, 6> face_frames{{{{0, -1, 0}, {0, 0, 1}},
                                                {{0, 1, 0}, {0, 0, 1}},
                                                {{1, 0, 0}, {0, 0, 1}},
                                                {{-1, 0, 0}, {0, 0, 1}},
                                                {{1, 0, 0}, {0, -1, 0}},
                                                {{1, 0, 0}, {0, 1, 0}}}};

const FaceFrame& frame_of(Face face) { return face_frames[static_cast<std::size_t>(face)]; }

/// By a corner's occlusion.
constexpr std::array<std::uint8_t, 4> corner_light{255, 180, 130, 90};

constexpr std::array<Vec2, 4> quad_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// The most that one block of any shape has.
constexpr std::size_t most_quads = 6;

/// In blocks. A plate that lay on the floor itself would flicker with it.
constexpr double plate_lift = 1.0 / 64;
constexpr double inner_box_size = 0.75;

/// All lengths are in blocks, from the chunk's corner.
class TriangleWriter {
 public:
  /// There are no more than `quads`. The arrays are made that long at once, and cut by `finish`.
  TriangleWriter(BlockMesh& mesh, double block_size, std::size_t quads)
      : mesh_(mesh), block_size_(block_size) {
    resize(4 * quads, 6 * quads);
    for (std::size_t blocks = 0; blocks < metres_.size(); ++blocks)
      metres_[blocks] = static_cast<float>(static_cast<double>(blocks) * block_size);
  }

  std::size_t indices() const { return indices_; }
  void finish() { resize(vertices_, indices_); }

  void add(const BlockFace& face, const BlockTraits& traits) {
    type_ = face.type;
    traits_ = &traits;
    const Vec3 middle{face.at[0] + 0.5, face.at[1] + 0.5, face.at[2] + 0.5};
    switch (traits.shape) {
      case BlockType::Shape::cube: {
        add_cube_face(face);
        return;
      }
      case BlockType::Shape::inner_box: {
        add_inner_box(middle);
        return;
      }
      case BlockType::Shape::plate: {
        add_plate(middle, face.state % 4);
        return;
      }
      case BlockType::Shape::crossed_plates: {
        add_crossed_plates(middle);
        return;
      }
      case BlockType::Shape::tip: {
        add_tip(middle);
        return;
      }
    }
  }

 private:
  struct Square {
    Vec3 middle;
    FaceFrame frame;
    double size = 1;
  };

  void resize(std::size_t vertices, std::size_t indices) {
    const auto each = [&](auto&... arrays) { (arrays.resize(vertices), ...); };
    each(mesh_.positions, mesh_.normals, mesh_.uvs, mesh_.textures, mesh_.types, mesh_.light);
    mesh_.indices.resize(indices);
  }

  /// Nearly every quad is one of these, so each direction has code of its own.
  void add_cube_face(const BlockFace& face) {
    if (!traits_->draws(face.face)) return;
    constexpr std::array by_direction{
        &TriangleWriter::add_rectangle<0>, &TriangleWriter::add_rectangle<1>,
        &TriangleWriter::add_rectangle<2>, &TriangleWriter::add_rectangle<3>,
        &TriangleWriter::add_rectangle<4>, &TriangleWriter::add_rectangle<5>};
    (this->*by_direction[static_cast<std::size_t>(face.face)])(face);
  }

  template <std::size_t direction>
  void add_rectangle(BlockFace face) {
    constexpr FaceFrame frame = face_frames[direction];
    constexpr std::size_t out = direction / 2;
    constexpr std::size_t first = out == 0 ? 1 : 0;
    constexpr std::size_t second = out == 2 ? 1 : 2;
    std::array<float, 3> normal{};
    normal[out] = direction % 2 == 0 ? -1 : 1;
    std::array<float, 3>* const positions = &mesh_.positions[vertices_];
    std::array<float, 3>* const normals = &mesh_.normals[vertices_];
    std::array<float, 2>* const uvs = &mesh_.uvs[vertices_];
    std::array<std::uint8_t, 4> light{};
    for (std::size_t i = 0; i < quad_corners.size(); ++i) {
      const bool is_right = quad_corners[i].x > 0;
      const bool is_top = quad_corners[i].y > 0;
      // Whether the corner is at the far end of each of the face's axes.
      const bool ends_first = is_right == (frame.right.x + frame.right.y > 0);
      const bool ends_second = is_top == (frame.up.y + frame.up.z > 0);
      positions[i][out] = metres_[face.at[out] + direction % 2];
      positions[i][first] = metres_[face.at[first] + (ends_first ? face.size[0] : 0)];
      positions[i][second] = metres_[face.at[second] + (ends_second ? face.size[1] : 0)];
      normals[i] = normal;
      uvs[i] = {static_cast<float>(is_right ? face.size[0] : 0),
                static_cast<float>(is_top ? 0 : face.size[1])};
      light[i] =
          corner_light[face.occlusion >> ((ends_first ? 2U : 0U) + (ends_second ? 4U : 0U)) & 3U];
    }
    // Split between the lighter corners, or a dark one would smear along the diagonal.
    join_quad(light[0] + light[2] < light[1] + light[3]);
    close_vertices(face.face, light);
  }

  void add_inner_box(Vec3 middle) {
    for (std::size_t face = 0; face < face_frames.size(); ++face) {
      const FaceFrame& frame = face_frames[face];
      add_quad(static_cast<Face>(face),
               {middle + frame.normal() * (inner_box_size / 2), frame, inner_box_size});
    }
  }

  void add_plate(Vec3 middle, int turn) {
    constexpr std::array<std::array<Face, 2>, 3> sides{
        {{Face::bottom, Face::top}, {Face::west, Face::east}, {Face::south, Face::north}}};
    if (turn % 3 == 0) middle.z += turn == 0 ? plate_lift - 0.5 : 0.5 - plate_lift;
    for (const Face face : sides[turn % 3]) add_quad(face, {middle, frame_of(face)});
  }

  void add_crossed_plates(Vec3 middle) {
    constexpr double sine = 0.8660254037844386;
    for (const Vec3 along : {Vec3{1, 0, 0}, Vec3{-0.5, sine, 0}, Vec3{-0.5, -sine, 0}}) {
      add_quad(Face::south, {middle, {along, {0, 0, 1}}});
      add_quad(Face::north, {middle, {along * -1, {0, 0, 1}}});
    }
  }

  void add_tip(Vec3 middle) {
    const Vec3 base = middle + Vec3{0, 0, 0.5};
    add_quad(Face::top, {base, frame_of(Face::top)});
    for (const Face face : {Face::west, Face::east, Face::south, Face::north}) {
      if (!traits_->draws(face)) continue;
      const FaceFrame& frame = frame_of(face);
      const Vec3 edge = base + frame.normal() * 0.5;
      const Vec3 normal = normalized(frame.normal() - Vec3{0, 0, 0.5});
      place(0, base - Vec3{0, 0, 1}, normal, {0.5, 1});
      place(1, edge + frame.right * 0.5, normal, {1, 0});
      place(2, edge - frame.right * 0.5, normal, {0, 0});
      join<3>({0, 1, 2});
      close_vertices<3>(face, {255, 255, 255});
    }
  }

  void add_quad(Face face, const Square& square) {
    if (!traits_->draws(face)) return;
    const auto& [middle, frame, size] = square;
    for (std::size_t i = 0; i < quad_corners.size(); ++i) {
      const auto [x, y] = quad_corners[i];
      place(i, middle + frame.right * ((x - 0.5) * size) + frame.up * ((y - 0.5) * size),
            frame.normal(), {x, 1 - y});
    }
    join_quad(false);
    close_vertices<4>(face, {255, 255, 255, 255});
  }

  /// A polygon's corners are placed, then joined into triangles, and then closed.
  void place(std::size_t corner, Vec3 position, Vec3 normal, Vec2 uv) {
    // Adding zero turns -0 into 0.
    const auto single = [](double value) { return static_cast<float>(value + 0.0); };
    position = position * block_size_;
    const std::size_t vertex = vertices_ + corner;
    mesh_.positions[vertex] = {single(position.x), single(position.y), single(position.z)};
    mesh_.normals[vertex] = {single(normal.x), single(normal.y), single(normal.z)};
    mesh_.uvs[vertex] = {single(uv.x), single(uv.y)};
  }

  template <std::size_t count>
  void join(const std::array<std::uint32_t, count>& corners) {
    std::uint32_t* const out = &mesh_.indices[indices_];
    for (std::size_t i = 0; i < count; ++i)
      out[i] = static_cast<std::uint32_t>(vertices_) + corners[i];
    indices_ += count;
  }

  void join_quad(bool is_turned) {
    static constexpr std::array<std::array<std::uint32_t, 6>, 2> splits{
        {{0, 1, 2, 0, 2, 3}, {1, 2, 3, 1, 3, 0}}};
    join(splits[is_turned ? 1 : 0]);
  }

  template <std::size_t count>
  void close_vertices(Face face, const std::array<std::uint8_t, count>& light) {
    const std::size_t first = std::exchange(vertices_, vertices_ + count);
    std::fill_n(&mesh_.textures[first], count,
                BlockTexture{traits_->atlas, traits_->tiles[static_cast<std::size_t>(face)]});
    std::fill_n(&mesh_.types[first], count, type_);
    std::ranges::copy(light, &mesh_.light[first]);
  }

  BlockMesh& mesh_;
  double block_size_;
  /// So many blocks, in metres.
  std::array<float, chunk_blocks + 1> metres_{};
  std::size_t vertices_ = 0;
  std::size_t indices_ = 0;
  std::uint16_t type_ = 0;
  const BlockTraits* traits_ = nullptr;
};

}  // namespace

ChunkMeshes triangles_of(std::span<const BlockFace> faces, ChunkKey key, const BlockGrid& grid,
                         const BlockTable& table) {
  // By whether they are animated, and then by their opacity.
  std::array<std::array<std::size_t, 3>, 2> quads{};
  for (const BlockFace& face : faces) {
    const BlockTraits& traits = table[face.type];
    quads[traits.is_animated ? 1 : 0][static_cast<std::size_t>(traits.opacity)] +=
        traits.shape == BlockType::Shape::cube ? 1 : most_quads;
  }
  const auto mesh_of = [&](bool is_animated) -> std::optional<BlockMesh> {
    const std::array<std::size_t, 3>& own = quads[is_animated ? 1 : 0];
    BlockMesh mesh{.origin = corner_of(grid, first_block(key))};
    TriangleWriter writer(mesh, grid.size, own[0] + own[1] + own[2]);
    for (std::size_t opacity = 0; opacity < own.size(); ++opacity) {
      if (own[opacity] == 0) continue;
      const std::size_t before = writer.indices();
      for (const BlockFace& face : faces) {
        const BlockTraits& traits = table[face.type];
        if (traits.opacity == static_cast<Opacity>(opacity) && traits.is_animated == is_animated)
          writer.add(face, traits);
      }
      mesh.counts[opacity] = writer.indices() - before;
    }
    writer.finish();
    if (mesh.indices.empty()) return std::nullopt;
    return mesh;
  };
  return {mesh_of(false), mesh_of(true)};
}

}  // namespace berm
