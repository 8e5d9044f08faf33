#include "ground/archive.hpp"

#include "base/hash.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

constexpr std::uint64_t plane_seed = 0;
constexpr std::uint64_t record_seed = 1;

}  // namespace

Hash hash_of(const Plane& plane) { return hash_of(std::as_bytes(std::span(plane)), plane_seed); }

Hash hash_of(const Record& record) {
  ByteWriter out;
  out.put_bytes(std::as_bytes(std::span(record.links)));
  out.put_bytes(record.payload);
  return hash_of(out.bytes(), record_seed);
}

Error malformed(std::string_view what, const Hash& hash) {
  return fail("the file is damaged: {} {} is malformed", what, hash.hex());
}

}  // namespace berm
