#include "store/record_set.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace berm {

Result<Record> RecordSet::record(const Hash& hash) const {
  const auto found = records_.find(hash);
  if (found == records_.end()) return fail(ErrorCode::damaged, "record {} is missing", hash.hex());
  return found->second;
}

Result<Hash> RecordSet::put(const Record& record) {
  return records_.try_emplace(hash_of(record), record).first->first;
}

Result<std::shared_ptr<const Plane>> RecordSet::plane(const Hash& hash) const {
  return fail(ErrorCode::damaged, "tile {} is missing", hash.hex());
}

Result<Hash> RecordSet::put(const Plane& /*plane*/) {
  return fail("a set of records takes no tiles");
}

void RecordSet::write(ByteWriter& out, const RecordSet& known) const {
  const auto is_new = [&](const auto& entry) { return !known.records_.contains(entry.first); };
  out.put_count(std::ranges::count_if(records_, is_new));
  for (const auto& entry : records_) {
    if (!is_new(entry)) continue;
    write_hashes(entry.second.links, out);
    out.put_bytes(entry.second.payload);
  }
}

void RecordSet::read(ByteReader& in) {
  for (std::size_t left = in.get_size(); left > 0 && !in.failed(); --left) {
    Record record{read_hashes(in), {}};
    const std::span<const std::byte> payload = in.get_bytes();
    record.payload.assign(payload.begin(), payload.end());
    const Hash hash = hash_of(record);
    records_[hash] = std::move(record);
  }
}

void write_hashes(std::span<const Hash> hashes, ByteWriter& out) {
  out.put_bytes(std::as_bytes(hashes));
}

std::vector<Hash> read_hashes(ByteReader& in) { return hashes_in(in.get_bytes()); }

}  // namespace berm
