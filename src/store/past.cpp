#include "store/past.hpp"

#include "base/try.hpp"

namespace berm {
namespace {

/// Items share a chunk if their sequence numbers differ only in these low bits.
constexpr unsigned chunk_bits = 9;

/// A record that is being written or read item by item.
struct ChunkWriter {
  Archive& archive;
  std::vector<Hash> links;
  ByteWriter out;

  Result<void> put(const KeptDifference& difference) {
    if (difference.unsaved) {
      BERM_TRY(archive.put(*difference.unsaved));
    }
    links.push_back(difference.hash);
    out.put_count(difference.size);
    return {};
  }
};

struct ChunkReader {
  std::span<const Hash> links;
  ByteReader in;

  std::shared_ptr<KeptDifference> get_difference() {
    auto difference = std::make_shared<KeptDifference>(KeptDifference{.size = in.get_count()});
    if (links.empty()) {
      in.reject();
    } else {
      difference->hash = links.front();
      links = links.subspan(1);
    }
    return difference;
  }
};

void put_optional(const std::optional<std::uint64_t>& number, ByteWriter& out) {
  out.put_count(number ? *number + 1 : 0);
}

std::optional<std::uint64_t> get_optional(ByteReader& in) {
  const std::uint64_t count = in.get_count();
  return count == 0 ? std::nullopt : std::optional(count - 1);
}

Result<void> put_item(const Step& step, ChunkWriter& chunk) {
  chunk.out.put_count(step.sequence);
  chunk.out.put_text(step.label);
  put_optional(step.source_before, chunk.out);
  put_optional(step.source_after, chunk.out);
  return chunk.put(*step.difference);
}

void get_item(ChunkReader& chunk, Step& step) {
  step.sequence = chunk.in.get_count();
  step.label = chunk.in.get_text();
  step.source_before = get_optional(chunk.in);
  step.source_after = get_optional(chunk.in);
  step.difference = chunk.get_difference();
}

Result<void> put_item(const Publish& publish, ChunkWriter& chunk) {
  chunk.out.put_count(publish.sequence);
  chunk.out.put_count(publish.first_sequence);
  chunk.out.put_count(publish.went_backward ? 1 : 0);
  return chunk.put(*publish.difference);
}

void get_item(ChunkReader& chunk, Publish& publish) {
  publish.sequence = chunk.in.get_count();
  publish.first_sequence = chunk.in.get_count();
  publish.went_backward = chunk.in.get_count() != 0;
  publish.difference = chunk.get_difference();
}

Result<void> put_item(const Change& change, ChunkWriter& chunk) {
  if (change.cause == Cause::stream) return {};
  const auto [min, max] = change.area;
  chunk.out.put(change.sequence, change.cause, change.bits, change.levels, min.x, min.y, max.x,
                max.y);
  return {};
}

void get_item(ChunkReader& chunk, Change& change) {
  auto& [min, max] = change.area;
  chunk.in.get_into(change.sequence, change.cause, change.bits, change.levels, min.x, min.y, max.x,
                    max.y);
}

/// Adds the hashes of a list's chunks to `chunks`.
template <class Item>
Result<void> save_list(const std::deque<Item>& items, Archive& archive, std::vector<Hash>& chunks) {
  for (auto item = items.begin(); item != items.end();) {
    ChunkWriter chunk{archive};
    for (const std::uint64_t number = item->sequence >> chunk_bits;
         item != items.end() && item->sequence >> chunk_bits == number; ++item) {
      BERM_TRY(put_item(*item, chunk));
    }
    const Result<Hash> hash = archive.put(Record{std::move(chunk.links), chunk.out.take()});
    BERM_TRY(hash);
    chunks.push_back(*hash);
  }
  return {};
}

template <class Item>
Result<void> load_list(const Archive& archive, std::span<const Hash> chunks,
                       std::deque<Item>& items) {
  for (const Hash& hash : chunks) {
    const Result<Record> record = archive.record(hash);
    BERM_TRY(record);
    ChunkReader chunk{record->links, ByteReader(record->payload)};
    while (!chunk.in.at_end()) get_item(chunk, items.emplace_back());
    if (!chunk.in.complete()) return malformed("list", hash);
  }
  return {};
}

}  // namespace

Result<Hash> save_past(const Past& past, Archive& archive) {
  std::vector<Hash> chunks;
  BERM_TRY(save_list(past.steps, archive, chunks));
  ByteWriter out;
  out.put_count(chunks.size());
  out.put_count(past.undone);
  out.put_count(past.publishes_after);
  put_optional(past.source_sequence, out);
  BERM_TRY(save_list(past.publishes, archive, chunks));
  return archive.put(Record{std::move(chunks), out.take()});
}

Result<Past> load_past(const Archive& archive, const Hash& hash) {
  const Result<Record> record = archive.record(hash);
  BERM_TRY(record);
  ByteReader in(record->payload);
  const std::uint64_t step_chunks = in.get_count();
  Past past{.undone = in.get_count(),
            .publishes_after = in.get_count(),
            .source_sequence = get_optional(in)};
  const std::span<const Hash> chunks = record->links;
  if (!in.complete() || step_chunks > chunks.size()) return malformed("history", hash);
  BERM_TRY(load_list(archive, chunks.first(step_chunks), past.steps));
  BERM_TRY(load_list(archive, chunks.subspan(step_chunks), past.publishes));
  if (past.undone > past.steps.size()) return malformed("history", hash);
  return past;
}

Result<Hash> save_journal(const JournalEntries& journal, Archive& archive) {
  std::vector<Hash> chunks;
  BERM_TRY(save_list(journal.entries, archive, chunks));
  ByteWriter out;
  out.put(journal.forgotten, journal.newest);
  return archive.put(Record{std::move(chunks), out.take()});
}

Result<JournalEntries> load_journal(const Archive& archive, const Hash& hash) {
  const Result<Record> record = archive.record(hash);
  BERM_TRY(record);
  ByteReader in(record->payload);
  JournalEntries journal;
  in.get_into(journal.forgotten, journal.newest);
  if (!in.complete()) return malformed("journal", hash);
  BERM_TRY(load_list(archive, record->links, journal.entries));
  return journal;
}

}  // namespace berm
