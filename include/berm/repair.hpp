#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <berm/result.hpp>
#include <berm/snapshot.hpp>

namespace berm {

/// Finds what a replica that has drifted, or is too far behind for a patch, needs from its source.
/// The two compare hashes from large areas down to tiles, and only what differs travels. The host
/// carries the bytes:
///
///     Repair repair(replica.snapshot());
///     while (!repair.done()) repair.take(Repair::answer(source, repair.question()).value());
///     replica.apply_patch(repair.patch().value());
class Repair {
 public:
  explicit Repair(const Snapshot& replica);
  Repair(Repair&& other) noexcept;
  Repair& operator=(Repair&& other) noexcept;
  ~Repair();

  /// The source's side; any thread. All of one repair's answers must come from one snapshot.
  static Result<std::vector<std::byte>> answer(const Snapshot& source,
                                               std::span<const std::byte> question);

  /// What to ask the source next.
  std::vector<std::byte> question() const;
  /// An answer that is refused changes nothing, so the question can be asked again.
  Result<void> take(std::span<const std::byte> answer);
  bool done() const;

  /// Once it is done: the patch that brings the replica, as it was, to the source's state.
  Result<std::vector<std::byte>> patch() const;

 private:
  struct Search;
  std::unique_ptr<Search> search_;
};

}  // namespace berm
