// A mesh export is a stream of pieces: each tile's triangles, clipped to the area and grouped by
// what they are made of, and then the structures. The writers of each format take them one at a
// time.

#include "formats/export/pieces.hpp"

#include <algorithm>

#include <berm/stream.hpp>

#include "base/coordinates.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/light_mesh.hpp"
#include "formats/export/piece_cutter.hpp"
#include "formats/export/skirts.hpp"
#include "formats/export/thinning.hpp"
#include "ground/materials.hpp"
#include "ground/paint.hpp"

namespace berm {
namespace {

/// About 34 million posts: a glb of them is near 1 GiB.
constexpr std::int64_t max_tiles = 8192;

std::uint16_t strongest_material(const Mesh& mesh, std::array<int, 3> corners) {
  std::pair<int, std::uint16_t> best;
  for (const int candidate : corners) {
    const std::uint16_t material = mesh.materials[candidate].materials[0];
    int weight = 0;
    for (const int corner : corners) {
      const auto& [materials, weights] = mesh.materials[corner];
      for (std::size_t i = 0; i < weights.size(); ++i)
        weight += materials[i] == material ? weights[i] : 0;
    }
    best = std::max(best, {weight, material});
  }
  return best.second;
}

Makeup makeup_of(const Mesh& mesh, std::array<int, 3> corners) {
  // A triangle starts at its cell's south-west post.
  Makeup makeup{mesh.classes.empty() ? GroundClass::soil : mesh.classes[corners[0]][3]};
  if (!mesh.materials.empty()) makeup.shown = strongest_material(mesh, corners);
  if (mesh.paint.empty()) return makeup;
  const auto paint = [&](int corner) { return mesh.paint[corners[corner]]; };
  makeup.layer =
      paint_in_cell({paint(0), paint(1), paint(1), paint(2)}, 2.0 / 3, 1.0 / 3).layers[0];
  return makeup;
}

std::string name_of_tile(std::string_view what, TileKey key) {
  return fmt::format("{} {} {} {}", what, key.level, key.x, key.y);
}

Piece piece_of(const Mesh& mesh, TileKey key, double spacing, const Area& area) {
  std::vector<Piece::Vertex> vertices;
  for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
    const std::size_t x = index % tile_posts;
    const std::size_t y = index / tile_posts;
    const auto [east, north, up] = mesh.normals[index];
    vertices.push_back({{static_cast<double>(x) * spacing, static_cast<double>(y) * spacing,
                         mesh.positions[index][2]},
                        {east, north, up},
                        x % tile_cells == 0 || y % tile_cells == 0,
                        mesh.paint.empty() ? PaintMix{} : mesh.paint[index]});
  }
  PieceCutter cutter({name_of_tile("tile", key), mesh.origin, !mesh.paint.empty()},
                     std::move(vertices), area);
  for (auto first = mesh.indices.begin(); first != mesh.indices.end(); first += 3)
    cutter.add({first[0], first[1], first[2]}, makeup_of(mesh, {first[0], first[1], first[2]}));
  return cutter.take();
}

Piece piece_of(const WaterMesh& water, TileKey key, const Area& area) {
  std::vector<Piece::Vertex> vertices;
  vertices.reserve(water.positions.size());
  for (const auto& [x, y, z] : water.positions) vertices.push_back({{x, y, z}, {0, 0, 1}});
  PieceCutter cutter({name_of_tile("water", key), water.origin, false, Piece::Kind::water},
                     std::move(vertices), area);
  for (auto first = water.indices.begin(); first != water.indices.end(); first += 3)
    cutter.add({first[0], first[1], first[2]}, {.thing = "water"});
  return cutter.take();
}

Piece piece_of(const Structure& structure) {
  const std::string material(name_of(structure.material));
  Piece piece{fmt::format("{} {}", structure.feature, material), structure.origin, false,
              Piece::Kind::structure};
  for (std::size_t i = 0; i < structure.positions.size(); ++i) {
    const auto [x, y, z] = structure.positions[i];
    const auto [east, north, up] = structure.normals[i];
    piece.vertices.push_back(
        {.position = {x, y, z}, .normal = {east, north, up}, .uv = structure.uvs[i]});
  }
  piece.triangles[{.thing = material}] = structure.indices;
  return piece;
}

/// Cuts tiles to an export's area, and passes on those that have anything left.
class PieceHost final : public MeshHost {
 public:
  PieceHost(ExportJob& job, const TakePiece& take) : job_(job), take_(take) {}

  Result<void> create(const StreamedTile& tile) override {
    Mesh mesh = tile.mesh;
    if (job_.settings.viewer) thin_for(*job_.settings.viewer, mesh);
    const Piece ground =
        piece_of(mesh, tile.key, spacing_at(job_.ground.grid(), tile.key.level), job_.area);
    BERM_TRY(take(ground));
    if (job_.whole) {
      const Result<Piece> skirt = skirt_of(ground, job_);
      BERM_TRY(skirt);
      BERM_TRY(take(*skirt));
    }
    BERM_TRY(take(piece_of(tile.water, tile.key, job_.area)));
    if (tile.structures.empty()) return {};
    const Area wanted = shared(tile.area, job_.area);
    return wanted == tile.area ? take(tile.structures) : take_structures_in(wanted);
  }

  /// stream_tiles takes none back.
  void remove(TileKey /*key*/) override {}

  Result<void> take_structures_in(const Area& area) {
    if (area.min.x >= area.max.x || area.min.y >= area.max.y) return {};
    const Result<std::vector<Structure>> structures = job_.ground.structures(area);
    BERM_TRY(structures);
    return take(*structures);
  }

  Result<void> take(const Piece& piece) {
    if (piece.triangles.empty()) return {};
    has_taken_ = true;
    for (const auto& [makeup, indices] : piece.triangles)
      job_.triangles += piece.kind == Piece::Kind::ground ? std::ssize(indices) / 3 : 0;
    if (piece.kind == Piece::Kind::skirt || piece.kind == Piece::Kind::water) {
      auto& [lowest, highest] = job_.other_heights;
      for (const Piece::Vertex& vertex : piece.vertices) {
        lowest = std::min(lowest, piece.origin.z + vertex.position.z);
        highest = std::max(highest, piece.origin.z + vertex.position.z);
      }
    }
    return take_(piece);
  }

  bool has_taken() const { return has_taken_; }

 private:
  Result<void> take(std::span<const Structure> structures) {
    for (const Structure& structure : structures) BERM_TRY(take(piece_of(structure)));
    return {};
  }

  ExportJob& job_;
  const TakePiece& take_;
  bool has_taken_ = false;
};

Result<std::vector<MeshTile>> tiles_of(const ExportJob& job) {
  const TileBox fine = tiles_covering(posts_around(job.ground.grid(), job.area));
  const auto coarse = [&](TileKey key) {
    return TileKey{key.x >> job.level, key.y >> job.level, job.level};
  };
  const TileBox box{coarse(fine.min), coarse(fine.max)};
  Result<std::vector<MeshTile>> tiles = std::vector<MeshTile>();
  if (job.settings.viewer) tiles = select_tiles(job.ground, job.area, *job.settings.viewer);
  BERM_TRY(tiles);
  const std::int64_t count = job.settings.viewer ? std::ssize(*tiles) : box.count();
  if (count > max_tiles) {
    return fail(
        ErrorCode::limit,
        "{}: would have {} tiles of {} x {} cells, and the limit is {}; choose a smaller --area, "
        "or leave out distant detail with --eye",
        job.name, count, tile_cells, tile_cells, max_tiles);
  }
  for (std::int64_t index = std::ssize(*tiles); index < count; ++index)
    tiles->push_back({box[index]});
  return tiles;
}

}  // namespace

std::string Makeup::name(std::span<const std::string> layers) const {
  std::string text(thing.empty() ? name_of(ground_class) : thing);
  if (layer > 0 && layer < layers.size()) {
    text += "." + layers[layer];
  } else if (shown && *shown != material_of(ground_class)) {
    text += "." + materials_for(layers)[*shown];
  }
  std::ranges::replace_if(
      text, [](char letter) { return letter == ' ' || letter == '#' || letter == '\\'; }, '_');
  return text;
}

Result<bool> for_each_piece(ExportJob& job, bool is_for_glb, const TakePiece& take) {
  const ExportSettings& settings = job.settings;
  const bool has_water = is_for_glb && settings.with_water &&
                         job.ground.surface(Surface::water).height_bounds(job.area);
  const bool has_tiles = settings.with_ground && !settings.error;
  const Result<std::vector<MeshTile>> tiles =
      settings.with_ground || has_water ? tiles_of(job) : std::vector<MeshTile>();
  BERM_TRY(tiles);
  PieceHost host(job, take);
  if (settings.with_ground && settings.error)
    BERM_TRY(for_each_light_piece(job, [&](const Piece& piece) { return host.take(piece); }));
  // For a viewer, structures come with the tiles, so that far roads lie on top of their coarse
  // ground.
  const bool is_by_tile = settings.viewer && settings.with_ground;
  SceneParts parts{.ground = has_tiles ? GroundForm::meshes : GroundForm::none, .water = has_water};
  if (is_by_tile && settings.with_structures) parts.structure_distance = 100e3;
  if (has_tiles || has_water) {
    BERM_TRY(stream_tiles(job.ground, *tiles, host,
                          settings.error ? part_of(settings.progress, 1, 1) : settings.progress,
                          parts, {.materials = is_for_glb && has_tiles && !job.has_colour_map()}));
  }
  if (!is_by_tile && settings.with_structures) BERM_TRY(host.take_structures_in(job.area));
  return host.has_taken();
}

Result<std::vector<Instance>> instances_of(const ExportJob& job) {
  constexpr double sight = 2000;
  const std::optional<Viewer>& viewer = job.settings.viewer;
  const Area area =
      viewer ? shared(job.area, grown({plan(viewer->eye), plan(viewer->eye)}, sight)) : job.area;
  if (!job.settings.with_instances || is_empty(area)) return std::vector<Instance>();
  Result<std::vector<Instance>> instances = job.ground.instances(area);
  if (!instances) return within(job.name, instances.error());
  // One on the border of two nodes belongs to that to the east or the north.
  const Vec2 end = job.whole.value_or(area).max;
  std::erase_if(*instances, [&](const Instance& instance) {
    const Vec3 at = instance.position;
    return instance.hidden || (at.x == area.max.x && at.x < end.x) ||
           (at.y == area.max.y && at.y < end.y);
  });
  return instances;
}

Error nothing_to_export(const ExportJob& job) {
  const ExportSettings& settings = job.settings;
  return fail("{}: there is no {} in the area", job.name,
              !job.ground.has_ground()   ? "block to be seen"
              : settings.with_ground     ? "ground"
              : settings.with_structures ? "structure"
              : settings.with_instances  ? "instance"
              : !settings.with_blocks    ? "water"
                                         : "block to be seen");
}

}  // namespace berm
