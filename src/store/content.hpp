#pragma once

#include <memory>
#include <string>
#include <vector>

#include <berm/grid.hpp>
#include <berm/hash.hpp>

#include "earthworks/feature.hpp"
#include "generate/base.hpp"
#include "ground/archive.hpp"

namespace berm {

/// From the bottom up.
using FeatureStack = std::vector<std::shared_ptr<const Feature>>;

/// All that a world is, and all that its hash covers. Its parts are immutable and shared, so a
/// copy with one part changed is cheap.
struct Content {
  Grid grid;
  std::string crs;
  std::vector<std::string> paint_layers{"grass", "dirt", "rock", "sand", "snow"};
  std::shared_ptr<const Base> base;
  FeatureStack features;
};

/// The hash of the content's record, and so the root of a Merkle tree over all of it.
Hash hash_of(const Content& content);

/// Puts the records that the archive lacks, and gives the content's hash.
Result<Hash> save_content(const Content& content, Archive& archive);

Result<Content> load_content(const std::shared_ptr<const Archive>& archive, const Hash& hash);

}  // namespace berm
