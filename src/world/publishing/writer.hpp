#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <berm/world.hpp>

#include "store/difference.hpp"
#include "store/world_file.hpp"
#include "world/edits/transaction.hpp"
#include "world/publishing/history.hpp"
#include "world/publishing/journal.hpp"
#include "world/publishing/survey.hpp"
#include "world/replication/message.hpp"
#include "world/view.hpp"

namespace berm {

/// A World's insides. Every change, of whatever origin, goes through `publish`.
struct World::Writer {
  Writer(WorldFile::Opened opened, const Host& host);

  /// As World's own, for a world whose features may be of other kinds than the built-in ones.
  static Result<World> create(const WorldSettings& settings, const Host& host, FeatureKinds kinds);
  static Result<World> open(const std::filesystem::path& path, const Host& host,
                            FeatureKinds kinds);
  static Writer& of(World& world) { return *world.writer_; }

  /// Makes a transaction, and publishes it as one undo step. That has the `label` unless the
  /// settings have one.
  Result<Applied> transact(const Perform& perform, const ApplySettings& settings,
                           const std::string& label, StepId reverts = 0);

  /// Publishes a state that differs from the present one, and gives the difference that leads to
  /// it. A failure changes nothing.
  Result<std::shared_ptr<KeptBytes>> publish(const Content& next, const Occasion& occasion);
  /// The same for the state that a difference leads to.
  Result<void> retrace(const std::shared_ptr<KeptBytes>& difference, Direction direction);
  /// Shows readers a state and its journal entries, both at once.
  void show(Content content, Lease lease, std::span<const Change> entries);

  Result<std::shared_ptr<KeptBytes>> difference_for_history(const Comparison& comparison) const;
  Result<Record> record_of(const KeptBytes& kept) const;
  Enclosures enclosures_of(const KeptBytes& kept) const {
    return {kept.enclosed, file.archive().get()};
  }
  Result<bool> has_had(const Patch& patch) const;
  Result<Content> follow(Content from, const KeptBytes& difference, Direction direction) const;

  /// `action` is what cannot be done during one.
  Result<void> require_no_stroke(std::string_view action) const;
  Saved saved();

  const Executor& executor() const { return residency->host().executor; }
  Packing packing(Enclosures* enclosures = nullptr) const {
    return {executor(), residency->zstd(), enclosures};
  }
  const Content& content() const { return state->content; }

  struct Stroke {
    std::string label;
    std::string author;
    std::shared_ptr<const State> start;
    Reach reach{};
  };

  // The writing thread's own.
  WorldFile file;
  const std::shared_ptr<Residency> residency;
  std::shared_ptr<const State> state;
  Historian historian;
  std::optional<Stroke> stroke;

  // Shared with readers, who wait for no more than the swap of a pointer and the copying of
  // entries.
  std::mutex mutex;
  Journal journal;
  Snapshot published;

 private:
  /// The comparison is of the present state and the next.
  Result<void> publish(const Comparison& comparison, const Occasion& occasion, Publish record);
};

}  // namespace berm
