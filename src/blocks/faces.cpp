// For each Face: find the blocks that show it, a row at a time, and then merge those into
// rectangles.

#include "blocks/faces.hpp"

#include <algorithm>
#include <bit>

#include "base/aligned.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "blocks/faces.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "blocks/rectangles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

template <Face face>
struct Axes {
  static constexpr int normal = static_cast<int>(face) / 2;
  static constexpr int first = normal == 0 ? 1 : 0;
  static constexpr int second = normal == 2 ? 1 : 2;

  /// To the block in front of the face, and on from there along the face's own axes.
  static constexpr std::array<int, 3> step(int along_first = 0, int along_second = 0) {
    std::array<int, 3> step{};
    step[normal] = static_cast<int>(face) % 2 * 2 - 1;
    step[first] = along_first;
    step[second] = along_second;
    return step;
  }
};

HWY_INLINE BlockFace face_at(const Chunk& chunk, Face face, int x, int row,
                             std::array<int, 2> size) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  const Block block = block_of(chunk.value(chunk.index_at(x, row)));
  return {{byte(x), byte(row & (chunk_blocks - 1)), byte(row >> chunk_shift)},
          face,
          {byte(size[0]), byte(size[1])},
          0,
          block.state,
          block.type};
}

class FaceFinder {
 public:
  FaceFinder(const ChunksAbout& chunks, const BlockTable& table, const BlockMeshSettings& settings)
      : chunks_(chunks), chunk_(chunks[middle_chunk]), table_(table), settings_(settings) {
    settings_.ambient_occlusion = settings.ambient_occlusion && settings.mesher != Mesher::cubes;
  }

  std::vector<BlockFace> find() {
    const auto is_solid = [&](std::uint16_t type) { return table_[type].hides_all; };
    if (settings_.mesher == Mesher::greedy) {
      find_likeness(chunk_, like_);
    } else {
      for (PaddedBits& bits : like_) std::fill_n(&bits[0], chunk_rows, 0);
    }
    solids_.set(chunks_, settings_, is_solid);
    if (choose([&](std::uint16_t type) { return is_cube(type) && !table_[type].hides_own; }))
      add_cubes(solids_);

    for (std::uint32_t index = 0; index < chunk_.size(); ++index) {
      const std::uint16_t own = block_of(chunk_.value(index)).type;
      if (!table_[own].hides_own || !is_cube(own) || std::ranges::count(joined_, own) != 0)
        continue;
      joined_.push_back(own);
      choose([&](std::uint16_t type) { return type == own; });
      hiders_.set(chunks_, settings_,
                  [&](std::uint16_t type) { return type == own || is_solid(type); });
      add_cubes(hiders_);
    }

    if (choose([&](std::uint16_t type) { return table_[type].drawn != 0x3F && is_cube(type); })) {
      std::erase_if(faces_,
                    [&](const BlockFace& face) { return !table_[face.type].draws(face.face); });
    }
    if (choose([&](std::uint16_t type) { return table_[type].drawn != 0 && !is_cube(type); }))
      add_shapes();
    return std::move(faces_);
  }

 private:
  bool is_cube(std::uint16_t type) const {
    return table_[type].drawn != 0 && table_[type].shape == BlockType::Shape::cube;
  }

  /// Sets `chosen_`, unless there are none.
  template <class IsChosen>
  bool choose(IsChosen is_chosen) {
    choice_.set(chunk_, is_chosen);
    if (!choice_.is_empty()) choice_.find_all(chosen_);
    return !choice_.is_empty();
  }

  void add_shapes() {
    for (int row = 0; row < chunk_rows; ++row) {
      for (std::uint32_t left = chosen_[row]; left != 0; left &= left - 1) {
        const int x = std::countr_zero(left);
        faces_.push_back(face_at(chunk_, Face::top, x, row, {1, 1}));
      }
    }
  }

  void add_cubes(const Surround& hiders) {
    add_faces<Face::west>(hiders);
    add_faces<Face::east>(hiders);
    add_faces<Face::south>(hiders);
    add_faces<Face::north>(hiders);
    add_faces<Face::bottom>(hiders);
    add_faces<Face::top>(hiders);
  }

  template <Face face>
  void add_faces(const Surround& hiders) {
    find_shown<face>(hiders);
    if (shown_.layers == 0) return;
    const bool is_shaded = settings_.ambient_occlusion;
    BlockFace* end = found_.faces;
    merger_.merge<Axes<face>::normal>(shown_, is_shaded ? shade<face>() : like_,
                                      [&, chunk = chunk_](int x, int row, std::array<int, 2> size)
                                          HWY_ATTR {
                                            *end = face_at(chunk, face, x, row, size);
                                            if (is_shaded) end->occlusion = occlusion_at(x, row);
                                            ++end;
                                          });
    faces_.reserve(1024);
    faces_.insert(faces_.end(), found_.faces, end);
  }

  template <Face face>
  void find_shown(const Surround& HWY_RESTRICT hiders) {
    constexpr auto step = Axes<face>::step();
    const std::uint32_t may_hide = settings_.mesher == Mesher::cubes ? 0 : ~0U;
    std::uint32_t layers = 0;
    for (int z = 0; z < chunk_blocks; ++z) {
      std::uint32_t any = 0;
      for (int y = 0; y < chunk_blocks; ++y) {
        any |= shown_.faces[row_of(y, z)] =
            chosen_[row_of(y, z)] & ~(hiders.row(step[0], y + step[1], z + step[2]) & may_hide);
      }
      layers |= (any != 0 ? 1U : 0U) << z;
    }
    shown_.layers = layers;
  }

  /// Fills in `occlusion_`, and gives the likeness that is left. Neighbours share two corners, so
  /// those that are shaded alike are shaded evenly from one to the other, and can be merged.
  template <Face face>
  const Likeness& shade() {
    for (std::uint32_t left = shown_.layers; left != 0; left &= left - 1)
      shade_layer<face>(std::countr_zero(left));
    for (int z = 0; z < chunk_blocks; ++z) {
      part_unlike<Axes<face>::first>(z);
      part_unlike<Axes<face>::second>(z);
    }
    return shaded_like_;
  }

  template <Face face>
  HWY_INLINE void shade_layer(int z) {
    shade_corner<face, 0>(z);
    shade_corner<face, 1>(z);
    shade_corner<face, 2>(z);
    shade_corner<face, 3>(z);
    // The last row is compared with the next, and found unlike whatever that holds.
    for (PaddedBits& plane : occlusion_) plane[row_of(0, z + 1)] = 0;
  }

  template <Face face, int corner>
  HWY_INLINE void shade_corner(int z) {
    constexpr int first = corner % 2 == 0 ? -1 : 1;
    constexpr int second = corner < 2 ? -1 : 1;
    for (int y = 0; y < chunk_blocks; ++y) {
      const auto solid = [&](std::array<int, 3> step)
                             HWY_ATTR { return solids_.row(step[0], y + step[1], z + step[2]); };
      const std::uint32_t a = solid(Axes<face>::step(first, 0));
      const std::uint32_t b = solid(Axes<face>::step(0, second));
      // Two sides shut a corner in, whatever is between them.
      const std::uint32_t between = solid(Axes<face>::step(first, second)) | (a & b);
      occlusion_[2 * corner][row_of(y, z)] = a ^ b ^ between;
      occlusion_[2 * corner + 1][row_of(y, z)] = (a | b) & between;
    }
  }

  /// Sets one layer of `shaded_like_`.
  template <int axis>
  HWY_INLINE void part_unlike(int z) {
    const std::uint32_t needed = axis == 2 ? 3 : 1;
    const bool has_pairs = (shown_.layers >> z & needed) == needed;
    if (!has_pairs) {
      std::fill_n(&shaded_like_[axis][row_of(0, z)], chunk_blocks, 0);
      return;
    }
    for (int y = 0; y < chunk_blocks; ++y) {
      const int row = row_of(y, z);
      std::uint32_t unlike = 0;
      for (const PaddedBits& plane : occlusion_)
        unlike |= plane[row] ^ (axis == 0 ? plane[row] >> 1U : plane[row + stride_of(axis)]);
      shaded_like_[axis][row] = like_[axis][row] & ~unlike;
    }
  }

  HWY_INLINE std::uint8_t occlusion_at(int x, int row) const {
    std::uint32_t code = 0;
    for (unsigned bit = 0; bit < 8; ++bit) code |= (occlusion_[bit][row] >> x & 1U) << bit;
    return static_cast<std::uint8_t>(code);
  }

  const ChunksAbout& chunks_;
  const Chunk chunk_;
  const BlockTable& table_;
  BlockMeshSettings settings_;
  std::vector<BlockFace> faces_;
  /// The types that hide their own faces, and are done.
  std::vector<std::uint16_t> joined_;
  Choice choice_;

  alignas(64) ChunkBits chosen_;
  Shown shown_;
  Merger merger_;
  /// Of one direction. A union leaves them as they are, where an array would fill them in.
  union Found {
    Found() {}                                        // NOLINT(*-use-equals-default)
    BlockFace faces[std::tuple_size_v<ChunkValues>];  // NOLINT(*-c-arrays)
  } found_;
  Likeness like_;
  Likeness shaded_like_;
  Surround solids_;
  Surround hiders_;
  /// Of the layers that show faces: a plane for each bit of BlockFace::occlusion.
  std::array<PaddedBits, 8> occlusion_;
};

std::vector<BlockFace> faces_of(const ChunksAbout& chunks, const BlockTable& table,
                                const BlockMeshSettings& settings) {
  return make_aligned<FaceFinder>(chunks, table, settings)->find();
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(faces_of);

std::vector<BlockFace> find_faces(const ChunksAbout& chunks, const BlockTable& table,
                                  const BlockMeshSettings& settings) {
  return HWY_DYNAMIC_DISPATCH(faces_of)(chunks, table, settings);
}

}  // namespace berm
#endif
