#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <berm/instances.hpp>

#include "blocks/block_set.hpp"
#include "blocks/built_in.hpp"
#include "ground/archive.hpp"

namespace berm {

/// The types that a world's tile records refer to by number. A published one is immutable. A
/// transaction changes a copy, at a cost for each type that does not depend on how many there are.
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

  explicit Catalogue(Entries entries);

  const Entries& entries() const { return entries_; }
  const BlockTable& block_table() const { return block_table_; }
  std::optional<std::size_t> find_instance_type(std::string_view name) const;
  std::optional<std::size_t> find_block_type(std::string_view name) const;

  /// Each takes the place of the one of its name, or goes at the end. After a failure the catalogue
  /// must be thrown away.
  Result<void> put(const InstanceType& type);
  Result<void> put(const BlockType& type);
  Result<void> put(const BlockAnimation& animation);
  Result<void> put(const AtlasInfo& atlas);
  Result<void> put(const BlockGrid& grid);

  /// After changes, brings the record and the hash up to date.
  void seal();
  const Record& record() const { return record_; }
  const Hash& hash() const { return hash_; }

 private:
  using Places = std::map<std::string, std::size_t, std::less<>>;

  template <class Entry>
  Result<void> put_named_by_types(std::vector<Entry>& entries, const Entry& entry);

  Entries entries_;
  Places instance_places_;
  Places block_places_;
  BlockTable block_table_;
  Record record_;
  Hash hash_;
};

inline constexpr std::size_t max_instance_types = 4096;

}  // namespace berm
