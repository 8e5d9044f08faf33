// The replica asks and the source answers, keeping no state. The first answer lists the source's
// parts by their hashes. Each later one has the features and water that the replica lacked, and for
// each square that it asked about, an outline or the tile itself.

#include <berm/repair.hpp>

#include "base/hash.hpp"
#include "base/try.hpp"
#include "store/difference.hpp"
#include "store/plane_codec.hpp"
#include "store/record_set.hpp"
#include "world/replication/message.hpp"
#include "world/replication/outline.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Stands for what no edit changes.
Hash foundation_of(const Content& content) {
  return hash_of(Content{.grid = content.grid, .crs = content.crs, .base = content.base});
}

/// Stands for the features and the water, whose lists may be long.
Hash lists_of(const Content& content) {
  return hash_of(
      Content{.base = content.base, .features = content.features, .waters = content.waters});
}

template <class Key>
void write_squares(const std::map<Key, std::vector<Square>>& squares, ByteWriter& out) {
  for (const auto& [key, asked] : squares) {
    key.write(out);
    out.put_count(asked.size());
    for (const Square& square : asked) {
      for (const std::int32_t number : {square.corner.x, square.corner.y, square.depth})
        out.put_signed(number);
    }
  }
}

/// Those of one key.
template <class Key>
void read_squares(ByteReader& in, std::map<Key, std::vector<Square>>& squares) {
  const auto number = [&] { return static_cast<std::int32_t>(in.get_signed()); };
  std::vector<Square>& asked = squares[Key::read(in)];
  for (std::size_t left = in.get_size(); left > 0 && !in.failed(); --left) {
    if (!asked.emplace_back(Square{{number(), number()}, number()}).is_valid()) in.reject();
  }
}

struct Question {
  /// The source's hash, once it has answered.
  std::optional<Hash> target;
  /// The replica's lists_of.
  Hash lists;
  /// Features, water and the catalogue.
  std::vector<Hash> parts;
  std::map<RecordMapKey, std::vector<Square>> record_maps;
  std::map<ChannelKey, std::vector<Square>> squares;

  Bytes body() const {
    ByteWriter out;
    out.put_count(target ? 1 : 0);
    out.put(target.value_or(lists));
    write_hashes(parts, out);
    out.put_count(record_maps.size());
    write_squares(record_maps, out);
    write_squares(squares, out);
    return out.take();
  }

  static Result<Question> read(std::span<const std::byte> body) {
    ByteReader in(body);
    Question question;
    Hash& hash = in.get_count() != 0 ? question.target.emplace() : question.lists;
    hash = in.get<Hash>();
    question.parts = read_hashes(in);
    for (std::size_t left = in.get_size(); left > 0; --left) read_squares(in, question.record_maps);
    while (!in.at_end()) read_squares(in, question.squares);
    if (!in.complete()) return fail(ErrorCode::damaged, "the repair's question is malformed");
    return question;
  }
};

Error malformed_answer() { return fail(ErrorCode::damaged, "the repair's answer is malformed"); }

void write_overview(const State& source, const Question& question, ByteWriter& out) {
  const Content& content = source.content;
  out.put(source.hash, source.sequence, foundation_of(content));
  write_paint_layers(content.paint_layers, out);
  const bool lists_differ = lists_of(content) != question.lists;
  out.put_count(lists_differ ? 1 : 0);
  if (lists_differ) {
    write_hashes(hashes_of(content.features), out);
    write_hashes(hashes_of(content.waters), out);
  }
  out.put(content.catalogue->hash());
  out.put_count(content.record_maps.size());
  for (const auto& [key, tile_records] : content.record_maps) {
    key.write(out);
    out.put(tile_records.hash());
  }
  for (const auto& [key, channel] : content.channels) {
    key.write(out);
    out.put(channel->tiles().hash());
  }
}

template <class Parts>
Result<void> save_wanted(const Parts& parts, std::span<const Hash> sorted_wanted,
                         RecordSet& records) {
  for (const auto& part : parts) {
    if (!std::ranges::binary_search(sorted_wanted, part->hash())) continue;
    BERM_TRY(part->save(records));
  }
  return {};
}

Result<void> write_leaf(const Channel& channel, TileKey key, Zstd& zstd, ByteWriter& out) {
  const PlaneRef* ref = channel.tiles().find(key);
  const auto plane = channel.plane(ref);
  BERM_TRY(plane);
  out.put(ref != nullptr ? ref->range : HeightRange{0, 0});
  out.put_bytes(encode_plane(**plane, zstd));
  return {};
}

Result<std::optional<TileMap::Change>> read_leaf(const Channel& channel, TileKey key, Zstd& zstd,
                                                 ByteReader& in) {
  const auto range = in.get<HeightRange>();
  const auto plane = std::make_shared<Plane>();
  if (range.empty() || !decode_plane(in.get_bytes(), zstd, *plane)) return malformed_answer();
  return channel.change(key, plane, range);
}

Result<void> write_leaf(const RecordMap& record_map, TileKey key, Zstd& zstd, ByteWriter& out) {
  const Result<TileRecord> tile_record = record_map.tile_record(key);
  BERM_TRY(tile_record);
  out.put_bytes(zstd.compress((*tile_record)->payload));
  return {};
}

Result<std::optional<TileMap::Change>> read_leaf(const RecordMap& record_map, TileKey key,
                                                 Zstd& zstd, ByteReader& in) {
  std::optional<Bytes> bytes = zstd.decompress(in.get_bytes(), max_tile_record_bytes);
  if (!bytes) return malformed_answer();
  return record_map.change(key, std::move(*bytes));
}

/// Of a Channel or a RecordMap.
Result<void> answer_squares(const auto& stored, std::span<const Square> asked, Zstd& zstd,
                            ByteWriter& out) {
  for (const Square& square : asked) {
    if (square.depth > 0) {
      write_outline(stored.tiles(), square, out);
    } else {
      BERM_TRY(write_leaf(stored, square.corner, zstd, out));
    }
  }
  return {};
}

Result<Disagreement> take_squares(const auto& stored, std::span<const Square> asked, Zstd& zstd,
                                  ByteReader& in) {
  Disagreement found;
  for (const Square& square : asked) {
    if (square.depth > 0) {
      compare_with_outline(stored.tiles(), square, in, found);
      continue;
    }
    const auto made = read_leaf(stored, square.corner, zstd, in);
    BERM_TRY(made);
    if (const std::optional<TileMap::Change>& change = *made) found.changes.push_back(*change);
  }
  return found;
}

Result<void> write_details(const Content& content, Question question, Zstd& zstd, ByteWriter& out) {
  RecordSet records;
  std::ranges::sort(question.parts);
  BERM_TRY(save_wanted(content.features, question.parts, records));
  BERM_TRY(save_wanted(content.waters, question.parts, records));
  if (std::ranges::binary_search(question.parts, content.catalogue->hash())) {
    BERM_TRY(records.put(content.catalogue->record()));
  }
  records.write(out);
  for (const auto& [key, asked] : question.record_maps) {
    BERM_TRY(answer_squares(content.record_map(key), asked, zstd, out));
  }
  for (const auto& [key, asked] : question.squares) {
    BERM_TRY(answer_squares(*content.channel(key), asked, zstd, out));
  }
  return {};
}

}  // namespace

struct Repair::Search {
  Snapshot replica;
  /// The replica, as far as it has been mended.
  Content mended;
  Question question;
  std::uint64_t source_sequence = 0;
  /// The source's.
  std::vector<Hash> features;
  std::vector<Hash> waters;
  Hash catalogue;

  const View& view() const { return View::of(replica); }
  bool done() const {
    return question.target && question.parts.empty() && question.record_maps.empty() &&
           question.squares.empty();
  }

  Result<void> take_overview(ByteReader& in) {
    question.target = in.get<Hash>();
    source_sequence = in.get<std::uint64_t>();
    if (in.get<Hash>() != foundation_of(mended)) {
      return fail(
          ErrorCode::conflict,
          "the source and the replica were not made from the same ground, so neither can mend the "
          "other");
    }
    mended.paint_layers = read_paint_layers(in);
    const bool lists_differ = in.get_count() != 0;
    features = lists_differ ? read_hashes(in) : hashes_of(mended.features);
    waters = lists_differ ? read_hashes(in) : hashes_of(mended.waters);
    ask_for_missing(features, hashes_of(mended.features));
    ask_for_missing(waters, hashes_of(mended.waters));

    catalogue = in.get<Hash>();
    ask_for_missing({catalogue}, {mended.catalogue->hash()});

    const Content own = mended;
    mended.record_maps.clear();
    for (std::size_t left = in.get_size(); left > 0; --left) {
      const RecordMapKey key = RecordMapKey::read(in);
      if (own.record_maps.contains(key)) mended.record_maps[key] = own.record_map(key).tiles();
      if (in.get<Hash>() != own.record_map(key).hash())
        question.record_maps[key] = {Square::whole()};
    }
    mended.channels.clear();
    while (!in.at_end()) {
      const ChannelKey key = ChannelKey::read(in);
      if (own.channels.contains(key)) mended.channels[key] = own.channel(key);
      if (in.get<Hash>() != own.channel(key)->tiles().hash())
        question.squares[key] = {Square::whole()};
    }
    return question.parts.empty() ? take_parts(RecordSet()) : Result<void>();
  }

  void ask_for_missing(const std::vector<Hash>& wanted, std::vector<Hash> own) {
    std::ranges::sort(own);
    std::ranges::copy_if(wanted, std::back_inserter(question.parts),
                         [&](const Hash& hash) { return !std::ranges::binary_search(own, hash); });
  }

  Result<void> take_parts(const RecordSet& records) {
    const auto stack = gather<Feature>(features, mended.features, records);
    BERM_TRY(stack);
    const auto bodies = gather<WaterBody>(waters, mended.waters, records);
    BERM_TRY(bodies);
    if (catalogue != mended.catalogue->hash()) {
      const Result<Record> listed = records.record(catalogue);
      BERM_TRY(listed);
      const auto read = Catalogue::read(listed->payload);
      BERM_TRY(read);
      mended.catalogue = *read;
    }
    mended.features = *stack;
    mended.waters = *bodies;
    question.parts.clear();
    return {};
  }

  Result<void> take_details(ByteReader& in) {
    RecordSet records;
    records.read(in);
    BERM_TRY(take_parts(records));
    Zstd& zstd = view().residency()->zstd();
    for (const auto& [key, asked] : std::exchange(question.record_maps, {})) {
      Result<Disagreement> found = take_squares(mended.record_map(key), asked, zstd, in);
      BERM_TRY(found);
      mended.change_record_map(key, std::move(found->changes));
      if (!found->to_ask.empty()) question.record_maps[key] = std::move(found->to_ask);
    }
    for (const auto& [key, asked] : std::exchange(question.squares, {})) {
      Result<Disagreement> found = take_squares(*mended.channel(key), asked, zstd, in);
      BERM_TRY(found);
      BERM_TRY(mended.change_channel(key, std::move(found->changes), view().executor()));
      if (!found->to_ask.empty()) question.squares[key] = std::move(found->to_ask);
    }
    return {};
  }
};

Repair::Repair(const Snapshot& replica) {
  const Content& content = View::of(replica).content();
  search_ = std::make_unique<Search>(Search{replica, content, {.lists = lists_of(content)}});
}

Repair::Repair(Repair&& other) noexcept = default;
Repair& Repair::operator=(Repair&& other) noexcept = default;
Repair::~Repair() = default;

std::vector<std::byte> Repair::question() const {
  return seal(MessageKind::question, search_->question.body());
}

bool Repair::done() const { return search_->done(); }

Result<std::vector<std::byte>> Repair::answer(const Snapshot& source,
                                              std::span<const std::byte> question) {
  const auto body = unseal(MessageKind::question, question);
  BERM_TRY(body);
  const Result<Question> asked = Question::read(*body);
  BERM_TRY(asked);
  const View& view = View::of(source);
  ByteWriter out;
  out.put(hash_of(*body).low);
  if (!asked->target) {
    write_overview(*view.state(), *asked, out);
  } else if (asked->target == source.hash()) {
    BERM_TRY(write_details(view.content(), *asked, view.residency()->zstd(), out));
  } else {
    return fail(
        ErrorCode::conflict,
        "the source has changed since the repair began; answer all of its questions from one "
        "snapshot");
  }
  return seal(MessageKind::answer, out.bytes());
}

Result<void> Repair::take(std::span<const std::byte> answer) {
  const auto body = unseal(MessageKind::answer, answer);
  BERM_TRY(body);
  ByteReader in(*body);
  if (in.get<std::uint64_t>() != hash_of(search_->question.body()).low)
    return fail(ErrorCode::conflict, "the answer is to another question");
  Search next = *search_;
  BERM_TRY(next.question.target ? next.take_details(in) : next.take_overview(in));
  if (!in.complete() || (next.done() && hash_of(next.mended) != next.question.target))
    return malformed_answer();
  *search_ = std::move(next);
  return {};
}

Result<std::vector<std::byte>> Repair::patch() const {
  if (!done()) return fail("the repair is not done; ask the source its next question");
  const View& view = search_->view();
  const Result<Bytes> difference = encode_difference(view.content(), search_->mended, false,
                                                     view.executor(), view.residency()->zstd());
  BERM_TRY(difference);
  return Patch{search_->source_sequence, search_->source_sequence, true, *difference}.sealed();
}

}  // namespace berm
