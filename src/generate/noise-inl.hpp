// Gradient noise on a grid, by separation. Along one row of the lattice, the hashes and the blend
// in x collapse into two arrays over the block's columns: a value, and a slope in y. Every post
// between two such rows is then four multiplications and four additions.

#if defined(BERM_GENERATE_NOISE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BERM_GENERATE_NOISE_INL
#undef BERM_GENERATE_NOISE_INL
#else
#define BERM_GENERATE_NOISE_INL
#endif

#include "generate/lattice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {

struct Gradient {
  Vector x;
  Vector y;
};

/// The top two bits choose a quadrant, and the next 24 a point on a parabola that stays within 6%
/// of the unit circle.
HWY_INLINE Gradient gradient_of(WordVector hash) {
  const Vector t = unit_of(hn::ShiftRight<6>(hash));
  const auto with_sign = [](Vector size, WordVector top) HWY_ATTR {
    return hn::Xor(size, hn::BitCast(Floats(), hn::And(top, splat(0x80000000U))));
  };
  return {with_sign(t * (splat(2.0F) - t), hash),
          with_sign(splat(1.0F) - t * t, hn::ShiftLeft<1>(hash))};
}

/// The noise along one row of the lattice.
struct NoiseLine {
  Row<float> value;
  Row<float> slope;
};

/// Adds one octave to `sum`.
template <Noise::Shape shape>
void add_octave(const Program::Octave& octave, const Patch& patch, Block& sum) {
  const int width = patch.width;
  const LatticeAxis columns(octave.offset_x, octave.step, patch.first.x, width, patch.level);
  const LatticeAxis rows(octave.offset_y, octave.step, patch.first.y, patch.height, patch.level);

  // A fold at zero doubles the slope, to span the same heights as before.
  const Vector scale =
      splat(octave.amplitude * noise_scale * (shape == Noise::Shape::fbm ? 1.0F : 2.0F));
  const Vector amplitude = splat(octave.amplitude);
  std::array<Row<float>, 4> weights;
  for (int y = 0; y < patch.height; y += lanes()) {
    const Vector north = load(rows.eased[y]) * scale;
    const Vector south = scale - north;
    store(south, weights[0][y]);
    store(south * load(rows.across[y]), weights[1][y]);
    store(north, weights[2][y]);
    store(north * (load(rows.across[y]) - splat(1.0F)), weights[3][y]);
  }

  const auto fill = [&](std::uint32_t row_key, NoiseLine& line) HWY_ATTR {
    for (int x = 0; x < width; x += lanes()) {
      const Gradient west = gradient_of(corner_hash(load(columns.cell[x]), row_key));
      const Gradient east = gradient_of(corner_hash(load(columns.cell[x]) + splat(1U), row_key));
      const Vector across = load(columns.across[x]);
      const Vector eased = load(columns.eased[x]);
      store(lerp(west.x * across, east.x * (across - splat(1.0F)), eased), line.value[x]);
      store(lerp(west.y, east.y, eased), line.slope[x]);
    }
  };
  const auto use = [&](const NoiseLine& south, const NoiseLine& north, int first,
                       int end) HWY_ATTR {
    for (int x = 0; x < width; x += lanes()) {
      const Vector south_value = load(south.value[x]);
      const Vector south_slope = load(south.slope[x]);
      const Vector north_value = load(north.value[x]);
      const Vector north_slope = load(north.slope[x]);
      HWY_UNROLL(4)
      for (int y = first; y < end; ++y) {
        // NOLINTNEXTLINE(misc-const-correctness): the other shapes change it.
        Vector noise = (splat(weights[0][y]) * south_value + splat(weights[1][y]) * south_slope) +
                       (splat(weights[2][y]) * north_value + splat(weights[3][y]) * north_slope);
        if constexpr (shape == Noise::Shape::ridged) noise = amplitude - hn::Abs(noise);
        if constexpr (shape == Noise::Shape::billow) noise = hn::Abs(noise) - amplitude;
        store(load(sum[y][x]) + noise, sum[y][x]);
      }
    }
  };
  for_each_run<NoiseLine>(rows, patch.height, octave.seed, fill, use);
}

HWY_INLINE void add_noise(const Program::NoiseStep& step, const Patch& patch, Block& sum) {
  for (const Program::Octave& octave : step.octaves) {
    switch (step.shape) {
      case Noise::Shape::fbm:
        add_octave<Noise::Shape::fbm>(octave, patch, sum);
        break;
      case Noise::Shape::ridged:
        add_octave<Noise::Shape::ridged>(octave, patch, sum);
        break;
      case Noise::Shape::billow:
        add_octave<Noise::Shape::billow>(octave, patch, sum);
        break;
    }
  }
}

}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
