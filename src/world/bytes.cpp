// A World as bytes: a whole .berm file, or a save game. That is the difference from the shipped
// world, which it names by its hash, and the steps since. docs/format-messages.md gives the layout.

#include <cstring>
#include <ranges>

#include "base/try.hpp"
#include "store/record_set.hpp"
#include "world/publishing/writer.hpp"
#include "world/replication/message.hpp"

namespace berm {
namespace {

/// A state with no steps, and from before which no patch or journal entry can be had.
Saved without_past(Content content, std::uint64_t sequence,
                   std::optional<std::uint64_t> source_sequence) {
  return {std::move(content),
          {.publishes_after = sequence, .source_sequence = source_sequence},
          {.forgotten = sequence, .newest = sequence}};
}

Result<void> require_no_preview(const Snapshot& shipped) {
  if (!shipped.is_preview()) return {};
  return fail("the shipped world is given as a preview; apply its edits, and take a snapshot");
}

/// Gives a step its own copy of all that it links to. What it lacks of that is in `archive`.
/// Steps share the textures and models in `loaded`.
Result<void> hold_in_memory(Step& step, const Archive& archive,
                            std::map<Hash, TileRecord>& loaded) {
  for (std::shared_ptr<KeptBytes>* kept : kept_by(step)) {
    if ((*kept)->unsaved) continue;
    Result<Record> record = archive.record((*kept)->hash);
    BERM_TRY(record);
    std::vector<TileRecord> enclosed;
    for (const Hash& link : record->links) {
      TileRecord& known = loaded[link];
      if (!known) {
        Result<Record> linked = archive.record(link);
        BERM_TRY(linked);
        known = std::make_shared<const Record>(std::move(*linked));
      }
      enclosed.push_back(known);
    }
    *kept = Historian::keep(std::move(record->payload), std::move(enclosed));
  }
  return {};
}

/// Those after a sequence, oldest first. Steps that are undone go only if all of them can.
Result<void> write_steps_after(std::uint64_t sequence, const World::Writer& writer,
                               ByteWriter& out) {
  const Past& past = writer.historian.past();
  std::vector<Step> steps;
  BERM_TRY(past.steps.visit_back([&](const Step& step) {
    if (step.sequence > sequence) steps.push_back(step);
    return step.sequence > sequence;
  }));
  if (steps.size() < past.undone) steps.clear();
  RecordSet records;
  RecordWriter list;
  std::map<Hash, TileRecord> loaded;
  for (Step& step : std::views::reverse(steps)) {
    BERM_TRY(hold_in_memory(step, *writer.file.archive(), loaded));
    BERM_TRY(ListFormat<Step>::write(step, records, list));
  }
  const Result<Hash> hash = records.put(list.take_record());
  BERM_TRY(hash);
  out.put_count(std::min(past.undone, steps.size()));
  out.put(*hash);
  records.write(out);
  return {};
}

/// False if they are not sound.
bool read_steps_into(ByteReader& in, std::uint64_t newest, Past& past) {
  past.undone = in.get_size();
  const auto hash = in.get<Hash>();
  RecordSet records;
  records.read(in);
  const Result<Record> list = records.record(hash);
  if (!list) return false;
  RecordReader items(*list);
  std::map<Hash, TileRecord> loaded;
  for (std::uint64_t last = 0; !items.at_end();) {
    Step step = ListFormat<Step>::read(items);
    if (!hold_in_memory(step, records, loaded)) return false;
    if (std::exchange(last, step.sequence) >= step.sequence || last > newest) return false;
    past.steps.push_back(std::move(step));
  }
  return in.complete() && items.complete() && past.undone <= past.steps.size();
}

}  // namespace

Result<World> World::from_bytes(std::span<const std::byte> bytes, const Host& host) {
  const auto read = [own = std::make_shared<const Bytes>(bytes.begin(), bytes.end())](
                        std::uint64_t offset, std::span<std::byte> out) {
    std::memcpy(out.data(), own->data() + offset, out.size());
    return Result<void>();
  };
  return from_source({bytes.size(), read}, host);
}

Result<World> World::from_source(ByteSource source, const Host& host) {
  Result<WorldFile::Opened> opened = WorldFile::open(std::move(source), memory_for_planes(host));
  BERM_TRY(opened);
  return World(std::make_unique<Writer>(std::move(*opened), host));
}

Result<std::vector<std::byte>> World::to_bytes(const BytesSettings& settings) const {
  BERM_TRY(writer_->require_no_stroke("save"));
  return writer_->file.to_bytes(
      settings.history
          ? writer_->saved()
          : without_past(writer_->content(), writer_->state->sequence, source_sequence()));
}

Result<std::vector<std::byte>> World::save_game(const Snapshot& shipped,
                                                const BytesSettings& settings) const {
  BERM_TRY(writer_->require_no_stroke("save"));
  BERM_TRY(require_no_preview(shipped));
  const Content& base = View::of(shipped).content();
  BERM_TRY(require_same_foundation(base, writer_->content()));
  const Result<Bytes> difference =
      encode_difference(base, writer_->content(), false, writer_->packing());
  BERM_TRY(difference);
  ByteWriter out;
  out.put_count(writer_->state->sequence);
  put_optional(source_sequence(), out);
  out.put_bytes(*difference);
  BERM_TRY(write_steps_after(settings.history ? shipped.sequence() : UINT64_MAX, *writer_, out));
  return seal(MessageKind::save_game, out.bytes());
}

Result<World> World::load_game(const Snapshot& shipped, std::span<const std::byte> saved,
                               const Host& host) {
  const Result<std::span<const std::byte>> body = unseal(MessageKind::save_game, saved);
  BERM_TRY(body);
  BERM_TRY(require_no_preview(shipped));
  const View& base = View::of(shipped);
  ByteReader in(*body);
  const std::uint64_t sequence = in.get_count();
  Saved state = without_past(base.content(), sequence, get_optional(in));
  const std::span<const std::byte> difference = in.get_bytes();
  if (!read_steps_into(in, sequence, state.past))
    return fail(ErrorCode::damaged, "the save game is malformed");
  if (start_of(difference) != shipped.hash()) {
    return fail(ErrorCode::conflict,
                "the save game is of a shipped world with hash {}, and this one has {}; load it "
                "over the world that it was saved with",
                start_of(difference).hex(), shipped.hash().hex());
  }
  Result<Content> content = follow_difference(base.content(), difference, Direction::forward,
                                              {host.executor, base.residency()->zstd()});
  if (!content) return within("the save game cannot be loaded", content.error());
  state.content = std::move(*content);
  WorldFile file(std::static_pointer_cast<SpillingPool>(base.content().pool),
                 memory_for_planes(host));
  return World(std::make_unique<Writer>(
      WorldFile::Opened{std::move(file), std::move(state), lease_through(base.state())}, host));
}

}  // namespace berm
