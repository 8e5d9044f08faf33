// Interval arithmetic over a program's steps. In one lattice cell, gradient noise is linear in each
// of x, y and their eased forms taken alone, so its extremes over a box are at the ends of those
// four intervals. An octave with many cells in the box may take any value.

#include "generate/bounds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace berm {
namespace {

struct Interval {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

Interval operator+(Interval a, Interval b) { return {a.low + b.low, a.high + b.high}; }

/// Widens by more than the rounding of floats can add to numbers of this size.
Interval padded(Interval interval, double size) {
  const double slack = size * 1e-4;
  return {interval.low - slack, interval.high + slack};
}

double magnitude(Interval interval) { return std::max(-interval.low, interval.high); }

Vec2 gradient_at(std::uint32_t column, std::uint32_t row, std::uint32_t seed) {
  std::uint32_t bits = (column & lattice_mask) * lattice_x_factor ^ lattice_row_key(row, seed);
  bits = (bits ^ (bits >> 15U)) * lattice_mix_factor;
  bits = (bits ^ (bits >> 12U)) * lattice_finish_factor;
  const double t = (bits >> 6U & lattice_mask) * 0x1p-24;
  return {t * (2 - t) * ((bits >> 31U) != 0 ? -1 : 1),
          (1 - t * t) * ((bits >> 30U & 1U) != 0 ? -1 : 1)};
}

double ease(double t) { return t * t * t * (t * (t * 6 - 15) + 10); }

/// One axis of a box on a lattice: its first cell, and its extent from that cell's edge.
struct Stretch {
  std::uint32_t cell;
  Interval across;
};

Stretch stretch_of(std::uint64_t offset, std::uint64_t step, std::int64_t first,
                   std::int64_t last) {
  constexpr std::uint64_t one = std::uint64_t{1} << lattice_fraction_bits;
  const std::uint64_t position = offset + static_cast<std::uint64_t>(first) * step;
  const double from = static_cast<double>(position % one) / one;
  return {static_cast<std::uint32_t>(position / one),
          {from, from + static_cast<double>(last - first) * static_cast<double>(step) / one}};
}

void include_cell(std::uint32_t column, std::uint32_t row, std::uint32_t seed, Interval xs,
                  Interval ys, Interval& noise) {
  const Vec2 south_west = gradient_at(column, row, seed);
  const Vec2 south_east = gradient_at(column + 1, row, seed);
  const Vec2 north_west = gradient_at(column, row + 1, seed);
  const Vec2 north_east = gradient_at(column + 1, row + 1, seed);
  for (const double east : {ease(xs.low), ease(xs.high)}) {
    for (const double north : {ease(ys.low), ease(ys.high)}) {
      const auto blend = [&](double sw, double se, double nw, double ne) {
        return (sw + (se - sw) * east) * (1 - north) + (nw + (ne - nw) * east) * north;
      };
      const double per_x = blend(south_west.x, south_east.x, north_west.x, north_east.x);
      const double per_y = blend(south_west.y, south_east.y, north_west.y, north_east.y);
      const double rest = -blend(0, south_east.x, north_west.y, north_east.x + north_east.y);
      for (const double x : {xs.low, xs.high}) {
        for (const double y : {ys.low, ys.high})
          noise.include((rest + per_x * x + per_y * y) * noise_scale);
      }
    }
  }
}

/// Of one octave with an amplitude of 1, before its shape.
Interval noise_in(const Program::Octave& octave, const PostBox& box) {
  constexpr Interval anything{-1.001, 1.001};
  const Stretch x = stretch_of(octave.offset_x, octave.step, box.min.x, box.max.x);
  const Stretch y = stretch_of(octave.offset_y, octave.step, box.min.y, box.max.y);
  if (x.across.high - x.across.low > 0.75 || y.across.high - y.across.low > 0.75) return anything;
  const auto part = [](Interval across, std::uint32_t cell) {
    return Interval{std::max(across.low - cell, 0.0), std::min(across.high - cell, 1.0)};
  };
  Interval noise;
  for (std::uint32_t row = 0; row <= y.across.high; ++row) {
    for (std::uint32_t column = 0; column <= x.across.high; ++column) {
      include_cell(x.cell + column, y.cell + row, octave.seed, part(x.across, column),
                   part(y.across, row), noise);
    }
  }
  return {std::max(noise.low, anything.low), std::min(noise.high, anything.high)};
}

Interval shaped(Interval noise, Noise::Shape shape) {
  if (shape == Noise::Shape::fbm) return noise;
  const Interval billow{2 * std::max({noise.low, -noise.high, 0.0}) - 1, 2 * magnitude(noise) - 1};
  return shape == Noise::Shape::billow ? billow : Interval{-billow.high, -billow.low};
}

Interval gated(Interval layer, const Program::Gate& gate, Interval height) {
  if (gate.mask) layer.include(0);
  if (!gate.fade) return layer;
  Interval result;
  for (const double end : {height.low, height.high}) {
    const double t = std::clamp((end - gate.fade->from) * gate.fade->scale, 0.0, 1.0);
    result.include(layer.low * t * t * (3 - 2 * t));
    result.include(layer.high * t * t * (3 - 2 * t));
  }
  return result;
}

/// Gives the heights after a step from those before it.
struct StepBounds {
  const PostBox& box;
  Interval height;

  Interval operator()(const Program::NoiseStep& step) const {
    Interval layer{0, 0};
    for (const Program::Octave& octave : step.octaves) {
      const Interval noise = padded(
          shaped(step.is_separable() ? noise_in(octave, box) : Interval{-1, 1}, step.shape), 1);
      layer = layer + Interval{noise.low * octave.amplitude, noise.high * octave.amplitude};
    }
    return height + gated(layer, step.gate, height);
  }

  Interval operator()(const Program::GullyStep& step) const {
    double most = 0;
    for (const Program::Octave& octave : step.octaves) most += octave.amplitude;
    return height + gated(padded({-most, most}, most), step.gate, height);
  }

  Interval operator()(const Program::TerraceStep& step) const {
    const double most = step.step * step.strength;
    return height + gated(padded({-most, most}, most), step.gate, height);
  }

  /// Each piece is monotone, so the extremes are at the ends or at the points between them.
  Interval operator()(const Program::CurveStep& step) const {
    Interval result;
    double size = 0;
    for (const double end : {height.low, height.high}) {
      const Program::Piece* piece = step.pieces.data();
      for (const Program::Piece& next : step.pieces) {
        if (end >= next.from) piece = &next;
        if (next.from >= height.low && next.from <= height.high) result.include(next.terms[0]);
        size = std::max<double>(size, std::abs(next.terms[0]));
      }
      const double t = end - piece->from;
      result.include(piece->terms[0] +
                     t * (piece->terms[1] + t * (piece->terms[2] + t * piece->terms[3])));
    }
    return padded(result, size);
  }
};

}  // namespace

HeightRange bound(const Program& program, const PostBox& box) {
  const auto held = [](double metres) {
    return std::clamp<double>(metres, -farthest_from_plain, farthest_from_plain);
  };
  Interval height{0, 0};
  for (const Program::Step& step : program.steps) {
    height = std::visit(StepBounds{box, height}, step);
    if (std::holds_alternative<Program::CurveStep>(step))
      height = {held(height.low), held(height.high)};
    height = padded(height, magnitude(height));
  }
  return {clamp_height(program.plain_mm + floor_to_int(held(height.low) * mm_per_metre)),
          clamp_height(program.plain_mm + ceil_to_int(held(height.high) * mm_per_metre))};
}

}  // namespace berm
