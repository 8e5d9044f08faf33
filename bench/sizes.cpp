#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include <fmt/core.h>
#include <gdal_priv.h>

#include <berm/import.hpp>

#include "bench.hpp"

namespace berm::bench {
namespace {

namespace fs = std::filesystem;

/// As 32-bit millimetres, with ZSTD at level 9 and horizontal differences.
double geotiff_bytes(const Window& window, std::vector<std::int32_t> posts) {
  GDALAllRegister();
  const char* name = "/vsimem/bench.tif";
  std::array<const char*, 5> options{"COMPRESS=ZSTD", "ZSTD_LEVEL=9", "PREDICTOR=2", "TILED=YES",
                                     nullptr};
  GDALDatasetUniquePtr tiff(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      name, window.width, window.height, 1, GDT_Int32, const_cast<char**>(options.data())));
  const CPLErr status =
      tiff->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, window.width, window.height, posts.data(),
                                       window.width, window.height, GDT_Int32, 0, 0);
  tiff.reset();
  vsi_l_offset bytes = 0;
  VSIFree(VSIGetMemFileBuffer(name, &bytes, TRUE));
  return status == CE_None ? static_cast<double>(bytes) : NAN;
}

/// Compares the whole file, coarse levels and index included, with a GeoTIFF of the same posts.
Row stored_row(const std::string& name, double target, World& world) {
  const Snapshot before = world.snapshot();
  const Area bounds = before.content_area();
  const auto posts_across = [&](double metres) {
    return static_cast<int>(std::lround(metres / before.grid().spacing)) + 1;
  };
  const Window window{0, 0, posts_across(bounds.max.x - bounds.min.x),
                      posts_across(bounds.max.y - bounds.min.y)};
  std::vector<std::int32_t> posts(window.size());
  before.read_heights(window, posts).value();

  const fs::path file =
      fs::temp_directory_path() / fmt::format("berm-bench-{}.berm", std::random_device()());
  world.save_as(file).value();
  const auto bytes = static_cast<double>(fs::file_size(file));
  std::vector<std::int32_t> reread(window.size());
  World::open(file).value().snapshot().read_heights(window, reread).value();
  fs::remove(file);

  const double tiff = geotiff_bytes(window, posts);
  const double bits_a_byte = 8 / static_cast<double>(window.size());
  return {
      name,
      bytes / tiff,
      target,
      Row::Aim::at_most,
      fmt::format("{:.2f} bits a post; GeoTIFF {:.2f}", bytes * bits_a_byte, tiff * bits_a_byte),
      reread == posts};
}

Row memory_row(const Field& field) {
  const Snapshot ground = World::create({.recipe = field.recipe}).value().snapshot();
  const double before = heap_bytes();
  ground.load(Field::area).value();
  return {"resident_bytes_a_post",
          (heap_bytes() - before) / static_cast<double>(field.metres.size()), 5, Row::Aim::at_most,
          "of the heap, with the ray hierarchy; lossless"};
}

}  // namespace

void size_rows(const Bench& bench) {
  bench.report(memory_row(bench.field));
  const auto read = [&](const Window& window, std::span<std::int32_t> out) {
    return bench.field.ground.read_heights(window, out);
  };
  World field =
      World::from_samples({.columns = Field::side, .rows = Field::side, .read = read}).value();
  bench.report(stored_row("stored_field", 0.65, field));
  for (const fs::path& file : bench.elevation_files) {
    std::string name = "stored_" + file.stem().string();
    std::erase_if(name, [](char letter) { return letter == '"' || letter == '\\'; });
    Result<World> world = import_elevation({file});
    if (!world) fmt::print(stderr, "{}\n", world.error().message);
    bench.report(world ? stored_row(name, 1, *world)
                       : Row{.name = name, .detail = "cannot be imported", .agree = false});
  }
}

}  // namespace berm::bench
