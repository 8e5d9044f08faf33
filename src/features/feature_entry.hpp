#pragma once

#include <cmath>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/lazy.hpp"
#include "features/feature.hpp"

namespace berm {

/// Orders the features of one stack: the higher lies over the lower. Labels depend on how a stack
/// came to be, so nothing that is hashed or sent may hold one.
using Label = std::uint64_t;
inline constexpr Label above_all = Label{1} << 63U;

/// What an index knows of one or more features without reading them.
struct FeatureBounds {
  Area area{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  /// As Feature::range, Feature::water_range and Feature::mouth_size give them.
  HeightRange heights;
  HeightRange water;
  double mouth_size = 0;

  static FeatureBounds of(const Feature& feature);
  void include(const FeatureBounds& other);

  void write(ByteWriter& out) const;
  static FeatureBounds read(ByteReader& in);
};

/// Where the features of a saved stack are read from. Each is read once, however it is found.
class FeatureSource : public std::enable_shared_from_this<FeatureSource> {
 public:
  struct Body {
    explicit Body(SharedFeature made) : feature(std::move(made)) {}
    explicit Body(std::shared_ptr<FeatureSource> from) : source(std::move(from)) {}

    Lazy<SharedFeature> feature;
    /// Null for one that was made in memory.
    std::shared_ptr<FeatureSource> source;
  };

  FeatureSource(std::shared_ptr<const Archive> archive, FeatureKinds kinds)
      : archive_(std::move(archive)), kinds_(kinds) {}

  const Archive& archive() const { return *archive_; }
  Result<SharedFeature> load(const Hash& hash) const {
    return load_feature(kinds_, *archive_, hash);
  }
  std::shared_ptr<const Body> body_of(const Hash& hash);

 private:
  std::shared_ptr<const Archive> archive_;
  FeatureKinds kinds_;
  std::mutex mutex_;
  std::unordered_map<Hash, std::weak_ptr<const Body>, HashHasher> bodies_;
};

/// A feature as a stack holds it. The feature itself may still be in the file.
struct FeatureEntry {
  /// The stack gives it its label.
  static FeatureEntry of(SharedFeature feature);

  /// Reads it if need be. It lives as long as any copy of this entry.
  Result<const Feature*> feature() const;
  Result<void> save(Archive& archive) const;

  std::string name;
  Label label = 0;
  Hash hash;
  FeatureBounds bounds;
  std::shared_ptr<const FeatureSource::Body> body;
};

}  // namespace berm
