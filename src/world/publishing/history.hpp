#pragma once

#include <functional>

#include <berm/world.hpp>

#include "store/past.hpp"

namespace berm {

/// Keeps a world's undo steps, and the publishes that patches are made from, each within a budget.
class Historian {
 public:
  /// It is told of old steps that had to go, and could not be read.
  using NoteFailure = std::function<void(const Error&)>;

  Historian(Past past, std::size_t budget_bytes, NoteFailure note);

  const Past& past() const { return past_; }
  /// After a failure it has the newer steps alone.
  Result<void> summarise(History& history) const;

  static std::shared_ptr<KeptBytes> keep(Bytes bytes, std::vector<TileRecord> enclosed = {});

  /// Drops the steps that could have been redone.
  void add(Step step);
  void add(Publish publish);

  /// Null if there is none.
  Result<const Step*> next_undo() const;
  Result<const Step*> next_redo() const;
  /// Records that `next_undo` or `next_redo` was done.
  void note_undone();
  void note_redone();

  void set_source_sequence(std::uint64_t sequence) { past_.source_sequence = sequence; }

  /// After a save, differences need not stay in memory. `archive` is the file that it wrote.
  void note_saved(const std::shared_ptr<const Archive>& archive);

 private:
  Past past_;
  std::size_t budget_;
  NoteFailure note_;
  /// The sequence of the oldest step or publish since the last save.
  std::uint64_t unsaved_from_ = UINT64_MAX;
};

}  // namespace berm
