// When a read first meets a void, all of the raster's voids are mapped. Each is filled by a
// membrane that is stretched over its box from the heights about it, at a lower resolution if it is
// large. A membrane is made when a read first needs it, and dropped once the reads have passed it.

#include "formats/import/fill.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/try.hpp"
#include "formats/import/membrane.hpp"
#include "formats/import/voids.hpp"

namespace berm {
namespace {

using Fill = ImportSettings::Fill;

/// A void with a larger box is filled at a lower resolution.
constexpr std::size_t max_patch_samples = std::size_t{1} << 21U;

/// The heights over one void and its rim; each stands for `stride` x `stride` samples.
struct Patch {
  Pixels box;
  int stride = 1;
  Membrane membrane;

  double at(int x, int y) const {
    const auto scaled = [&](int offset) { return (offset + 0.5) / stride - 0.5; };
    return membrane.at(scaled(x - box.column), scaled(y - box.row));
  }
};

Result<Patch> make_patch(const Raster& raster, const Pixels& void_box) {
  Patch patch{shared(raster.all(), {void_box.column - 1, void_box.row - 1, void_box.width + 2,
                                    void_box.height + 2})};
  const Pixels& box = patch.box;
  while (box.size() / patch.stride / patch.stride > max_patch_samples) ++patch.stride;
  Membrane& membrane = patch.membrane;
  membrane.width = (box.width + patch.stride - 1) / patch.stride;
  membrane.height = (box.height + patch.stride - 1) / patch.stride;
  membrane.values.resize(static_cast<std::size_t>(membrane.width) * membrane.height);

  std::vector<int> known(membrane.values.size());
  BERM_TRY(raster.for_each_row(box, [&](int row, std::span<double> line) {
    for (int x = 0; x < box.width; ++x) {
      if (std::isnan(line[x])) continue;
      const int index = (row - box.row) / patch.stride * membrane.width + x / patch.stride;
      membrane.values[index] += line[x];
      ++known[index];
    }
    return Result<void>();
  }));
  for (std::size_t i = 0; i < known.size(); ++i)
    membrane.values[i] = known[i] > 0 ? membrane.values[i] / known[i] : std::nan("");
  membrane.relax();
  return patch;
}

/// The same raster, with one window of it at hand. Reading a small void's rim afresh would cost as
/// much as resampling a window.
Raster with_window(Raster raster, const Pixels& window, std::span<const double> values) {
  raster.read = [read = raster.read, window, kept = std::vector(values.begin(), values.end())](
                    const Pixels& pixels, std::span<double> out) -> Result<void> {
    if (shared(pixels, window).size() < pixels.size()) return read(pixels, out);
    for (int y = pixels.row; y < pixels.row + pixels.height; ++y) {
      std::copy_n(&kept[window.index(pixels.column, y)], pixels.width,
                  &out[pixels.index(pixels.column, y)]);
    }
    return {};
  };
  return raster;
}

class Filler {
 public:
  Filler(Raster raster, std::string name, Fill fill, Log log)
      : raster_(std::move(raster)), name_(std::move(name)), fill_(fill), log_(std::move(log)) {}

  Result<void> operator()(const Pixels& pixels, std::span<double> out) {
    BERM_TRY(raster_.read(pixels, out));
    if (std::ranges::none_of(out, [](double value) { return std::isnan(value); })) return {};
    if (map_.runs.empty()) {
      BERM_TRY(find_voids());
    }
    // Reads work their way down, so patches above this one have served.
    std::erase_if(patches_, [&](const auto& entry) {
      return entry.second.box.row + entry.second.box.height < pixels.row;
    });
    const Raster unfilled = with_window(raster_, pixels, out);
    for (int y = pixels.row; y < pixels.row + pixels.height; ++y) {
      for (const VoidMap::Run& run : map_.runs_in(y)) {
        const Pixels part = shared(pixels, {run.first, y, run.end - run.first, 1});
        if (part.size() == 0 || !is_filled(map_.voids[run.void_index])) continue;
        const Result<const Patch*> patch = patch_for(run.void_index, unfilled);
        BERM_TRY(patch);
        for (int x = part.column; x < part.column + part.width; ++x)
          out[pixels.index(x, y)] = (*patch)->at(x, y);
      }
    }
    return {};
  }

 private:
  bool is_filled(const VoidMap::Void& found) const {
    return fill_ == Fill::all || (fill_ == Fill::interior && !found.reaches_edge);
  }

  Result<void> find_voids() {
    Result<VoidMap> map = VoidMap::find(raster_);
    BERM_TRY(map);
    map_ = std::move(*map);
    std::int64_t filled_voids = 0;
    std::int64_t filled = 0;
    std::int64_t left = 0;
    for (const VoidMap::Void& found : map_.voids) {
      filled_voids += std::int64_t{is_filled(found)};
      (is_filled(found) ? filled : left) += found.samples;
    }
    if (std::cmp_equal(filled + left, raster_.all().size()))
      return fail("{}: has no heights: every sample is no-data", name_);
    if (filled > 0) {
      log_(fmt::format("{}: filled {} void{}, {} no-data samples in all", name_, filled_voids,
                       filled_voids == 1 ? "" : "s", filled));
    }
    if (left > 0) {
      log_(fmt::format("{}: {} no-data samples {}are not filled (--fill all fills them)", name_,
                       left, fill_ == Fill::none ? "" : "reach the edge and "));
    }
    return {};
  }

  Result<const Patch*> patch_for(std::size_t void_index, const Raster& unfilled) {
    if (!patches_.contains(void_index)) {
      Result<Patch> patch = make_patch(unfilled, map_.voids[void_index].box);
      BERM_TRY(patch);
      patches_[void_index] = std::move(*patch);
    }
    return &patches_[void_index];
  }

  Raster raster_;
  std::string name_;
  Fill fill_;
  Log log_;
  VoidMap map_;
  std::unordered_map<std::size_t, Patch> patches_;
};

}  // namespace

Raster with_voids_filled(const Raster& raster, const std::string& name, Fill fill, const Log& log) {
  const auto filler = std::make_shared<Filler>(raster, name, fill, log);
  return {raster.columns, raster.rows,
          [filler](const Pixels& pixels, std::span<double> out) { return (*filler)(pixels, out); }};
}

}  // namespace berm
