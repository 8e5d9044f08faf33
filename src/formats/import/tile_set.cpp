// Terrain tools agree that x0 is the west column of a tile set. They differ in whether y0 is the
// north row, and in whether neighbours repeat their common edge. The seams tell both: the right
// order makes the smaller step across them, and a repeated edge makes none.

#include "formats/import/tile_set.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

using TileOrder = ImportSettings::TileOrder;

struct TileName {
  std::string set;
  std::array<int, 2> place{};
};

std::optional<TileName> tile_name_of(const Source& source) {
  TileName name{lowercase(CPLGetBasename(source.name.c_str()))};
  std::string& text = name.set;
  for (const int axis : {1, 0}) {
    const std::size_t letter = text.find_last_not_of("0123456789");
    if (letter == std::string::npos || text[letter] != "xy"[axis] ||
        std::from_chars(&text[letter + 1], text.data() + text.size(), name.place[axis]).ec !=
            std::errc())
      return std::nullopt;
    text.resize(letter);
    if (text.ends_with('_') || text.ends_with('-')) text.pop_back();
  }
  return name;
}

/// Sums of steps between samples, over some seams.
struct Seams {
  double across = 0;
  /// From each edge to the next samples inside its own tile.
  double inside = 0;
};

/// `second` lies below `first`, or else to the right of it.
Result<void> add_seam(const Raster& first, const Raster& second, bool is_below, Seams& seams) {
  const int length = is_below ? first.columns : first.rows;
  const int last = (is_below ? first.rows : first.columns) - 1;
  std::array<std::vector<double>, 4> lines;
  for (int i = 0; i < 4; ++i) {
    const int at = i < 2 ? last - 1 + i : i - 2;
    lines[i].resize(length);
    BERM_TRY((i < 2 ? first : second)
                 .read(is_below ? Pixels{0, at, length, 1} : Pixels{at, 0, 1, length}, lines[i]));
  }
  for (int i = 0; i < length; ++i) {
    const double inside = std::abs(lines[0][i] - lines[1][i]) + std::abs(lines[2][i] - lines[3][i]);
    if (std::isnan(inside)) continue;
    seams.across += std::abs(lines[1][i] - lines[2][i]);
    seams.inside += inside / 2;
  }
  return {};
}

using TileMap = std::map<std::array<int, 2>, Source*>;

Result<TileMap> map_of(std::span<Source> tiles) {
  TileMap map;
  const Source& first = tiles.front();
  for (Source& tile : tiles) {
    if (tile.heights.columns != first.heights.columns || tile.heights.rows != first.heights.rows ||
        std::min(tile.heights.columns, tile.heights.rows) < 2) {
      return fail("{} is {} x {} and {} is {} x {}; a set's tiles have one size, 2 x 2 or more",
                  first.name, first.heights.columns, first.heights.rows, tile.name,
                  tile.heights.columns, tile.heights.rows);
    }
    if (tile.layout != first.layout) {
      return fail("{} seems to have {}, and {} {}; give --sample-type and --byte-order", first.name,
                  first.layout, tile.name, tile.layout);
    }
    const auto [known, is_new] = map.emplace(tile_name_of(tile).value_or(TileName{}).place, &tile);
    if (!is_new)
      return fail("{} and {} are the same tile of a set; give one", known->second->name, tile.name);
  }
  return map;
}

/// Along x, and along y with the north row first and with the south row first.
Result<std::array<Seams, 3>> seams_of(const TileMap& map) {
  std::array<Seams, 3> seams;
  for (const auto& [place, tile] : map) {
    const auto [x, y] = place;
    if (const auto west = map.find({x - 1, y}); west != map.end())
      BERM_TRY(add_seam(west->second->heights, tile->heights, false, seams[0]));
    if (const auto earlier = map.find({x, y - 1}); earlier != map.end()) {
      BERM_TRY(add_seam(earlier->second->heights, tile->heights, true, seams[1]));
      BERM_TRY(add_seam(tile->heights, earlier->second->heights, true, seams[2]));
    }
  }
  return seams;
}

}  // namespace

bool is_tile_set(std::span<const Source> sources) {
  const std::optional<TileName> first = tile_name_of(sources.front());
  return sources.size() > 1 && first && std::ranges::all_of(sources, [&](const Source& source) {
           const std::optional<TileName> name = tile_name_of(source);
           return source.is_heightmap && name && name->set == first->set;
         });
}

Result<void> place_tiles(std::span<Source> tiles, const ImportSettings& settings, const Log& log) {
  const Result<TileMap> map = map_of(tiles);
  BERM_TRY(map);
  const auto seams = seams_of(*map);
  BERM_TRY(seams);
  const auto& [along_x, north_first, south_first] = *seams;
  const auto [lowest, highest] =
      std::ranges::minmax_element(*map, {}, [](const auto& entry) { return entry.first[1]; });
  const bool has_rows = lowest->first[1] != highest->first[1];
  const bool starts_north = settings.tile_order ? settings.tile_order == TileOrder::north_first
                                                : north_first.across <= south_first.across;
  const Seams& along_y = starts_north ? north_first : south_first;
  const std::string& name = tiles.front().name;
  if (has_rows && !settings.tile_order) {
    if (!(along_y.across < (starts_north ? south_first : north_first).across / 2)) {
      return fail(
          "{}: the tiles' edges do not show whether y0 is the north row or the south; give "
          "--tile-order north-first or --tile-order south-first",
          name);
    }
    log(fmt::format("{}: by the tiles' edges, y0 is the {} row (--tile-order)", name,
                    starts_north ? "north" : "south"));
  }

  const int columns = tiles.front().heights.columns;
  const int rows = tiles.front().heights.rows;
  const double across = along_x.across + along_y.across;
  const double inside = along_x.inside + along_y.inside;
  // Where the seams are level, the size tells: tiles that repeat an edge have 2^n + 1 samples.
  const bool repeats = across + inside == 0 ? columns % 2 == 1 : across < inside / 4;
  log(fmt::format("{}: joining {} tiles, which {} their common edges", name, tiles.size(),
                  repeats ? "repeat" : "do not repeat"));
  const int west = map->begin()->first[0];
  for (const auto& [place, tile] : *map) {
    const double cell = tile->transform[1];
    const int row = starts_north ? highest->first[1] - place[1] : place[1] - lowest->first[1];
    tile->transform = transform_of({cell * (place[0] - west) * (repeats ? columns - 1 : columns),
                                    cell * row * (repeats ? rows - 1 : rows)},
                                   cell, rows);
  }
  return {};
}

}  // namespace berm
