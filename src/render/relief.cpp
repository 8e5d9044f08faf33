// For each band of the view, a map holds how open the sky is and how hollow the ground is at two
// scales. Both come from the slopes to posts at eight distances in eight directions: the steepest
// in each direction is its horizon, and the sum of two opposite slopes is the bend.

#include "render/relief.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "render/height_grid.hpp"

namespace berm {
namespace {

using Texel = std::array<std::uint8_t, 4>;

constexpr std::array<std::array<int, 2>, 8> directions{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
constexpr std::array reaches{1, 2, 4, 7, 12, 20, 34, 60};

/// The distances, in metres, at which the two kinds of hollow are measured.
constexpr std::array hollow_scales{14.0, 110.0};

/// Room about a band, so that the hills that shade it are on its map.
constexpr double margin_share = 0.12;

/// Of each reach in a kind of hollow: most for those near its scale.
std::array<float, reaches.size()> weights_for(double scale, double spacing) {
  std::array<float, reaches.size()> weights{};
  float total = 0;
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    const double octaves =
        std::log2(reaches[i] * spacing / std::clamp(scale, spacing, spacing * reaches.back()));
    total += weights[i] = static_cast<float>(std::exp(-octaves * octaves / 2));
  }
  for (float& weight : weights) weight /= total * directions.size();
  return weights;
}

std::uint8_t to_byte(float share) {
  return static_cast<std::uint8_t>(std::clamp(share, 0.0F, 1.0F) * 255);
}

/// The slope from each post of a row to the one at an offset; level where either has no data.
void slopes_toward(const HeightGrid& grid, int row, int east, int north,
                   std::vector<float>& slopes) {
  const int columns = grid.columns();
  const float* here = &grid.heights()[static_cast<std::size_t>(row) * columns];
  const float* there =
      &grid.heights()[static_cast<std::size_t>(std::clamp(row + north, 0, grid.rows() - 1)) *
                      columns];
  const auto per_metre = static_cast<float>(1 / (std::hypot(east, north) * grid.spacing()));
  for (int x = 0; x < columns; ++x)
    slopes[x] = (there[std::clamp(x + east, 0, columns - 1)] - here[x]) * per_metre;
}

std::vector<Texel> texels_of(const HeightGrid& grid) {
  const std::array weights{weights_for(hollow_scales[0], grid.spacing()),
                           weights_for(hollow_scales[1], grid.spacing())};
  const auto columns = static_cast<std::size_t>(grid.columns());
  std::vector<Texel> texels;
  std::vector<float> ahead(columns);
  std::vector<float> behind(columns);
  for (int row = 0; row < grid.rows(); ++row) {
    std::vector<float> open(columns);
    std::array hollows{open, open};
    for (const auto& [east, north] : directions) {
      std::vector<float> horizon(columns);
      for (std::size_t i = 0; i < reaches.size(); ++i) {
        slopes_toward(grid, row, east * reaches[i], north * reaches[i], ahead);
        slopes_toward(grid, row, -east * reaches[i], -north * reaches[i], behind);
        for (std::size_t x = 0; x < columns; ++x) {
          horizon[x] = std::max(horizon[x], ahead[x]);
          const float bend = std::isnan(ahead[x] + behind[x]) ? 0 : (ahead[x] + behind[x]) / 2;
          hollows[0][x] += bend * weights[0][i];
          hollows[1][x] += bend * weights[1][i];
        }
      }
      for (std::size_t x = 0; x < columns; ++x)
        open[x] += 1 / ((1 + horizon[x] * horizon[x]) * directions.size());
    }
    for (std::size_t x = 0; x < columns; ++x) {
      texels.push_back({to_byte(open[x]), to_byte(0.5F + 1.5F * hollows[0][x]),
                        to_byte(0.5F + 1.5F * hollows[1][x]), 255});
    }
  }
  return texels;
}

Area area_about(const std::vector<glm::vec3>& band, Vec3 eye, double least_margin) {
  Area area{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  for (const glm::vec3& point : band) {
    const Vec2 at = plan(eye) + Vec2{point.x, point.y};
    area = joined(area, {at, at});
  }
  return grown(area, std::max(extent(area).x, extent(area).y) * margin_share + least_margin);
}

gl::Texture texture_for(std::span<const ReliefMap> maps) {
  int size = 1;
  for (const ReliefMap& map : maps) size = std::max({size, map.columns, map.rows});
  return gl::Texture::make(GL_RGBA8, size, size, cascade_count);
}

}  // namespace

Result<std::vector<ReliefMap>> ReliefMap::survey(const Snapshot& ground, const Bands& bands,
                                                 Vec3 eye, int size) {
  std::vector<ReliefMap> maps;
  for (const std::vector<glm::vec3>& band : bands) {
    const Result<HeightGrid> grid = HeightGrid::read(
        ground, area_about(band, eye, reaches.back() * ground.grid().spacing), size);
    BERM_TRY(grid);
    maps.push_back({{grid->position(0, 0), grid->position(grid->columns() - 1, grid->rows() - 1)},
                    grid->spacing(),
                    grid->columns(),
                    grid->rows(),
                    texels_of(*grid)});
  }
  return maps;
}

Relief::Relief(std::vector<ReliefMap> maps) : maps_(std::move(maps)), texture_(texture_for(maps_)) {
  texture_.filter();
  for (int index = 0; ReliefMap & map : maps_) {
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, index++, map.columns, map.rows, 1, GL_RGBA,
                    GL_UNSIGNED_BYTE, std::exchange(map.texels, {}).data());
  }
}

void Relief::bind(const gl::Program& program, int unit, Vec3 eye) const {
  glm::vec4 spacings(1);
  for (int index = 0; index < cascade_count; ++index) {
    Area area{{1e6, 1e6}, {2e6, 2e6}};
    if (!maps_.empty()) {
      area = {maps_[index].area.min - plan(eye), maps_[index].area.max - plan(eye)};
      spacings[index] = static_cast<float>(maps_[index].spacing);
    }
    program.set(fmt::format("relief_areas[{}]", index),
                glm::vec4(area.min.x, area.min.y, area.max.x, area.max.y));
  }
  program.set("relief_maps", texture_, unit);
  program.set("relief_spacings", spacings);
}

}  // namespace berm
