#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include <berm/art.hpp>

#include "store/content.hpp"

/// A world's textures and models lie on two record maps. One has each image and each shape, at a
/// place that its hash gives, so nothing is stored twice. The other has one record: the index.

namespace berm {

inline constexpr RecordMapKey art_index_key{RecordMapKey::Kind::art_index};
inline constexpr RecordMapKey art_files_key{RecordMapKey::Kind::art_files};

/// Where an image or a shape is stored; 0 for none.
using ArtId = std::uint64_t;

struct ArtIndex {
  struct Material {
    /// In the order of `texture_images`.
    std::array<ArtId, 3> images{};
    /// 0 if it is not set.
    double scale = 0;

    friend bool operator==(const Material&, const Material&) = default;
  };
  struct Model {
    ArtId shape = 0;
    std::vector<ArtId> images{};
    /// Of the shape as it is stored.
    double height = 1;

    friend bool operator==(const Model&, const Model&) = default;
  };

  std::map<std::string, Material, std::less<>> materials;
  /// By the names of instance types.
  std::map<std::string, Model, std::less<>> models;
};

inline constexpr std::array texture_images{&Textures::albedo, &Textures::normal,
                                           &Textures::roughness};

Result<ArtIndex> read_art_index(const Content& content);
/// Also takes away the images and shapes that only the former index used.
Result<void> write_art_index(const ArtIndex& index, Content& content);

/// Stores what encode_image or encode_shape gave.
Result<ArtId> put_art(Bytes bytes, Content& content);

/// These two give nothing for what a salvage has lost.
Result<std::optional<RgbaImage>> read_art_image(const Content& content, ArtId id);
Result<std::optional<TexturedModel>> read_art_model(const Content& content,
                                                    const ArtIndex::Model& entry);

}  // namespace berm
