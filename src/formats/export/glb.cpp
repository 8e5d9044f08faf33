#include <algorithm>

#include "base/coordinates.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/gltf_file.hpp"
#include "formats/export/pieces.hpp"

namespace berm {
namespace {

using Uvs = std::vector<std::array<float, 2>>;

/// A colour map has at most this many pixels a side.
constexpr double max_colour_map_side = 4096;

/// Which way a repeating texture is laid on a triangle of ground, so that a cliff does not stretch
/// it.
enum class Projection : std::uint8_t { from_above, from_south, from_east };

Projection projection_for(const Piece& piece, const std::uint16_t* corners) {
  const Vec3 first = piece.vertices[corners[0]].position;
  const Vec3 normal = cross(piece.vertices[corners[1]].position - first,
                            piece.vertices[corners[2]].position - first);
  if (1.2 * normal.z >= std::max(std::abs(normal.x), std::abs(normal.y)))
    return Projection::from_above;
  return std::abs(normal.y) > std::abs(normal.x) ? Projection::from_south : Projection::from_east;
}

template <class Part>
auto each_vertex(const Piece& piece, Part part) {
  std::vector<std::decay_t<std::invoke_result_t<Part, const Piece::Vertex&>>> parts(
      piece.vertices.size());
  std::ranges::transform(piece.vertices, parts.begin(), part);
  return parts;
}

/// Adds a node for each tile, structure and sheet of water.
class PieceAdder {
 public:
  PieceAdder(GltfFile& file, const ExportJob& job)
      : file_(file),
        job_(job),
        layers_(job.ground.paint_layers()),
        names_(job.ground.ground_materials()) {
    file_.model().nodes[0].extras = tinygltf::Value(tinygltf::Value::Object{
        {"paint_layers", tinygltf::Value(tinygltf::Value::Array(layers_.begin(), layers_.end()))}});
  }

  Result<void> add(const Piece& piece) {
    using Vertex = Piece::Vertex;
    const std::vector<Vec3> positions = each_vertex(piece, &Vertex::position);
    const std::vector<Vec3> normals = each_vertex(piece, &Vertex::normal);
    tinygltf::Primitive common;
    common.mode = TINYGLTF_MODE_TRIANGLES;
    common.attributes["POSITION"] = file_.add_positions(positions, piece.origin);
    common.attributes["NORMAL"] = file_.add_vectors(normals);
    if (piece.is_painted) {
      common.attributes["_PAINT_LAYERS"] = file_.add_bytes(
          each_vertex(piece, [](const Vertex& at) { return at.paint.layers; }), false);
      common.attributes["_PAINT_WEIGHTS"] = file_.add_bytes(
          each_vertex(piece, [](const Vertex& at) { return at.paint.weights; }), true);
    }
    tinygltf::Mesh mesh;
    // The primitives that have one projection share its uvs and its tangents.
    std::map<std::pair<Projection, std::string>, int> shared;
    for (const auto& [makeup, all] : piece.triangles) {
      const Result<int> material = material_of(makeup, piece.kind);
      BERM_TRY(material);
      for (const auto& [projection, indices] : by_projection(piece, makeup, all)) {
        tinygltf::Primitive& primitive = mesh.primitives.emplace_back(common);
        primitive.indices = file_.add_indices(indices);
        primitive.material = *material;
        const auto share = [&, way = projection](const std::string& attribute, auto add) {
          const auto [known, is_new] = shared.try_emplace({way, attribute});
          if (is_new) known->second = add(uvs_of(piece, way));
          primitive.attributes[attribute] = known->second;
        };
        share("TEXCOORD_0", [&](const Uvs& uvs) { return file_.add_floats(flattened(uvs), 2); });
        if (file_.model().materials[*material].normalTexture.index >= 0) {
          share("TANGENT", [&](const Uvs& uvs) {
            return file_.add_tangents(positions, normals, uvs, all_indices_of(piece));
          });
        }
      }
    }
    file_.add_node(piece.name, piece.origin,
                   GltfFile::append(file_.model().meshes, std::move(mesh)));
    return file_.require_room(job_);
  }

 private:
  static std::vector<std::uint32_t> all_indices_of(const Piece& piece) {
    std::vector<std::uint32_t> all;
    for (const auto& [makeup, indices] : piece.triangles)
      all.insert(all.end(), indices.begin(), indices.end());
    return all;
  }

  static std::map<Projection, std::vector<std::uint16_t>> by_projection(
      const Piece& piece, const Makeup& makeup, const std::vector<std::uint16_t>& indices) {
    if (!makeup.shown) return {{Projection::from_above, indices}};
    std::map<Projection, std::vector<std::uint16_t>> groups;
    for (const std::uint16_t* first = indices.data(); first != indices.data() + indices.size();
         first += 3)
      std::copy_n(first, 3, std::back_inserter(groups[projection_for(piece, first)]));
    return groups;
  }

  /// In metres, unless they are for the colour map.
  Uvs uvs_of(const Piece& piece, Projection projection) const {
    if (piece.kind == Piece::Kind::structure) return each_vertex(piece, &Piece::Vertex::uv);
    const bool is_mapped = colour_map_ && piece.kind != Piece::Kind::water;
    const Area frame = colour_map_ && is_mapped ? colour_map_->area : job_.area;
    const Vec2 size = is_mapped ? extent(frame) : Vec2{1, 1};
    const Vec3 offset = piece.origin - Vec3{frame.min.x, frame.max.y, 0};
    return each_vertex(piece, [&](const Piece::Vertex& vertex) {
      const Vec3 at = offset + vertex.position;
      const double u = projection == Projection::from_east ? at.y : at.x;
      const double v = projection == Projection::from_above ? at.y : at.z;
      return std::array{static_cast<float>(u / size.x), static_cast<float>(0 - v / size.y)};
    });
  }

  Result<void> add_textures(const std::string& name, tinygltf::Material& material) {
    const Result<const ExportArt::Material*> found = job_.art.material(name);
    BERM_TRY(found);
    const ExportArt::Material& own = **found;
    using tinygltf::Value;
    const auto attach = [&](const ExportArt::Encoded& picture, auto& info) {
      if (picture.empty()) return;
      info.index = file_.add_texture(picture);
      info.extensions[texture_transform] = Value(Value::Object{
          {"scale", Value(Value::Array{Value(1 / own.size.x), Value(1 / own.size.y)})}});
    };
    file_.use_extension(texture_transform);
    attach(own.albedo, material.pbrMetallicRoughness.baseColorTexture);
    attach(own.roughness_map, material.pbrMetallicRoughness.metallicRoughnessTexture);
    attach(own.normal, material.normalTexture);
    material.pbrMetallicRoughness.roughnessFactor = own.roughness;
    return {};
  }

  Result<void> add_colour_map(tinygltf::Material& material) {
    if (!colour_map_) {
      int level = job_.level;
      while (std::max(extent(job_.area).x, extent(job_.area).y) /
                     spacing_at(job_.ground.grid(), level) +
                 3 >
             max_colour_map_side)
        ++level;
      Result<ColourMap> made = ColourMap::of(job_.ground, job_.art, job_.area, level);
      BERM_TRY(made);
      colour_map_ = std::move(*made);
    }
    material.pbrMetallicRoughness.baseColorTexture.index =
        file_.add_texture(colour_map_->picture, GltfFile::Sampling::clamped);
    return {};
  }

  Result<int> material_of(const Makeup& makeup, Piece::Kind kind) {
    // Paint that is strongest in a triangle has its textures too, so that a name has one look.
    const std::string name = makeup.name(layers_);
    if (const auto known = materials_.find(name); known != materials_.end()) return known->second;
    tinygltf::Material material;
    material.name = name;
    material.pbrMetallicRoughness.metallicFactor = 0;
    if (kind == Piece::Kind::water) {
      material.alphaMode = "BLEND";
      material.doubleSided = true;
      material.pbrMetallicRoughness.baseColorFactor = {0.015, 0.075, 0.1, 0.85};
      material.pbrMetallicRoughness.roughnessFactor = 0.1;
    } else if (kind == Piece::Kind::structure) {
      BERM_TRY(add_textures(makeup.thing, material));
    } else if (makeup.shown) {
      BERM_TRY(add_textures(makeup.layer > 0 && makeup.layer < layers_.size()
                                ? layers_[makeup.layer]
                                : names_[*makeup.shown],
                            material));
    } else {
      BERM_TRY(add_colour_map(material));
    }
    return materials_[name] = GltfFile::append(file_.model().materials, std::move(material));
  }

  static constexpr const char* texture_transform = "KHR_texture_transform";

  GltfFile& file_;
  const ExportJob& job_;
  const std::vector<std::string>& layers_;
  std::vector<std::string> names_;
  std::optional<ColourMap> colour_map_;
  std::map<std::string, int> materials_;
};

}  // namespace

Result<bool> try_glb(ExportJob& job) {
  GltfFile file(job);
  PieceAdder adder(file, job);
  BERM_TRY(for_each_piece(job, true, [&](const Piece& piece) { return adder.add(piece); }));
  Result<std::vector<Instance>> instances = instances_of(job);
  BERM_TRY(instances);
  for (Instance& instance : job.curvature ? std::span(*instances) : std::span<Instance>()) {
    const auto turned = [&](Vec3 way) {
      return job.curvature(instance.position + way) - job.curvature(instance.position);
    };
    const Vec3 left = turned(cross(instance.up, instance.forward));
    instance.up = normalized(turned(instance.up));
    instance.forward = normalized(cross(left, instance.up));
  }
  BERM_TRY(add_instances(*instances, job, file));
  BERM_TRY(add_blocks(job, file));
  if (file.model().meshes.empty()) return false;
  BERM_TRY(file.write(job));
  return true;
}

Result<void> write_glb(ExportJob& job) {
  const Result<bool> has_content = try_glb(job);
  BERM_TRY(has_content);
  if (!*has_content) return nothing_to_export(job);
  return {};
}

}  // namespace berm
