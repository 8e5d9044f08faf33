#include <mutex>

#include <berm/import.hpp>
#include <berm/text.hpp>

#include "crossing.hpp"

namespace berm::python {
namespace {

using Path = std::filesystem::path;

/// Gathers the lines that are logged while it lives. Its Log may outlive it.
class Listener {
 public:
  Log log() const {
    return [weak = std::weak_ptr(heard_)](std::string_view line) {
      if (const auto heard = weak.lock()) {
        const std::scoped_lock lock(heard->mutex);
        heard->lines.emplace_back(line);
      }
    };
  }

  const std::vector<std::string>& lines() const { return heard_->lines; }

 private:
  struct Heard {
    std::mutex mutex;
    std::vector<std::string> lines;
  };
  std::shared_ptr<Heard> heard_ = std::make_shared<Heard>();
};

World create_world(const std::string& text, bool is_preset, bool has_foliage, std::uint64_t seed,
                   double spacing, int threads) {
  const Recipe recipe = value_of(is_preset ? preset(text) : parse_recipe(text));
  const Host host = host_with(threads);
  return outcome_of([&] {
    return World::create({has_foliage ? with_foliage(recipe) : recipe, seed, spacing}, host);
  });
}

World world_from_samples(const py::buffer& array, std::int64_t columns, Vec2 origin,
                         double sample_spacing, double spacing, const std::string& crs,
                         int threads) {
  const std::span metres = span_of<const double>(array);
  SampleSettings settings{
      origin,         columns, std::ssize(metres) / std::max<std::int64_t>(columns, 1),
      sample_spacing, spacing, crs};
  settings.progress = interruptible;
  settings.read = [&](const Window& window, std::span<std::int32_t> heights_mm) -> Result<void> {
    for (std::size_t i = 0; i < window.size(); ++i) {
      const std::size_t row = window.y + i / window.width;
      const double height = metres[row * columns + window.x + i % window.width];
      if (std::abs(height) > limits::height) {
        return Error{
            "row " + std::to_string(row) + " has a height beyond 100 km; mark no data with NaN",
            ErrorCode::limit};
      }
      heights_mm[i] =
          std::isnan(height) ? no_data : static_cast<std::int32_t>(std::lround(height * 1000));
    }
    return {};
  };
  const Host host = host_with(threads);
  return outcome_of([&] { return World::from_samples(settings, host); });
}

py::tuple import_world(const std::vector<Path>& files, std::optional<double> spacing,
                       const std::string& crs, std::optional<double> z_scale,
                       std::optional<double> z_offset, std::optional<double> nodata,
                       const std::string& fill, std::optional<std::array<int, 2>> size,
                       const std::optional<std::string>& byte_order,
                       const std::optional<std::string>& encoding,
                       const std::optional<std::string>& sample_type, bool flip,
                       const std::optional<std::string>& tile_order, const std::string& select,
                       bool same_datum, int threads) {
  ImportSettings settings{spacing, crs,
                          z_scale, z_offset,
                          nodata,  chosen<ImportSettings::Fill>(fill, {"none", "interior", "all"}),
                          size};
  if (byte_order)
    settings.byte_order = chosen<ImportSettings::ByteOrder>(*byte_order, {"little", "big"});
  if (encoding)
    settings.encoding = chosen<ImportSettings::Encoding>(*encoding, {"terrain-rgb", "terrarium"});
  if (sample_type) {
    settings.sample_type = chosen<ImportSettings::SampleType>(
        *sample_type,
        {"uint8", "uint16", "int16", "uint24", "int24", "uint32", "int32", "float32", "float64"});
  }
  if (tile_order) {
    settings.tile_order =
        chosen<ImportSettings::TileOrder>(*tile_order, {"north-first", "south-first"});
  }
  settings.flip = flip;
  settings.select = select;
  settings.same_datum = same_datum;
  settings.progress = interruptible;
  const Listener listener;
  Host host = host_with(threads);
  host.log = listener.log();
  World world = outcome_of([&] { return import_elevation(files, settings, host); });
  return py::make_tuple(std::move(world), listener.lines());
}

py::dict apply_edit(World& world, const Edit& edit) {
  return fields_of(outcome_of([&] { return world.apply(edit, {.progress = interruptible}); }));
}

Edits read_edits(const std::string& json, const std::optional<Snapshot>& ground) {
  const Listener listener;
  std::vector<Edit> list = outcome_of(
      [&] { return parse_edits(json, {.ground = ground, .host = {.log = listener.log()}}); });
  return {std::move(list), listener.lines()};
}

py::dict apply_edits(World& world, const Edits& edits, const std::string& label,
                     const std::string& author) {
  Applied applied = outcome_of([&] {
    return world.apply(edits.list, {.label = label, .progress = interruptible, .author = author});
  });
  applied.warnings.insert(applied.warnings.begin(), edits.warnings.begin(), edits.warnings.end());
  return fields_of(applied);
}

py::dict apply_arrays(World& world, const WindowTuple& window, const std::string& extension,
                      const py::buffer& heights_mm, const py::buffer& classes,
                      const py::buffer& cover_mm) {
  Arrays arrays{
      window_of(window), copy_of<std::int32_t>(heights_mm), {}, copy_of<GroundClass>(classes)};
  if (extension.empty()) return apply_edit(world, HostImport{std::move(arrays)});
  return apply_edit(world,
                    Extension{extension, std::move(arrays), copy_of<std::int32_t>(cover_mm)});
}

py::dict place_rows(World& world, const std::string& type, const py::buffer& rows) {
  Place place{type};
  for (const auto& [x, y, offset, heading, scale] : span_of<const std::array<double, 5>>(rows)) {
    place.placements.push_back(
        {.at = {x, y}, .offset = offset, .heading = heading, .scale = {scale, scale, scale}});
  }
  return apply_edit(world, std::move(place));
}

py::dict place_blocks(World& world, const std::string& type, const py::buffer& indices) {
  PlaceBlocks place{{type}};
  for (const BlockIndex at : span_of<const BlockIndex>(indices)) place.blocks.push_back({at});
  return apply_edit(world, std::move(place));
}

py::list list_of_steps(std::span<const StepInfo> steps) {
  py::list list;
  for (const auto& [id, label, author, reverts, reverted_by] : steps)
    list.append(py::make_tuple(id, label, author, reverts, reverted_by));
  return list;
}

auto stepper(Result<void> (World::*step)()) {
  return [=](World& world) { outcome_of([&] { return (world.*step)(); }); };
}

}  // namespace

Host host_with(int threads) {
  if (threads < 0 || threads > 1024) throw py::value_error("threads must be 0 to 1024");
  return {.executor = forkable_pool(threads)};
}

py::dict fields_of(const Applied& applied) {
  const py::dict stranded;
  for (const auto& [id, reason] : applied.stranded) stranded[py::int_(id)] = name_of(reason);
  return py::dict("changed"_a = applied.changed, "warnings"_a = applied.warnings,
                  "placed"_a = column(applied.placed, {std::ssize(applied.placed)}, "u8"),
                  "stranded"_a = stranded, "step"_a = applied.step);
}

py::list list_of(std::span<const Change> changes) {
  py::list list;
  for (const Change& change : changes) {
    py::list what;
    for (unsigned bit = 1; bit <= change.bits; bit <<= 1U) {
      const std::string_view name = name_of_bit(static_cast<std::uint16_t>(change.bits & bit));
      if (!name.empty()) what.append(name);
    }
    list.append(py::make_tuple(change.sequence, name_of(change.cause), change.bits, what,
                               change.area, change.levels));
  }
  return list;
}

void define_worlds(py::module_& module) {
  py::class_<World> world(module, "World");
  module.def("create", create_world);
  module.def("from_samples", world_from_samples);
  module.def("import_elevation", import_world);
  module.def("read_edits", read_edits);
  module.def("of_blocks",
             [](int threads) { return value_of(World::of_blocks(host_with(threads))); });

  world.def("snapshot", &World::snapshot);
  world.def("hash", [](const World& own) { return own.hash().hex(); });
  world.def("apply", apply_edits);
  world.def("apply_arrays", apply_arrays);
  world.def("place", place_rows);
  world.def("place_blocks", place_blocks);
  world.def("begin_stroke", [](World& own, const std::string& label, const std::string& author) {
    value_of(own.begin_stroke(label, author));
  });
  world.def("end_stroke", stepper(&World::end_stroke));
  world.def("cancel_stroke", stepper(&World::cancel_stroke));
  world.def("undo", stepper(&World::undo));
  world.def("redo", stepper(&World::redo));
  world.def("history", [](const World& own) {
    History history;
    ask(own.snapshot(), [&] { history = own.history(); });
    return py::make_tuple(history.undo, history.redo);
  });
  world.def("steps", [](const World& own, StepId oldest) {
    return list_of_steps(outcome_of([&] { return own.steps(oldest); }));
  });
  world.def("steps_overlapping", [](const World& own, StepId id) {
    return list_of_steps(outcome_of([&] { return own.steps_overlapping(id); }));
  });
  world.def("revert", [](World& own, StepId id, const std::string& author) {
    return fields_of(
        outcome_of([&] { return own.revert(id, {.progress = interruptible, .author = author}); }));
  });
  world.def("changes_since", [](const World& own, std::uint64_t sequence) {
    Cursor cursor{sequence};
    return list_of(unlocked([&] { return own.changes_since(cursor); }));
  });
  world.def("patch_since", [](const World& own, std::uint64_t sequence) {
    return bytes_of(outcome_of([&] { return own.patch_since(sequence); }));
  });
  world.def("apply_patch", [](World& own, const py::buffer& patch) {
    return fields_of(
        outcome_of([&, bytes = copy_of<std::byte>(patch)] { return own.apply_patch(bytes); }));
  });
  define_storage(module, world);
}

}  // namespace berm::python
