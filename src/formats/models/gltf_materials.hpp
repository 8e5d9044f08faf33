#pragma once

#include <map>

#include <berm/host.hpp>

#include "formats/models/gltf_document.hpp"

namespace berm {

/// Adds a document's materials to a model as they are first used, with their images.
class GltfMaterials {
 public:
  struct Use {
    /// In the model.
    std::uint32_t material = 0;
    /// The attribute that has its uvs, and two rows that take their (u, v, 1) to the true ones.
    std::string uv_set = "TEXCOORD_0";
    std::array<double, 6> uv_rows{1, 0, 0, 0, 1, 0};
  };

  GltfMaterials(const GltfDocument& document, TexturedModel& model, const Log& log)
      : document_(document), model_(model), log_(log) {}

  /// A primitive that has none gives -1.
  Result<Use> use(int index);

 private:
  Result<TexturedModel::Material> convert(const tinygltf::Material& material);
  Result<std::optional<std::uint32_t>> image_of(int texture);

  const GltfDocument& document_;
  TexturedModel& model_;
  const Log& log_;
  std::map<int, Use> uses_;
  std::map<int, std::uint32_t> images_;
};

}  // namespace berm
