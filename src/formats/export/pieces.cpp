// A mesh export is a stream of pieces: each tile's triangles, clipped to the area and grouped by
// what they are made of, and then the structures. The writers of each format take them one at a
// time.

#include "formats/export/pieces.hpp"

#include <algorithm>
#include <limits>

#include <berm/look.hpp>
#include <berm/stream.hpp>

#include "base/coordinates.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/thinning.hpp"
#include "ground/paint.hpp"

namespace berm {
namespace {

/// About 34 million posts: a glb of them is near 1 GiB.
constexpr std::int64_t max_tiles = 8192;

/// A vertex this near the area's edge, in metres, is on it.
constexpr double on_the_edge = 1e-5;

/// One side of the area.
struct Boundary {
  double Vec3::* axis;
  double position;
  /// 1 if the inside has the greater coordinates, and -1 if the lesser.
  double inward;

  double depth_of(const Vec3& point) const {
    const double depth = (point.*axis - position) * inward;
    return std::abs(depth) <= on_the_edge ? 0 : depth;
  }
};

/// Sutherland and Hodgman's clipping, on indices, so that triangles share the vertices it adds.
class Cutter {
 public:
  Cutter(const Mesh& mesh, TileKey key, double spacing, const Area& area)
      : mesh_(mesh),
        piece_{fmt::format("tile {} {} {}", key.level, key.x, key.y), mesh.origin,
               !mesh.paint.empty()} {
    const Area local{area.min - plan(mesh.origin), area.max - plan(mesh.origin)};
    for (const Boundary& side :
         {Boundary{&Vec3::x, local.min.x, 1}, Boundary{&Vec3::x, local.max.x, -1},
          Boundary{&Vec3::y, local.min.y, 1}, Boundary{&Vec3::y, local.max.y, -1}}) {
      if (side.depth_of({}) < 0 || side.depth_of(Vec3{1, 1, 0} * (spacing * tile_cells)) < 0)
        boundaries_.push_back(side);
    }
    for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
      const std::size_t x = index % tile_posts;
      const std::size_t y = index / tile_posts;
      const auto [east, north, up] = mesh.normals[index];
      const Vec3 position{static_cast<double>(x) * spacing, static_cast<double>(y) * spacing,
                          mesh.positions[index][2]};
      vertices_.push_back({position,
                           {east, north, up},
                           x % tile_cells == 0 || y % tile_cells == 0,
                           piece_.is_painted ? mesh.paint[index] : PaintMix{}});
    }
  }

  Piece run() && {
    std::vector<int> polygon;
    for (std::size_t first = 0; first < mesh_.indices.size(); first += 3) {
      polygon.assign(&mesh_.indices[first], &mesh_.indices[first] + 3);
      const Makeup makeup = makeup_of(polygon);
      for (std::size_t side = 0; side < boundaries_.size(); ++side)
        polygon = clipped(polygon, side);
      for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        std::vector<std::uint16_t>& indices = piece_.triangles[makeup];
        for (const int vertex : {polygon[0], polygon[corner - 1], polygon[corner]})
          indices.push_back(kept(vertex));
      }
    }
    return std::move(piece_);
  }

 private:
  Makeup makeup_of(const std::vector<int>& triangle) const {
    // A triangle starts at its cell's south-west post.
    Makeup makeup{mesh_.classes.empty() ? GroundClass::soil : mesh_.classes[triangle[0]][3]};
    if (!piece_.is_painted) return makeup;
    const auto paint = [&](int corner) { return mesh_.paint[triangle[corner]]; };
    makeup.layer =
        paint_in_cell({paint(0), paint(1), paint(1), paint(2)}, 2.0 / 3, 1.0 / 3).layers[0];
    return makeup;
  }

  std::vector<int> clipped(const std::vector<int>& polygon, std::size_t side) {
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
      if (is_new)
        add_between(vertices_[low], vertices_[high], depth(low) / (depth(low) - depth(high)));
      inside.push_back(crossing->second);
    }
    return inside;
  }

  void add_between(Piece::Vertex a, Piece::Vertex b, double way) {
    vertices_.push_back({a.position + (b.position - a.position) * way,
                         normalized(a.normal + (b.normal - a.normal) * way),
                         a.on_border && b.on_border,
                         paint_in_cell({a.paint, b.paint, b.paint, b.paint}, way, 0)});
  }

  std::uint16_t kept(int vertex) {
    constexpr auto unused = std::numeric_limits<std::uint16_t>::max();
    renumbered_.resize(vertices_.size(), unused);
    if (renumbered_[vertex] == unused) {
      renumbered_[vertex] = static_cast<std::uint16_t>(piece_.vertices.size());
      piece_.vertices.push_back(vertices_[vertex]);
    }
    return renumbered_[vertex];
  }

  const Mesh& mesh_;
  Piece piece_;
  std::vector<Boundary> boundaries_;
  std::vector<Piece::Vertex> vertices_;
  std::map<std::array<int, 3>, int> crossings_;
  std::vector<std::uint16_t> renumbered_;
};

/// Of a Structure or an InstanceModel.
Piece piece_of(std::string name, Vec3 origin, const auto& shape, std::string_view thing) {
  Piece piece{std::move(name), origin};
  for (std::size_t i = 0; i < shape.positions.size(); ++i) {
    const auto [x, y, z] = shape.positions[i];
    const auto [east, north, up] = shape.normals[i];
    piece.vertices.push_back({{x, y, z}, {east, north, up}});
  }
  piece.triangles[{.thing = std::string(thing)}] = shape.indices;
  return piece;
}

/// Cuts tiles to an export's area, and passes on those that have anything left.
class PieceHost final : public MeshHost {
 public:
  PieceHost(const ExportJob& job, const std::function<Result<void>(const Piece&)>& take)
      : job_(job), take_(take) {}

  Result<void> create(const StreamedTile& tile) override {
    Mesh mesh = tile.mesh;
    if (job_.settings.viewer) thin_for(*job_.settings.viewer, mesh);
    const Piece piece =
        Cutter(mesh, tile.key, spacing_at(job_.ground.grid(), tile.key.level), job_.area).run();
    if (!piece.triangles.empty()) BERM_TRY(take(piece));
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

  bool has_taken() const { return has_taken_; }

 private:
  Result<void> take(const Piece& piece) {
    has_taken_ = true;
    return take_(piece);
  }

  Result<void> take(std::span<const Structure> structures) {
    for (const Structure& structure : structures) {
      const std::string_view material = name_of(structure.material);
      BERM_TRY(take(piece_of(fmt::format("{} {}", structure.feature, material), structure.origin,
                             structure, material)));
    }
    return {};
  }

  const ExportJob& job_;
  const std::function<Result<void>(const Piece&)>& take_;
  bool has_taken_ = false;
};

Result<std::vector<MeshTile>> tiles_of(const ExportJob& job) {
  if (!job.settings.with_ground) return std::vector<MeshTile>();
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
  if (layer > 0 && layer < layers.size()) text += "." + layers[layer];
  std::ranges::replace_if(
      text, [](char letter) { return letter == ' ' || letter == '#' || letter == '\\'; }, '_');
  return text;
}

std::array<double, 3> Makeup::albedo(std::span<const std::string> layers) const {
  return albedo_of(layer > 0 && layer < layers.size() ? layers[layer] : name(layers));
}

Result<bool> for_each_piece(const ExportJob& job,
                            const std::function<Result<void>(const Piece&)>& take) {
  const Result<std::vector<MeshTile>> tiles = tiles_of(job);
  BERM_TRY(tiles);
  PieceHost host(job, take);
  // For a viewer, structures come with the tiles, so that far roads lie on top of their coarse
  // ground.
  const bool is_by_tile = job.settings.viewer && job.settings.with_ground;
  SceneParts parts;
  if (is_by_tile && job.settings.with_structures) parts.structure_distance = 100e3;
  BERM_TRY(stream_tiles(job.ground, *tiles, host, job.settings.progress, parts));
  if (!is_by_tile && job.settings.with_structures) BERM_TRY(host.take_structures_in(job.area));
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

Piece piece_of(const InstanceType& type, const InstanceModel& model) {
  return piece_of(type.name, {}, model, type.name);
}

Error nothing_to_export(const ExportJob& job) {
  const ExportSettings& settings = job.settings;
  return fail("{}: there is no {} in the area", job.name,
              !job.ground.has_ground()   ? "block to be seen"
              : settings.with_ground     ? "ground"
              : settings.with_structures ? "structure"
              : settings.with_instances  ? "instance"
                                         : "block to be seen");
}

}  // namespace berm
