#pragma once

#include <memory>
#include <vector>

#include "generate/base.hpp"
#include "generate/refine.hpp"
#include "ground/tile_map.hpp"

namespace berm {

/// Imported ground. Samples are stored at their own resolution and refined on demand. Levels whose
/// posts are four or more samples apart are stored too, so that a far view reads no fine tile; that
/// adds a twelfth to the file.
class SampledBase final : public Base {
 public:
  struct Layout {
    std::int64_t columns = 0;
    std::int64_t rows = 0;
    Refinement refinement;

    static Result<Layout> of(const Record& record);
  };

  /// `coarse` are the stored levels, from `first_coarse_level()` on.
  SampledBase(std::shared_ptr<const Archive> archive, const Layout& layout, TileMap samples,
              std::vector<TileMap> coarse);

  Result<void> read(const Window& window, std::span<std::int32_t> heights) const override;
  HeightRange range(const PostBox& box) const override;
  Result<void> save(Archive& archive) const override;
  Hash hash() const override { return hash_of(record()); }
  std::optional<PostBox> extent() const override { return posts(); }

  PostBox posts() const;
  int first_coarse_level() const;

 private:
  Record record() const;
  Result<void> read_refined(const Window& window, std::span<std::int32_t> heights) const;

  std::shared_ptr<const Archive> archive_;
  Layout layout_;
  TileMap samples_;
  std::vector<TileMap> coarse_;
};

Result<std::shared_ptr<const Base>> load_sampled_base(const Record& record,
                                                      std::shared_ptr<const Archive> archive);

}  // namespace berm
