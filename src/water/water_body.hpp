#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <berm/edit.hpp>

#include "ground/archive.hpp"
#include "ground/source.hpp"

namespace berm {

/// Level water: a lake, or the sea, which has no name and no shore. Immutable.
class WaterBody {
 public:
  static Result<std::shared_ptr<const WaterBody>> sea(double level);
  static Result<std::shared_ptr<const WaterBody>> lake(const Lake& lake);
  static Result<std::shared_ptr<const WaterBody>> load(const Archive& archive, const Hash& hash);

  /// `shore` is in whole millimetres.
  WaterBody(std::string name, std::int32_t level_mm, std::vector<Vec2> shore);

  const std::string& name() const { return name_; }
  bool is_sea() const { return shore_.empty(); }
  std::int32_t level_mm() const { return level_mm_; }
  Lake as_lake() const;

  /// Holds every cell that has a post of it.
  Area area(const Grid& grid) const;

  /// Of a lake: raises to its level the posts that are inside its shore, or within a cell's
  /// diagonal of it.
  void flood(const Grid& grid, const Window& window, std::span<std::int32_t> heights) const;

  const Hash& hash() const { return hash_; }
  Result<void> save(Archive& archive) const;

 private:
  Record record() const;

  std::string name_;
  std::int32_t level_mm_;
  std::vector<Vec2> shore_;
  Area bounds_;
  Hash hash_;
};

/// In the order of their names, so the sea comes first.
using Waters = std::vector<std::shared_ptr<const WaterBody>>;

/// Surface::water. `waters` must outlive it.
std::unique_ptr<const SurfaceSource> make_water_surface(const Waters& waters, const Grid& grid);

}  // namespace berm
