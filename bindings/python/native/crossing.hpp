#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <berm/berm.hpp>

#include "forking.hpp"

/// How values, arrays and failures cross between Berm and Python. Arrays go by the buffer protocol,
/// so one build serves every version of numpy.

namespace pybind11::detail {

/// A struct of doubles is any sequence of so many numbers, and goes back as a tuple.
template <class Value>
struct NumbersCaster {
  using Numbers = std::array<double, sizeof(Value) / sizeof(double)>;
  PYBIND11_TYPE_CASTER(Value, make_caster<Numbers>::name);

  bool load(handle source, bool converts) {
    make_caster<Numbers> numbers;
    if (numbers.load(source, converts)) {
      value = std::bit_cast<Value>(cast_op<Numbers>(std::move(numbers)));
      return true;
    }
    throw value_error(std::to_string(Numbers().size()) + " numbers are needed, not " +
                      std::string(repr(source)));
  }

  static handle cast(Value from, return_value_policy /*policy*/, handle /*parent*/) {
    return tuple(pybind11::cast(std::bit_cast<Numbers>(from))).release();
  }
};

// clang-format off
template <> struct type_caster<berm::Vec2> : NumbersCaster<berm::Vec2> {};
template <> struct type_caster<berm::Vec3> : NumbersCaster<berm::Vec3> {};
template <> struct type_caster<berm::Area> : NumbersCaster<berm::Area> {};
// clang-format on

}  // namespace pybind11::detail

namespace berm::python {

namespace py = pybind11;
using namespace pybind11::literals;

template <class Outcome>
auto value_of(Outcome&& result) {
  if (result) return std::forward<Outcome>(result).value();
  // Unless `interruptible` has heard of something else.
  if (PyErr_Occurred() == nullptr) {
    const py::object type = py::module_::import("berm.errors").attr("Error");
    const py::object message = py::bytes(result.error().message).attr("decode")("utf-8", "replace");
    PyErr_SetObject(type.ptr(), type(message, name_of(result.error().code)).ptr());
  }
  throw py::error_already_set();
}

/// Lets other threads run meanwhile.
template <class Work>
auto unlocked(const Work& work) {
  const py::gil_scoped_release release;
  const CallUnderWay call;
  return work();
}

/// The same, for work that gives a Result.
template <class Work>
auto outcome_of(const Work& work) {
  return value_of(unlocked(work));
}

/// A Progress that cancels on Ctrl+C.
inline bool interruptible(double /*done*/) {
  const py::gil_scoped_acquire acquire;
  return PyErr_Occurred() == nullptr && PyErr_CheckSignals() == 0;
}

/// The index of a name among some.
template <class Enum>
Enum chosen(const std::string& name, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  throw py::value_error("'" + name + "' is not one of " + std::string(py::repr(py::cast(names))));
}

/// The memory of a contiguous array. It is good for as long as the array is held.
template <class T>
std::span<T> span_of(py::handle array) {
  Py_buffer view;
  if (PyObject_GetBuffer(array.ptr(), &view, std::is_const_v<T> ? PyBUF_SIMPLE : PyBUF_WRITABLE) !=
      0)
    throw py::error_already_set();
  const std::span all(static_cast<T*>(view.buf), static_cast<std::size_t>(view.len) / sizeof(T));
  PyBuffer_Release(&view);
  return all;
}

template <class T>
std::vector<T> copy_of(py::handle array) {
  const std::span all = span_of<const T>(array);
  return {all.begin(), all.end()};
}

using Shape = std::vector<std::int64_t>;

inline py::object new_array(const Shape& shape, const char* dtype) {
  return py::module_::import("numpy").attr("empty")(shape, dtype);
}

/// An array of what `field` gives for each row. If that is several of `dtype`, they are its last
/// axis.
template <class Rows, class Field = std::identity>
py::object column(const Rows& rows, Shape shape, const char* dtype, Field field = {}) {
  using Value = std::decay_t<std::invoke_result_t<Field, typename Rows::value_type>>;
  const std::size_t parts = sizeof(Value) / static_cast<std::size_t>(dtype[1] - '0');
  if (parts > 1) shape.push_back(static_cast<std::int64_t>(parts));
  py::object array = new_array(shape, dtype);
  const std::span values = span_of<Value>(array);
  if (values.size() != rows.size()) throw py::value_error("the shape does not fit the values");
  std::ranges::transform(rows, values.begin(), std::identity(), field);
  return array;
}

using WindowTuple = std::tuple<std::int64_t, std::int64_t, int, int, int>;

inline Window window_of(const WindowTuple& window) {
  const auto& [x, y, width, height, level] = window;
  return {x, y, width, height, level};
}

/// Damage would otherwise pass for no data.
void ask(const Snapshot& ground, auto query) {
  outcome_of([&] { return ground.checked(std::ref(query)); });
}

/// Of each entry of a list, or None.
py::list names_of(const auto& all, auto field) {
  py::list names;
  for (const auto& entry : all) {
    const auto& value = std::invoke(field, entry);
    names.append(value ? py::cast(name_of(*value)) : py::none());
  }
  return names;
}

inline py::bytes bytes_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline constexpr Vec3 nowhere{NAN, NAN, NAN};

/// A transaction, and the warnings that reading it gave.
struct Edits {
  std::vector<Edit> list;
  std::vector<std::string> warnings{};
};

Host host_with(int threads);
py::dict fields_of(const Applied& applied);
py::list list_of(std::span<const Change> changes);
py::list list_of(std::span<const FeatureInfo> infos);

void define_lines(py::class_<Snapshot>& snapshot);
void define_previews(py::class_<Snapshot>& snapshot);
void define_multiplayer(py::module_& module);
void define_storage(py::module_& module, py::class_<World>& world);
void define_queries(py::class_<Snapshot>& snapshot);
void define_output(py::module_& module, py::class_<Snapshot>& snapshot);
void define_worlds(py::module_& module);

}  // namespace berm::python
