#include <berm/multiplayer.hpp>

#include "base/try.hpp"
#include "world/replication/message.hpp"

namespace berm {
namespace {

constexpr std::size_t most_waiting_patches = 4096;

}  // namespace

Prediction::Prediction(World& replica, std::uint64_t sequence)
    : replica_(&replica), sequence_(sequence), snapshot_(replica.snapshot()) {}

Result<std::uint64_t> Prediction::add(std::vector<Edit> edits, const ApplySettings& settings) {
  Result<Snapshot> next = snapshot_.with(edits, settings);
  BERM_TRY(next);
  snapshot_ = std::move(*next);
  pending_[++tickets_] = {std::move(edits), settings.hide_actors};
  return tickets_;
}

Result<void> Prediction::take_patch(std::span<const std::byte> patch, std::uint64_t answered) {
  const Result<Patch> read = Patch::read(patch);
  BERM_TRY(read);
  if (answered > tickets_)
    return fail("the server has answered ticket {}, and the newest is {}", answered, tickets_);
  const std::uint64_t since = read->is_repair ? sequence_ : read->since;
  if (since > sequence_ && waiting_.size() >= most_waiting_patches) {
    return fail(ErrorCode::limit,
                "{} patches wait for the one since sequence {}; ask the server for that again",
                waiting_.size(), sequence_);
  }
  if (since < sequence_ && read->until > sequence_) {
    return fail(
        ErrorCode::conflict,
        "the patch is from sequence {} to {}, and the replica is at {}; ask for one since that",
        since, read->until, sequence_);
  }
  Waiting& slot = waiting_[{since, read->until}];
  slot = {{patch.begin(), patch.end()}, std::max(slot.answered, answered)};

  const std::pair was(replica_->hash(), pending_.size());
  Result<void> applied = apply_waiting();
  if (was != std::pair(replica_->hash(), pending_.size())) predict();
  return applied;
}

Result<void> Prediction::apply_waiting() {
  while (!waiting_.empty() && waiting_.begin()->first.first <= sequence_) {
    const auto next = waiting_.extract(waiting_.begin());
    const auto [since, until] = next.key();
    if (since == sequence_) {
      BERM_TRY(replica_->apply_patch(next.mapped().patch));
      sequence_ = until;
    }
    if (until <= sequence_)
      pending_.erase(pending_.begin(), pending_.upper_bound(next.mapped().answered));
  }
  return {};
}

void Prediction::predict() {
  snapshot_ = replica_->snapshot();
  for (const auto& [ticket, pending] : pending_) {
    if (Result<Snapshot> next = snapshot_.with(pending.edits, {.hide_actors = pending.hide_actors}))
      snapshot_ = std::move(*next);
  }
}

}  // namespace berm
