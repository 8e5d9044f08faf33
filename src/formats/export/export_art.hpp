#pragma once

#include <map>
#include <mutex>
#include <string>

#include <berm/snapshot.hpp>

namespace berm {

/// A world's textures and models as the files of an export hold them. Each is made once, when it is
/// first asked for, by any thread.
class ExportArt {
 public:
  /// The bytes of a PNG or a JPEG; empty where there is none.
  using Encoded = std::string;

  struct Material {
    Encoded albedo;
    /// These two only if they are the world's own, and are not even. Roughness is in green.
    Encoded normal;
    Encoded roughness_map;
    double roughness = 1;
    /// Of one repeat, across and down, in metres.
    Vec2 size;
  };

  struct Model {
    /// With one level of detail, and no images.
    TexturedModel shape;
    std::vector<Encoded> images;
    /// How far any vertex is from its origin.
    double reach = 0;
  };

  /// Larger images are scaled down to `most_side`.
  explicit ExportArt(Snapshot ground, int most_side = limits::image_side)
      : ground_(std::move(ground)), most_side_(most_side) {}

  Result<const Material*> material(const std::string& name) const;
  /// The mean of its albedo, in linear red, green and blue.
  Result<const Vec3*> colour(const std::string& material) const;
  /// The type's own, or the built-in one.
  Result<const Model*> model(std::size_t type) const;

 private:
  template <class Key, class Value, class Make>
  Result<const Value*> kept(std::map<Key, Value>& known, const Key& key, Make make) const;

  Snapshot ground_;
  int most_side_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Material> materials_;
  mutable std::map<std::string, Vec3> colours_;
  mutable std::map<std::size_t, Model> models_;
};

/// A picture of the ground from above, with a pixel for each post of a level.
struct ColourMap {
  static Result<ColourMap> of(const Snapshot& ground, const ExportArt& art, const Area& area,
                              int level);

  /// The outer edges of its pixels.
  Area area;
  ExportArt::Encoded picture;
};

}  // namespace berm
