#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "instances/plot.hpp"

namespace berm {

/// What a world's recipe sows in the plots that were edited lately, which no edit changes. An edit
/// asks for each more than once, and a drag does in every frame. Any thread may use it.
class SownPlots {
 public:
  explicit SownPlots(std::size_t budget_bytes) : budget_(budget_bytes) {}

  std::optional<Plot> find(TileKey plot) const {
    const std::scoped_lock lock(mutex_);
    const auto found = plots_.find(plot);
    return found != plots_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// When it is full, it starts afresh.
  void keep(TileKey plot, const Plot& items) {
    const std::size_t bytes = (items.size() + 2) * sizeof(Item);
    if (bytes > budget_) return;
    const std::scoped_lock lock(mutex_);
    if (bytes_ + bytes > budget_) {
      plots_.clear();
      bytes_ = 0;
    }
    if (plots_.try_emplace(plot, items).second) bytes_ += bytes;
  }

 private:
  std::size_t budget_;
  mutable std::mutex mutex_;
  std::unordered_map<TileKey, Plot, TileKeyHasher> plots_;
  std::size_t bytes_ = 0;
};

}  // namespace berm
