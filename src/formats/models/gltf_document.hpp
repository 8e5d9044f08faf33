#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include <tiny_gltf.h>

#include <berm/art.hpp>
#include <berm/result.hpp>

namespace berm {

/// A .glb or a .gltf, with the files that it names. Nothing in it is trusted: each index and each
/// range is checked as it is used.
class GltfDocument {
 public:
  /// It reads no file outside the folder of this one.
  static Result<GltfDocument> open(const std::filesystem::path& file);

  const tinygltf::Model& model() const { return model_; }

  template <class T>
  static Result<const T*> item(const std::vector<T>& list, int index, std::string_view what) {
    if (index >= 0 && index < std::ssize(list)) return &list[index];
    return fail(ErrorCode::damaged, "is damaged: it names {} {}, and has {}", what, index,
                list.size());
  }

  /// How many elements an accessor has.
  Result<std::size_t> count_of(int accessor) const;
  /// The first `width` parts of each of those. Whole numbers that are normalised become shares.
  Result<std::vector<double>> numbers(int accessor, int width) const;
  Result<RgbaImage> image(int index) const;

 private:
  Result<std::span<const unsigned char>> bytes_of(int view) const;

  tinygltf::Model model_;
};

}  // namespace berm
