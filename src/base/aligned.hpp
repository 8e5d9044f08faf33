#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

/// Short-lived scratch memory for types that are aligned for SIMD. It comes from plain `new`, with
/// room to spare. glibc's aligned allocation cannot use a freed block again for one of the same
/// size, so a job that keeps a little between its scratch blocks would grow by a whole block each
/// time.

namespace berm {

struct FreeAligned {
  void* block = nullptr;

  template <class T>
  void operator()(T* object) const {
    object->~T();
    ::operator delete(block);
  }
};

template <class T>
using Aligned = std::unique_ptr<T, FreeAligned>;

/// With no arguments, it leaves plain values uninitialised.
template <class T, class... Arguments>
Aligned<T> make_aligned(Arguments&&... arguments) {
  std::size_t room = sizeof(T) + alignof(T);
  void* const block = ::operator new(room);
  void* place = block;
  std::align(alignof(T), sizeof(T), place, room);
  if constexpr (sizeof...(Arguments) == 0) {
    return {new (place) T, {block}};
  } else {
    return {new (place) T(std::forward<Arguments>(arguments)...), {block}};
  }
}

}  // namespace berm
