#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include <berm/snapshot.hpp>

#include "base/lazy.hpp"
#include "ground/resident_surface.hpp"
#include "ground/tile_cache.hpp"
#include "store/comparison.hpp"
#include "store/leases.hpp"
#include "store/zstd.hpp"
#include "world/owned_surface.hpp"
#include "world/queries/structure_rays.hpp"
#include "world/sown_plots.hpp"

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
      : host_(host), cache_(host.memory - memory_for_planes(host)), sown_(host.memory / 64) {}

  const Host& host() const { return host_; }
  TileCache& cache() { return cache_; }
  SownPlots& sown() { return sown_; }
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
  Result<void> checked(const std::function<void()>& queries) const;

 private:
  Host host_;
  TileCache cache_;
  SownPlots sown_;
  Zstd zstd_;
  mutable std::mutex mutex_;
  Result<void> status_;
  std::optional<Error> damage_;
  Result<void> latest_;
  std::atomic<std::uint64_t> failures_ = 0;
};

struct Preview;

/// One state of a world: a published one, or a preview. The instances of a preview have yet to
/// follow its ground, and its hash only tells it from other states; see View::finished.
struct State {
  Content content;
  Hash hash;
  std::uint64_t sequence = 0;
  /// On the saved state that has the tiles which the content has not read yet. Only the writing
  /// thread touches it: a save moves it on to what it has written.
  mutable Lease lease{};
  /// Null unless it is one.
  std::shared_ptr<const Preview> preview{};
};

/// Keeps all that a state can read. Unlike the state's own lease, any thread may ask for it.
inline Lease lease_through(const std::shared_ptr<const State>& state) {
  return state->preview ? state->lease : state;
}

class LineFinder;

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
  /// For all but its instances.
  const Content& content() const { return state_->content; }
  /// The state with its instances and its true hash. A preview's are worked out when first asked.
  Result<const State*> finished() const;
  Result<const Content*> whole_content() const;
  Surface surface() const { return surface_; }
  const SurfaceSource& source() const { return *source_; }
  const ResidentSurface& resident() const { return resident_; }
  // Each is made when it is first needed.
  const StructureRays& structure_rays() const;
  const LineFinder& line_finder() const;
  const ResidentSurface& water() const;

 private:
  std::shared_ptr<Residency> residency_;
  std::shared_ptr<const State> state_;
  Surface surface_;
  std::unique_ptr<const SurfaceSource> source_;
  ResidentSurface resident_;
  Lazy<std::unique_ptr<const StructureRays>> structure_rays_;
  Lazy<std::shared_ptr<const LineFinder>> line_finder_;
  Lazy<std::unique_ptr<const OwnedSurface>> water_;
};

/// It fails if they are of different worlds. They must outlive it.
Result<Comparison> compare(const Snapshot& earlier, const Snapshot& later);

/// True only if two snapshots have the same content. It never has a preview finished.
inline bool are_alike(const Snapshot& one, const Snapshot& other) {
  return View::of(one).state()->hash == View::of(other).state()->hash;
}

}  // namespace berm
