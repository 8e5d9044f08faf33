#include "store/past.hpp"

#include "base/try.hpp"

namespace berm {
namespace {

/// What a list and the file add to a difference, about.
constexpr std::size_t overhead_bytes = 128;

Result<bool> put_kept(const KeptBytes& kept, Archive& archive, RecordWriter& out) {
  for (const TileRecord& record : kept.enclosed) BERM_TRY(archive.put(*record));
  if (kept.unsaved) BERM_TRY(archive.put(*kept.unsaved));
  out.link(kept.hash);
  out.put_count(kept.size);
  return true;
}

std::shared_ptr<KeptBytes> get_kept(RecordReader& in) {
  return std::make_shared<KeptBytes>(KeptBytes{in.get_link(), in.get_index()});
}

std::size_t weight_of(const Step& step) {
  return step.difference->size + step.label.size() + step.author.size() + step.reach.size() +
         (step.long_reach ? step.long_reach->size : 0) + overhead_bytes;
}
std::size_t weight_of(const Publish& publish) { return publish.difference->size + overhead_bytes; }
std::size_t weight_of(const Change& /*change*/) { return 0; }

Result<bool> put_item(const Step& step, Archive& archive, RecordWriter& out) {
  if (!step.reach.empty() || step.long_reach) {
    // No step has the sequence 0, so this cannot be taken for one of format 1.
    out.put_count(0);
    out.put_text(step.author);
    out.put_count(step.reverts);
    out.put_bytes(step.reach);
    if (step.long_reach) BERM_TRY(put_kept(*step.long_reach, archive, out));
  }
  out.put_count(step.sequence);
  out.put_text(step.label);
  put_optional(step.source_before, out);
  put_optional(step.source_after, out);
  return put_kept(*step.difference, archive, out);
}

void get_item(RecordReader& in, Step& step) {
  step.sequence = in.get_count();
  if (step.sequence == 0) {
    step.author = in.get_text();
    step.reverts = in.get_count();
    const std::span<const std::byte> reach = in.get_bytes();
    step.reach.assign(reach.begin(), reach.end());
    if (reach.empty()) step.long_reach = get_kept(in);
    step.sequence = in.get_count();
  }
  step.label = in.get_text();
  step.source_before = get_optional(in);
  step.source_after = get_optional(in);
  step.difference = get_kept(in);
}

Result<bool> put_item(const Publish& publish, Archive& archive, RecordWriter& out) {
  out.put_count(publish.sequence);
  out.put_count(publish.first_sequence);
  out.put_count(publish.went_backward ? 1 : 0);
  return put_kept(*publish.difference, archive, out);
}

void get_item(RecordReader& in, Publish& publish) {
  publish.sequence = in.get_count();
  publish.first_sequence = in.get_count();
  publish.went_backward = in.get_count() != 0;
  publish.difference = get_kept(in);
}

Result<bool> put_item(const Change& change, Archive& /*archive*/, RecordWriter& out) {
  if (change.cause == Cause::stream) return false;
  const auto [min, max] = change.area;
  out.put(change.sequence, change.cause, change.bits, change.levels, min.x, min.y, max.x, max.y);
  return true;
}

void get_item(RecordReader& in, Change& change) {
  auto& [min, max] = change.area;
  in.get_into(change.sequence, change.cause, change.bits, change.levels, min.x, min.y, max.x,
              max.y);
}

template <class Item>
Result<void> load_list(const std::shared_ptr<const Archive>& archive, std::span<const Hash> chunks,
                       ByteReader& index, ChunkedList<Item>& list) {
  Result<ChunkedList<Item>> loaded = ChunkedList<Item>::load(archive, chunks, index);
  BERM_TRY(loaded);
  list = std::move(*loaded);
  return {};
}

}  // namespace

void put_optional(const std::optional<std::uint64_t>& number, ByteWriter& out) {
  out.put_count(number ? *number + 1 : 0);
}

std::optional<std::uint64_t> get_optional(ByteReader& in) {
  const std::uint64_t count = in.get_count();
  return count == 0 ? std::nullopt : std::optional(count - 1);
}

template <class Item>
std::size_t ListFormat<Item>::weight(const Item& item) {
  return weight_of(item);
}

template <class Item>
Result<bool> ListFormat<Item>::write(const Item& item, Archive& archive, RecordWriter& out) {
  return put_item(item, archive, out);
}

template <class Item>
Item ListFormat<Item>::read(RecordReader& in) {
  Item item;
  get_item(in, item);
  return item;
}

template struct ListFormat<Step>;
template struct ListFormat<Publish>;
template struct ListFormat<Change>;

Result<Hash> save_past(const Past& past, Archive& archive) {
  std::vector<Hash> chunks;
  ByteWriter index;
  BERM_TRY(past.steps.save(archive, chunks, index));
  ByteWriter out;
  out.put_count(chunks.size());
  out.put_count(past.undone);
  out.put_count(past.publishes_after);
  put_optional(past.source_sequence, out);
  BERM_TRY(past.publishes.save(archive, chunks, index));
  out.put_raw(index.bytes());
  return archive.put(Record{std::move(chunks), out.take()});
}

Result<Past> load_past(const std::shared_ptr<const Archive>& archive, const Hash& hash) {
  const Result<Record> record = archive->record(hash);
  BERM_TRY(record);
  ByteReader in(record->payload);
  const std::size_t step_chunks = in.get_index();
  Past past{.undone = in.get_index(),
            .publishes_after = in.get_count(),
            .source_sequence = get_optional(in)};
  const std::span<const Hash> chunks = record->links;
  if (in.failed() || step_chunks > chunks.size()) return malformed("history", hash);
  BERM_TRY(load_list(archive, chunks.first(step_chunks), in, past.steps));
  BERM_TRY(load_list(archive, chunks.subspan(step_chunks), in, past.publishes));
  if (!in.complete() || past.undone > past.steps.size()) return malformed("history", hash);
  // The next edit drops the steps that were undone, and by then it is too late to fail.
  std::size_t reached = 0;
  BERM_TRY(past.steps.visit_back([&](const Step& /*step*/) { return ++reached < past.undone; }));
  return past;
}

Result<Hash> save_journal(const JournalEntries& journal, Archive& archive) {
  std::vector<Hash> chunks;
  ByteWriter out;
  out.put(journal.forgotten, journal.newest);
  BERM_TRY(journal.entries.save(archive, chunks, out));
  return archive.put(Record{std::move(chunks), out.take()});
}

Result<JournalEntries> load_journal(const std::shared_ptr<const Archive>& archive,
                                    const Hash& hash) {
  const Result<Record> record = archive->record(hash);
  BERM_TRY(record);
  ByteReader in(record->payload);
  JournalEntries journal;
  in.get_into(journal.forgotten, journal.newest);
  BERM_TRY(load_list(archive, record->links, in, journal.entries));
  if (!in.complete()) return malformed("journal", hash);
  return journal;
}

}  // namespace berm
