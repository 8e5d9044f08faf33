#pragma once

#include <memory>
#include <mutex>

#include <berm/snapshot.hpp>

#include "base/lazy.hpp"
#include "ground/resident_surface.hpp"
#include "ground/tile_cache.hpp"
#include "store/content.hpp"
#include "store/leases.hpp"
#include "store/zstd.hpp"
#include "world/queries/structure_rays.hpp"

namespace berm {

/// The share of Host::memory that edited planes get; resident tiles have the rest.
inline std::size_t memory_for_planes(const Host& host) { return host.memory / 4; }

struct TouchedTile {
  TileKey key;
  PostBox box;
};

/// What all the snapshots of one world have in common.
class Residency {
 public:
  explicit Residency(const Host& host)
      : host_(host), cache_(host.memory - memory_for_planes(host)) {}

  const Host& host() const { return host_; }
  TileCache& cache() { return cache_; }
  Zstd& zstd() { return zstd_; }

  /// Builds anew the resident tiles that an edit of `changed` replaces, at every level, so that
  /// what was resident before the edit still is.
  Result<void> carry_over(const Content& before, const Content& after,
                          std::span<const TouchedTile> changed);

  /// Keeps, and logs, the first failure of a query that has no way to return it.
  void note(const Error& error);
  void note(const Result<void>& outcome) {
    if (!outcome) note(outcome.error());
  }
  /// The value, or an empty one after noting why not.
  template <class T>
  T or_empty(Result<T> answer) {
    if (answer) return std::move(*answer);
    note(answer.error());
    return {};
  }
  Result<void> status() const;

 private:
  Host host_;
  TileCache cache_;
  Zstd zstd_;
  mutable std::mutex mutex_;
  Result<void> status_;
};

/// One published state of a world.
struct State {
  Content content;
  Hash hash;
  std::uint64_t sequence = 0;
  /// On the saved state that has the tiles which the content has not read yet. Only the writing
  /// thread touches it: a save moves it on to what it has written.
  mutable Lease lease{};
};

/// What a Snapshot holds: one surface of one state, ready to be queried.
class View {
 public:
  static Snapshot make(std::shared_ptr<Residency> residency, std::shared_ptr<const State> state,
                       Surface surface = Surface::modified);

  static const View& of(const Snapshot& snapshot) { return *snapshot.view_; }

  View(std::shared_ptr<Residency> residency, std::shared_ptr<const State> state, Surface surface);

  const std::shared_ptr<Residency>& residency() const { return residency_; }
  const Executor& executor() const { return residency_->host().executor; }
  const std::shared_ptr<const State>& state() const { return state_; }
  const Content& content() const { return state_->content; }
  Surface surface() const { return surface_; }
  const SurfaceSource& source() const { return *source_; }
  const ResidentSurface& resident() const { return resident_; }
  const StructureRays& structure_rays() const;

 private:
  std::shared_ptr<Residency> residency_;
  std::shared_ptr<const State> state_;
  Surface surface_;
  std::unique_ptr<const SurfaceSource> source_;
  ResidentSurface resident_;
  Lazy<std::unique_ptr<const StructureRays>> structure_rays_;
};

}  // namespace berm
