#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "formats/export/writers.hpp"

namespace berm {

/// What a triangle is made of: its cell's class, and its strongest paint layer.
struct Makeup {
  GroundClass ground_class = GroundClass::soil;
  std::uint8_t layer = 0;
  /// Unless it is empty, the material of a structure or the type of an instance, in place of those.
  std::string thing{};
  /// Of ground that has textures: the material that shows most, by Snapshot::ground_materials.
  std::optional<std::uint16_t> shown{};

  /// "soil", or with any layer but the first, "soil.rock"; and so too where another material
  /// shows than the class's own. It has no white space.
  std::string name(std::span<const std::string> layers) const;

  friend auto operator<=>(const Makeup&, const Makeup&) = default;
};

/// A tile's mesh, cut to an export's area, with only the vertices that it uses; or a structure, or
/// water.
struct Piece {
  enum class Kind : std::uint8_t { ground, skirt, structure, water };

  struct Vertex {
    /// From `origin`.
    Vec3 position;
    Vec3 normal;
    /// Whether another tile may have the same vertex.
    bool on_border = false;
    PaintMix paint;
    /// Of a structure.
    std::array<float, 2> uv{};
  };

  std::string name;
  Vec3 origin;
  bool is_painted = false;
  Kind kind = Kind::ground;
  std::vector<Vertex> vertices;
  /// Three indices for each triangle, by what it is made of.
  std::map<Makeup, std::vector<std::uint16_t>> triangles;
};

using TakePiece = std::function<Result<void>(const Piece&)>;

/// Gives `take` each piece of an export that has triangles, and says whether there was any. Only
/// for a glb does it give water, and say which materials show.
Result<bool> for_each_piece(ExportJob& job, bool is_for_glb, const TakePiece& take);

/// The visible instances of an export.
Result<std::vector<Instance>> instances_of(const ExportJob& job);

/// The error for a mesh with nothing in it.
Error nothing_to_export(const ExportJob& job);

/// From Berm's axes to those of glTF and OBJ: x east, y up, z south.
inline Vec3 y_up(Vec3 vector) { return {vector.x, vector.z, 0 - vector.y}; }

}  // namespace berm
