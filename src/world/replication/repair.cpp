// The replica asks and the source answers, keeping no state. The first question has a hash of each
// of the replica's parts, and the answer an overview of each that differs. From then on both
// messages have a piece for each part that is not mended yet, which only that part understands.

#include <berm/repair.hpp>

#include "base/hash.hpp"
#include "store/parts/part.hpp"
#include "world/replication/message.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Half of a hash is plenty, since the whole world's is compared at the end.
std::uint64_t fingerprint_of(const Part& part, const Content& content) {
  RecordWriter out;
  part.describe(content, out);
  return hash_of(out.take_record()).low;
}

Result<void> write_overviews(const State& source, ByteReader& question, ByteWriter& out) {
  out.put(source.hash, source.sequence);
  for (const Part* part : all_parts()) {
    ByteWriter piece;
    if (question.get<std::uint64_t>() != fingerprint_of(*part, source.content))
      BERM_TRY(part->write_overview(source.content, piece));
    out.put_bytes(piece.bytes());
  }
  return {};
}

Result<void> write_details(const Content& source, ByteReader& question, const Packing& packing,
                           ByteWriter& out) {
  for (const Part* part : all_parts()) {
    ByteReader asked(question.get_bytes());
    ByteWriter piece;
    if (!asked.at_end()) BERM_TRY(part->answer(source, asked, packing, piece));
    if (!asked.complete()) question.reject();
    out.put_bytes(piece.bytes());
  }
  return {};
}

Packing packing_of(const View& view) { return {view.executor(), view.residency()->zstd()}; }

}  // namespace

struct Repair::Search {
  Snapshot replica;
  /// The replica, as far as it has been mended.
  Content mended;
  /// These are the source's, once it has answered.
  std::optional<Hash> target;
  std::uint64_t source_sequence = 0;
  /// For each part.
  std::vector<Mending::Next> rounds = std::vector<Mending::Next>(all_parts().size());

  bool done() const { return target && std::ranges::all_of(rounds, std::logical_not()); }

  Bytes question() const {
    ByteWriter out;
    out.put_count(target ? 1 : 0);
    if (!target) {
      for (const Part* part : all_parts()) out.put(fingerprint_of(*part, mended));
      return out.take();
    }
    out.put(*target);
    for (const Mending::Next& round : rounds) {
      ByteWriter piece;
      if (round) round->ask(piece);
      out.put_bytes(piece.bytes());
    }
    return out.take();
  }

  Result<void> take(ByteReader& in) {
    const bool is_overview = !target;
    if (is_overview) {
      target = in.get<Hash>();
      source_sequence = in.get<std::uint64_t>();
    }
    for (std::size_t index = 0; index < rounds.size(); ++index) {
      ByteReader piece(in.get_bytes());
      if (is_overview ? piece.at_end() : !rounds[index]) continue;
      const Result<Mending::Next> next =
          is_overview ? all_parts()[index]->take_overview(piece, mended)
                      : rounds[index]->take(piece, packing_of(View::of(replica)), mended);
      BERM_TRY(next);
      if (!piece.complete()) return malformed_answer();
      rounds[index] = *next;
    }
    if (!in.complete() || (done() && hash_of(mended) != target)) return malformed_answer();
    return {};
  }
};

Repair::Repair(const Snapshot& replica)
    : search_(std::make_unique<Search>(Search{replica, View::of(replica).content()})) {}

Repair::Repair(Repair&& other) noexcept = default;
Repair& Repair::operator=(Repair&& other) noexcept = default;
Repair::~Repair() = default;

std::vector<std::byte> Repair::question() const {
  return seal(MessageKind::question, search_->question());
}

bool Repair::done() const { return search_->done(); }

Result<std::vector<std::byte>> Repair::answer(const Snapshot& source,
                                              std::span<const std::byte> question) {
  const auto body = unseal(MessageKind::question, question);
  BERM_TRY(body);
  const View& view = View::of(source);
  const Result<const State*> state = view.finished();
  BERM_TRY(state);
  ByteReader in(*body);
  ByteWriter out;
  out.put(hash_of(*body).low);
  if (in.get_count() == 0) {
    BERM_TRY(write_overviews(**state, in, out));
  } else if (in.get<Hash>() == source.hash()) {
    BERM_TRY(write_details((*state)->content, in, packing_of(view), out));
  } else if (!in.failed()) {
    return fail(ErrorCode::conflict,
                "the source has changed since the repair began; answer all of its questions from "
                "one snapshot");
  }
  if (!in.complete()) return fail(ErrorCode::damaged, "the repair's question is malformed");
  return seal(MessageKind::answer, out.bytes());
}

Result<void> Repair::take(std::span<const std::byte> answer) {
  const auto body = unseal(MessageKind::answer, answer);
  BERM_TRY(body);
  ByteReader in(*body);
  if (in.get<std::uint64_t>() != hash_of(search_->question()).low)
    return fail(ErrorCode::conflict, "the answer is to another question");
  Search next = *search_;
  BERM_TRY(next.take(in));
  *search_ = std::move(next);
  return {};
}

Result<std::vector<std::byte>> Repair::patch() const {
  if (!done()) return fail("the repair is not done; ask the source its next question");
  const View& view = View::of(search_->replica);
  const Result<Bytes> difference =
      encode_difference(view.content(), search_->mended, false, packing_of(view));
  BERM_TRY(difference);
  return Patch{search_->source_sequence, search_->source_sequence, true, *difference}.sealed();
}

}  // namespace berm
