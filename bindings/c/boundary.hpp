#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <berm/berm.h>
#include <berm/berm.hpp>

/// Checks what comes from C, and writes what goes back. A failed check throws, as far as `guarded`.

namespace berm::c {

/// Holds what a berm_applied points to.
struct KeptApplied {
  explicit KeptApplied(Applied done);
  KeptApplied(const KeptApplied&) = delete;
  KeptApplied& operator=(const KeptApplied&) = delete;
  /// `out` may be null.
  void write_to(berm_applied* out) const;

  Applied applied;
  std::vector<berm_instance_id> stranded;
  std::vector<berm_visibility> reasons;
  std::vector<const char*> warnings;
};

}  // namespace berm::c

// NOLINTBEGIN(readability-identifier-naming): the header names them.
struct berm_world {
  std::shared_ptr<berm::World> world;
  std::optional<berm::c::KeptApplied> last_edit{};
};

struct berm_snapshot {
  berm::Snapshot ground;
  /// These are dear, so each waits until some thread asks. It never changes after.
  mutable std::optional<std::vector<std::string>> feature_names{};
  mutable std::optional<std::vector<std::string>> material_names{};
  mutable std::optional<berm::c::KeptApplied> applied{};
  mutable std::mutex mutex{};
};

struct berm_edits {
  std::vector<berm::Edit> edits;
};
// NOLINTEND(readability-identifier-naming)

namespace berm::c {

struct Failure {
  berm_status status;
  std::string message{};
  ErrorCode code = ErrorCode::bad_input;
};

/// Keeps it for berm_last_error and berm_last_error_code, and gives its status.
berm_status failed(Failure failure);

template <class Work>
berm_status guarded(Work work) noexcept {
  try {
    work();
    return BERM_OK;
  } catch (Failure& failure) {
    return failed(std::move(failure));
  } catch (...) {
    // All that the standard library throws here is for want of memory.
    return failed({BERM_OUT_OF_MEMORY, "out of memory", ErrorCode::limit});
  }
}

template <class Outcome>
auto value_of(Outcome&& result) {
  if (!result) throw Failure{BERM_REFUSED, result.error().message, result.error().code};
  return std::forward<Outcome>(result).value();
}

template <class T>
T& need(T* pointer, const char* name) {
  if (pointer == nullptr) throw Failure{BERM_BAD_ARGUMENT, std::string(name) + " is null"};
  return *pointer;
}

inline std::string text_of(const char* text, const char* name) { return &need(text, name); }
inline World& world_of(const berm_world* world) { return *need(world, "the world").world; }
inline const Snapshot& ground_of(const berm_snapshot* snapshot) {
  return need(snapshot, "the snapshot").ground;
}

template <class Enum>
Enum one_of(std::int32_t number, Enum last, const char* name) {
  if (number >= 0 && number <= static_cast<int>(last)) return static_cast<Enum>(number);
  throw Failure{BERM_BAD_ARGUMENT,
                std::string(name) + " is " + std::to_string(number) + ", which stands for none"};
}

/// The types that never change have the same layout on both sides.
template <class To, class From>
std::span<To> array_of(From* values, std::size_t count, const char* name) {
  static_assert(sizeof(To) == sizeof(From));
  return {count > 0 ? reinterpret_cast<To*>(&need(values, name)) : nullptr, count};
}

template <class To, class From>
std::vector<To> copy_of(const From* values, std::size_t count, const char* name) {
  const std::span all = array_of<const To>(values, count, name);
  return {all.begin(), all.end()};
}

inline Vec2 from_c(berm_vec2 at) { return std::bit_cast<Vec2>(at); }
inline Vec3 from_c(berm_vec3 at) { return std::bit_cast<Vec3>(at); }
inline Area from_c(berm_area area) { return std::bit_cast<Area>(area); }
inline Window from_c(const berm_window& at) { return {at.x, at.y, at.width, at.height, at.level}; }
inline berm_vec3 to_c(Vec3 at) { return std::bit_cast<berm_vec3>(at); }
inline berm_area to_c(const Area& area) { return std::bit_cast<berm_area>(area); }

/// For a struct that has grown: its size in the first release, and the values of what was added
/// since.
template <class Sized>
struct Growth {
  static constexpr std::size_t first_size = sizeof(Sized);
  static constexpr Sized defaults{};
};

template <>
struct Growth<berm_applied> {
  static constexpr std::size_t first_size = offsetof(berm_applied, step);
};

/// A caller that was built with another header has larger or smaller structs.
template <class Sized>
std::size_t stride_of(const Sized* first, const char* name) {
  const std::size_t size = need(first, name).size;
  const std::size_t least = size == Growth<Sized>::first_size ? size : sizeof(Sized);
  if (size >= least && size % alignof(Sized) == 0 && size <= 4096) return size;
  throw Failure{BERM_BAD_ARGUMENT, "the size of " + std::string(name) + " is " +
                                       std::to_string(size) + "; set it to its sizeof, which is " +
                                       std::to_string(sizeof(Sized))};
}

template <class Sized>
Sized read(const Sized* first, const char* name, std::size_t index = 0) {
  const std::size_t stride = stride_of(first, name);
  Sized value = Growth<Sized>::defaults;
  std::memcpy(&value, reinterpret_cast<const char*>(first) + index * stride,
              std::min(stride, sizeof value));
  return value;
}

/// Leaves zeros in the fields that this version does not know.
template <class Sized>
void write(Sized* first, const char* name, Sized value, std::size_t index = 0) {
  const std::size_t stride = stride_of(first, name);
  value.size = static_cast<std::uint32_t>(stride);
  char* place = reinterpret_cast<char*>(first) + index * stride;
  std::memset(place, 0, stride);
  std::memcpy(place, &value, std::min(stride, sizeof value));
}

inline void require_room(std::size_t needed, std::size_t capacity, std::size_t* count) {
  need(count, "the count") = needed;
  if (needed > capacity) {
    throw Failure{BERM_SHORT_BUFFER, "the buffer holds " + std::to_string(capacity) +
                                         ", and there are " + std::to_string(needed)};
  }
}

template <class From, class To>
void copy_list(const std::vector<From>& list, To* out, std::size_t capacity, std::size_t* count) {
  require_room(list.size(), capacity, count);
  std::ranges::copy(list, array_of<From>(out, list.size(), "the buffer").begin());
}

template <class From, class Sized, class Convert>
void write_list(const std::vector<From>& list, Convert convert, Sized* out, std::size_t capacity,
                std::size_t* count) {
  require_room(list.size(), capacity, count);
  for (std::size_t i = 0; i < list.size(); ++i) write(out, "the buffer", convert(list[i]), i);
}

inline std::span<const std::byte> bytes_of(const std::uint8_t* bytes, std::size_t count) {
  return array_of<const std::byte>(bytes, count, "the bytes");
}

inline void lend(std::span<const std::byte> bytes, berm_take_bytes take, void* user) {
  need(take, "the callback")(user, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                             bytes.size());
}

/// Lends each of a list, as `convert` gives it.
template <class List, class Convert, class Sized>
void lend_each(const List& list, Convert convert, void (*take)(void*, const Sized*), void* user) {
  const auto& give = need(take, "the callback");
  for (const auto& each : list) {
    const Sized own = convert(each);
    give(user, &own);
  }
}

/// Structs that may grow are lent as a list of pointers, so that a program needs no stride.
template <class Sized>
class LentList {
 public:
  template <class From, class Convert>
  LentList(const std::vector<From>& list, Convert convert)
      : values_(list.size()), pointers_(list.size()) {
    for (std::size_t i = 0; i < list.size(); ++i) pointers_[i] = &(values_[i] = convert(list[i]));
  }

  const Sized* const* data() const { return pointers_.empty() ? nullptr : pointers_.data(); }

 private:
  std::vector<Sized> values_;
  std::vector<const Sized*> pointers_;
};

/// Each points into its string.
inline std::vector<const char*> texts_in_c(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers(texts.size());
  std::ranges::transform(texts, pointers.begin(), &std::string::c_str);
  return pointers;
}

inline std::optional<Area> area_if_any(const berm_area* area) {
  return area != nullptr ? std::optional(from_c(*area)) : std::nullopt;
}

/// A count of bytes that is more than can be addressed stands for no limit.
inline std::size_t fitted(std::uint64_t count) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(count, SIZE_MAX));
}

/// What berm_set_progress gave this thread.
Progress current_progress();

inline std::filesystem::path path_of(const char* file) {
  const std::string name = text_of(file, "the file");
  return std::u8string(name.begin(), name.end());
}

/// Runs a query that gives no Result, where a failure would otherwise pass for no data.
void ask(const berm_snapshot* snapshot, auto query) {
  const Snapshot& ground = ground_of(snapshot);
  value_of(ground.checked([&] { query(ground); }));
}

/// Sets `*snapshot` to what `make()` gives, or to null.
template <class Make>
berm_status make_snapshot(berm_snapshot** snapshot, Make make) {
  return guarded([&] {
    need(snapshot, "the place for the snapshot") = nullptr;
    *snapshot = new berm_snapshot{make()};
  });
}

inline const std::vector<Edit>& edits_of(const berm_edits* edits) {
  return need(edits, "the list of edits").edits;
}

/// They may be null.
ApplySettings apply_settings_of(const berm_apply_settings* settings);
berm_change to_c(const Change& change);
void lend_features(std::span<const FeatureInfo> features, berm_take_feature take, void* user);

/// Null if it is empty.
template <class To, class From>
const To* start_of(const std::vector<From>& values) {
  return values.empty() ? nullptr : reinterpret_cast<const To*>(values.data());
}

/// Each points into its argument.
template <class Triangles>
berm_mesh triangles_in_c(const Triangles& mesh, Vec3 origin) {
  return {sizeof(berm_mesh),
          to_c(origin),
          mesh.positions.size(),
          mesh.indices.size(),
          start_of<float>(mesh.positions),
          nullptr,
          start_of<std::uint16_t>(mesh.indices)};
}
berm_mesh to_c(const Mesh& mesh);
berm_mesh to_c(const Structure& structure);
berm_instance_batch to_c(const InstanceBatch& batch);
berm_block_mesh to_c(const BlockMesh& mesh, bool is_animated);

}  // namespace berm::c
