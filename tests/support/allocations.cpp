#include <cstdlib>
#include <new>

#include "support/support.hpp"

// NOLINTBEGIN(*-no-malloc, *-owning-memory)

namespace {
thread_local std::size_t allocation_count = 0;
}

std::size_t berm::test::allocations() { return allocation_count; }

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocation_count;
  return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

// NOLINTEND(*-no-malloc, *-owning-memory)
