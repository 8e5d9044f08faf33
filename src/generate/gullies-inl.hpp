// Gullies without simulating water, after the erosion filters of Clay John, Felix Westin and Rune
// Skovbo Johansen. An octave is a wave whose crests run down the slope, blended from four lattice
// corners that each have a phase of their own. It then tilts the slope that the next octave sees,
// so that small gullies branch off the sides of large ones, and hides that octave along its own
// crests and beds, which keeps them unbroken.

#if defined(BERM_GENERATE_GULLIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BERM_GENERATE_GULLIES_INL
#undef BERM_GENERATE_GULLIES_INL
#else
#define BERM_GENERATE_GULLIES_INL
#endif

#include "generate/lattice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {

/// What each octave of gullies hands to the next.
struct Drainage {
  /// The direction of the slope; any length.
  Block slope_x;
  Block slope_y;
  /// How much of the next octave shows, 0 to 1.
  Block exposure;
  /// What stands in for it where it does not: -1 in a bed, 1 on a crest.
  Block relief;
};

/// The least length of a blended wave that is brought up to 1. Shorter ones, where the corners
/// cancel, fade out rather than flicker.
inline constexpr float least_wave = 0.55F;
/// How far an octave turns the next, as a tangent.
inline constexpr float branching = 0.75F;
/// The slope at which gullies are at their full depth.
inline constexpr float full_slope = 0.55F;
/// How far from the plain level ground is all crest or all bed, in amplitudes.
inline constexpr float full_relief = 12;
/// How quickly the next octave shows, away from a crest or a bed.
inline constexpr float onset = 1.2F;
/// How far the ground that one octave hid comes back for the next.
inline constexpr float recovery = 0.55F;

struct Wave {
  Vector cosine;
  Vector sine;
};

/// A cubic of a triangle wave: within 2% of the circle.
HWY_INLINE Wave wave_of(Vector turns) {
  const Vector angle = turns - hn::Round(turns);
  const Vector across = hn::NegMulAdd(splat(4.0F), hn::Abs(angle), splat(1.0F));
  const Vector up = hn::CopySign(splat(1.0F) - hn::Abs(across), angle);
  const auto curve = [](Vector t)
                         HWY_ATTR { return t * hn::NegMulAdd(splat(0.5F), t * t, splat(1.5F)); };
  return {curve(across), curve(up)};
}

HWY_INLINE Wave lerp(const Wave& from, const Wave& to, Vector share) {
  return {lerp(from.cosine, to.cosine, share), lerp(from.sine, to.sine, share)};
}

/// Rises from 0 with slope 2 and levels off at 1.
HWY_INLINE Vector ease_out(Vector value) {
  const Vector rest = splat(1.0F) - hn::Min(value, splat(1.0F));
  return splat(1.0F) - rest * rest;
}

/// The phases of the corners west and east of each column, in turns.
struct PhaseLine {
  Row<float> west;
  Row<float> east;
};

/// Makes the slopes at a vector of posts into unit vectors.
HWY_INLINE void find_direction(Drainage& drainage, int x, int y) {
  const Vector slope_x = load(drainage.slope_x[y][x]);
  const Vector slope_y = load(drainage.slope_y[y][x]);
  const Vector to_unit =
      splat(1.0F) / hn::Sqrt(slope_x * slope_x + slope_y * slope_y + splat(1e-8F));
  store(slope_x * to_unit, drainage.slope_x[y][x]);
  store(slope_y * to_unit, drainage.slope_y[y][x]);
}

/// Gives the relief that a wave leaves, and sets the drainage that the next octave sees.
HWY_INLINE Vector carve(const Wave& wave, Drainage& drainage, int x, int y) {
  const Vector size = hn::Sqrt(wave.cosine * wave.cosine + wave.sine * wave.sine);
  const Vector boost = splat(1.0F) / hn::Max(size, splat(least_wave));
  const Vector sine = wave.sine * boost;

  const Vector exposure = load(drainage.exposure[y][x]);
  const Vector relief = lerp(load(drainage.relief[y][x]), wave.cosine * boost, exposure);
  store(relief, drainage.relief[y][x]);

  const Vector flank = ease_out(hn::Abs(sine) * splat(onset));
  // Gently, and only where this octave shows: a sudden turn would grow from octave to octave, and
  // raise fins.
  const Vector turn = sine * exposure * splat(branching);
  const Vector slope_x = load(drainage.slope_x[y][x]);
  const Vector slope_y = load(drainage.slope_y[y][x]);
  store(slope_x + turn * slope_y, drainage.slope_x[y][x]);
  store(slope_y - turn * slope_x, drainage.slope_y[y][x]);
  store(lerp(exposure, ease_out(exposure), splat(recovery)) * flank, drainage.exposure[y][x]);
  return relief;
}

inline void add_gully_octave(const Program::Octave& octave, const Patch& patch, Drainage& drainage,
                             Block& sum) {
  const int width = patch.width;
  const LatticeAxis columns(octave.offset_x, octave.step, patch.first.x, width, patch.level);
  const LatticeAxis rows(octave.offset_y, octave.step, patch.first.y, patch.height, patch.level);

  const auto fill = [&](std::uint32_t row_key, PhaseLine& line) HWY_ATTR {
    for (int x = 0; x < width; x += lanes()) {
      const WordVector cell = load(columns.cell[x]);
      store(unit_of(hn::ShiftRight<8>(corner_hash(cell, row_key))), line.west[x]);
      store(unit_of(hn::ShiftRight<8>(corner_hash(cell + splat(1U), row_key))), line.east[x]);
    }
  };
  const auto blend = [&](const PhaseLine& south, const PhaseLine& north, int x, int y) HWY_ATTR {
    const Vector slope_x = load(drainage.slope_x[y][x]);
    const Vector slope_y = load(drainage.slope_y[y][x]);
    const Vector phase = slope_x * splat(rows.across[y]) - slope_y * load(columns.across[x]);
    const auto along = [&](const PhaseLine& line, Vector west) HWY_ATTR {
      return lerp(wave_of(west + load(line.west[x])), wave_of(west + slope_y + load(line.east[x])),
                  load(columns.eased[x]));
    };
    return lerp(along(south, phase), along(north, phase - slope_x), splat(rows.eased[y]));
  };
  // One post is a long chain of roots and divisions, on which the processor would wait. So its
  // three stages take turns over a short strip of rows.
  constexpr int strip = 16;
  const Vector amplitude = splat(octave.amplitude);
  const auto use = [&](const PhaseLine& south, const PhaseLine& north, int first,
                       int end) HWY_ATTR {
    std::array<Kept<float>, strip> cosines;
    std::array<Kept<float>, strip> sines;
    for (int top = first; top < end; top += strip) {
      const int count = std::min(strip, end - top);
      for (int x = 0; x < width; x += lanes()) {
        for (int i = 0; i < count; ++i) find_direction(drainage, x, top + i);
        for (int i = 0; i < count; ++i) {
          const Wave wave = blend(south, north, x, top + i);
          cosines[i].put(wave.cosine);
          sines[i].put(wave.sine);
        }
        for (int i = 0; i < count; ++i) {
          const Wave wave{cosines[i].get(), sines[i].get()};
          float& height = sum[top + i][x];
          store(load(height) + carve(wave, drainage, x, top + i) * amplitude, height);
        }
      }
    }
  };
  for_each_run<PhaseLine>(rows, patch.height, octave.seed, fill, use);
}

/// Adds gullies to `sum`, which may be `heights`. On entry `drainage` has the true slope, and
/// nothing else. Level ground has no direction to drain in: there the gullies give way to a crest
/// above the recipe's plain and to a bed below it, which makes summits pointed.
HWY_INLINE void add_gullies(const Program::GullyStep& step, const Patch& patch,
                            const Block& heights, Drainage& drainage, Block& sum) {
  const Vector relief_per_metre = splat(1 / (full_relief * step.octaves.front().amplitude + 1));
  for_each_vector(patch, [&](int x, int y) HWY_ATTR {
    const Vector slope_x = load(drainage.slope_x[y][x]);
    const Vector slope_y = load(drainage.slope_y[y][x]);
    const Vector steepness =
        hn::Sqrt(slope_x * slope_x + slope_y * slope_y) * splat(1 / full_slope);
    const Vector relief = load(heights[y][x]) * relief_per_metre;
    store(ease_out(steepness), drainage.exposure[y][x]);
    store(hn::CopySign(ease_out(hn::Abs(relief)), relief), drainage.relief[y][x]);
  });
  for (const Program::Octave& octave : step.octaves) add_gully_octave(octave, patch, drainage, sum);
}

}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
