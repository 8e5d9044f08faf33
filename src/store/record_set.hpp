#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "base/try.hpp"
#include "ground/archive.hpp"

namespace berm {

/// An archive of records alone, in memory: how features travel in undo steps and patches.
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

}  // namespace berm
