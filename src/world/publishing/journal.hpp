#pragma once

#include <optional>
#include <span>
#include <vector>

#include "store/past.hpp"

namespace berm {

/// The numbered entries, within a bound. One thread at a time.
class Journal {
 public:
  Journal(JournalEntries stored, std::size_t capacity)
      : stored_(std::move(stored)), capacity_(capacity) {}

  /// Numbers the entries.
  void append(std::span<const Change> entries);

  /// A copy of the entries, if some that a cursor needs are still in the file. Visiting them there,
  /// with no lock held, reads them for this journal too.
  std::optional<ChunkedList<Change>> to_read_for(const Cursor& cursor) const;

  /// See World::changes_since. Entries that cannot be read are an overrun, and `damage` says why.
  std::vector<Change> pull(Cursor& cursor, Result<void>& damage) const;

  /// After it has been saved in another file.
  void read_from(std::shared_ptr<const Archive> file) {
    stored_.entries.read_from(std::move(file));
  }

  std::uint64_t newest() const { return stored_.newest; }
  const JournalEntries& stored() const { return stored_; }

 private:
  JournalEntries stored_;
  std::size_t capacity_;
};

}  // namespace berm
