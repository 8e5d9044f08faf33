// Elevation files as edits.

#include <algorithm>
#include <cmath>

#include <berm/import.hpp>

#include "base/coordinates.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/import/samples.hpp"
#include "ground/height_range.hpp"

namespace berm {
namespace {

Result<Window> window_for_edit(const PostBox& box, const std::filesystem::path& file) {
  const std::int64_t columns = box.max.x - box.min.x + 1;
  const std::int64_t rows = box.max.y - box.min.y + 1;
  if (columns <= limits::brush_posts / rows) return window_of(box);
  return fail(ErrorCode::limit, "{}: covers {} x {} posts, and the limit for one edit is {}",
              file.string(), columns, rows, limits::brush_posts);
}

}  // namespace

Result<HostImport> read_host_import(const std::vector<std::filesystem::path>& files,
                                    const Snapshot& ground, const ImportSettings& settings,
                                    const Host& host, std::optional<Vec2> corner) {
  BERM_TRY(require_position("the corner", corner.value_or(Vec2{})));
  const Grid& grid = ground.grid();
  ImportSettings to_world = settings;
  if (to_world.crs.empty() && !corner) to_world.crs = ground.crs();
  if (!to_world.spacing) to_world.spacing = grid.spacing;
  to_world.fill = settings.fill.value_or(ImportSettings::Fill::none);
  // The files become a world of their own, which interpolates them at this one's posts.
  const Result<World> imported = import_into(corner ? "" : ground.crs(), files, to_world, host);
  BERM_TRY(imported);
  const Snapshot source = imported->snapshot();
  const Area data = source.content_area();
  const Vec2 shift = corner.value_or(data.min) - data.min;

  const Area placed{data.min + shift, data.max + shift};
  const PostBox box = posts_in(grid, shared(placed, ground.bounds().value_or(placed)));
  if (is_empty(box)) {
    return fail("{}: lies within {:.0f},{:.0f} to {:.0f},{:.0f}, where the world has no posts",
                files.front().string(), placed.min.x, placed.min.y, placed.max.x, placed.max.y);
  }
  const Result<Window> window = window_for_edit(box, files.front());
  BERM_TRY(window);

  HostImport edit{{*window}};
  std::vector<std::int32_t>& heights_mm = edit.arrays.heights_mm;
  heights_mm.reserve(window->size());
  std::vector<Vec2> points;
  std::vector<double> heights;
  for (std::int64_t south = box.min.y; south <= box.max.y; south += tile_cells) {
    points.clear();
    for (std::int64_t y = south; y <= std::min(box.max.y, south + tile_cells - 1); ++y) {
      for (std::int64_t x = box.min.x; x <= box.max.x; ++x)
        points.push_back(position_of(grid, {x, y}) - shift);
    }
    heights.resize(points.size());
    source.heights(points, heights);
    for (const double height : heights)
      heights_mm.push_back(std::isnan(height) ? no_data : clamp_height(to_mm(height)));
  }
  BERM_TRY(source.status());
  return edit;
}

Result<Heightmap> read_heightmap(const std::filesystem::path& file, double amount,
                                 const ImportSettings& settings) {
  BERM_TRY(require_height("\"amount\"", amount));
  const GdalScope gdal;
  // Only its shape counts, so the unit of its heights need not be known.
  ImportSettings shape = settings;
  shape.z_scale = settings.z_scale.value_or(1);
  const Result<Samples> samples = open_samples({file}, shape, "", [](std::string_view) {});
  BERM_TRY(samples);
  const Raster raster = upside_down(samples->heights);
  BERM_TRY(window_for_edit({{0, 0}, {raster.columns - 1, raster.rows - 1}}, file));
  std::vector<double> values(raster.all().size());
  BERM_TRY(raster.read(raster.all(), values));
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const double value : values) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (low >= high) return fail("{}: is level, so it has no shape to stamp", file.string());
  Heightmap heightmap{raster.columns, raster.rows, std::vector<std::int32_t>(values.size())};
  std::ranges::transform(values, heightmap.heights_mm.begin(), [&](double value) {
    return std::isnan(value) ? no_data : clamp_height(to_mm(amount * (value - low) / (high - low)));
  });
  return heightmap;
}

}  // namespace berm
