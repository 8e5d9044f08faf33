#include <algorithm>
#include <fstream>

#include "base/coordinates.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "formats/export/raster_files.hpp"
#include "formats/export/writers.hpp"
#include "formats/gdal/local_files.hpp"
#include "formats/gdal/raster.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/sidecar.hpp"
#include "ground/height_range.hpp"

namespace berm {
namespace {

constexpr std::int64_t max_side = 1 << 18U;
constexpr std::int64_t max_posts = std::int64_t{1} << 31U;

/// Far below any height, and exact as a float.
constexpr float geotiff_nodata = -999999;

/// The posts of an export, row by row from the north, read a band of tiles at a time.
class PostRows {
 public:
  /// Also narrows the job's area to its posts.
  static Result<PostRows> of(ExportJob& job) {
    const Grid& grid = job.ground.grid();
    const PostBox box = posts_in(grid, job.area);
    if (is_empty(box)) {
      return fail("{}: the area lies between the posts, which are {} m apart; widen it", job.name,
                  grid.spacing);
    }
    const std::int64_t columns = box.max.x - box.min.x + 1;
    const std::int64_t rows = box.max.y - box.min.y + 1;
    if (std::max(columns, rows) > max_side || columns * rows > max_posts) {
      return fail(
          ErrorCode::limit,
          "{}: would be {} x {} posts, and the limit is {} a side and {} in all; choose a smaller "
          "--area",
          job.name, columns, rows, max_side, max_posts);
    }
    job.area = area_of(grid, box);
    return PostRows(job, window_of(box));
  }

  int columns() const { return window_.width; }
  int rows() const { return window_.height; }

  /// The share of the job's progress that one pass through the rows takes.
  void start_pass(double from, double to) {
    progress_ = part_of(job_->settings.progress, from, to);
  }

  Result<std::span<const std::int32_t>> row(int index) {
    const std::int64_t y = window_.y + window_.height - 1 - index;
    if (y < band_.y || y >= band_.y + band_.height) {
      BERM_TRY(report(progress_, static_cast<double>(index) / rows()));
      const std::int64_t south = std::max(window_.y, y >> tile_shift << tile_shift);
      band_ = {window_.x, south, window_.width, static_cast<int>(y - south + 1)};
      heights_.resize(band_.size());
      BERM_TRY(job_->ground.read_heights(band_, heights_));
    }
    return std::span(heights_).subspan((y - band_.y) * band_.width, band_.width);
  }

  /// Calls `use(index, heights)` for every row.
  template <class Use>
  Result<void> for_each(Use use) {
    for (int index = 0; index < rows(); ++index) {
      const auto heights = row(index);
      BERM_TRY(heights);
      BERM_TRY(use(index, *heights));
    }
    return {};
  }

 private:
  PostRows(const ExportJob& job, const Window& window)
      : job_(&job), window_(window), progress_(job.settings.progress) {}

  const ExportJob* job_;
  Window window_;
  Progress progress_;
  Window band_;
  std::vector<std::int32_t> heights_;
};

/// Heights as 16-bit values, in steps of whole millimetres. Zero is no data if any is missing.
struct Quantiser {
  std::int32_t offset_mm = 0;
  std::int32_t step_mm = 1;

  std::uint16_t operator()(std::int32_t height) const {
    return static_cast<std::uint16_t>(
        height == no_data ? 0 : (height - offset_mm + step_mm / 2) / step_mm);
  }
};

/// Makes a first pass for the range, and writes the job's sidecar.
Result<Quantiser> fit_quantiser(PostRows& posts, ExportJob& job) {
  HeightRange range;
  bool has_voids = false;
  posts.start_pass(0, 0.4);
  BERM_TRY(posts.for_each([&](int /*index*/, std::span<const std::int32_t> heights) {
    range.include(range_of(heights));
    has_voids = has_voids || std::ranges::count(heights, no_data) > 0;
    return Result<void>();
  }));
  posts.start_pass(0.4, 1);
  if (range.empty()) return fail("{}: there is no ground in the area", job.name);

  const int steps = has_voids ? 65534 : 65535;
  const std::int32_t step = std::max(1, (range.high - range.low + steps - 1) / steps);
  const Quantiser quantiser{range.low - (has_voids ? step : 0), step};
  job.sidecar = format_sidecar({posts.columns(),
                                posts.rows(),
                                to_metres(step),
                                to_metres(quantiser.offset_mm),
                                has_voids ? std::optional(0.0) : std::nullopt,
                                job.ground.grid().spacing,
                                {job.area.min.x, job.area.min.y},
                                job.ground.crs()});
  return quantiser;
}

}  // namespace

Result<void> write_geotiff(ExportJob& job) {
  Result<PostRows> posts = PostRows::of(job);
  BERM_TRY(posts);
  GdalScope gdal;
  gdal.set("GDAL_PAM_ENABLED", "NO");
  const std::array<const char*, 6> options{"TILED=YES",   "COMPRESS=DEFLATE", "ZLEVEL=1",
                                           "PREDICTOR=3", "BIGTIFF=IF_SAFER", nullptr};
  constexpr int tiff_tile_rows = 256;
  const int columns = posts->columns();
  GDALDatasetUniquePtr tiff(driver("GTiff").Create(gdal_path_of(job.path).c_str(), columns,
                                                   posts->rows(), 1, GDT_Float32,
                                                   const_cast<char**>(options.data())));
  if (!tiff) return finish(nullptr, job.name);

  BERM_TRY(place_on_map(*tiff, job.ground, {job.area.min.x, job.area.max.y}));
  GDALRasterBand& band = *tiff->GetRasterBand(1);
  band.SetNoDataValue(geotiff_nodata);
  band.SetUnitType("m");
  std::vector<float> line(columns);
  BERM_TRY(posts->for_each([&](int index, std::span<const std::int32_t> heights) -> Result<void> {
    std::ranges::transform(heights, line.begin(), [](std::int32_t mm) {
      return mm == no_data ? geotiff_nodata : static_cast<float>(to_metres(mm));
    });
    if (index % tiff_tile_rows == 0) tiff->FlushCache();
    if (band.RasterIO(GF_Write, 0, index, columns, 1, line.data(), columns, 1, GDT_Float32, 0, 0) ==
        CE_None)
      return {};
    return finish(nullptr, job.name);
  }));
  return finish(std::move(tiff), job.name);
}

Result<void> write_png16(ExportJob& job) {
  Result<PostRows> posts = PostRows::of(job);
  BERM_TRY(posts);
  const Result<Quantiser> quantiser = fit_quantiser(*posts, job);
  BERM_TRY(quantiser);
  const auto read = [&](const Pixels& pixels, std::span<double> out) -> Result<void> {
    for (int y = pixels.row; y < pixels.row + pixels.height; ++y) {
      const auto heights = posts->row(y);
      BERM_TRY(heights);
      std::ranges::transform(heights->subspan(pixels.column, pixels.width),
                             &out[pixels.index(pixels.column, y)], *quantiser);
    }
    return {};
  };
  GdalScope gdal;
  gdal.set("GDAL_PAM_ENABLED", "NO");
  RasterDataset values({posts->columns(), posts->rows(), read}, GDT_UInt16);
  Result<void> written = copy_to_png(values, gdal_path_of(job.path), job.name);
  BERM_TRY(values.status());
  return written;
}

Result<void> write_r16(ExportJob& job) {
  Result<PostRows> posts = PostRows::of(job);
  BERM_TRY(posts);
  const Result<Quantiser> quantiser = fit_quantiser(*posts, job);
  BERM_TRY(quantiser);
  std::ofstream out(job.path, std::ios::binary);
  std::vector<std::uint16_t> line(posts->columns());
  BERM_TRY(
      posts->for_each([&](int /*index*/, std::span<const std::int32_t> heights) -> Result<void> {
        std::ranges::transform(heights, line.begin(), *quantiser);
        if (!out.write(reinterpret_cast<const char*>(line.data()), std::ssize(line) * 2))
          return cannot_write(job.name);
        return {};
      }));
  out.close();
  if (!out) return cannot_write(job.name);
  return {};
}

Result<void> save_png(const Image& image, const std::filesystem::path& file,
                      const SaveSettings& settings) {
  if (image.width < 1 || image.height < 1 ||
      image.rgb.size() != std::size_t{3} * image.width * image.height) {
    return fail("{}: the image is {} x {} pixels and has {} bytes; it needs three a pixel",
                file.string(), image.width, image.height, image.rgb.size());
  }
  Result<StagedFile> staged = stage_output(file, settings.replace);
  BERM_TRY(staged);
  GdalScope gdal;
  gdal.set("GDAL_PAM_ENABLED", "NO");
  BERM_TRY(write_picture(image.rgb, image.width, image.height, gdal_path_of(staged->path()),
                         file.string()));
  BERM_TRY(report(settings.progress, 1));
  return commit_output(*staged, file);
}

}  // namespace berm
