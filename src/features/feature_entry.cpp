#include "features/feature_entry.hpp"

#include <berm/limits.hpp>

#include "base/spelling.hpp"
#include "base/vectors.hpp"

namespace berm {

FeatureBounds FeatureBounds::of(const Feature& feature) {
  const Area& own = feature.info().area;
  return {own, feature.range(own), feature.water_range(), feature.mouth_size(own)};
}

void FeatureBounds::include(const FeatureBounds& other) {
  area = joined(area, other.area);
  heights.include(other.heights);
  water.include(other.water);
  mouth_size = std::max(mouth_size, other.mouth_size);
}

void FeatureBounds::write(ByteWriter& out) const {
  out.put(area.min.x, area.min.y, area.max.x, area.max.y, heights, water, mouth_size);
}

FeatureBounds FeatureBounds::read(ByteReader& in) {
  FeatureBounds bounds;
  auto& [min, max] = bounds.area;
  in.get_into(min.x, min.y, max.x, max.y, bounds.heights, bounds.water, bounds.mouth_size);
  for (const double number : {min.x, min.y, max.x, max.y, bounds.mouth_size}) {
    if (!(std::abs(number) <= 2 * limits::coordinate)) in.reject();
  }
  return bounds;
}

std::shared_ptr<const FeatureSource::Body> FeatureSource::body_of(const Hash& hash) {
  const std::scoped_lock lock(mutex_);
  std::weak_ptr<const Body>& known = bodies_[hash];
  std::shared_ptr<const Body> body = known.lock();
  if (!body) known = body = std::make_shared<const Body>(shared_from_this());
  return body;
}

FeatureEntry FeatureEntry::of(SharedFeature feature) {
  FeatureEntry entry{feature->info().name, 0, feature->hash(), FeatureBounds::of(*feature)};
  entry.body = std::make_shared<const FeatureSource::Body>(std::move(feature));
  return entry;
}

Result<const Feature*> FeatureEntry::feature() const {
  const auto loaded = body->feature.get([&] { return body->source->load(hash); });
  if (!loaded) return within(name.empty() ? "the sea" : quote(name), loaded.error());
  return (*loaded)->get();
}

Result<void> FeatureEntry::save(Archive& archive) const {
  const Result<bool> stored = archive.has(hash);
  BERM_TRY(stored);
  if (*stored) return {};
  const Result<const Feature*> loaded = feature();
  BERM_TRY(loaded);
  return (*loaded)->save(archive);
}

}  // namespace berm
