// Shaded relief in the Swiss manner: tints by height, light from the north-west that is warm on the
// slopes that face it and cool on the rest, and contours at a round interval.

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <berm/look.hpp>
#include <berm/render.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "render/height_grid.hpp"
#include "render/map_spans.hpp"
#include "render/picture_size.hpp"

namespace berm {
namespace {

using Colour = glm::dvec3;

constexpr Colour paper{0.95, 0.95, 0.93};

/// The ground is sampled at between half of this and this many posts to a pixel.
constexpr double posts_per_pixel = 1.5;

/// In metres. Ground with less relief gets only the lowland tints.
constexpr double least_relief = 150;

Colour tint(double share) {
  constexpr std::array<Colour, 6> ramp{{{0.50, 0.66, 0.47},
                                        {0.64, 0.75, 0.52},
                                        {0.82, 0.82, 0.60},
                                        {0.84, 0.74, 0.58},
                                        {0.80, 0.74, 0.70},
                                        {0.98, 0.98, 0.98}}};
  const double place = std::clamp(share, 0.0, 0.9999) * (ramp.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return glm::mix(ramp[below], ramp[below + 1], place - static_cast<double>(below));
}

/// All but the heights, for each post of a HeightGrid.
struct MapLayers {
  std::vector<GroundClass> classes;
  std::vector<std::uint8_t> holes;
  std::vector<PaintMix> paint;
  std::vector<std::int32_t> water_mm;
  std::vector<std::string> names;

  static Result<MapLayers> read(const Snapshot& ground, const Window& window) {
    MapLayers layers{.names = ground.paint_layers()};
    layers.classes.resize(window.size());
    layers.holes.resize(window.size());
    layers.paint.resize(window.size());
    layers.water_mm.resize(window.size());
    BERM_TRY(ground.read_classes(window, layers.classes));
    BERM_TRY(ground.read_holes(window, layers.holes));
    BERM_TRY(ground.read_paint(window, layers.paint));
    BERM_TRY(ground.surface(Surface::water).read_heights(window, layers.water_mm));
    return layers;
  }

  /// `bare` is the colour of soil that has no paint.
  Colour colour_of(std::size_t post, Colour bare) const {
    const auto named = [](std::string_view name) {
      const auto [red, green, blue] = albedo_of(name);
      return glm::min(glm::sqrt(Colour{red, green, blue}) * 1.35, 1.0);
    };
    if (classes[post] != GroundClass::soil) bare = named(name_of(classes[post]));
    if (classes[post] == GroundClass::cut) bare = {0.93, 0.58, 0.40};
    if (classes[post] == GroundClass::fill) bare = {0.96, 0.84, 0.42};
    Colour colour{};
    for (std::size_t i = 0; i < 4 && paint[post].weights[i] > 0; ++i) {
      const std::size_t layer = paint[post].layers[i];
      colour += (layer == 0 || layer >= names.size() ? bare : named(names[layer])) *
                (paint[post].weights[i] / 255.0);
    }
    return colour;
  }
};

class MapPainter {
 public:
  MapPainter(const HeightGrid& grid, const MapLayers& layers, double pixel)
      : grid_(grid), layers_(layers), pixel_(pixel) {
    double steepness = 0;
    double counted = 1e-9;
    for (int row = 0; row < grid.rows(); ++row) {
      for (int column = 0; column < grid.columns(); ++column) {
        low_ = std::fmin(low_, grid.post(column, row));
        high_ = std::fmax(high_, grid.post(column, row));
        const double slope = glm::length(slope_at(column, row));
        steepness += slope;
        counted += static_cast<double>(slope > 0);
      }
    }
    // Gentle ground is exaggerated, and the wildly steep calmed, so that both can be read.
    const double usual_slope = std::max(steepness / counted, 1e-3);
    exaggeration_ = std::min(0.55 / usual_slope, 3.0);
    interval_ = round_interval(std::max({(high_ - low_) / 40, usual_slope * pixel * 14, 0.01}));
  }

  Colour colour_at(Vec2 point) const {
    const double height = grid_.height(point);
    if (std::isnan(height)) return paper;
    const Vec2 at = grid_.locate(point);
    const int column = static_cast<int>(at.x);
    const int row = static_cast<int>(at.y);
    const auto along = [&](int y) {
      return glm::mix(slope_at(column, y), slope_at(column + 1, y), at.x - column);
    };
    const glm::dvec2 slope = glm::mix(along(row), along(row + 1), at.y - row);

    const std::size_t post = static_cast<std::size_t>(row) * grid_.columns() + column;
    if (layers_.holes[post] != 0) return {0.05, 0.04, 0.05};
    if (const double depth = to_metres(layers_.water_mm[post]) - height; depth > 0)
      return glm::mix(Colour{0.36, 0.58, 0.78}, Colour{0.66, 0.84, 0.92}, std::exp(-depth / 8));
    if (layers_.classes[post] == GroundClass::formation) return {0.22, 0.20, 0.22};
    Colour colour =
        layers_.colour_of(post, tint((height - low_) / std::max(high_ - low_, least_relief)));

    const glm::dvec3 normal = glm::normalize(glm::dvec3(-slope * exaggeration_, 1));
    const double light = std::max(0.0, glm::dot(normal, glm::normalize(glm::dvec3(-1, 1, 1.5))));
    colour *= glm::mix(Colour{0.30, 0.35, 0.47}, Colour{1.20, 1.17, 1.08},
                       light * (0.75 + 0.25 * normal.z));

    const double pixels_to_contour =
        std::abs(std::remainder(height, interval_)) / std::max(glm::length(slope) * pixel_, 1e-9);
    const double ink = glm::length(slope) > 1e-4 ? 0.22 * std::max(0.0, 1 - pixels_to_contour) : 0;
    return glm::mix(colour, Colour{0.36, 0.24, 0.12}, ink);
  }

 private:
  glm::dvec2 slope_at(int column, int row) const {
    const auto across = [&](int east, int north) {
      const double here = grid_.post(column, row);
      const double ahead = grid_.post(column + east, row + north) - here;
      const double behind = here - grid_.post(column - east, row - north);
      const double rise = std::isnan(ahead)    ? behind
                          : std::isnan(behind) ? ahead
                                               : (ahead + behind) / 2;
      return std::isnan(rise) ? 0 : rise / grid_.spacing();
    };
    return {across(1, 0), across(0, 1)};
  }

  const HeightGrid& grid_;
  const MapLayers& layers_;
  double pixel_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
  double exaggeration_;
  double interval_;
};

}  // namespace

Result<Image> render_map(const Snapshot& ground, const MapSettings& settings) {
  BERM_TRY(require_picture_size(settings.width, settings.height));
  // The content's area has no way to tell of damage.
  if (!settings.area && !ground.bounds()) BERM_TRY(ground.edited_area());
  const Area area = settings.area ? *settings.area : ground.content_area();
  BERM_TRY(require_area("the area", area));
  const Vec2 size{static_cast<double>(settings.width), static_cast<double>(settings.height)};
  const double pixel = std::max(extent(area).x / size.x, extent(area).y / size.y);
  const Area shown{centre(area) - size * (pixel / 2), centre(area) + size * (pixel / 2)};

  const Result<HeightGrid> grid =
      HeightGrid::read(ground, shown, static_cast<int>(std::max(size.x, size.y) * posts_per_pixel));
  BERM_TRY(grid);
  const Result<MapLayers> layers = MapLayers::read(ground, grid->window());
  BERM_TRY(layers);
  const MapPainter painter(*grid, *layers, pixel);

  Image image{settings.width, settings.height, {}};
  image.rgb.reserve(std::size_t{3} * settings.width * settings.height);
  for (int y = 0; y < settings.height; ++y) {
    for (int x = 0; x < settings.width; ++x) {
      const Colour colour = glm::clamp(
          painter.colour_at({shown.min.x + (x + 0.5) * pixel, shown.max.y - (y + 0.5) * pixel}),
          0.0, 1.0);
      for (int channel = 0; channel < 3; ++channel)
        image.rgb.push_back(static_cast<std::uint8_t>(std::lround(colour[channel] * 255)));
    }
  }
  BERM_TRY(draw_spans(ground, shown, image));
  return image;
}

}  // namespace berm
