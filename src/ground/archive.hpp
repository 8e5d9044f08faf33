#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <berm/grid.hpp>
#include <berm/hash.hpp>
#include <berm/result.hpp>

#include "base/bytes.hpp"

/// What a world stores: immutable blobs, each known by the hash of its uncompressed content.

namespace berm {

/// One number for each post that a tile owns, in the order of a Window.
using Plane = std::array<std::int32_t, std::size_t{tile_cells} * tile_cells>;

Hash hash_of(const Plane& plane);

/// Every other blob. Its links stand apart from its payload, so that an archive can copy, check
/// and collect records without knowing what they mean.
struct Record {
  std::vector<Hash> links;
  Bytes payload;
};

Hash hash_of(const Record& record);

/// The error for a record that has its checksum but does not say what it should.
Error malformed(std::string_view what, const Hash& hash);

/// Holds blobs. Any thread may call it. What it returns has been verified against its hash.
class Archive {
 public:
  virtual ~Archive() = default;

  /// If it has a record, it has all that the record links to.
  virtual Result<bool> has(const Hash& hash) const = 0;
  virtual Result<Record> record(const Hash& hash) const = 0;
  virtual Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const = 0;

  /// Adds a blob, unless it is there already. A record comes after all that it links to.
  virtual Result<Hash> put(const Record& record) = 0;
  virtual Result<Hash> put(const Plane& plane) = 0;
};

}  // namespace berm
