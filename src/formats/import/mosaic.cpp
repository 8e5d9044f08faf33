// Files whose pixels lie on one grid are joined with no resampling. A read takes each file's part
// in turn, and a later file's heights cover an earlier one's, though its voids do not.

#include "formats/import/mosaic.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// In pixels. Files of one survey differ by less, through the rounding in their headers.
constexpr double misalignment = 0.002;

/// Where a source's top left corner falls among the pixels of another.
Vec2 offset_in(const Source& frame, const Source& source) {
  return {(source.transform[0] - frame.transform[0]) / frame.transform[1],
          (source.transform[3] - frame.transform[3]) / frame.transform[5]};
}

bool aligned(const Source& frame, const Source& source) {
  const GeoTransform& a = frame.transform;
  const GeoTransform& b = source.transform;
  if (a[2] != 0 || a[4] != 0 || b[2] != 0 || b[4] != 0) return false;
  const Vec2 offset = offset_in(frame, source);
  const double worst = std::max({std::abs(offset.x - std::round(offset.x)),
                                 std::abs(offset.y - std::round(offset.y)),
                                 std::abs(b[1] / a[1] - 1) * source.heights.columns,
                                 std::abs(b[5] / a[5] - 1) * source.heights.rows});
  return worst <= misalignment && same(frame.crs, source.crs);
}

struct Piece {
  Raster heights;
  Pixels place;
};

Result<void> read_pieces(const std::vector<Piece>& pieces, const Pixels& pixels,
                         std::span<double> out) {
  std::ranges::fill(out, std::numeric_limits<double>::quiet_NaN());
  std::vector<double> values;
  for (const Piece& piece : pieces) {
    const Pixels part = shared(pixels, piece.place);
    if (part.size() == 0) continue;
    values.resize(part.size());
    BERM_TRY(piece.heights.read(
        {part.column - piece.place.column, part.row - piece.place.row, part.width, part.height},
        values));
    for (int y = part.row; y < part.row + part.height; ++y) {
      for (int x = part.column; x < part.column + part.width; ++x) {
        if (const double value = values[part.index(x, y)]; !std::isnan(value))
          out[pixels.index(x, y)] = value;
      }
    }
  }
  return {};
}

Result<Source> join(std::span<const Source> sources) {
  const Source& frame = sources.front();
  if (sources.size() == 1) return frame;
  const auto area_of = [&](const Source& source) {
    const Vec2 offset = offset_in(frame, source);
    const Vec2 corner{std::round(offset.x), std::round(offset.y)};
    return Area{corner, {corner.x + source.heights.columns, corner.y + source.heights.rows}};
  };
  Area whole = area_of(frame);
  for (const Source& source : sources) whole = joined(whole, area_of(source));
  Source mosaic = frame;
  mosaic.crs_is_given = std::ranges::all_of(sources, &Source::crs_is_given);
  mosaic.name = fmt::format("{} and {} more", frame.name, sources.size() - 1);
  if (const Result<void> fits = require_size(extent(whole).x, extent(whole).y); !fits)
    return within(mosaic.name, fits.error());

  std::vector<Piece> pieces;
  for (const Source& source : sources) {
    const Vec2 corner = area_of(source).min - whole.min;
    pieces.push_back({source.heights,
                      {static_cast<int>(corner.x), static_cast<int>(corner.y),
                       source.heights.columns, source.heights.rows}});
    // The corner's own number, so that the order of the files cannot change it by a rounding.
    if (corner.x == 0) mosaic.transform[0] = source.transform[0];
    if (corner.y == 0) mosaic.transform[3] = source.transform[3];
  }
  mosaic.heights = {static_cast<int>(extent(whole).x), static_cast<int>(extent(whole).y),
                    [pieces](const Pixels& pixels, std::span<double> out) {
                      return read_pieces(pieces, pixels, out);
                    }};
  return mosaic;
}

}  // namespace

Result<std::vector<Source>> join_aligned(std::vector<Source> sources) {
  for (const Source& source : sources) {
    if (source.crs.IsEmpty() != sources.front().crs.IsEmpty()) {
      return fail("only one of {} and {} names a coordinate system; give the other's with --crs",
                  sources.front().name, source.name);
    }
  }
  std::vector<Source> joined;
  for (auto first = sources.begin(); first != sources.end();) {
    const auto end = std::find_if_not(
        first + 1, sources.end(), [&](const Source& source) { return aligned(*first, source); });
    Result<Source> mosaic = join({first, end});
    BERM_TRY(mosaic);
    joined.push_back(std::move(*mosaic));
    first = end;
  }
  return joined;
}

}  // namespace berm
