#pragma once

#include <berm/world.hpp>

#include "store/past.hpp"

namespace berm {

/// Keeps a world's undo steps, and the publishes that patches are made from, each within a budget.
class Historian {
 public:
  Historian(Past past, std::size_t budget_bytes);

  const Past& past() const { return past_; }
  History summary() const;

  static std::shared_ptr<KeptDifference> keep(Bytes difference);

  /// Drops the steps that could have been redone.
  void add(Step step);
  void add(Publish publish);

  /// Null if there is none.
  const Step* next_undo() const;
  const Step* next_redo() const;
  /// Records that `next_undo` or `next_redo` was done.
  void note_undone();
  void note_redone();

  void set_source_sequence(std::uint64_t sequence) { past_.source_sequence = sequence; }

  /// After a save, differences need not stay in memory.
  void note_saved();

 private:
  Past past_;
  std::size_t budget_;
  std::size_t step_bytes_ = 0;
  std::size_t publish_bytes_ = 0;
};

}  // namespace berm
