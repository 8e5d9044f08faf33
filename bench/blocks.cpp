#include <cmath>

#include <fmt/core.h>

#include "bench.hpp"

namespace berm::bench {
namespace {

constexpr int box_side = 62;
constexpr int padded_side = box_side + 2;
constexpr int meshes_a_round = 40;

/// A type for each block of the box, with a layer of air about it.
using DenseBlocks = std::vector<std::uint8_t>;

constexpr int place_of_block(int x, int y, int z) {
  return ((z + 1) * padded_side + y + 1) * padded_side + x + 1;
}

/// Every fourth post of the field, with its heights scaled to fill most of the box: grass on three
/// of dirt, on stone.
PlaceBlocks hills_of(const Field& field) {
  const auto height = [&](int column) {
    return field.metres[4 * (column / box_side * Field::side + column % box_side)];
  };
  float low = HUGE_VALF;
  float high = 0;
  for (int column = 0; column < box_side * box_side; ++column) {
    low = std::min(low, height(column));
    high = std::max(high, height(column));
  }
  PlaceBlocks hills{{"stone", "dirt", "grass"}};
  for (int column = 0; column < box_side * box_side; ++column) {
    const int top = 12 + static_cast<int>((height(column) - low) / (high - low) * 40);
    for (int k = 0; k <= top; ++k) {
      hills.blocks.push_back(
          {{column % box_side, column / box_side, k},
           static_cast<std::uint16_t>((k == top ? 1 : 0) + (k >= top - 3 ? 1 : 0))});
    }
  }
  return hills;
}

void cull_plainly(const DenseBlocks& blocks, std::vector<BlockFace>& faces) {
  constexpr int layer = padded_side * padded_side;
  constexpr std::array steps{-1, 1, -padded_side, padded_side, -layer, layer};
  faces.clear();
  for (std::uint8_t z = 0; z < box_side; ++z) {
    for (std::uint8_t y = 0; y < box_side; ++y) {
      for (std::uint8_t x = 0; x < box_side; ++x) {
        const int place = place_of_block(x, y, z);
        for (int face = 0; face < 6 && blocks[place] != 0; ++face) {
          if (blocks[place + steps[face]] == 0) {
            faces.push_back(
                {.at = {x, y, z}, .face = static_cast<Face>(face), .type = blocks[place]});
          }
        }
      }
    }
  }
}

}  // namespace

void block_rows(const Bench& bench) {
  const PlaceBlocks hills = hills_of(bench.field);
  DenseBlocks dense(place_of_block(box_side, box_side, box_side) + 1);
  for (const auto& [at, type, state] : hills.blocks)
    dense[place_of_block(at.i, at.j, at.k)] = static_cast<std::uint8_t>(type + 1);
  World world = World::of_blocks().value();
  world.apply(hills).value();
  const Snapshot blocks = world.snapshot();
  const std::vector<ChunkKey> chunks = blocks.chunks();

  std::vector<BlockFace> plain;
  cull_plainly(dense, plain);
  std::vector<std::vector<BlockFace>> merged(chunks.size());
  std::vector<std::vector<BlockFace>> shaded(chunks.size());
  const auto each_chunk = [&](auto mesh) {
    return [&chunks, mesh] {
      for (std::size_t i = 0; i < meshes_a_round * chunks.size(); ++i) mesh(i % chunks.size());
    };
  };
  const std::vector<double> seconds = bench.race(
      {each_chunk([&](std::size_t i) { merged[i] = blocks.block_faces(chunks[i]).value(); }),
       each_chunk([&](std::size_t i) {
         shaded[i] = blocks.block_faces(chunks[i], {.ambient_occlusion = true}).value();
       }),
       each_chunk([&](std::size_t i) { blocks.block_meshes(chunks[i]).value(); })});
  const auto us = [&](std::size_t job) { return seconds[job] * 1e6 / meshes_a_round; };
  const auto report = [&](const std::string& name, std::size_t job, double target,
                          const std::vector<std::vector<BlockFace>>& found) {
    std::size_t rectangles = 0;
    std::size_t covered = 0;
    for (const std::vector<BlockFace>& faces : found) {
      rectangles += faces.size();
      for (const BlockFace& face : faces) covered += std::size_t{face.size[0]} * face.size[1];
    }
    bench.report({name, us(job) / us(0), target, Row::Aim::at_most,
                  fmt::format("{:.0f} us for {} rectangles; finding plain faces {:.0f}", us(job),
                              rectangles, us(0)),
                  covered == plain.size()});
  };
  report("mesh_blocks_occluded", 1, 2, shaded);
  report("mesh_blocks_to_triangles", 2, 3, merged);
}

}  // namespace berm::bench
