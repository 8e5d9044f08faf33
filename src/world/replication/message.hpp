#pragma once

#include <cstdint>
#include <span>

#include <berm/result.hpp>

#include "base/bytes.hpp"

/// What travels between a source and its replicas. Each message says what it is and how long, and
/// has a checksum, so that any transport will do.

namespace berm {

enum class MessageKind : std::uint8_t {
  patch = 1,
  question = 2,
  answer = 3,
  edits = 4,
  save_game = 5
};

Bytes seal(MessageKind kind, std::span<const std::byte> body);
/// The body, unless the message is of another kind, cut short or damaged.
Result<std::span<const std::byte>> unseal(MessageKind kind, std::span<const std::byte> message);

struct Patch {
  /// The source's sequence numbers.
  std::uint64_t since = 0;
  std::uint64_t until = 0;
  /// A repair is taken whatever patches the replica has had.
  bool is_repair = false;
  std::span<const std::byte> difference;

  Bytes sealed() const;
  static Result<Patch> read(std::span<const std::byte> message);
};

}  // namespace berm
