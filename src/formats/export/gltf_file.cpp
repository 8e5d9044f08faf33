#include "formats/export/gltf_file.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>

#include "base/hash.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/pieces.hpp"

namespace berm {
namespace {

std::vector<double> numbers_of(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

tinygltf::Accessor accessor_of(int view, int component, int type, std::size_t count) {
  tinygltf::Accessor accessor;
  accessor.bufferView = view;
  accessor.componentType = component;
  accessor.type = type;
  accessor.count = count;
  return accessor;
}

}  // namespace

GltfFile::GltfFile(const ExportJob& job)
    : corner_{job.area.min.x, job.area.min.y, 0}, curvature_(job.curvature) {
  model_.asset.version = "2.0";
  model_.asset.generator = fmt::format("Berm {}", version());
  model_.buffers.emplace_back();
  model_.defaultScene = 0;
  model_.scenes.emplace_back().nodes = {0};
  model_.nodes.emplace_back().name = "ground";
  model_.nodes[0].translation = numbers_of(y_up(corner_ - job.origin));
  if (job.origin == Vec3{}) return;
  const std::vector<double> origin = numbers_of(job.origin);
  model_.asset.extras = tinygltf::Value(tinygltf::Value::Object{
      {"origin", tinygltf::Value(tinygltf::Value::Array(origin.begin(), origin.end()))}});
}

tinygltf::Node& GltfFile::add_node(const std::string& name, Vec3 origin, int mesh) {
  model_.nodes[0].children.push_back(static_cast<int>(model_.nodes.size()));
  tinygltf::Node& node = model_.nodes.emplace_back();
  node.name = name;
  node.translation = numbers_of(y_up((curvature_ ? curvature_(origin) : origin) - corner_));
  node.mesh = mesh;
  return node;
}

int GltfFile::add_view(std::span<const std::byte> bytes, int target) {
  std::vector<unsigned char>& data = model_.buffers[0].data;
  tinygltf::BufferView view;
  view.buffer = 0;
  view.byteOffset = data.size();
  view.byteLength = bytes.size();
  view.target = target;
  data.resize(data.size() + (bytes.size() + 3) / 4 * 4);
  std::memcpy(&data[view.byteOffset], bytes.data(), bytes.size());
  return append(model_.bufferViews, std::move(view));
}

int GltfFile::add_floats(std::span<const float> values, int width, int target) {
  static_assert(TINYGLTF_TYPE_VEC2 == 2 && TINYGLTF_TYPE_VEC3 == 3 && TINYGLTF_TYPE_VEC4 == 4);
  tinygltf::Accessor accessor =
      accessor_of(add_view(std::as_bytes(values), target), TINYGLTF_COMPONENT_TYPE_FLOAT, width,
                  values.size() / width);
  accessor.minValues.assign(width, HUGE_VAL);
  accessor.maxValues.assign(width, -HUGE_VAL);
  for (std::size_t first = 0; first < values.size(); first += width) {
    for (int i = 0; i < width; ++i) {
      accessor.minValues[i] = std::min<double>(accessor.minValues[i], values[first + i]);
      accessor.maxValues[i] = std::max<double>(accessor.maxValues[i], values[first + i]);
    }
  }
  return append(model_.accessors, std::move(accessor));
}

int GltfFile::add_vectors(std::span<const Vec3> vectors, int target) {
  std::vector<float> values;
  values.reserve(3 * vectors.size());
  for (const Vec3 vector : vectors) {
    const auto [x, y, z] = y_up(vector);
    for (const double value : {x, y, z}) values.push_back(static_cast<float>(value));
  }
  return add_floats(values, 3, target);
}

int GltfFile::add_positions(std::vector<Vec3> offsets, Vec3 origin, int target) {
  if (curvature_) {
    const Vec3 base = curvature_(origin);
    for (Vec3& offset : offsets) offset = curvature_(origin + offset) - base;
  }
  return add_vectors(offsets, target);
}

int GltfFile::add_bytes(std::span<const std::array<std::uint8_t, 4>> values, bool normalized) {
  tinygltf::Accessor accessor =
      accessor_of(add_view(std::as_bytes(values), TINYGLTF_TARGET_ARRAY_BUFFER),
                  TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, TINYGLTF_TYPE_VEC4, values.size());
  accessor.normalized = normalized;
  return append(model_.accessors, std::move(accessor));
}

int GltfFile::add_indices(std::span<const std::uint16_t> indices) {
  return add_indices(std::as_bytes(indices), TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                     indices.size());
}

int GltfFile::add_indices(std::span<const std::uint32_t> indices) {
  if (std::ranges::max(indices) < UINT16_MAX)
    return add_indices(std::vector<std::uint16_t>(indices.begin(), indices.end()));
  return add_indices(std::as_bytes(indices), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, indices.size());
}

int GltfFile::add_indices(std::span<const std::byte> bytes, int component, std::size_t count) {
  // Most tiles are whole, and so share one list.
  const auto [known, is_new] = index_lists_.try_emplace(hash_of(bytes));
  if (!is_new) return known->second;
  const int view = add_view(bytes, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
  return known->second =
             append(model_.accessors, accessor_of(view, component, TINYGLTF_TYPE_SCALAR, count));
}

int GltfFile::add_tangents(std::span<const Vec3> positions, std::span<const Vec3> normals,
                           std::span<const std::array<float, 2>> uvs,
                           std::span<const std::uint32_t> indices) {
  std::vector<std::array<Vec3, 2>> ways(positions.size());
  for (auto corners = indices.begin(); corners != indices.end(); corners += 3) {
    const auto run = [&](int to) { return positions[corners[to]] - positions[corners[0]]; };
    const auto rise = [&](int to, int axis) {
      return double{uvs[corners[to]][axis]} - uvs[corners[0]][axis];
    };
    const double hand = rise(1, 0) * rise(2, 1) < rise(2, 0) * rise(1, 1) ? -1 : 1;
    for (int i = 0; i < 3; ++i) {
      auto& [right, down] = ways[corners[i]];
      right = right + (run(1) * rise(2, 1) - run(2) * rise(1, 1)) * hand;
      down = down + (run(2) * rise(1, 0) - run(1) * rise(2, 0)) * hand;
    }
  }
  std::vector<float> values;
  for (std::size_t vertex = 0; vertex < ways.size(); ++vertex) {
    const auto& [right, down] = ways[vertex];
    const Vec3 normal = normals[vertex];
    const Vec3 flat = right - normal * dot(right, normal);
    const Vec3 tangent = length(flat) > 1e-20 ? normalized(flat) : Vec3{1, 0, 0};
    const auto [x, y, z] = y_up(tangent);
    for (const double value : {x, y, z, dot(cross(normal, tangent), down) > 0 ? -1.0 : 1.0})
      values.push_back(static_cast<float>(value));
  }
  return add_floats(values, 4);
}

int GltfFile::add_texture(std::string_view picture, Sampling sampling) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(picture));
  const auto [known, is_new] = textures_.try_emplace({hash_of(bytes), sampling});
  if (!is_new) return known->second;
  tinygltf::Sampler sampler;
  sampler.magFilter = sampling == Sampling::pixelated ? TINYGLTF_TEXTURE_FILTER_NEAREST
                                                      : TINYGLTF_TEXTURE_FILTER_LINEAR;
  sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
  if (sampling == Sampling::clamped)
    sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
  tinygltf::Image image;
  image.mimeType = picture.starts_with("\x89PNG") ? "image/png" : "image/jpeg";
  image.bufferView = add_view(bytes);
  tinygltf::Texture texture;
  texture.sampler =
      static_cast<int>(std::ranges::find(model_.samplers, sampler) - model_.samplers.begin());
  if (texture.sampler == std::ssize(model_.samplers)) model_.samplers.push_back(sampler);
  texture.source = append(model_.images, std::move(image));
  return known->second = append(model_.textures, std::move(texture));
}

void GltfFile::use_extension(const std::string& name) {
  if (std::ranges::count(model_.extensionsUsed, name) == 0) model_.extensionsUsed.push_back(name);
}

Result<void> GltfFile::require_room(const ExportJob& job) const {
  if (model_.buffers[0].data.size() < std::size_t{2} << 30U) return {};
  return fail(ErrorCode::limit, "{}: would pass 2 GiB, the limit for a glb; export a smaller area",
              job.name);
}

Result<void> GltfFile::write(const ExportJob& job) const {
  std::ofstream out(job.path, std::ios::binary);
  constexpr bool pretty = false;
  constexpr bool binary = true;
  const bool written = tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, out, pretty, binary);
  out.close();
  if (!written || !out) return cannot_write(job.name);
  return {};
}

}  // namespace berm
