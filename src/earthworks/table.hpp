#pragma once

#include <algorithm>
#include <vector>

/// Values that change evenly between stations, and stay as they are beyond the first and the last.

namespace berm {

template <class Value>
struct Key {
  double station;
  Value value;

  friend bool operator==(const Key&, const Key&) = default;
};

/// In the order of their stations.
template <class Value>
using Table = std::vector<Key<Value>>;

inline double mix(double from, double to, double share) { return from + (to - from) * share; }

/// The last key that is not beyond a station, or else the first. The table is not empty.
template <class Value>
const Key<Value>* key_at(const Table<Value>& table, double station) {
  return &*(
      std::ranges::upper_bound(table.begin() + 1, table.end(), station, {}, &Key<Value>::station) -
      1);
}

template <class Value>
Value value_at(const Table<Value>& table, double station) {
  if (table.empty()) return {};
  const Key<Value>* key = key_at(table, station);
  if (key == &table.back() || station <= key->station) return key->value;
  return mix(key[0].value, key[1].value,
             (station - key[0].station) / (key[1].station - key[0].station));
}

/// The keys that decide the values between two stations, and `spare` more at each end, measured
/// from the first station. If they all have one value, it is one key at 0.
template <class Value>
Table<Value> excerpt(const Table<Value>& table, double from, double to, int spare = 0) {
  if (table.empty()) return {};
  const Key<Value>* first = key_at(table, from);
  const Key<Value>* last = key_at(table, to);
  first -= std::min<std::ptrdiff_t>(spare, first - table.data());
  last += std::min<std::ptrdiff_t>(spare + (last->station < to ? 1 : 0), &table.back() - last);
  if (std::all_of(first, last, [&](const Key<Value>& key) { return key.value == last->value; }))
    return {{0, first->value}};
  Table<Value> part(first, last + 1);
  for (Key<Value>& key : part) key.station -= from;
  return part;
}

}  // namespace berm
