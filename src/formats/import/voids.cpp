// Connected components of runs, by union-find.

#include "formats/import/voids.hpp"

#include <algorithm>
#include <cmath>

#include "base/try.hpp"

namespace berm {
namespace {

using VoidRun = VoidMap::Run;

/// Until the voids are numbered, a run's index names an earlier run of the same void, or itself.
std::size_t first_of_void(std::vector<VoidRun>& runs, std::size_t run) {
  while (runs[run].void_index != run)
    run = runs[run].void_index = runs[runs[run].void_index].void_index;
  return run;
}

void add_row(std::span<const double> values, VoidMap& map) {
  std::vector<VoidRun>& runs = map.runs;
  const std::size_t row_start = runs.size();
  std::size_t above = map.row_starts.empty() ? 0 : map.row_starts.back();
  map.row_starts.push_back(row_start);
  const auto is_void = [](double value) { return std::isnan(value); };
  for (auto first = std::ranges::find_if(values, is_void); first != values.end();) {
    const auto end = std::find_if_not(first, values.end(), is_void);
    const VoidRun run{static_cast<int>(first - values.begin()),
                      static_cast<int>(end - values.begin()), runs.size()};
    runs.push_back(run);
    while (above < row_start && runs[above].end <= run.first) ++above;
    for (std::size_t touching = above; touching < row_start && runs[touching].first < run.end;
         ++touching) {
      const std::size_t a = first_of_void(runs, touching);
      const std::size_t b = first_of_void(runs, run.void_index);
      runs[std::max(a, b)].void_index = std::min(a, b);
    }
    first = std::find_if(end, values.end(), is_void);
  }
}

void number_voids(const Raster& raster, VoidMap& map) {
  for (int row = 0; row < raster.rows; ++row) {
    for (std::size_t index = map.row_starts[row]; index < map.row_starts[row + 1]; ++index) {
      VoidRun& run = map.runs[index];
      if (run.void_index == index) {
        run.void_index = map.voids.size();
        map.voids.push_back({{run.first, row, 0, 0}});
      } else {
        run.void_index = map.runs[run.void_index].void_index;  // Earlier, so numbered already.
      }
      VoidMap::Void& found = map.voids[run.void_index];
      const int column = std::min(found.box.column, run.first);
      found.box = {column, found.box.row,
                   std::max(found.box.column + found.box.width, run.end) - column,
                   row - found.box.row + 1};
      found.samples += run.end - run.first;
      found.reaches_edge |=
          row == 0 || row == raster.rows - 1 || run.first == 0 || run.end == raster.columns;
    }
  }
}

}  // namespace

Result<VoidMap> VoidMap::find(const Raster& raster) {
  VoidMap map;
  BERM_TRY(raster.for_each_row(raster.all(), [&](int /*row*/, std::span<double> values) {
    add_row(values, map);
    return Result<void>();
  }));
  map.row_starts.push_back(map.runs.size());
  number_voids(raster, map);
  return map;
}

}  // namespace berm
