#include "formats/export/raster_grid.hpp"

#include "base/coordinates.hpp"
#include "base/require.hpp"
#include "base/vectors.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

constexpr std::int64_t max_side = 1 << 18U;
constexpr std::int64_t max_posts = std::int64_t{1} << 31U;
constexpr std::int64_t max_raster_tiles = 4096;

Result<void> require_raster_size(double columns, double rows) {
  if (std::max(columns, rows) <= max_side && columns * rows <= max_posts) return {};
  return fail(ErrorCode::limit,
              "would be {:.0f} x {:.0f} posts, and the limit is {} a side and {} in all; choose a "
              "smaller --area, or a wider --spacing",
              columns, rows, max_side, max_posts);
}

/// Where a grid's columns and rows lie among the posts of one level.
class PixelPlaces {
 public:
  PixelPlaces(const Snapshot& ground, const RasterGrid& grid, int level) : level_(level) {
    const Grid& world = ground.grid();
    const Area limit =
        grid.repeats_edges && ground.bounds() ? ground.bounds().value_or(Area{}) : grid.area();
    const auto fill = [&](double Vec2::* axis, int count, std::vector<double>& places) {
      for (int index = 0; index < count; ++index) {
        const double at = std::clamp(grid.south_west.*axis + index * grid.spacing, limit.min.*axis,
                                     limit.max.*axis);
        const double cells = (at - world.origin.*axis) / spacing_at(world, level);
        const auto post = static_cast<double>(round_to_int(cells));
        places.push_back(std::abs(cells - post) * spacing_at(world, level) < 1e-6 ? post : cells);
      }
    };
    fill(&Vec2::x, grid.columns, xs_);
    fill(&Vec2::y, grid.rows, ys_);
  }

  /// The coarsest level whose posts are no further apart than a grid's pixels.
  static int level_for(const Snapshot& ground, const RasterGrid& grid) {
    int level = 0;
    while (level < limits::level &&
           spacing_at(ground.grid(), level + 1) <= grid.spacing * (1 + 1e-9))
      ++level;
    return level;
  }

  bool are_posts() const {
    const auto is_whole = [](double place) { return place == std::floor(place); };
    return std::ranges::all_of(xs_, is_whole) && std::ranges::all_of(ys_, is_whole);
  }

  Vec2 operator[](std::size_t pixel) const {
    return {xs_[pixel % xs_.size()], ys_[pixel / xs_.size()]};
  }

  Window around(Vec2 first, Vec2 last) const {
    return {floor_to_int(first.x), floor_to_int(first.y),
            static_cast<int>(ceil_to_int(last.x) - floor_to_int(first.x) + 1),
            static_cast<int>(ceil_to_int(last.y) - floor_to_int(first.y) + 1), level_};
  }
  Window window() const { return around({xs_.front(), ys_.front()}, {xs_.back(), ys_.back()}); }

  /// Sets each pixel to `value_at(first, across, up, row)`: the post to its south-west, how far it
  /// lies from there, and the step to the next row of posts.
  template <class T, class ValueAt>
  void fill(const Window& window, const T* posts, std::span<T> out, ValueAt value_at) const {
    T* pixel = out.data();
    for (const double y : ys_) {
      const std::int64_t south = floor_to_int(y);
      const T* row = posts + (south - window.y) * window.width;
      for (const double x : xs_) {
        const std::int64_t west = floor_to_int(x);
        *pixel++ = value_at(row + (west - window.x), x - static_cast<double>(west),
                            y - static_cast<double>(south), window.width);
      }
    }
  }

 private:
  int level_;
  std::vector<double> xs_;
  std::vector<double> ys_;
};

/// Gives `take(post, weight)` the corners of a cell's triangle that count at a point.
template <class T, class Take>
void for_each_corner(const T* first, double across, double up, int row, Take take) {
  const auto [lesser, greater] = std::minmax(across, up);
  take(*first, 1 - greater);
  if (greater > lesser) take(first[across > up ? 1 : row], greater - lesser);
  if (lesser > 0) take(first[row + 1], lesser);
}

std::int32_t height_between(const std::int32_t* first, double across, double up, int row) {
  double sum = 0;
  bool has_data = true;
  for_each_corner(first, across, up, row, [&](std::int32_t height, double weight) {
    sum += height * weight;
    has_data = has_data && height != no_data;
  });
  return has_data ? static_cast<std::int32_t>(round_to_int(sum)) : no_data;
}

MaterialMix materials_between(const MaterialMix* first, double across, double up, int row) {
  if (across == 0 && up == 0) return *first;
  std::array<std::pair<double, std::uint16_t>, 12> shares{};
  std::size_t count = 0;
  for_each_corner(first, across, up, row, [&](const MaterialMix& mix, double weight) {
    for (std::size_t i = 0; i < mix.weights.size() && mix.weights[i] > 0; ++i) {
      std::size_t place = 0;
      while (place < count && shares[place].second != mix.materials[i]) ++place;
      shares[place] = {shares[place].first + mix.weights[i] * weight, mix.materials[i]};
      count = std::max(count, place + 1);
    }
  });
  std::ranges::sort(std::span(shares).first(count), std::greater());
  MaterialMix mix{{shares[0].second}};
  for (std::size_t i = 1; i < mix.weights.size() && shares[i].first >= 1; ++i) {
    mix.materials[i] = shares[i].second;
    mix.weights[i] = static_cast<std::uint8_t>(shares[i].first);
    mix.weights[0] -= mix.weights[i];
  }
  return mix;
}

template <class T, class ValueAt>
Result<void> read_among(const Snapshot& ground, const PixelPlaces& places,
                        Result<void> (Snapshot::*read)(const Window&, std::span<T>) const,
                        std::span<T> out, ValueAt value_at) {
  const Window window = places.window();
  std::vector<T> posts(window.size());
  BERM_TRY((ground.*read)(window, posts));
  places.fill(window, posts.data(), out, value_at);
  return {};
}

template <class T>
Result<void> read_cells(const Snapshot& ground, const RasterGrid& grid,
                        Result<void> (Snapshot::*read)(const Window&, std::span<T>) const,
                        std::span<T> out) {
  // A tunnel's mouth is in level 0 alone.
  const int level = PixelPlaces::level_for(ground, grid);
  return read_among(ground, PixelPlaces(ground, grid, level > 2 ? level : 0), read, out,
                    [](const T* cell, double, double, int) { return *cell; });
}

}  // namespace

Area RasterGrid::area() const {
  return {south_west, south_west + Vec2{(columns - 1) * spacing, (rows - 1) * spacing}};
}

RasterGrid RasterGrid::cells() const {
  RasterGrid between = part(0, 0, columns - 1, rows - 1);
  between.south_west = south_west + Vec2{spacing / 2, spacing / 2};
  return between;
}

RasterGrid RasterGrid::part(int column, int row, int width, int height) const {
  return {south_west + Vec2{column * spacing, row * spacing},
          spacing,
          width,
          height,
          is_south_first,
          repeats_edges};
}

Result<RasterGrid> raster_grid_for(const Snapshot& ground, const Area& area,
                                   const ExportSettings& settings) {
  if (settings.spacing) BERM_TRY(require_spacing("--spacing", *settings.spacing));
  const Grid grid = settings.spacing ? Grid{area.min, *settings.spacing} : ground.grid();
  const PostBox box = posts_in(grid, area);
  if (is_empty(box))
    return fail("the area lies between the posts, which are {} m apart; widen it", grid.spacing);
  BERM_TRY(require_raster_size(static_cast<double>(box.max.x - box.min.x + 1),
                               static_cast<double>(box.max.y - box.min.y + 1)));
  return RasterGrid{position_of(grid, box.min), grid.spacing, window_of(box).width,
                    window_of(box).height, settings.flip};
}

Result<std::vector<RasterTile>> cut_into_tiles(const RasterGrid& whole, std::array<int, 2> size,
                                               bool shares_edges) {
  const auto [width, height] = size;
  if (std::min(width, height) < 2)
    return fail("--size is {} x {}; a tile has at least 2 posts a side", width, height);
  const int shared = shares_edges ? 1 : 0;
  const auto count = [&](int posts, int side) {
    return std::max(1, (posts - shared - 1) / (side - shared) + 1);
  };
  const int columns = count(whole.columns, width);
  const int rows = count(whole.rows, height);
  BERM_TRY(require_raster_size(1.0 * columns * (width - shared), 1.0 * rows * (height - shared)));
  if (std::int64_t{columns} * rows > max_raster_tiles) {
    return fail(ErrorCode::limit,
                "would be {} x {} tiles, and the limit is {}; choose a larger --size", columns,
                rows, max_raster_tiles);
  }
  std::vector<RasterTile> tiles;
  for (int y = 0; y < rows; ++y) {
    const int row = whole.is_south_first ? y : rows - 1 - y;
    for (int x = 0; x < columns; ++x) {
      tiles.push_back(
          {whole.part(x * (width - shared), row * (height - shared), width, height), x, y});
    }
  }
  return tiles;
}

Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid,
                         std::span<std::int32_t> heights) {
  const int level = PixelPlaces::level_for(ground, grid);
  if (const PixelPlaces coarse(ground, grid, level); coarse.are_posts())
    return read_among(ground, coarse, &Snapshot::read_heights, heights, height_between);
  const PixelPlaces places(ground, grid, 0);
  constexpr int sparse_level = 4;
  if (level < sparse_level)
    return read_among(ground, places, &Snapshot::read_heights, heights, height_between);
  // Pixels that are far apart each read their own cell, and not all the ground between them.
  return parallel_for(
      View::of(ground).executor(), grid.size(), [&](std::size_t pixel) -> Result<void> {
        const Vec2 at = places[pixel];
        const Window cell = places.around(at, at);
        std::array<std::int32_t, 4> posts{};
        BERM_TRY(ground.read_heights(cell, posts));
        heights[pixel] = height_between(posts.data(), at.x - static_cast<double>(cell.x),
                                        at.y - static_cast<double>(cell.y), cell.width);
        return {};
      });
}

Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid,
                         std::span<MaterialMix> materials) {
  return read_among(ground, PixelPlaces(ground, grid, PixelPlaces::level_for(ground, grid)),
                    &Snapshot::read_materials, materials, materials_between);
}

Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid,
                         std::span<PaintMix> paint) {
  return read_among(ground, PixelPlaces(ground, grid, PixelPlaces::level_for(ground, grid)),
                    &Snapshot::read_paint, paint,
                    [](const PaintMix* first, double across, double up, int row) {
                      return first[(across < 0.5 ? 0 : 1) + (up < 0.5 ? 0 : row)];
                    });
}

Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid,
                         std::span<GroundClass> classes) {
  return read_cells(ground, grid, &Snapshot::read_classes, classes);
}

Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid,
                         std::span<std::uint8_t> holes) {
  return read_cells(ground, grid, &Snapshot::read_holes, holes);
}

}  // namespace berm
