#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <berm/hash.hpp>

namespace berm {

/// While a copy of it lives, no save by any program deletes the blobs of one root. It is null where
/// no lease could be had.
using Lease = std::shared_ptr<const void>;

/// The leases on the worlds of one folder. One thread at a time; a Lease may end on any.
class Leases {
 public:
  /// Of a world in memory, which no other program can see.
  Leases() = default;
  explicit Leases(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The caller holds a lock on the world's file, so that no save can end meanwhile.
  Lease take(const Hash& root);

  /// The roots that anyone has a lease on.
  class InUse {
   public:
    bool contains(const Hash& root) const;

   private:
    friend Leases;
    std::set<std::string> roots_;
  };

  /// It also removes the leases of programs that have died.
  InUse in_use() const;

 private:
  std::optional<std::filesystem::path> folder_;
  std::vector<std::weak_ptr<const void>> taken_;
  std::weak_ptr<const void> on_every_root_;
};

}  // namespace berm
