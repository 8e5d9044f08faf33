#pragma once

#include <map>
#include <set>
#include <vector>

#include "store/parts/outline.hpp"
#include "store/parts/part.hpp"

namespace berm {

/// The keys that either of two maps has, in order.
template <class Map>
auto keys_of_both(const Map& one, const Map& other) {
  std::set<typename Map::key_type> keys;
  for (const Map* map : {&one, &other}) {
    for (const auto& [key, value] : *map) keys.insert(key);
  }
  return keys;
}

/// A part that is some tile maps, each with a key. It has their repair: the overview lists their
/// hashes, and each later answer has, for each square that was asked about, an outline or the tile.
template <class Key>
class TiledPart : public Part {
 public:
  bool has_tiles() const final { return true; }

  Result<void> write_overview(const Content& source, ByteWriter& out) const final {
    const std::vector<Key> keys = keys_in(source);
    out.put_count(keys.size());
    for (const Key& key : keys) {
      key.write(out);
      out.put(tiles_of(source, key).hash());
    }
    return {};
  }

  Result<Mending::Next> take_overview(ByteReader& in, Content& mended) const final {
    std::set<Key> theirs;
    Squares asked;
    for (std::size_t left = in.get_size(); left > 0; --left) {
      const Key& key = *theirs.insert(Key::read(in)).first;
      if (in.get<Hash>() != tiles_of(mended, key).hash()) asked[key] = {Square::whole()};
    }
    for (const Key& key : keys_in(mended)) {
      if (!theirs.contains(key)) erase(key, mended);
    }
    return round_for(std::move(asked));
  }

  Result<void> answer(const Content& source, ByteReader& question, const Packing& packing,
                      ByteWriter& out) const final {
    const auto number = [&] { return static_cast<std::int32_t>(question.get_signed()); };
    while (!question.at_end()) {
      const Key key = Key::read(question);
      const TileMap tiles = tiles_of(source, key);
      for (std::size_t left = question.get_size(); left > 0; --left) {
        const Square square{{number(), number()}, number()};
        if (!square.is_valid()) question.reject();
        if (question.failed()) return {};
        BERM_TRY(square.depth > 0 ? write_outline(tiles, square, out)
                                  : write_tile(source, key, square.corner, packing.zstd, out));
      }
    }
    return {};
  }

 private:
  using Squares = std::map<Key, std::vector<Square>>;

  virtual std::vector<Key> keys_in(const Content& content) const = 0;
  /// An empty map if there is none.
  virtual TileMap tiles_of(const Content& content, const Key& key) const = 0;
  virtual void erase(const Key& key, Content& content) const = 0;
  virtual Result<void> change(const Key& key, std::vector<TileMap::Change> changes,
                              const Executor& executor, Content& content) const = 0;
  virtual Result<void> write_tile(const Content& content, const Key& key, TileKey tile, Zstd& zstd,
                                  ByteWriter& out) const = 0;
  virtual Result<std::optional<TileMap::Change>> read_tile(const Content& content, const Key& key,
                                                           TileKey tile, Zstd& zstd,
                                                           ByteReader& in) const = 0;

  class Round final : public Mending {
   public:
    Round(const TiledPart& part, Squares asked) : part_(part), asked_(std::move(asked)) {}

    void ask(ByteWriter& question) const override {
      for (const auto& [key, squares] : asked_) {
        key.write(question);
        question.put_count(squares.size());
        for (const Square& square : squares) {
          for (const std::int32_t number : {square.corner.x, square.corner.y, square.depth})
            question.put_signed(number);
        }
      }
    }

    Result<Next> take(ByteReader& answer, const Packing& packing, Content& mended) const override {
      Squares next;
      for (const auto& [key, squares] : asked_) {
        Result<Disagreement> found = part_.take_squares(mended, key, squares, packing.zstd, answer);
        BERM_TRY(found);
        BERM_TRY(part_.change(key, std::move(found->changes), packing.executor, mended));
        if (!found->to_ask.empty()) next[key] = std::move(found->to_ask);
      }
      return part_.round_for(std::move(next));
    }

   private:
    const TiledPart& part_;
    Squares asked_;
  };

  Mending::Next round_for(Squares asked) const {
    return asked.empty() ? nullptr : std::make_shared<Round>(*this, std::move(asked));
  }

  Result<Disagreement> take_squares(const Content& own, const Key& key,
                                    std::span<const Square> squares, Zstd& zstd,
                                    ByteReader& in) const {
    const TileMap tiles = tiles_of(own, key);
    Disagreement found;
    for (const Square& square : squares) {
      if (square.depth > 0) {
        BERM_TRY(compare_with_outline(tiles, square, in, found));
        continue;
      }
      const auto made = read_tile(own, key, square.corner, zstd, in);
      BERM_TRY(made);
      if (const std::optional<TileMap::Change>& one = *made) found.changes.push_back(*one);
    }
    return found;
  }
};

}  // namespace berm
