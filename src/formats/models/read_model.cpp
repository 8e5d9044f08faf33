// A glTF scene becomes one model: each node's meshes are moved to where the node puts them, turned
// to Berm's axes, and joined by material.

#include <algorithm>
#include <numeric>

#include <berm/import.hpp>

#include "art/models.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/models/gltf_materials.hpp"
#include "formats/models/simplify.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

/// Where the three axes and the origin go.
struct NodePlace {
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3 origin{};

  static NodePlace of(const tinygltf::Node& node) {
    const auto vector = [](const std::vector<double>& list, std::size_t first, Vec3 usual) {
      return list.size() < first + 3 ? usual : Vec3{list[first], list[first + 1], list[first + 2]};
    };
    if (const std::vector<double>& matrix = node.matrix; matrix.size() == 16) {
      return {{vector(matrix, 0, {}), vector(matrix, 4, {}), vector(matrix, 8, {})},
              vector(matrix, 12, {})};
    }
    const Vec3 about = vector(node.rotation, 0, {});
    const double real = node.rotation.size() == 4 ? node.rotation[3] : 1;
    const auto turned = [&](Vec3 way) {
      return way + cross(about, cross(about, way) + way * real) * 2;
    };
    const auto [x, y, z] = vector(node.scale, 0, {1, 1, 1});
    return {{turned({x, 0, 0}), turned({0, y, 0}), turned({0, 0, z})},
            vector(node.translation, 0, {})};
  }

  Vec3 way(Vec3 own) const { return axes[0] * own.x + axes[1] * own.y + axes[2] * own.z; }
  NodePlace then(const NodePlace& inner) const {
    return {{way(inner.axes[0]), way(inner.axes[1]), way(inner.axes[2])},
            origin + way(inner.origin)};
  }
  bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }
  Vec3 normal(Vec3 own) const {
    return NodePlace{{cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])}}
               .way(own) *
           (mirrors() ? -1 : 1);
  }
};

std::array<float, 3> in_floats(Vec3 vector) {
  // Past this a float is infinite, which validating the model refuses.
  const auto narrow = [](double value) {
    return static_cast<float>(std::clamp(value, -1e30, 1e30));
  };
  return {narrow(vector.x), narrow(vector.y), narrow(vector.z)};
}

std::array<float, 3> unit_or_up(Vec3 normal) {
  return in_floats(length(normal) > 1e-30 && length(normal) < 1e30 ? normalized(normal)
                                                                   : Vec3{0, 0, 1});
}

/// The corners of a strip or a fan, as a list of triangles.
std::vector<double> triangles_of(std::vector<double> corners, int mode) {
  if (mode != TINYGLTF_MODE_TRIANGLE_STRIP && mode != TINYGLTF_MODE_TRIANGLE_FAN) return corners;
  std::vector<double> listed;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const bool is_fan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
    const std::size_t swap = is_fan ? 0 : i % 2;
    listed.insert(listed.end(),
                  {corners[is_fan ? 0 : i - 2 + swap], corners[i - 1 - swap], corners[i]});
  }
  return listed;
}

/// The number at the end of a name like "Oak_LOD2".
std::optional<int> detail_named_in(const std::string& name) {
  const std::string lower = lowercase(name);
  const std::size_t at = lower.rfind("lod");
  if (at == std::string::npos || at + 3 == lower.size() || lower[at + 3] < '0' ||
      lower[at + 3] > '9')
    return std::nullopt;
  return lower[at + 3] - '0';
}

class SceneReader {
 public:
  SceneReader(const GltfDocument& document, TexturedModel& model, const Log& log)
      : document_(document), materials_(document, model, log) {}

  /// By the numbers in the nodes' names. Those under -1 have none, and belong to every detail.
  using Details = std::map<int, std::map<std::uint32_t, TexturedModel::Part>>;

  Result<Details> read() && {
    const tinygltf::Model& gltf = document_.model();
    const auto scene = GltfDocument::item(gltf.scenes, std::max(gltf.defaultScene, 0), "scene");
    BERM_TRY(scene);
    struct Waiting {
      int node;
      NodePlace place;
      int detail;
    };
    std::vector<Waiting> waiting;
    // glTF has y up and z south.
    for (const int root : (*scene)->nodes)
      waiting.push_back({root, {{{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}}}, -1});
    std::vector<bool> is_seen(gltf.nodes.size());
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      const auto [index, outer, outer_detail] = waiting[next];
      const auto node = GltfDocument::item(gltf.nodes, index, "node");
      BERM_TRY(node);
      if (is_seen[index])
        return fail(ErrorCode::damaged, "is damaged: node {} is in the scene twice", index);
      is_seen[index] = true;
      const NodePlace place = outer.then(NodePlace::of(**node));
      const int detail = detail_named_in((*node)->name).value_or(outer_detail);
      for (const int child : (*node)->children) waiting.push_back({child, place, detail});
      if ((*node)->mesh < 0) continue;
      const auto mesh = GltfDocument::item(gltf.meshes, (*node)->mesh, "mesh");
      BERM_TRY(mesh);
      for (const tinygltf::Primitive& primitive : (*mesh)->primitives)
        BERM_TRY(add(primitive, place, detail));
    }
    if (details_.empty()) return fail("has no triangles");
    return std::move(details_);
  }

 private:
  /// Empty if the primitive lacks it.
  Result<std::vector<double>> attribute(const tinygltf::Primitive& primitive,
                                        const std::string& name, int width,
                                        std::size_t count) const {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) return std::vector<double>();
    const Result<std::size_t> own = document_.count_of(found->second);
    BERM_TRY(own);
    if (*own != count)
      return fail(ErrorCode::damaged, "is damaged: {} is not given for each vertex", name);
    return document_.numbers(found->second, width);
  }

  Result<std::vector<double>> corners_of(const tinygltf::Primitive& primitive, std::size_t count) {
    const Result<std::size_t> listed =
        primitive.indices < 0 ? count : document_.count_of(primitive.indices);
    BERM_TRY(listed);
    BERM_TRY(require_model_size(vertices_ += count, triangles_ += *listed / 3));
    Result<std::vector<double>> corners = std::vector<double>(*listed);
    std::iota(corners->begin(), corners->end(), 0);
    if (primitive.indices >= 0) corners = document_.numbers(primitive.indices, 1);
    BERM_TRY(corners);
    if (!std::ranges::all_of(*corners,
                             [&](double at) { return at >= 0 && at < static_cast<double>(count); }))
      return fail(ErrorCode::damaged, "is damaged: a triangle has a vertex that is not there");
    return triangles_of(std::move(*corners), primitive.mode);
  }

  Result<void> add(const tinygltf::Primitive& primitive, const NodePlace& place, int detail) {
    const auto position = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || position == primitive.attributes.end())
      return {};
    const Result<std::size_t> count = document_.count_of(position->second);
    BERM_TRY(count);
    const Result<std::vector<double>> corners = corners_of(primitive, *count);
    BERM_TRY(corners);
    const Result<GltfMaterials::Use> use = materials_.use(primitive.material);
    BERM_TRY(use);
    const std::array arrays{
        attribute(primitive, "POSITION", 3, *count), attribute(primitive, "NORMAL", 3, *count),
        attribute(primitive, use->uv_set, 2, *count), attribute(primitive, "COLOR_0", 3, *count)};
    for (const auto& array : arrays) BERM_TRY(array);
    if (corners->size() < 3) return {};
    TexturedModel::Part& part = details_[detail][use->material];
    part.material = use->material;
    const auto vector = [&](std::size_t which, std::size_t vertex) {
      const double* numbers = &(*arrays[which])[3 * vertex];
      return Vec3{numbers[0], numbers[1], numbers[2]};
    };
    // Every corner gets a vertex of its own here, and equal ones are joined afterwards.
    for (std::size_t first = 0; first + 2 < corners->size(); first += 3) {
      std::array<std::size_t, 3> own{};
      for (std::size_t i = 0; i < 3; ++i)
        own[place.mirrors() ? 2 - i : i] = static_cast<std::size_t>((*corners)[first + i]);
      const Vec3 flat = cross(place.way(vector(0, own[1]) - vector(0, own[0])),
                              place.way(vector(0, own[2]) - vector(0, own[0])));
      for (const std::size_t vertex : own) {
        part.positions.push_back(in_floats(place.origin + place.way(vector(0, vertex))));
        part.normals.push_back(
            unit_or_up(arrays[1]->empty() ? flat : place.normal(vector(1, vertex))));
        const Vec3 uv = arrays[2]->empty()
                            ? Vec3{}
                            : Vec3{(*arrays[2])[2 * vertex], (*arrays[2])[2 * vertex + 1], 1};
        const auto [a, b, c, d, e, f] = use->uv_rows;
        const auto [u, v, unused] = in_floats({dot(uv, {a, b, c}), dot(uv, {d, e, f}), 0});
        part.uvs.push_back({u, v});
        part.colours.push_back(in_floats(arrays[3]->empty() ? Vec3{1, 1, 1} : vector(3, vertex)));
        for (float& share : part.colours.back()) share = std::clamp(share, 0.0F, 1.0F);
      }
    }
    return {};
  }

  const GltfDocument& document_;
  GltfMaterials materials_;
  Details details_;
  std::size_t vertices_ = 0;
  std::size_t triangles_ = 0;
};

Result<void> add_details_in(const std::filesystem::path& file, TexturedModel& model,
                            const Log& log) {
  const Result<GltfDocument> document = GltfDocument::open(file);
  BERM_TRY(document);
  Result<SceneReader::Details> details = SceneReader(*document, model, log).read();
  BERM_TRY(details);
  std::vector<TexturedModel::Part> always;
  for (auto& [number, parts] : *details) {
    std::vector<TexturedModel::Part> own = always;
    for (auto& [material, part] : parts) own.push_back(indexed(std::move(part)));
    if (number < 0 && details->size() > 1) {
      always = std::move(own);
    } else if (model.details.size() < model_details) {
      model.details.push_back(std::move(own));
    } else {
      log(fmt::format("a model has {} levels of detail; the coarser ones are left out",
                      model_details));
      break;
    }
  }
  return validate(model);
}

}  // namespace

Result<TexturedModel> read_model(const std::vector<std::filesystem::path>& files, const Log& log) {
  if (files.empty() || files.size() > model_details) {
    return fail("{} model files are given; give 1 to {}, from the finest to the coarsest",
                files.size(), model_details);
  }
  TexturedModel model;
  for (const std::filesystem::path& file : files) {
    BERM_TRY(require_input_file(file));
    const Result<void> read = add_details_in(file, model, [&](std::string_view line) {
      if (log) log(fmt::format("{}: {}", file.string(), line));
    });
    if (!read) return within(file.string(), read.error());
  }
  add_coarser_details(model);
  return model;
}

}  // namespace berm
