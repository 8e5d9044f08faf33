// The noises that cannot be separated: simplex, cellular, and any that is warped. Each post finds
// its own place on the lattice, still as a whole cell and a fraction, so they too are as fine far
// from the origin as at it.

#if defined(BERM_GENERATE_POINTWISE_NOISE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BERM_GENERATE_POINTWISE_NOISE_INL
#undef BERM_GENERATE_POINTWISE_NOISE_INL
#else
#define BERM_GENERATE_POINTWISE_NOISE_INL
#endif

#include "generate/noise-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {

/// The height of an equilateral triangle of side 1.
inline constexpr double triangle_height = 0.8660254037844386;

/// One coordinate on a lattice.
struct Coordinate {
  WordVector cell;
  Vector across;

  HWY_INLINE Coordinate moved(Vector cells) const {
    const Vector sum = across + hn::Clamp(cells, splat(-0x1p22F), splat(0x1p22F));
    const Vector whole = hn::Floor(sum);
    return {cell + hn::BitCast(Words(), hn::ConvertTo(Ints(), whole)), sum - whole};
  }
};

/// It repeats after 2^23 cells, since the simplex lattice is sheared by half a cell a row.
HWY_INLINE WordVector cell_hash(WordVector column, WordVector row, std::uint32_t seed) {
  const WordVector mask = splat(lattice_mask >> 1U);
  const WordVector key = (hn::And(row, mask) + splat(seed)) * splat(0x85EBCA77U);
  WordVector bits = hn::Xor(hn::And(column, mask) * splat(lattice_x_factor),
                            hn::Xor(key, hn::ShiftRight<13>(key)));
  bits = hn::Xor(bits, hn::ShiftRight<15>(bits)) * splat(lattice_mix_factor);
  return hn::Xor(bits, hn::ShiftRight<12>(bits)) * splat(lattice_finish_factor);
}

HWY_INLINE Vector along_gradient(WordVector hash, Vector east, Vector north) {
  const Gradient gradient = gradient_of(hash);
  return gradient.x * east + gradient.y * north;
}

HWY_INLINE Vector gradient_noise(const Coordinate& x, const Coordinate& y, std::uint32_t seed) {
  const auto corner = [&](std::uint32_t east, std::uint32_t north) HWY_ATTR {
    return along_gradient(cell_hash(x.cell + splat(east), y.cell + splat(north), seed),
                          x.across - splat(static_cast<float>(east)),
                          y.across - splat(static_cast<float>(north)));
  };
  const Vector east = quintic(x.across);
  return lerp(lerp(corner(0, 0), corner(1, 0), east), lerp(corner(0, 1), corner(1, 1), east),
              quintic(y.across)) *
         splat(noise_scale);
}

/// `y` counts rows of triangles.
HWY_INLINE Vector simplex_noise(const Coordinate& x, const Coordinate& y, std::uint32_t seed) {
  const Vector is_odd = hn::ConvertTo(Floats(), hn::BitCast(Ints(), hn::And(y.cell, splat(1U))));
  const Coordinate u = Coordinate{x.cell + hn::ShiftRight<1>(y.cell), x.across}.moved(
      (is_odd + y.across) * splat(0.5F));
  const auto corner = [&](Vector columns, Vector rows) HWY_ATTR {
    const auto word = [](Vector whole)
                          HWY_ATTR { return hn::BitCast(Words(), hn::ConvertTo(Ints(), whole)); };
    const Vector east = (u.across - columns) - (y.across - rows) * splat(0.5F);
    const Vector north = (y.across - rows) * splat(static_cast<float>(triangle_height));
    const Vector fall = hn::Max(splat(0.0F), splat(0.75F) - east * east - north * north);
    return (fall * fall) * (fall * fall) *
           along_gradient(cell_hash(u.cell + word(columns), y.cell + word(rows), seed), east,
                          north);
  };
  const Vector one = splat(1.0F);
  const Vector is_lower = hn::IfThenElseZero(hn::Gt(u.across, y.across), one);
  return (corner(splat(0.0F), splat(0.0F)) + corner(is_lower, one - is_lower) + corner(one, one)) *
         splat(14.0F);
}

/// Each cell has a point, far enough from its sides that the nearest is always in the nine about.
HWY_INLINE Vector cellular_noise(const Coordinate& x, const Coordinate& y, std::uint32_t seed) {
  Vector nearest = splat(4.0F);
  for (int row = -1; row <= 1; ++row) {
    for (int column = -1; column <= 1; ++column) {
      const WordVector hash = cell_hash(x.cell + splat(static_cast<std::uint32_t>(column)),
                                        y.cell + splat(static_cast<std::uint32_t>(row)), seed);
      const Vector east = splat(static_cast<float>(column) + 0.15F) +
                          unit_of(hn::ShiftRight<8>(hash)) * splat(0.7F) - x.across;
      const Vector north = splat(static_cast<float>(row) + 0.15F) +
                           unit_of(hn::ShiftLeft<4>(hash)) * splat(0.7F) - y.across;
      nearest = hn::Min(nearest, east * east + north * north);
    }
  }
  return hn::Sqrt(nearest) * splat(2.0F) - splat(1.0F);
}

/// `warp` is null, or how many posts each is moved east and north.
template <Noise::Basis basis>
void add_pointwise_octave(const Program::Octave& octave, Noise::Shape shape, const Patch& patch,
                          const std::array<Block, 2>* warp, Block& sum) {
  const double rows_per_cell = basis == Noise::Basis::simplex ? 1 / triangle_height : 1;
  const auto row_step =
      static_cast<std::uint64_t>(static_cast<double>(octave.step >> 1U) * rows_per_cell) << 1U;
  const LatticeAxis columns(octave.offset_x, octave.step, patch.first.x, patch.width, patch.level);
  const LatticeAxis rows(octave.offset_y, row_step, patch.first.y, patch.height, patch.level);
  const Vector one = splat(1.0F);
  for (int row = 0; row < patch.height; ++row) {
    for (int column = 0; column < patch.width; column += lanes()) {
      Coordinate x{load(columns.cell[column]), load(columns.across[column])};
      Coordinate y{splat(rows.cell[row]), splat(rows.across[row])};
      if (warp != nullptr) {
        x = x.moved(load((*warp)[0][row][column]) *
                    splat(static_cast<float>(octave.cells_per_post)));
        y = y.moved(load((*warp)[1][row][column]) *
                    splat(static_cast<float>(octave.cells_per_post * rows_per_cell)));
      }
      Vector noise = basis == Noise::Basis::gradient  ? gradient_noise(x, y, octave.seed)
                     : basis == Noise::Basis::simplex ? simplex_noise(x, y, octave.seed)
                                                      : cellular_noise(x, y, octave.seed);
      noise = hn::Clamp(noise, hn::Neg(one), one);
      if (shape == Noise::Shape::ridged) noise = one - hn::Abs(noise + noise);
      if (shape == Noise::Shape::billow) noise = hn::Abs(noise + noise) - one;
      store(load(sum[row][column]) + noise * splat(octave.amplitude), sum[row][column]);
    }
  }
}

HWY_INLINE void add_pointwise_noise(const Program::NoiseStep& step, const Patch& patch,
                                    Block& sum) {
  const auto warp = step.warp.empty() ? nullptr : make_aligned<std::array<Block, 2>>();
  if (warp) *warp = {};
  for (std::size_t axis = 0; axis < step.warp.size(); ++axis)
    add_noise(step.warp[axis], patch, (*warp)[axis]);
  constexpr std::array kernels{add_pointwise_octave<Noise::Basis::gradient>,
                               add_pointwise_octave<Noise::Basis::simplex>,
                               add_pointwise_octave<Noise::Basis::cellular>};
  for (const Program::Octave& octave : step.octaves)
    kernels[static_cast<std::size_t>(step.basis)](octave, step.shape, patch, warp.get(), sum);
}

}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
