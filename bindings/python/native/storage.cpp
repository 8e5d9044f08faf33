#include <cstring>

#include "crossing.hpp"

namespace berm::python {
namespace {

/// `read(offset, count)` gives bytes. It is called, and let go of, on any thread.
ByteSource source_of(const py::function& read, std::uint64_t size, const std::string& name) {
  const std::shared_ptr<const py::function> own(new py::function(read),
                                                [](const py::function* held) {
                                                  const py::gil_scoped_acquire acquire;
                                                  delete held;
                                                });
  const auto fill = [own](std::uint64_t offset, std::span<std::byte> out) -> Result<void> {
    const py::gil_scoped_acquire acquire;
    try {
      const py::object given = (*own)(offset, out.size());
      const std::span bytes = span_of<const std::byte>(given);
      if (bytes.size() != out.size()) {
        return Error{"`read` gave " + std::to_string(bytes.size()) + " bytes, where " +
                     std::to_string(out.size()) + " were asked for"};
      }
      std::memcpy(out.data(), bytes.data(), out.size());
      return {};
    } catch (const py::error_already_set& raised) {
      const std::string text = raised.what();
      return Error{text.substr(0, text.find('\n'))};
    }
  };
  return {size, fill, name};
}

}  // namespace

void define_storage(py::module_& module, py::class_<World>& world) {
  module.def("open", [](const std::filesystem::path& file, int threads) {
    return outcome_of([&, host = host_with(threads)] { return World::open(file, host); });
  });
  module.def("from_bytes", [](const py::buffer& bytes, int threads) {
    return outcome_of([host = host_with(threads), own = span_of<const std::byte>(bytes)] {
      return World::from_bytes(own, host);
    });
  });
  module.def("from_source", [](const py::function& read, std::uint64_t size,
                               const std::string& name, int threads) {
    return outcome_of([host = host_with(threads), source = source_of(read, size, name)] {
      return World::from_source(source, host);
    });
  });
  module.def("load_game", [](const Snapshot& shipped, const py::buffer& saved, int threads) {
    return outcome_of([&, host = host_with(threads), own = copy_of<std::byte>(saved)] {
      return World::load_game(shipped, own, host);
    });
  });

  world.def("to_bytes", [](const World& own, bool history) {
    return bytes_of(outcome_of([&] { return own.to_bytes({history}); }));
  });
  world.def("save_game", [](const World& own, const Snapshot& shipped, bool history) {
    return bytes_of(outcome_of([&] { return own.save_game(shipped, {history}); }));
  });
  world.def("prepare_for_fork", [](World& own) { value_of(own.prepare_for_fork()); });
  world.def("save", [](World& own) { outcome_of([&] { return own.save(interruptible); }); });
  world.def("save_as", [](World& own, const std::filesystem::path& file, bool replace) {
    outcome_of([&] { return own.save_as(file, {replace, interruptible}); });
  });
}

}  // namespace berm::python
