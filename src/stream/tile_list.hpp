#pragma once

#include <utility>
#include <vector>

#include "stream/lod_quadtree.hpp"

namespace berm {

/// Values by tile, kept side by side, since a moving viewer has all of them read in every frame.
/// Adding or erasing one may move the others.
template <class Value>
class TileList {
 public:
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

  std::size_t size() const { return entries_.size(); }

  /// Null if it is not there.
  const Value* find(TileKey key) const {
    const auto place = places_.find(key);
    return place == places_.end() ? nullptr : &entries_[place->second].second;
  }

  Value& operator[](TileKey key) {
    const auto [place, is_new] = places_.try_emplace(key, entries_.size());
    if (is_new) entries_.emplace_back(key, Value{});
    return entries_[place->second].second;
  }

  /// It is there.
  void erase(TileKey key) {
    const std::size_t place = places_[key];
    places_[entries_.back().first] = place;
    std::swap(entries_[place], entries_.back());
    entries_.pop_back();
    places_.erase(key);
  }

 private:
  std::vector<std::pair<TileKey, Value>> entries_;
  ByTile<std::size_t> places_;
};

}  // namespace berm
