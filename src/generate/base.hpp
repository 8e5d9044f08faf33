#pragma once

#include <memory>
#include <optional>

#include <berm/hash.hpp>
#include <berm/result.hpp>

#include "ground/archive.hpp"
#include "ground/source.hpp"

namespace berm {

class Scenery;

/// The ground that a world starts from: a recipe, or imported samples.
class Base : public HeightSource {
 public:
  /// The first byte of a base's record. It fixes both the record's layout and the heights that
  /// come of it, so a method that changes its output gets a new number.
  enum class Method : std::uint8_t { generated = 1, sampled = 2, detailed = 3, none = 4 };

  /// The base reads from `archive` for as long as it lives.
  static Result<std::shared_ptr<const Base>> load(std::shared_ptr<const Archive> archive,
                                                  const Hash& hash, const Grid& grid);

  /// Has no data anywhere: for a world of blocks alone.
  static const std::shared_ptr<const Base>& none();

  /// Adds the base's records. The archive must have its planes, if it has any.
  virtual Result<void> save(Archive& archive) const = 0;
  virtual Hash hash() const = 0;

  /// The posts that may have data; nothing if the base is endless.
  virtual std::optional<PostBox> extent() const = 0;

  /// Null if it has no recipe.
  virtual const Scenery* scenery() const { return nullptr; }
};

}  // namespace berm
