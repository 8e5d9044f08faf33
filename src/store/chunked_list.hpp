#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <vector>

#include "base/lazy.hpp"
#include "ground/archive.hpp"

namespace berm {

/// Says how the items of a ChunkedList are stored. Each has a `sequence`.
template <class Item>
struct ListFormat;

/// A list that grows at its back and is dropped from its front, and that costs little to copy, save
/// or open however long it is. All but its two ends is in immutable chunks, which are saved once
/// and read only when they are needed. One thread at a time; copies share nothing that changes.
template <class Item>
class ChunkedList {
 public:
  std::size_t size() const { return size_; }
  /// The sum of ListFormat::weight.
  std::size_t weight() const { return weight_; }

  void push_back(Item item) {
    if (back_.size() >= Format::chunk_size) {
      chunks_.push_back(std::make_shared<const Chunk>(std::exchange(back_, {})));
    }
    ++size_;
    weight_ += Format::weight(back_.emplace_back(std::move(item)));
  }

  /// The item has been reached with `from_back` or `visit_back`.
  void pop_back() {
    if (back_.empty() && !chunks_.empty()) {
      back_ = *chunks_.back()->items.peek();
      chunks_.pop_back();
    }
    --size_;
    weight_ -= Format::weight(back_.empty() ? front_.back() : back_.back());
    back_.empty() ? front_.pop_back() : back_.pop_back();
  }

  /// Gives the sequence of the item that it drops. If that is in a chunk which has not been read,
  /// it reads that; a failure changes nothing.
  Result<std::uint64_t> pop_front() {
    if (front_.empty() && chunks_.empty()) {
      front_.assign(back_.begin(), back_.end());
      back_.clear();
    } else if (front_.empty()) {
      const Result<const Items*> items = items_of(*chunks_.front());
      BERM_TRY(items);
      front_.assign((*items)->begin(), (*items)->end());
      chunks_.pop_front();
    }
    const std::uint64_t sequence = front_.front().sequence;
    --size_;
    weight_ -= Format::weight(front_.front());
    front_.pop_front();
    return sequence;
  }

  /// The size of the chunk at the front, if that has not been read, and otherwise 0.
  std::size_t unread_at_front() const {
    const bool is_unread = front_.empty() && !chunks_.empty() && !chunks_.front()->is_read();
    return is_unread ? chunks_.front()->summary.size : 0;
  }
  /// Drops all of that chunk, and gives the sequence of its last item.
  std::uint64_t pop_front_chunk() {
    const Summary dropped = chunks_.front()->summary;
    chunks_.pop_front();
    size_ -= dropped.size;
    weight_ -= dropped.weight;
    return dropped.last;
  }

  /// Whether any item after a sequence is in a chunk that has not been read.
  bool has_unread_after(std::uint64_t sequence) const {
    for (auto chunk = chunks_.rbegin();
         chunk != chunks_.rend() && (*chunk)->summary.last > sequence; ++chunk) {
      if (!(*chunk)->is_read()) return true;
    }
    return false;
  }

  /// 0 is the newest. There are more than `index`.
  Result<const Item*> from_back(std::size_t index) const {
    if (index < back_.size()) return &back_.rbegin()[static_cast<std::ptrdiff_t>(index)];
    index -= back_.size();
    for (auto chunk = chunks_.rbegin(); chunk != chunks_.rend(); ++chunk) {
      if (index < (*chunk)->summary.size) {
        const Result<const Items*> items = items_of(**chunk);
        BERM_TRY(items);
        return &(*items)->rbegin()[static_cast<std::ptrdiff_t>(index)];
      }
      index -= (*chunk)->summary.size;
    }
    return &front_.rbegin()[static_cast<std::ptrdiff_t>(index)];
  }

  /// Visits the items from the newest, for as long as `visit` returns true. It passes over the
  /// chunks that have nothing from the sequence `since` on.
  template <class Visit>
  Result<void> visit_back(const Visit& visit, std::uint64_t since = 0) const {
    const auto visits_all = [&](const auto& items) {
      return std::all_of(items.rbegin(), items.rend(), visit);
    };
    if (!visits_all(back_)) return {};
    for (auto chunk = chunks_.rbegin(); chunk != chunks_.rend(); ++chunk) {
      if ((*chunk)->summary.last < since) return {};
      const Result<const Items*> items = items_of(**chunk);
      BERM_TRY(items);
      if (!visits_all(**items)) return {};
    }
    visits_all(front_);
    return {};
  }

  /// Puts the chunks that the archive lacks, and adds their hashes to `links` and their summaries
  /// to `index`.
  Result<void> save(Archive& archive, std::vector<Hash>& links, ByteWriter& index) const {
    const auto add = [&](const Result<Stored>& stored) -> Result<void> {
      BERM_TRY(stored);
      const auto [size, weight, last] = stored->summary;
      if (size == 0) return {};
      links.push_back(stored->hash);
      for (const std::uint64_t count : {std::uint64_t{size}, std::uint64_t{weight}, last})
        index.put_count(count);
      return {};
    };
    BERM_TRY(add(put(front_, archive)));
    for (const std::shared_ptr<const Chunk>& chunk : chunks_) BERM_TRY(add(put(*chunk, archive)));
    return add(put(back_, archive));
  }

  /// It reads the last chunk alone, or all if there is no index, as in format 1.
  static Result<ChunkedList> load(std::shared_ptr<const Archive> archive,
                                  std::span<const Hash> links, ByteReader& index) {
    ChunkedList list;
    list.archive_ = std::move(archive);
    const bool is_indexed = !index.at_end();
    for (const Hash& hash : links) {
      const Summary summary =
          is_indexed ? Summary{index.get_index(), index.get_index(), index.get_count()} : Summary{};
      if (is_indexed && &hash != &links.back()) {
        if (summary.size - 1 >= UINT32_MAX) index.reject();
        list.chunks_.push_back(std::make_shared<const Chunk>(Stored{hash, summary}));
        list.size_ += summary.size;
        list.weight_ += summary.weight;
        continue;
      }
      Result<Items> items = list.read(hash);
      BERM_TRY(items);
      for (Item& item : *items) list.push_back(std::move(item));
    }
    return list;
  }

  /// For a list that has been saved in another archive.
  void read_from(std::shared_ptr<const Archive> archive) { archive_ = std::move(archive); }

 private:
  using Format = ListFormat<Item>;
  using Items = std::vector<Item>;

  struct Summary {
    std::size_t size = 0;
    std::size_t weight = 0;
    /// The sequence of the last item.
    std::uint64_t last = 0;

    void add(const Item& item) { *this = {size + 1, weight + Format::weight(item), item.sequence}; }
  };

  /// Its summary lacks the items that are not saved.
  struct Stored {
    Hash hash;
    Summary summary;
  };

  struct Chunk {
    explicit Chunk(Items made) : items(std::move(made)) {
      for (const Item& item : *items.peek()) summary.add(item);
    }
    explicit Chunk(const Stored& saved) : summary(saved.summary), stored(saved) {}

    bool is_read() const { return items.peek() != nullptr; }

    Summary summary;
    Lazy<Items> items;
    Lazy<Stored> stored;
  };

  Result<Items> read(const Hash& hash) const {
    const Result<Record> record = archive_->record(hash);
    BERM_TRY(record);
    RecordReader in(*record);
    Items items;
    while (!in.at_end()) items.push_back(Format::read(in));
    if (!in.complete()) return malformed("list", hash);
    return items;
  }

  Result<const Items*> items_of(const Chunk& chunk) const {
    return chunk.items.get([&]() -> Result<Items> {
      const Hash& hash = chunk.stored.peek()->hash;
      Result<Items> items = read(hash);
      if (items && items->size() != chunk.summary.size) return malformed("list", hash);
      return items;
    });
  }

  static Result<Stored> put(const auto& items, Archive& archive) {
    Stored stored;
    RecordWriter out;
    for (const Item& item : items) {
      const Result<bool> is_saved = Format::write(item, archive, out);
      BERM_TRY(is_saved);
      if (*is_saved) stored.summary.add(item);
    }
    if (stored.summary.size == 0) return stored;
    const Result<Hash> hash = archive.put(out.take_record());
    BERM_TRY(hash);
    return Stored{*hash, stored.summary};
  }

  Result<Stored> put(const Chunk& chunk, Archive& archive) const {
    if (const Stored* known = chunk.stored.peek()) {
      const Result<bool> has = known->summary.size == 0 ? true : archive.has(known->hash);
      BERM_TRY(has);
      if (*has) return *known;
    }
    const Result<const Items*> items = items_of(chunk);
    BERM_TRY(items);
    Result<Stored> stored = put(**items, archive);
    BERM_TRY(chunk.stored.get([&] { return stored; }));
    return stored;
  }

  std::deque<Item> front_;
  std::deque<std::shared_ptr<const Chunk>> chunks_;
  Items back_;
  std::size_t size_ = 0;
  std::size_t weight_ = 0;
  /// Has the chunks that have not been read.
  std::shared_ptr<const Archive> archive_;
};

}  // namespace berm
