#pragma once

#include <pybind11/pybind11.h>

#include <berm/host.hpp>

/// A forked child has the forking thread alone. So no other may be inside Berm at that moment,
/// where it could hold a lock, and the child needs thread pools of its own.

namespace berm::python {

/// Marks a call into Berm that runs without the GIL. It is made and destroyed without the GIL.
class CallUnderWay {
 public:
  CallUnderWay();
  CallUnderWay(const CallUnderWay&) = delete;
  CallUnderWay& operator=(const CallUnderWay&) = delete;
  ~CallUnderWay();
};

/// As berm::thread_pool, but a forked child starts the threads again when it needs them.
Executor forkable_pool(int threads);

/// Adds the three functions that berm/_forking.py calls around a fork.
void define_forking(pybind11::module_& module);

}  // namespace berm::python
