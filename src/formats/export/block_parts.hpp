#pragma once

#include <functional>
#include <map>

#include "formats/export/writers.hpp"

namespace berm {

/// A file cannot repeat part of a sheet, so each tile is a texture, and has a material for each
/// type that shows it.
struct BlockMaterial {
  std::uint16_t type = 0;
  BlockTexture texture;

  /// "grass.3". It has no white space.
  std::string name(const BlockSet& set) const;

  friend auto operator<=>(const BlockMaterial&, const BlockMaterial&) = default;
};

/// The triangles of a chunk that have one material.
struct BlockPart {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<std::array<float, 2>> uvs;
  std::vector<std::uint32_t> indices;
};

struct ChunkParts {
  ChunkKey key;
  Vec3 origin;
  /// In the order of drawing.
  std::map<std::pair<Opacity, BlockMaterial>, BlockPart> parts;
};

/// Gives `take` each chunk of an export that shows anything at its phase.
Result<void> for_each_chunk(const ExportJob& job,
                            const std::function<Result<void>(const ChunkParts&)>& take);

/// The bytes of a PNG.
Result<std::string> png_of(const ExportJob& job, BlockTexture texture);

/// Red, green, blue and alpha.
std::array<double, 4> linear_colour(const BlockType& type);

}  // namespace berm
