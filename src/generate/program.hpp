#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include <berm/recipe.hpp>

namespace berm {

/// Positions on a noise lattice are 24.40 fixed point. They are as fine 20,000 km from the origin
/// as at it, and wrap without a seam after 2^24 wavelengths.
inline constexpr unsigned lattice_fraction_bits = 40;
inline constexpr std::uint32_t lattice_mask = (1U << 24U) - 1;

/// A landform made ready for one seed and one spacing. Heights are floats, in metres above the
/// landform's plain. What a program yields is part of the file format: see docs/format.md.
struct Program {
  struct Octave {
    /// Lattice cells from one post to the next, and the lattice position of post (0, 0).
    std::uint64_t step;
    std::uint64_t offset_x;
    std::uint64_t offset_y;
    std::uint32_t seed;
    float amplitude;
    /// As `step`, unrounded.
    double cells_per_post;
  };

  /// A weight that eases from 0 to 1 as `(height - from) * scale` does.
  struct Fade {
    float from;
    float scale;
  };

  /// Where a step has its effect: by the height so far, and by a mask's noise. The mask's program
  /// gives that from 0 to 1.
  struct Gate {
    std::optional<Fade> fade;
    std::shared_ptr<const Program> mask;
    Fade mask_fade;

    bool is_open() const { return !fade && !mask; }
  };

  struct NoiseStep {
    Noise::Shape shape;
    std::vector<Octave> octaves;
    Gate gate{};
    Noise::Basis basis = Noise::Basis::gradient;
    /// Empty, or the noises that move a point east and north, in posts.
    std::vector<NoiseStep> warp{};

    bool is_separable() const { return basis == Noise::Basis::gradient && warp.empty(); }
  };

  struct GullyStep {
    std::vector<Octave> octaves;
    Gate gate;
    /// The slope is measured between posts this far to either side.
    std::int64_t probe_posts;
    float slope_per_rise;
  };

  /// A cubic in the height beyond `from`, lowest power first.
  struct Piece {
    float from;
    std::array<float, 4> terms;
  };

  /// The first piece also serves below its start.
  struct CurveStep {
    std::vector<Piece> pieces;
  };

  struct TerraceStep {
    float step;
    /// Of the plain, above the tread below it.
    float offset;
    float tread;
    float strength;
    Gate gate;
  };

  using Step = std::variant<NoiseStep, GullyStep, CurveStep, TerraceStep>;

  /// The landform is valid. `biome` is null if none of its masks follows one.
  static Program compile(const Landform& landform, std::uint64_t seed, double spacing,
                         const std::shared_ptr<const Program>& biome = {});

  std::int32_t plain_mm = 0;
  std::vector<Step> steps;
};

/// Heights are held within this many metres of the plain, so that no curve can overflow them.
inline constexpr float farthest_from_plain = 200e3F;

/// Multipliers of the lattice hash, which has a scalar and a SIMD form.
inline constexpr std::uint32_t lattice_x_factor = 0x9E3779B1U;
inline constexpr std::uint32_t lattice_mix_factor = 0x2C1B3C6DU;
inline constexpr std::uint32_t lattice_finish_factor = 0x297A2D39U;

/// What a row of the lattice adds to the hashes of its corners.
inline std::uint32_t lattice_row_key(std::uint32_t row, std::uint32_t seed) {
  const std::uint32_t key = ((row & lattice_mask) + seed) * 0x85EBCA77U;
  return key ^ (key >> 13U) ^ seed;
}

/// Gradient noise stays within 3/4 of zero; this brings it to 1.
inline constexpr float noise_scale = 4.0F / 3;

}  // namespace berm
