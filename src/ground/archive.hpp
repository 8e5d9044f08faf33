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
Hash hash_of_record(std::span<const Hash> links, std::span<const std::byte> payload);

/// Writes a record's payload and its links side by side.
class RecordWriter : public ByteWriter {
 public:
  void link(const Hash& hash) { links_.push_back(hash); }
  Record take_record() { return {std::move(links_), take()}; }

 private:
  std::vector<Hash> links_;
};

/// Reads them in the same order, from a record that outlives it. It is safe on any record.
class RecordReader : public ByteReader {
 public:
  explicit RecordReader(const Record& record) : ByteReader(record.payload), links_(record.links) {}

  Hash get_link() {
    if (links_.empty()) {
      reject();
      return {};
    }
    const Hash first = links_.front();
    links_ = links_.subspan(1);
    return first;
  }

  std::size_t links_left() const { return links_.size(); }

 private:
  std::span<const Hash> links_;
};

/// A record with no links that stands at a leaf of a TileMap, as a plane does: a plot of instances,
/// say.
using TileRecord = std::shared_ptr<const Record>;

/// The error for a record that has its checksum but does not say what it should.
Error malformed(std::string_view what, const Hash& hash);

/// Gives planes by their hashes, to any thread. What it reads has been verified against them.
class PlaneSource {
 public:
  virtual ~PlaneSource() = default;

  virtual Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const = 0;
};

/// Keeps a plane in its pool for as long as a copy of it lives.
using Hold = std::shared_ptr<const void>;

/// The planes and tile records that edits make and replace. One that is held can always be read,
/// wherever it has been put meanwhile; one that is not costs nothing.
class PlanePool : public PlaneSource {
 public:
  virtual Result<Hold> add(const Hash& hash, std::shared_ptr<const Plane> plane) = 0;
  virtual Result<Hold> add(const Hash& hash, TileRecord tile_record) = 0;
  virtual Result<TileRecord> tile_record(const Hash& hash) const = 0;
  /// For one of the world's file.
  virtual Hold hold_saved(const Hash& hash) = 0;
};

/// Holds blobs. Any thread may call it.
class Archive : public PlaneSource {
 public:
  /// If it has a record, nothing that the record links to need be put.
  virtual Result<bool> has(const Hash& hash) const = 0;
  virtual Result<Record> record(const Hash& hash) const = 0;

  /// Adds a blob, unless it is there already.
  virtual Result<Hash> put(const Record& record) = 0;
  virtual Result<Hash> put(const Plane& plane) = 0;
};

}  // namespace berm
