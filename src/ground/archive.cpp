#include "ground/archive.hpp"

#include "base/hash.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

constexpr std::uint64_t plane_seed = 0;
constexpr std::uint64_t record_seed = 1;

}  // namespace

Hash hash_of(const Plane& plane) { return hash_of(std::as_bytes(std::span(plane)), plane_seed); }

Hash hash_of_record(std::span<const Hash> links, std::span<const std::byte> payload) {
  ByteWriter out;
  out.reserve(links.size_bytes() + payload.size() + 2 * max_count_bytes);
  out.put_bytes(std::as_bytes(links));
  out.put_bytes(payload);
  return hash_of(out.bytes(), record_seed);
}

Hash hash_of(const Record& record) { return hash_of_record(record.links, record.payload); }

Error malformed(std::string_view what, const Hash& hash) {
  return fail(ErrorCode::damaged, "{} {} is damaged: it is malformed", what, hash.hex());
}

}  // namespace berm
