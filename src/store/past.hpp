#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <berm/journal.hpp>

#include "store/chunked_list.hpp"

/// What a world remembers of how it came to be. It is saved with the world, and is no part of its
/// hash.

namespace berm {

/// A difference or a reach. Once it is saved it is left in the file until it is needed.
struct KeptBytes {
  Hash hash;
  /// With that of all that it links to.
  std::size_t size = 0;
  std::optional<Record> unsaved;
  /// What that links to.
  std::vector<TileRecord> enclosed{};
};

/// One step that can be undone or redone.
struct Step {
  /// The journal's newest entry when it was made, which is also its StepId.
  std::uint64_t sequence = 0;
  std::string label;
  std::shared_ptr<KeptBytes> difference;
  /// Past::source_sequence before and after it; they differ only for a patch.
  std::optional<std::uint64_t> source_before;
  std::optional<std::uint64_t> source_after;
  std::string author{};
  /// The sequence of the step that it took back, or 0.
  std::uint64_t reverts = 0;
  /// Reach::encoded; empty for a patch, and for a step of format 1.
  Bytes reach{};
  /// Has a long one instead, so that opening the world need not read it.
  std::shared_ptr<KeptBytes> long_reach{};
};

/// One publish, as patches need it.
struct Publish {
  /// Of its last journal entry, and of its first.
  std::uint64_t sequence = 0;
  std::uint64_t first_sequence = 0;
  std::shared_ptr<KeptBytes> difference;
  bool went_backward = false;
};

/// The blobs that a step or a publish keeps apart from its list.
template <class Item>
auto kept_by(Item& item) {
  std::vector kept{&item.difference};
  if constexpr (std::is_same_v<std::remove_const_t<Item>, Step>) {
    if (item.long_reach) kept.push_back(&item.long_reach);
  }
  return kept;
}

/// The weight of a step or a publish is what it counts for against Host::history_bytes.
template <class Item>
struct ListFormat {
  /// A save counts each link of a chunk that it writes, and entries have none.
  static constexpr std::size_t chunk_size = std::is_same_v<Item, Change> ? 512 : 128;

  static std::size_t weight(const Item& item);
  /// False for an item that is not saved.
  static Result<bool> write(const Item& item, Archive& archive, RecordWriter& out);
  static Item read(RecordReader& in);
};

struct Past {
  /// Oldest first. The last `undone` of them can be redone.
  ChunkedList<Step> steps;
  std::size_t undone = 0;
  /// All of those after `publishes_after`.
  ChunkedList<Publish> publishes;
  std::uint64_t publishes_after = 0;
  std::optional<std::uint64_t> source_sequence;
};

struct JournalEntries {
  /// All of those after `forgotten`.
  ChunkedList<Change> entries;
  std::uint64_t forgotten = 0;
  std::uint64_t newest = 0;
};

/// A source's sequence, or none.
void put_optional(const std::optional<std::uint64_t>& number, ByteWriter& out);
std::optional<std::uint64_t> get_optional(ByteReader& in);

Result<Hash> save_past(const Past& past, Archive& archive);
Result<Past> load_past(const std::shared_ptr<const Archive>& archive, const Hash& hash);

/// Entries about residency are left out.
Result<Hash> save_journal(const JournalEntries& journal, Archive& archive);
Result<JournalEntries> load_journal(const std::shared_ptr<const Archive>& archive,
                                    const Hash& hash);

}  // namespace berm
