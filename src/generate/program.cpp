#include "generate/program.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/units.hpp"

namespace berm {
namespace {

/// Gullies follow the slope as it is over this share of their wavelength, to either side. That
/// rounds the creases of ridged noise, where the direction of the slope would otherwise jump.
constexpr double probe_share = 0.125;

class Compiler {
 public:
  Compiler(double plain, std::uint64_t seed, double spacing, std::shared_ptr<const Program> biome)
      : plain_(plain), seed_(seed), spacing_(spacing), biome_(std::move(biome)) {}

  Program::Step operator()(const Noise& noise) const {
    Program::NoiseStep step{noise.shape, octaves_of(noise, noise.lacunarity), gate_of(noise),
                            noise.basis};
    for (std::uint64_t axis = 1; noise.warp && axis <= 2; ++axis) {
      const Noise bend{.wavelength = noise.warp->wavelength,
                       .amplitude = noise.warp->distance / spacing_,
                       .octaves = 2};
      step.warp.push_back(
          {bend.shape, Compiler(0, ~scramble(seed_) + axis, spacing_, {}).octaves_of(bend, 2)});
    }
    return step;
  }

  Program::Step operator()(const Terraces& terraces) const {
    return Program::TerraceStep{static_cast<float>(terraces.step),
                                static_cast<float>(std::fmod(plain_, terraces.step)),
                                static_cast<float>(terraces.tread),
                                static_cast<float>(terraces.strength), gate_of(terraces)};
  }

  Program::Step operator()(const Gullies& gullies) const {
    const std::int64_t probe =
        std::max<std::int64_t>(1, round_to_int(gullies.wavelength * probe_share / spacing_));
    return Program::GullyStep{octaves_of(gullies, 2), gate_of(gullies), probe,
                              static_cast<float>(1 / (2 * static_cast<double>(probe) * spacing_))};
  }

  /// Fritsch and Butland's monotone cubic: a tangent is the harmonic mean of the chords beside it.
  Program::Step operator()(const Curve& curve) const {
    const auto& points = curve.points;
    const std::size_t last = points.size() - 1;
    const auto chord = [&](std::size_t i) {
      return (points[i + 1][1] - points[i][1]) / (points[i + 1][0] - points[i][0]);
    };
    const auto tangent = [&](std::size_t i) {
      const double before = chord(std::max<std::size_t>(i, 1) - 1);
      const double after = chord(std::min(i, last - 1));
      return before * after <= 0 ? 0 : 2 * before * after / (before + after);
    };
    const auto piece = [&](std::size_t i, double square, double cube) {
      return Program::Piece{
          static_cast<float>(points[i][0] - plain_),
          {static_cast<float>(points[i][1] - plain_), static_cast<float>(tangent(i)),
           static_cast<float>(square), static_cast<float>(cube)}};
    };
    Program::CurveStep step{{piece(0, 0, 0)}};
    for (std::size_t i = 0; i < last; ++i) {
      const double run = points[i + 1][0] - points[i][0];
      step.pieces.push_back(piece(i, (3 * chord(i) - 2 * tangent(i) - tangent(i + 1)) / run,
                                  (tangent(i) + tangent(i + 1) - 2 * chord(i)) / (run * run)));
    }
    step.pieces.push_back(piece(last, 0, 0));
    return step;
  }

 private:
  template <class Fractal>
  std::vector<Program::Octave> octaves_of(const Fractal& fractal, double lacunarity) const {
    constexpr auto one = static_cast<double>(std::uint64_t{1} << lattice_fraction_bits);
    constexpr double period = lattice_mask + 1.0;
    std::vector<Program::Octave> octaves;
    double cells_per_post = spacing_ / fractal.wavelength;
    double amplitude = fractal.amplitude;
    std::uint64_t bits = seed_;
    const auto draw = [&] { return bits = scramble(bits); };
    for (int octave = 0; octave < fractal.octaves; ++octave) {
      const auto step = static_cast<std::uint64_t>(std::fmod(cells_per_post, period) * one);
      octaves.push_back({step, draw(), draw(), static_cast<std::uint32_t>(draw()),
                         static_cast<float>(amplitude), std::fmod(cells_per_post, period)});
      cells_per_post *= lacunarity;
      amplitude *= fractal.gain;
    }
    return octaves;
  }

  template <class Gated>
  Program::Gate gate_of(const Gated& layer) const {
    const auto between = [](double from, double to) {
      return Program::Fade{static_cast<float>(from), static_cast<float>(1 / (to - from))};
    };
    Program::Gate gate{};
    if (layer.fade) {
      gate.fade = between((*layer.fade)[0], (*layer.fade)[1]);
      gate.fade->from = static_cast<float>((*layer.fade)[0] - plain_);
    }
    if (!layer.mask) return gate;
    gate.mask = biome_;
    gate.mask_fade = between(layer.mask->from, layer.mask->to);
    if (const std::optional<double> wavelength = layer.mask->wavelength) {
      const Landform own{0.5, {Noise{.wavelength = *wavelength, .amplitude = 0.5, .octaves = 3}}};
      gate.mask = std::make_shared<Program>(Program::compile(own, ~seed_, spacing_));
    }
    return gate;
  }

  double plain_;
  std::uint64_t seed_;
  double spacing_;
  std::shared_ptr<const Program> biome_;
};

}  // namespace

Program Program::compile(const Landform& landform, std::uint64_t seed, double spacing,
                         const std::shared_ptr<const Program>& biome) {
  Program program{.plain_mm = static_cast<std::int32_t>(to_mm(landform.height))};
  for (const Layer& layer : landform.layers) {
    // A layer's seed depends on its place alone, so tuning one layer leaves the others be.
    const Compiler compiler(
        to_metres(program.plain_mm),
        scramble(seed + landform.seed * 0x2545F4914F6CDD1DU) + program.steps.size(), spacing,
        biome);
    program.steps.push_back(std::visit(compiler, layer));
  }
  return program;
}

}  // namespace berm
