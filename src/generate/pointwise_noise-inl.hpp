// The noises that cannot be separated: simplex, cellular, and any that is warped. Each post finds
// its own place on the lattice, still as a whole cell and a fraction, so they too are as fine far
// from the origin as at it.
//
// Hashing a cell's corners costs more than all the rest. So a basis keeps the corners of one cell
// for each lane, and a patch is walked from south to north, where a post is mostly in the same cell
// as the one before.

#if defined(BERM_GENERATE_POINTWISE_NOISE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BERM_GENERATE_POINTWISE_NOISE_INL
#undef BERM_GENERATE_POINTWISE_NOISE_INL
#else
#define BERM_GENERATE_POINTWISE_NOISE_INL
#endif

#include <span>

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

/// The gradients at the corners of a cell.
struct Corners {
  Gradient south_west, south_east, north_west, north_east;

  HWY_INLINE Corners(WordVector column, WordVector row, std::uint32_t seed)
      : south_west(gradient_of(cell_hash(column, row, seed))),
        south_east(gradient_of(cell_hash(column + splat(1U), row, seed))),
        north_west(gradient_of(cell_hash(column, row + splat(1U), seed))),
        north_east(gradient_of(cell_hash(column + splat(1U), row + splat(1U), seed))) {}
};

HWY_INLINE Vector along(const Gradient& gradient, Vector east, Vector north) {
  return gradient.x * east + gradient.y * north;
}

/// A basis has `rows_per_cell`, and `sheared`, which gives a place's column on its lattice. It is
/// made for a cell, and `at` gives the noise within that cell.
struct SquareLattice {
  static constexpr double rows_per_cell = 1;
  static HWY_INLINE Coordinate sheared(const Coordinate& x, const Coordinate& /*y*/) { return x; }
};

struct GradientBasis : SquareLattice, Corners {
  HWY_INLINE GradientBasis(WordVector column, WordVector row, std::uint32_t seed)
      : Corners(column, row, seed) {}

  HWY_INLINE Vector at(Vector x, Vector y) const {
    const Vector one = splat(1.0F);
    const Vector east = quintic(x);
    return lerp(lerp(along(south_west, x, y), along(south_east, x - one, y), east),
                lerp(along(north_west, x, y - one), along(north_east, x - one, y - one), east),
                quintic(y)) *
           splat(noise_scale);
  }
};

/// A cell is a rhombus of two triangles, and each row lies half a cell to the side of the last.
struct SimplexBasis : Corners {
  static constexpr double rows_per_cell = 1 / triangle_height;

  HWY_INLINE SimplexBasis(WordVector column, WordVector row, std::uint32_t seed)
      : Corners(column, row, seed) {}

  static HWY_INLINE Coordinate sheared(const Coordinate& x, const Coordinate& y) {
    const Vector is_odd = hn::ConvertTo(Floats(), hn::BitCast(Ints(), hn::And(y.cell, splat(1U))));
    return Coordinate{x.cell + hn::ShiftRight<1>(y.cell), x.across}.moved((is_odd + y.across) *
                                                                          splat(0.5F));
  }

  HWY_INLINE Vector at(Vector x, Vector y) const {
    const auto share = [](const Gradient& gradient, Vector columns, Vector rows) HWY_ATTR {
      const Vector east = hn::NegMulAdd(rows, splat(0.5F), columns);
      const Vector north = rows * splat(static_cast<float>(triangle_height));
      const Vector fall = hn::Max(splat(0.0F), splat(0.75F) - east * east - north * north);
      return (fall * fall) * (fall * fall) * along(gradient, east, north);
    };
    const Vector one = splat(1.0F);
    const auto is_lower = hn::Gt(x, y);
    const Gradient between{hn::IfThenElse(is_lower, south_east.x, north_west.x),
                           hn::IfThenElse(is_lower, south_east.y, north_west.y)};
    return (share(south_west, x, y) +
            share(between, hn::IfThenElse(is_lower, x - one, x),
                  hn::IfThenElse(is_lower, y, y - one)) +
            share(north_east, x - one, y - one)) *
           splat(14.0F);
  }
};

/// Each cell has a point, far enough from its sides that the nearest is always in the nine about.
struct CellularBasis : SquareLattice {
  HWY_INLINE CellularBasis(WordVector column, WordVector row, std::uint32_t seed) {
    for (int index = 0; index < 9; ++index) {
      const int east = index % 3 - 1;
      const int north = index / 3 - 1;
      const WordVector hash = cell_hash(column + splat(static_cast<std::uint32_t>(east)),
                                        row + splat(static_cast<std::uint32_t>(north)), seed);
      xs[index] =
          splat(static_cast<float>(east) + 0.15F) + unit_of(hn::ShiftRight<8>(hash)) * splat(0.7F);
      ys[index] =
          splat(static_cast<float>(north) + 0.15F) + unit_of(hn::ShiftLeft<4>(hash)) * splat(0.7F);
    }
  }

  HWY_INLINE Vector at(Vector x, Vector y) const {
    Vector nearest = splat(4.0F);
    for (int i = 0; i < 9; ++i)
      nearest = hn::Min(nearest, (xs[i] - x) * (xs[i] - x) + (ys[i] - y) * (ys[i] - y));
    return hn::MulSub(hn::Sqrt(nearest), splat(2.0F), splat(1.0F));
  }

  Vector xs[9], ys[9];  // NOLINT(*-avoid-c-arrays): see Kept
};

/// Where some posts side by side are on a lattice.
struct Place {
  Kept<std::uint32_t> cell_x, cell_y;
  Kept<float> across_x, across_y;

  HWY_INLINE void put(const Coordinate& x, const Coordinate& y) {
    cell_x.put(x.cell);
    cell_y.put(y.cell);
    across_x.put(x.across);
    across_y.put(y.across);
  }
};

/// Adds the noise at a strip of places, one for each row, to `sum` from `column` on.
template <class Basis>
void add_strip(const Program::Octave& octave, Noise::Shape shape, std::span<const Place> places,
               int column, Block& sum) {
  const Vector amplitude = splat(octave.amplitude);
  const Vector one = splat(1.0F);
  for (std::size_t row = 0; row < places.size();) {
    const WordVector cell_x = places[row].cell_x.get();
    const WordVector cell_y = places[row].cell_y.get();
    const Basis basis(cell_x, cell_y, octave.seed);
    do {
      Vector noise = hn::Clamp(basis.at(places[row].across_x.get(), places[row].across_y.get()),
                               hn::Neg(one), one);
      if (shape == Noise::Shape::ridged) noise = one - hn::Abs(noise + noise);
      if (shape == Noise::Shape::billow) noise = hn::Abs(noise + noise) - one;
      store(load(sum[row][column]) + noise * amplitude, sum[row][column]);
      ++row;
    } while (row < places.size() &&
             hn::AllTrue(Words(), hn::Or(hn::Xor(places[row].cell_x.get(), cell_x),
                                         hn::Xor(places[row].cell_y.get(), cell_y)) == splat(0U)));
  }
}

/// How many posts each post is moved east and north.
using Shifts = std::array<Block, 2>;

/// `warp` may be null. If `is_turned`, each row of the blocks is a column of the patch.
template <class Basis>
void add_pointwise_octave(const Program::Octave& octave, Noise::Shape shape, const Patch& patch,
                          bool is_turned, const Shifts* warp, Block& sum) {
  const auto row_step =
      static_cast<std::uint64_t>(static_cast<double>(octave.step >> 1U) * Basis::rows_per_cell)
      << 1U;
  const LatticeAxis columns(octave.offset_x, octave.step, patch.first.x, patch.width, patch.level);
  const LatticeAxis rows(octave.offset_y, row_step, patch.first.y, patch.height, patch.level);
  const LatticeAxis& along = is_turned ? rows : columns;
  const LatticeAxis& across = is_turned ? columns : rows;
  const Vector east_per_post = splat(static_cast<float>(octave.cells_per_post));
  const Vector north_per_post =
      splat(static_cast<float>(octave.cells_per_post * Basis::rows_per_cell));
  const auto strip = make_aligned<std::array<Place, max_block>>();
  const auto places = std::span(*strip).first(is_turned ? patch.width : patch.height);
  for (int column = 0; column < (is_turned ? patch.height : patch.width); column += lanes()) {
    const Coordinate in_lanes{load(along.cell[column]), load(along.across[column])};
    for (std::size_t row = 0; row < places.size(); ++row) {
      const Coordinate shared{splat(across.cell[row]), splat(across.across[row])};
      Coordinate x = is_turned ? shared : in_lanes;
      Coordinate y = is_turned ? in_lanes : shared;
      if (warp != nullptr) {
        x = x.moved(load((*warp)[0][row][column]) * east_per_post);
        y = y.moved(load((*warp)[1][row][column]) * north_per_post);
      }
      places[row].put(Basis::sheared(x, y), y);
    }
    add_strip<Basis>(octave, shape, places, column, sum);
  }
}

/// Sets `turned` to the columns of a block from `first` on, as rows.
inline void turn(const Block& block, const Patch& patch, int first, Block& turned) {
  for (int x = first; x < patch.width; ++x) {
    turned[x - first] = {};
    for (int y = 0; y < patch.height; ++y) turned[x - first][y] = block[y][x];
  }
}

HWY_INLINE void add_pointwise_noise(const Program::NoiseStep& step, const Patch& patch,
                                    Block& sum) {
  const auto warp = step.warp.empty() ? nullptr : make_aligned<Shifts>();
  if (warp) *warp = {};
  for (std::size_t axis = 0; axis < step.warp.size(); ++axis)
    add_noise(step.warp[axis], patch, (*warp)[axis]);
  const auto add = [&](const Patch& part, bool is_turned, const Shifts* shifts, Block& to) {
    constexpr std::array kernels{add_pointwise_octave<GradientBasis>,
                                 add_pointwise_octave<SimplexBasis>,
                                 add_pointwise_octave<CellularBasis>};
    for (const Program::Octave& octave : step.octaves) {
      kernels[static_cast<std::size_t>(step.basis)](octave, step.shape, part, is_turned, shifts,
                                                    to);
    }
  };
  // A tile is a post or three wider than its whole vectors. Those columns are done as rows.
  const int spare = patch.width > lanes() && patch.width % lanes() <= 3 ? patch.width % lanes() : 0;
  const int whole = patch.width - spare;
  add({patch.first, whole, patch.height, patch.level}, false, warp.get(), sum);
  if (spare == 0) return;

  const auto turned_sum = make_aligned<Block>();
  const auto turned_warp = warp ? make_aligned<Shifts>() : nullptr;
  turn(sum, patch, whole, *turned_sum);
  for (std::size_t axis = 0; axis < step.warp.size(); ++axis)
    turn((*warp)[axis], patch, whole, (*turned_warp)[axis]);
  const Post first{patch.first.x + (std::int64_t{whole} << patch.level), patch.first.y};
  add({first, spare, patch.height, patch.level}, true, turned_warp.get(), *turned_sum);
  for (int y = 0; y < patch.height; ++y) {
    for (int x = 0; x < spare; ++x) sum[y][whole + x] = (*turned_sum)[x][y];
  }
}

}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
