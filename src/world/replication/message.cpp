#include "world/replication/message.hpp"

#include <algorithm>
#include <array>

#include <berm/world.hpp>

#include "base/hash.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

/// No text starts with the first byte.
constexpr std::array<std::uint8_t, 5> magic{0x89, 'B', 'e', 'r', 'm'};
constexpr std::uint8_t message_version = 2;

/// The magic, the version, the kind, the body's size and its checksum.
constexpr std::size_t header_bytes = magic.size() + 2 + 2 * sizeof(std::uint64_t);

std::string_view name_of_kind(MessageKind kind) {
  return name_in(
      {"", "patch", "repair's question", "repair's answer", "list of edits", "save game"}, kind);
}

bool starts_with_magic(std::span<const std::byte> bytes) {
  const std::size_t size = std::min(bytes.size(), magic.size());
  return std::ranges::equal(bytes.first(size), std::as_bytes(std::span(magic).first(size)));
}

}  // namespace

bool is_patch(std::span<const std::byte> bytes) {
  return !bytes.empty() && starts_with_magic(bytes);
}

Bytes seal(MessageKind kind, std::span<const std::byte> body) {
  ByteWriter out;
  out.put(magic, message_version, kind, std::uint64_t{body.size()}, hash_of(body).low);
  Bytes message = out.take();
  message.insert(message.end(), body.begin(), body.end());
  return message;
}

Result<std::span<const std::byte>> unseal(MessageKind kind, std::span<const std::byte> message) {
  const std::string_view name = name_of_kind(kind);
  if (!starts_with_magic(message)) return fail("it is not a Berm {}", name);
  if (message.size() < header_bytes) {
    return fail(ErrorCode::damaged, "the {} is cut short: it has only {} bytes", name,
                message.size());
  }
  ByteReader in(message.subspan(magic.size()));
  const auto version = in.get<std::uint8_t>();
  if (version < 1 || version > message_version) {
    return fail(ErrorCode::newer_version,
                "the {} has version {}, and this Berm reads versions 1 to {}; use a newer Berm",
                name, version, message_version);
  }
  if (const auto found = in.get<MessageKind>(); found != kind) {
    const std::string_view other = name_of_kind(found);
    return fail("it is not a Berm {}{}{}", name, other.empty() ? "" : ", but a ", other);
  }
  const bool is_of_repair = kind == MessageKind::question || kind == MessageKind::answer;
  if (is_of_repair && version != message_version) {
    return fail(ErrorCode::conflict,
                "the {} is from an older Berm; a repair needs the same version on both sides",
                name);
  }
  const std::span<const std::byte> body = message.subspan(header_bytes);
  const auto size = in.get<std::uint64_t>();
  if (body.size() < size) {
    return fail(ErrorCode::damaged, "the {} is cut short: it has {} bytes of {}", name,
                message.size(), header_bytes + size);
  }
  if (body.size() > size || in.get<std::uint64_t>() != hash_of(body).low)
    return fail(ErrorCode::damaged, "the {} is damaged: it fails its checksum", name);
  return body;
}

Bytes Patch::sealed() const {
  ByteWriter out;
  out.put_count(since);
  out.put_count(until);
  out.put_count(is_repair ? 1 : 0);
  out.put_bytes(difference);
  return seal(MessageKind::patch, out.bytes());
}

Result<Patch> Patch::read(std::span<const std::byte> message) {
  const auto body = unseal(MessageKind::patch, message);
  BERM_TRY(body);
  ByteReader in(*body);
  const Patch patch{in.get_count(), in.get_count(), in.get_count() != 0, in.get_bytes()};
  if (!in.complete()) return fail(ErrorCode::damaged, "the patch is malformed");
  return patch;
}

}  // namespace berm
