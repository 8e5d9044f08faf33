#include "art/models.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "art/images.hpp"
#include "base/require.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

constexpr std::size_t max_model_parts = 1024;
constexpr float farthest_vertex = 10e3;

template <std::size_t size>
bool are_within(const std::vector<std::array<float, size>>& vectors, float least, float most) {
  return std::ranges::all_of(vectors, [&](const std::array<float, size>& vector) {
    return std::ranges::all_of(vector, [&](float each) { return each >= least && each <= most; });
  });
}

Result<void> validate(const TexturedModel::Part& part, std::size_t materials) {
  const std::size_t count = part.positions.size();
  const auto fits = [&](const auto& list) { return list.empty() || list.size() == count; };
  if (part.material >= materials)
    return fail("a part has material {}, and there are {}", part.material, materials);
  if (part.normals.size() != count || !fits(part.uvs) || !fits(part.colours))
    return fail("a part has {} positions, and another number of normals, uvs or colours", count);
  if (part.indices.empty() || part.indices.size() % 3 != 0)
    return fail("a part has {} indices; it needs three for each triangle", part.indices.size());
  if (const std::uint32_t last = std::ranges::max(part.indices); last >= count)
    return fail("a triangle has vertex {}, and there are {}", last, count);
  if (!are_within(part.positions, -farthest_vertex, farthest_vertex)) {
    return fail("a vertex is not a number, or is over {} m from the origin; save it in metres",
                farthest_vertex);
  }
  if (are_within(part.normals, -1.01F, 1.01F) && are_within(part.uvs, -1e9, 1e9) &&
      are_within(part.colours, 0, 1))
    return {};
  return fail("a normal, a uv or a colour is not a number, or is out of its range");
}

Result<void> validate(const TexturedModel::Material& material, std::size_t images) {
  if (!material.name.empty()) BERM_TRY(require_name("a material's name", material.name));
  for (const float share : material.colour) BERM_TRY(require_range("a colour", share, 0, 1));
  for (const float share : {material.roughness, material.metalness, material.alpha_cutoff})
    BERM_TRY(require_range("a roughness, metalness or alpha cutoff", share, 0, 1));
  for (const auto& image : {material.albedo_image, material.normal_image, material.surface_image}) {
    if (image && *image >= images)
      return fail("a material has image {}, and there are {}", *image, images);
  }
  return {};
}

template <class T>
void get_list(ByteReader& in, std::vector<T>& list) {
  const std::span<const std::byte> bytes = in.get_bytes();
  if (bytes.size() % sizeof(T) != 0) in.reject();
  list.resize(bytes.size() / sizeof(T));
  if (!list.empty()) std::memcpy(list.data(), bytes.data(), list.size() * sizeof(T));
}

/// Calls `visit` for each of a part's arrays, in the order in which they are stored.
void each_array(auto& part, auto visit) {
  visit(part.positions);
  visit(part.normals);
  visit(part.uvs);
  visit(part.colours);
  visit(part.indices);
}

}  // namespace

Result<void> require_model_size(std::size_t vertices, std::size_t triangles) {
  if (std::max(vertices, triangles) <= limits::model_vertices) return {};
  return fail(ErrorCode::limit, "has more than {} {}, which is the limit for a model; decimate it",
              limits::model_vertices, triangles > vertices ? "triangles" : "vertices");
}

Result<void> validate(const TexturedModel& model) {
  if (model.details.empty() || model.details.size() > model_details)
    return fail("has {} levels of detail; give it 1 to {}", model.details.size(), model_details);
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  for (const std::vector<TexturedModel::Part>& parts : model.details) {
    if (parts.empty()) return fail("has no triangles");
    BERM_TRY(require_within_limit(
        "the number of parts or materials",
        static_cast<double>(std::max(parts.size(), model.materials.size())), 1, max_model_parts));
    for (const TexturedModel::Part& part : parts) {
      BERM_TRY(require_model_size(vertices += part.positions.size(),
                                  triangles += part.indices.size() / 3));
      BERM_TRY(validate(part, model.materials.size()));
    }
  }
  for (const TexturedModel::Material& material : model.materials)
    BERM_TRY(validate(material, model.images.size()));
  double pixels = 0;
  for (const RgbaImage& image : model.images) {
    if (const Result<void> sound = validate(image); !sound)
      return within("an image", sound.error());
    pixels += image.width * image.height;
  }
  return require_within_limit("the number of its images' pixels", pixels, 0, limits::model_pixels);
}

double height_of(const TexturedModel& model) {
  float top = 0;
  float bottom = 0;
  for (const TexturedModel::Part& part : model.details.front()) {
    for (const auto& [x, y, z] : part.positions) {
      top = std::max(top, z);
      bottom = std::min(bottom, z);
    }
  }
  constexpr double least = 0.001;
  return std::max<double>(top >= least ? top : -bottom, least);
}

Bytes encode_shape(const TexturedModel& model) {
  ByteWriter out;
  out.put_count(model.materials.size());
  for (const TexturedModel::Material& material : model.materials) {
    out.put_text(material.name);
    const auto [red, green, blue, alpha] = material.colour;
    out.put(red, green, blue, alpha, material.roughness, material.metalness, material.alpha_cutoff);
    out.put_count(material.is_two_sided ? 1 : 0);
    for (const auto& image : {material.albedo_image, material.normal_image, material.surface_image})
      out.put_count(image ? *image + 1 : 0);
  }
  for (const std::vector<TexturedModel::Part>& parts : model.details) {
    out.put_count(parts.size());
    for (const TexturedModel::Part& part : parts) {
      out.put(part.material);
      each_array(part, [&](const auto& list) { out.put_bytes(std::as_bytes(std::span(list))); });
    }
  }
  return out.take();
}

std::optional<TexturedModel> decode_shape(std::span<const std::byte> bytes,
                                          std::vector<RgbaImage> images) {
  ByteReader in(bytes);
  const auto count = [&] { return std::min(in.get_size(), max_model_parts + 1); };
  TexturedModel model{.images = std::move(images)};
  model.materials.resize(count());
  for (TexturedModel::Material& material : model.materials) {
    material.name = in.get_text();
    auto& [red, green, blue, alpha] = material.colour;
    in.get_into(red, green, blue, alpha, material.roughness, material.metalness,
                material.alpha_cutoff);
    material.is_two_sided = in.get_count() != 0;
    for (auto* image : {&material.albedo_image, &material.normal_image, &material.surface_image}) {
      if (const std::uint64_t number = in.get_count(); number > 0)
        *image = static_cast<std::uint32_t>(number - 1);
    }
  }
  while (!in.at_end() && model.details.size() < model_details) {
    for (TexturedModel::Part& part : model.details.emplace_back(count())) {
      in.get_into(part.material);
      each_array(part, [&](auto& list) { get_list(in, list); });
    }
  }
  if (!in.complete() || !validate(model)) return std::nullopt;
  return model;
}

}  // namespace berm
