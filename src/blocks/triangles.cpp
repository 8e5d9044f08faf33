// Each face that the mesher found becomes a quad, or for a block that is no cube, the few quads of
// its shape. Faces are written in three passes, by opacity, so that a host can draw each kind as
// one range of indices.

#include "blocks/triangles.hpp"

#include <algorithm>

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

/// In blocks. A plate that lay on the floor itself would flicker with it.
constexpr double plate_lift = 1.0 / 64;
constexpr double inner_box_size = 0.75;

/// All lengths are in blocks, from the chunk's corner.
class TriangleWriter {
 public:
  TriangleWriter(BlockMesh& mesh, double block_size) : mesh_(mesh), block_size_(block_size) {}

  void reserve(std::size_t quads) {
    const auto each = [&](auto&... arrays) { (arrays.reserve(4 * quads), ...); };
    each(mesh_.positions, mesh_.normals, mesh_.uvs, mesh_.textures, mesh_.types, mesh_.light);
    mesh_.indices.reserve(6 * quads);
  }

  void add(const BlockFace& face, const BlockTraits& traits) {
    type_ = face.type;
    traits_ = &traits;
    const Vec3 middle{face.at[0] + 0.5, face.at[1] + 0.5, face.at[2] + 0.5};
    switch (traits.shape) {
      case BlockType::Shape::cube: {
        add_rectangle(face, middle);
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
  struct Rectangle {
    Vec3 middle;
    FaceFrame frame;
    Vec2 size{1, 1};
    /// How often the texture repeats.
    Vec2 tiles{1, 1};
    /// Counter-clockwise from the bottom left.
    std::array<std::uint8_t, 4> light{255, 255, 255, 255};
  };

  static constexpr std::array<Vec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

  void add_rectangle(const BlockFace& face, Vec3 first) {
    const FaceFrame& frame = frame_of(face.face);
    const Vec2 size{static_cast<double>(face.size[0]), static_cast<double>(face.size[1])};
    // Each is -1 if it runs against its axis.
    const Vec2 sense{dot(frame.right, {1, 1, 1}), dot(frame.up, {1, 1, 1})};
    const Vec3 to_middle = frame.normal() + frame.right * (sense.x * (size.x - 1)) +
                           frame.up * (sense.y * (size.y - 1));
    Rectangle rectangle{first + to_middle * 0.5, frame, size, size};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const unsigned place = ((corners[i].x > 0) == (sense.x > 0) ? 2U : 0U) +
                             ((corners[i].y > 0) == (sense.y > 0) ? 4U : 0U);
      rectangle.light[i] = corner_light[face.occlusion >> place & 3U];
    }
    add_quad(face.face, rectangle);
  }

  void add_inner_box(Vec3 middle) {
    for (std::size_t face = 0; face < face_frames.size(); ++face) {
      const FaceFrame& frame = face_frames[face];
      add_quad(static_cast<Face>(face), {middle + frame.normal() * (inner_box_size / 2),
                                         frame,
                                         {inner_box_size, inner_box_size}});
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
      const std::uint32_t first = next_vertex();
      add_vertex(face, base - Vec3{0, 0, 1}, normal, {0.5, 1}, 255);
      add_vertex(face, edge + frame.right * 0.5, normal, {1, 0}, 255);
      add_vertex(face, edge - frame.right * 0.5, normal, {0, 0}, 255);
      mesh_.indices.insert(mesh_.indices.end(), {first, first + 1, first + 2});
    }
  }

  void add_quad(Face face, const Rectangle& rectangle) {
    if (!traits_->draws(face)) return;
    const auto& [middle, frame, size, tiles, light] = rectangle;
    const std::uint32_t first = next_vertex();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const auto [x, y] = corners[i];
      add_vertex(face,
                 middle + frame.right * ((x - 0.5) * size.x) + frame.up * ((y - 0.5) * size.y),
                 frame.normal(), {x * tiles.x, (1 - y) * tiles.y}, light[i]);
    }
    // Split between the lighter corners, or a dark one would smear along the diagonal.
    const std::uint32_t turn = light[0] + light[2] < light[1] + light[3] ? 1 : 0;
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3})
      mesh_.indices.push_back(first + (corner + turn) % 4);
  }

  std::uint32_t next_vertex() const { return static_cast<std::uint32_t>(mesh_.positions.size()); }

  void add_vertex(Face face, Vec3 position, Vec3 normal, Vec2 uv, std::uint8_t light) {
    // Adding zero turns -0 into 0.
    const auto single = [](double value) { return static_cast<float>(value + 0.0); };
    position = position * block_size_;
    mesh_.positions.push_back({single(position.x), single(position.y), single(position.z)});
    mesh_.normals.push_back({single(normal.x), single(normal.y), single(normal.z)});
    mesh_.uvs.push_back({single(uv.x), single(uv.y)});
    mesh_.textures.push_back({traits_->atlas, traits_->tiles[static_cast<std::size_t>(face)]});
    mesh_.types.push_back(type_);
    mesh_.light.push_back(light);
  }

  BlockMesh& mesh_;
  double block_size_;
  std::uint16_t type_ = 0;
  const BlockTraits* traits_ = nullptr;
};

}  // namespace

ChunkMeshes triangles_of(std::span<const BlockFace> faces, ChunkKey key, const BlockGrid& grid,
                         const BlockTable& table) {
  const auto mesh_of = [&](bool is_animated) -> std::optional<BlockMesh> {
    const auto belongs = [&](const BlockFace& face) {
      return table[face.type].is_animated == is_animated;
    };
    BlockMesh mesh{.origin = corner_of(grid, first_block(key))};
    TriangleWriter writer(mesh, grid.size);
    writer.reserve(std::ranges::count_if(faces, belongs));
    for (const Opacity opacity : {Opacity::opaque, Opacity::cut_out, Opacity::blended}) {
      const std::size_t before = mesh.indices.size();
      for (const BlockFace& face : faces) {
        if (table[face.type].opacity == opacity && belongs(face))
          writer.add(face, table[face.type]);
      }
      mesh.counts[static_cast<std::size_t>(opacity)] = mesh.indices.size() - before;
    }
    if (mesh.indices.empty()) return std::nullopt;
    return mesh;
  };
  return {mesh_of(false), mesh_of(true)};
}

}  // namespace berm
