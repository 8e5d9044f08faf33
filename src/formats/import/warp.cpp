#include "formats/import/warp.hpp"

#include <algorithm>
#include <cmath>

#include <gdal_utils.h>

#include "base/try.hpp"
#include "formats/gdal/scope.hpp"

namespace berm {
namespace {

// Scales of 1 sample the sources at each post: otherwise GDAL blurs by an amount that varies from
// window to window. The projection is interpolated to within a thousandth of a pixel.
constexpr const char* warp_options =
    "-r cubic -wo XSCALE=1 -wo YSCALE=1 -et 0.001 -srcnodata nan -dstnodata nan -wt Float64 -wm 64 "
    "-ovr NONE";

using Inputs = std::vector<std::shared_ptr<RasterDataset>>;

Result<void> warp(const Inputs& inputs, const Target& target, const Pixels& pixels,
                  std::span<double> out) {
  GDALDriver& memory = *GetGDALDriverManager()->GetDriverByName("MEM");
  const GDALDatasetUniquePtr window(
      memory.Create("", pixels.width, pixels.height, 1, GDT_Float64, nullptr));
  if (!window) return gdal_error("there is no memory to resample in", ErrorCode::limit);
  const double step = target.sample_spacing;
  GeoTransform transform{target.origin.x + (pixels.column - 0.5) * step,
                         step,
                         0,
                         target.origin.y + (target.rows - pixels.row - 0.5) * step,
                         0,
                         -step};
  window->SetGeoTransform(transform.data());
  if (!target.crs.IsEmpty()) window->SetSpatialRef(&target.crs);
  GDALRasterBand& band = *window->GetRasterBand(1);
  band.SetNoDataValue(std::nan(""));
  band.Fill(std::nan(""));

  std::vector<GDALDatasetH> handles(inputs.size());
  std::ranges::transform(inputs, handles.begin(),
                         [](const auto& input) { return GDALDataset::ToHandle(input.get()); });
  CPLStringList arguments(CSLTokenizeString(warp_options));
  GDALWarpAppOptions* options = GDALWarpAppOptionsNew(arguments.List(), nullptr);
  CPLErrorReset();
  const bool done = GDALWarp(nullptr, window.get(), static_cast<int>(handles.size()),
                             handles.data(), options, nullptr) != nullptr;
  GDALWarpAppOptionsFree(options);
  for (const auto& input : inputs) {
    BERM_TRY(input->status());
  }
  if (!done || band.RasterIO(GF_Read, 0, 0, pixels.width, pixels.height, out.data(), pixels.width,
                             pixels.height, GDT_Float64, 0, 0) != CE_None) {
    return gdal_error("the heights cannot be resampled");
  }
  return {};
}

}  // namespace

Raster warped(std::span<const Source> sources, const Target& target) {
  Inputs inputs;
  for (const Source& source : sources) {
    inputs.push_back(std::make_shared<RasterDataset>(source.heights, GDT_Float64));
    inputs.back()->place(source.transform, same(source.crs, target.crs) ? target.crs : source.crs);
  }
  return {target.columns, target.rows,
          [inputs, target](const Pixels& pixels, std::span<double> out) {
            return warp(inputs, target, pixels, out);
          }};
}

}  // namespace berm
