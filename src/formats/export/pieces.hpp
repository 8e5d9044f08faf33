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

  /// "soil", or with any layer but the first, "soil.rock". It has no white space.
  std::string name(std::span<const std::string> layers) const;

  std::array<double, 3> albedo(std::span<const std::string> layers) const;

  friend auto operator<=>(const Makeup&, const Makeup&) = default;
};

/// A tile's mesh, cut to an export's area, with only the vertices that it uses; or a structure.
struct Piece {
  struct Vertex {
    /// From `origin`.
    Vec3 position;
    Vec3 normal;
    /// Whether another tile may have the same vertex.
    bool on_border = false;
    PaintMix paint;
  };

  std::string name;
  Vec3 origin;
  bool is_painted = false;
  std::vector<Vertex> vertices;
  /// Three indices for each triangle, by what it is made of.
  std::map<Makeup, std::vector<std::uint16_t>> triangles;
};

/// Gives `take` each piece of an export's ground and structures that has triangles, and says
/// whether there was any.
Result<bool> for_each_piece(const ExportJob& job,
                            const std::function<Result<void>(const Piece&)>& take);

/// The visible instances of an export.
Result<std::vector<Instance>> instances_of(const ExportJob& job);

/// About the model's own origin.
Piece piece_of(const InstanceType& type, const InstanceModel& model);

/// Exports use this detail of the built-in models.
inline constexpr int exported_detail = 2;

/// The error for a mesh with nothing in it.
Error nothing_to_export(const ExportJob& job);

/// From Berm's axes to those of glTF and OBJ: x east, y up, z south.
inline Vec3 y_up(Vec3 vector) { return {vector.x, vector.z, 0 - vector.y}; }

}  // namespace berm
