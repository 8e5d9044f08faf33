#pragma once

#include <map>

#include <berm/scene.hpp>

#include "render/mesh_part.hpp"

namespace berm {

/// The parts of each level of detail.
using UploadedModel = std::array<std::vector<std::shared_ptr<const Geometry>>, 4>;

/// The models of instance types, each uploaded when a tile first has it.
class Models {
 public:
  Result<std::shared_ptr<const UploadedModel>> of(const Snapshot& ground, std::size_t type);
  /// For when the world's own models may have changed.
  void clear() { models_.clear(); }

 private:
  /// By all that a model is made from, beside the world's art.
  using Key = std::tuple<std::string, std::optional<InstanceType::Model>, std::optional<double>>;

  std::map<Key, std::shared_ptr<const UploadedModel>> models_;
};

}  // namespace berm
