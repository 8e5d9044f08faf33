#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <berm/world.hpp>

/// For several players who edit one world. Berm makes and takes the bytes; you carry them.

namespace berm {

/// Any edits, exactly, and with a checksum. Nothing is checked until they are applied.
std::vector<std::byte> encode_edits(std::span<const Edit> edits);

/// Safe on any bytes, and reads no file. It refuses edits that would take more than `max_bytes` of
/// memory.
Result<std::vector<Edit>> decode_edits(std::span<const std::byte> bytes,
                                       std::size_t max_bytes = limits::decoded_edit_bytes);

/// On a client: the server's world, with the player's own edits over it until the server has
/// answered them. One thread at a time may use it.
class Prediction {
 public:
  /// `replica` is the server's world as it was at the server's `sequence`. It must outlive this,
  /// and nothing else may change it.
  Prediction(World& replica, std::uint64_t sequence);

  /// Shows a transaction at once, or gives the refusal that the server would. It gives the ticket
  /// to send with it: 1, then 2, and so on.
  Result<std::uint64_t> add(std::vector<Edit> edits, const ApplySettings& settings = {});

  /// Takes a patch that starts where another of the server's ends, in any order. One that is early
  /// waits, and one that is repeated is passed over. When the server made it, it had applied or
  /// refused all tickets up to `answered`, and no others.
  Result<void> take_patch(std::span<const std::byte> patch, std::uint64_t answered);

  /// What to show. A pending transaction that the newer world refuses is left out.
  const Snapshot& snapshot() const { return snapshot_; }
  /// The server's sequence that the replica has reached.
  std::uint64_t sequence() const { return sequence_; }
  /// How many transactions have no answer yet, and how many patches wait for an earlier one.
  std::size_t pending() const { return pending_.size(); }
  std::size_t waiting() const { return waiting_.size(); }

 private:
  struct Pending {
    std::vector<Edit> edits;
    bool hide_actors;
  };
  struct Waiting {
    std::vector<std::byte> patch;
    std::uint64_t answered;
  };

  Result<void> apply_waiting();
  void predict();

  World* replica_;
  std::uint64_t sequence_;
  std::uint64_t tickets_ = 0;
  /// By ticket, and by the sequences at which they start and end.
  std::map<std::uint64_t, Pending> pending_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Waiting> waiting_;
  Snapshot snapshot_;
};

}  // namespace berm
