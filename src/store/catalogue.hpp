#pragma once

#include <memory>
#include <vector>

#include <berm/instances.hpp>

#include "blocks/block_set.hpp"
#include "blocks/built_in.hpp"
#include "ground/archive.hpp"

namespace berm {

/// The types that a world's parcels refer to by number. Immutable.
class Catalogue {
 public:
  struct Entries {
    std::vector<InstanceType> instance_types;
    /// Valid.
    BlockSet blocks = built_in_blocks();
  };

  static std::shared_ptr<const Catalogue> of(Entries entries);
  /// Safe on any bytes.
  static Result<std::shared_ptr<const Catalogue>> read(std::span<const std::byte> bytes);

  const Entries& entries() const { return entries_; }
  const BlockTable& block_table() const { return block_table_; }
  const Record& record() const { return record_; }
  const Hash& hash() const { return hash_; }

  explicit Catalogue(Entries entries);

 private:
  Entries entries_;
  BlockTable block_table_;
  Record record_;
  Hash hash_;
};

inline constexpr std::size_t max_instance_types = 4096;

}  // namespace berm
