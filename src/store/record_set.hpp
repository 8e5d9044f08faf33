#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "base/try.hpp"
#include "ground/archive.hpp"

namespace berm {

/// An archive of records alone, in memory: how features and water travel in undo steps and patches.
/// One thread at a time.
class RecordSet final : public Archive {
 public:
  Result<bool> has(const Hash& hash) const override { return records_.contains(hash); }
  Result<Record> record(const Hash& hash) const override;
  Result<Hash> put(const Record& record) override;
  Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const override;
  Result<Hash> put(const Plane& plane) override;

  /// Writes the records that `known` lacks.
  void write(ByteWriter& out, const RecordSet& known = {}) const;
  /// Adds those that were written.
  void read(ByteReader& in);

 private:
  std::map<Hash, Record> records_;
};

void write_hashes(std::span<const Hash> hashes, ByteWriter& out);
std::vector<Hash> read_hashes(ByteReader& in);

template <class Parts>
std::vector<Hash> hashes_of(const Parts& parts) {
  std::vector<Hash> hashes;
  hashes.reserve(parts.size());
  for (const auto& part : parts) hashes.push_back(part->hash());
  return hashes;
}

/// The features or waters that have the given hashes: those of `known`, or else loaded.
template <class Part>
Result<std::vector<std::shared_ptr<const Part>>> gather(
    std::span<const Hash> hashes, std::span<const std::shared_ptr<const Part>> known,
    const Archive& archive) {
  std::map<Hash, std::shared_ptr<const Part>> by_hash;
  for (const auto& part : known) by_hash[part->hash()] = part;
  std::vector<std::shared_ptr<const Part>> parts;
  for (const Hash& hash : hashes) {
    const auto found = by_hash.find(hash);
    const auto part = found != by_hash.end() ? found->second : Part::load(archive, hash);
    BERM_TRY(part);
    parts.push_back(*part);
  }
  return parts;
}

}  // namespace berm
