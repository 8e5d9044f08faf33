// A recipe's program runs a step at a time over a whole block of posts, in float metres from the
// plain's height, so each step is one tight loop of vectors. A gated layer is made in a block of
// its own and then faded in. Only at the end are the heights rounded to millimetres.

#include "generate/evaluate.hpp"

#include <algorithm>
#include <memory>

#include "base/vectors.hpp"
#include "ground/quad.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/evaluate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "generate/gullies-inl.hpp"
#include "generate/pointwise_noise-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

using Steps = std::span<const Program::Step>;

/// Blocks live on the heap, since a host's jobs may have small stacks.
template <class T>
Aligned<T> scratch() {
  return make_aligned<T>();
}

/// Sets each vector of a block to `value(x, y)`.
template <class Value>
HWY_INLINE void assign(Block& block, const Patch& patch, Value value) {
  for_each_vector(patch, [&](int x, int y) HWY_ATTR { store(value(x, y), block[y][x]); });
}

HWY_INLINE void clear(Block& block, const Patch& patch) {
  std::fill_n(block.begin(), patch.height, Row<float>{});
}

struct Extremes {
  float low;
  float high;
};

/// They hold all of the patch's values, and those that fill out its vectors.
Extremes extremes_of(const Block& block, const Patch& patch) {
  Vector low = splat(block[0][0]);
  Vector high = low;
  for_each_vector(patch, [&](int x, int y) HWY_ATTR {
    low = hn::Min(low, load(block[y][x]));
    high = hn::Max(high, load(block[y][x]));
  });
  return {hn::GetLane(hn::MinOfLanes(Floats(), low)), hn::GetLane(hn::MaxOfLanes(Floats(), high))};
}

void run_steps(Steps steps, const Patch& patch, Block& heights);

HWY_INLINE Vector eased(const Program::Fade& fade, Vector value) {
  const Vector t =
      hn::Clamp((value - splat(fade.from)) * splat(fade.scale), splat(0.0F), splat(1.0F));
  return t * t * (splat(3.0F) - t - t);
}

/// Whether a fade lets nothing through at any of the heights.
bool is_shut(const Program::Fade& fade, const Patch& patch, const Block& heights) {
  const auto [low, high] = extremes_of(heights, patch);
  return fade.scale > 0 ? high <= fade.from : low >= fade.from;
}

/// Lets `add(block)` add a layer to the heights, through a gate.
template <class Add>
HWY_INLINE void add_gated(const Program::Gate& gate, const Patch& patch, Block& heights, Add add) {
  if (gate.is_open()) {
    add(heights);
    return;
  }
  if (gate.fade && is_shut(*gate.fade, patch, heights)) return;
  const auto layer = scratch<Block>();
  clear(*layer, patch);
  add(*layer);
  if (gate.mask) {
    const auto mask = scratch<Block>();
    run_steps(gate.mask->steps, patch, *mask);
    const Vector plain = splat(static_cast<float>(to_metres(gate.mask->plain_mm)));
    assign(*layer, patch, [&](int x, int y) HWY_ATTR {
      return load((*layer)[y][x]) * eased(gate.mask_fade, load((*mask)[y][x]) + plain);
    });
  }
  const Program::Fade fade = gate.fade.value_or(Program::Fade{});
  const bool fades = gate.fade.has_value();
  assign(heights, patch, [&](int x, int y) HWY_ATTR {
    const Vector height = load(heights[y][x]);
    return height + load((*layer)[y][x]) * (fades ? eased(fade, height) : splat(1.0F));
  });
}

/// `sum` may be `heights`.
void add_terraces(const Program::TerraceStep& terraces, const Patch& patch, const Block& heights,
                  Block& sum) {
  const Program::Fade riser{terraces.tread / 2, 1 / (1 - terraces.tread)};
  assign(sum, patch, [&](int x, int y) HWY_ATTR {
    const Vector steps = (load(heights[y][x]) + splat(terraces.offset)) / splat(terraces.step);
    const Vector within = steps - hn::Floor(steps);
    return load(sum[y][x]) +
           (eased(riser, within) - within) * splat(terraces.step * terraces.strength);
  });
}

HWY_INLINE Vector through(const Program::Piece& piece, Vector height) {
  const Vector t = height - splat(piece.from);
  return splat(piece.terms[0]) +
         t * (splat(piece.terms[1]) + t * (splat(piece.terms[2]) + t * splat(piece.terms[3])));
}

void apply_curve(const Program::CurveStep& curve, const Patch& patch, Block& heights) {
  // A patch seldom reaches more than one or two of the pieces.
  const auto [low, high] = extremes_of(heights, patch);
  const auto piece_after = [&](float height) {
    return std::ranges::upper_bound(std::span(curve.pieces).subspan(1), height, {},
                                    &Program::Piece::from);
  };
  const Program::Piece lowest = *(piece_after(low) - 1);
  const std::span higher(piece_after(low), piece_after(high));
  assign(heights, patch, [&](int x, int y) HWY_ATTR {
    const Vector height = load(heights[y][x]);
    Vector mapped = through(lowest, height);
    for (const Program::Piece& piece : higher)
      mapped = hn::IfThenElse(hn::Ge(height, splat(piece.from)), through(piece, height), mapped);
    return hn::Clamp(mapped, splat(-farthest_from_plain), splat(farthest_from_plain));
  });
}

/// Applies a step, unless it is of gullies.
void apply_smooth(const Program::Step& step, const Patch& patch, Block& heights) {
  if (const auto* noise = std::get_if<Program::NoiseStep>(&step)) {
    add_gated(noise->gate, patch, heights, [&](Block& sum) HWY_ATTR {
      if (noise->is_separable()) {
        add_noise(*noise, patch, sum);
      } else {
        add_pointwise_noise(*noise, patch, sum);
      }
    });
  } else if (const auto* terraces = std::get_if<Program::TerraceStep>(&step)) {
    add_gated(terraces->gate, patch, heights,
              [&](Block& sum) HWY_ATTR { add_terraces(*terraces, patch, heights, sum); });
  } else if (const auto* curve = std::get_if<Program::CurveStep>(&step)) {
    apply_curve(*curve, patch, heights);
  }
}

/// The slope in one direction of the steps before some gullies, by a central difference. Earlier
/// gullies are left out of it, so that the cost of several layers adds and does not multiply.
void measure_slope(Steps before, const Program::GullyStep& gullies, const Patch& patch, Post toward,
                   Block& slope) {
  const auto behind = scratch<Block>();
  for (const std::int64_t posts : {gullies.probe_posts, -gullies.probe_posts}) {
    Patch shifted = patch;
    shifted.first = {patch.first.x + toward.x * posts, patch.first.y + toward.y * posts};
    Block& heights = posts > 0 ? slope : *behind;
    clear(heights, patch);
    for (const Program::Step& step : before) apply_smooth(step, shifted, heights);
  }
  const Vector scale = splat(gullies.slope_per_rise);
  assign(slope, patch, [&](int x, int y) HWY_ATTR {
    return (load(slope[y][x]) - load((*behind)[y][x])) * scale;
  });
}

void apply_gullies(Steps before, const Program::GullyStep& gullies, const Patch& patch,
                   Block& heights) {
  const auto drainage = scratch<Drainage>();
  measure_slope(before, gullies, patch, {1, 0}, drainage->slope_x);
  measure_slope(before, gullies, patch, {0, 1}, drainage->slope_y);
  add_gated(gullies.gate, patch, heights,
            [&](Block& sum) HWY_ATTR { add_gullies(gullies, patch, heights, *drainage, sum); });
}

void write_millimetres(const Block& heights, std::int32_t plain_mm, const Patch& patch,
                       std::int32_t* out) {
  const auto plain = hn::Set(Ints(), plain_mm);
  const auto most = hn::Set(Ints(), max_height_mm);
  const auto convert = [&](int x, int y) HWY_ATTR {
    const Vector metres =
        hn::Clamp(load(heights[y][x]), splat(-farthest_from_plain), splat(farthest_from_plain));
    // Truncation is the one conversion that all targets do alike.
    const Vector mm = metres * splat(1000.0F);
    const auto rounded = hn::ConvertTo(Ints(), mm + hn::CopySign(splat(0.5F), mm));
    return hn::Clamp(rounded + plain, hn::Neg(most), most);
  };
  const int width = patch.width;
  const int whole = width / lanes() * lanes();
  for (int y = 0; y < patch.height; ++y, out += width) {
    for (int x = 0; x < whole; x += lanes()) hn::StoreU(convert(x, y), Ints(), out + x);
    if (whole == width) continue;
    Row<std::int32_t> tail;
    hn::Store(convert(whole, y), Ints(), tail.data());
    out[whole] = tail[0];  // A tile has just this one left over.
    if (whole + 1 < width) std::copy_n(tail.begin(), width - whole, out + whole);
  }
}

void run_steps(Steps steps, const Patch& patch, Block& heights) {
  clear(heights, patch);
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (const auto* gullies = std::get_if<Program::GullyStep>(&steps[index])) {
      apply_gullies(steps.first(index), *gullies, patch, heights);
    } else {
      apply_smooth(steps[index], patch, heights);
    }
  }
}

void evaluate_block(const Program& program, const Window& window, std::int32_t* out) {
  const Patch patch{box_of(window).min, window.width, window.height, window.level};
  const auto heights = scratch<Block>();
  run_steps(program.steps, patch, *heights);
  write_millimetres(*heights, program.plain_mm, patch, out);
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(evaluate_block);

void evaluate(const Program& program, const Window& window, std::span<std::int32_t> heights) {
  HWY_DYNAMIC_DISPATCH(evaluate_block)(program, window, heights.data());
}

double evaluate_at(const Program& program, const Grid& grid, Vec2 point) {
  const Vec2 posts = (point - grid.origin) * (1 / grid.spacing);
  const Window cell{floor_to_int(posts.x), floor_to_int(posts.y), 2, 2};
  std::array<std::int32_t, 4> values{};
  evaluate(program, cell, values);
  return to_metres(
      Quad::at(values.data(), 2)
          .height_mm(posts.x - static_cast<double>(cell.x), posts.y - static_cast<double>(cell.y)));
}

}  // namespace berm
#endif
