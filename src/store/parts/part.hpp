#pragma once

#include <memory>
#include <span>

#include "base/try.hpp"
#include "store/difference.hpp"
#include "store/remains.hpp"

namespace berm {

/// One round of a part's repair, on the replica's side. It is immutable, so that a wrong answer can
/// be thrown away and the question asked again.
class Mending {
 public:
  /// Null when the part is mended.
  using Next = std::shared_ptr<const Mending>;

  virtual ~Mending() = default;

  /// What to give the source's Part::answer. It writes at least a byte.
  virtual void ask(ByteWriter& question) const = 0;
  virtual Result<Next> take(ByteReader& answer, const Packing& packing, Content& mended) const = 0;
};

/// One of the things that a Content is made of, with all that the store does to it. Hashing,
/// saving, salvage, differences, the journal and repair are each a loop over `all_parts`. A part
/// has no state. Whatever it reads is safe on any bytes, and wrong ones may just mark their reader
/// as failed.
class Part {
 public:
  virtual ~Part() = default;

  /// Writes what the world's hash covers. A new part writes nothing while it is empty, so that
  /// older worlds keep their hashes.
  virtual void describe(const Content& content, RecordWriter& out) const = 0;

  /// Puts the records that the archive lacks, and writes its section of the content's record.
  virtual Result<void> save(const Content& content, Archive& archive, RecordWriter& out) const = 0;
  /// The parts before it have been loaded.
  virtual Result<void> load(const Record& section, const std::shared_ptr<const Archive>& archive,
                            Content& content) const = 0;
  /// Loads what is sound, and names what is not. By default it is all or nothing.
  virtual Result<void> salvage(const Record& section, Remains& remains, Content& content) const {
    return load(section, remains.blobs(), content);
  }

  /// Adds what differs in it to a comparison.
  virtual Result<void> compare(Comparison& /*comparison*/, const Executor& /*executor*/,
                               Zstd* /*zstd*/) const {
    return {};
  }

  /// Whether it compresses its share of a difference by itself. The others share one frame.
  virtual bool has_tiles() const { return false; }
  /// Writes its share of a difference, and says whether it differs at all.
  virtual Result<bool> write_difference(const Comparison& comparison, bool reversible,
                                        const Packing& packing, ByteWriter& out) const = 0;
  virtual Result<void> follow_difference(ByteReader& in, Direction direction,
                                         const Packing& packing, Content& content) const = 0;

  /// On a repair's source: the first answer to a replica in which it differs.
  virtual Result<void> write_overview(const Content& source, ByteWriter& out) const = 0;
  /// On the replica.
  virtual Result<Mending::Next> take_overview(ByteReader& in, Content& mended) const = 0;
  /// On the source, if the overview is not all: the answer to Mending::ask.
  virtual Result<void> answer(const Content& /*source*/, ByteReader& question,
                              const Packing& /*packing*/, ByteWriter& /*out*/) const {
    question.reject();
    return {};
  }
};

/// The table of parts. Its order is that of the format, so a new part goes at the end.
std::span<const Part* const> all_parts();

const Part& foundation_part();
const Part& paint_layers_part();
const Part& catalogue_part();
const Part& features_part();
const Part& waters_part();
const Part& record_maps_part();
const Part& channels_part();

inline Error unsound_difference() {
  return fail(ErrorCode::damaged, "it is damaged, or is of another world");
}

inline Error malformed_answer() {
  return fail(ErrorCode::damaged, "the repair's answer is malformed");
}

/// Fails unless all of a section was read.
inline Result<void> require_complete(const RecordReader& in, const Record& section) {
  if (in.complete() && in.links_left() == 0) return {};
  return malformed("part of the world", hash_of(section));
}

/// A difference holds each thing as it was before and then after. This gives the one to arrive at.
template <class Read>
auto read_target(Direction direction, Read read) {
  auto before = read();
  auto after = read();
  return direction == Direction::forward ? after : before;
}

}  // namespace berm
