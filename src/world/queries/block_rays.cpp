// A ray leaps from one empty box to the next: a block, a chunk, a branch of a storey, or all that
// lies between two storeys.

#include "world/queries/block_rays.hpp"

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "ground/rays.hpp"
#include "world/chunks.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

using BlockCell = std::array<std::int64_t, 3>;

constexpr std::int64_t endless = std::int64_t{1} << 60;

/// From `low`, up to but not including `high`.
struct EmptyBox {
  BlockCell low{-endless, -endless, -endless};
  BlockCell high{endless, endless, endless};
};

class BlockMarch {
 public:
  BlockMarch(const Content& content, const Ray& ray, Vec3 direction, const StopsRay& stops)
      : content_(content),
        grid_(content.block_set().grid),
        ray_(ray),
        direction_(direction),
        stops_(stops) {
    const Vec3 from = ray.origin - grid_.origin;
    start_ = {from.x / grid_.size, from.y / grid_.size, from.z / grid_.size};
    along_ = {direction.x, direction.y, direction.z};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      // From a face, it starts in the block that it is heading into.
      cell_[axis] = along_[axis] < 0 ? ceil_to_int(start_[axis]) - 1 : floor_to_int(start_[axis]);
      if (std::abs(along_[axis]) > std::abs(along_[entered_])) entered_ = axis;
    }
  }

  Result<std::optional<BlockHit>> run() {
    while (true) {
      const Result<std::optional<EmptyBox>> box = empty_box();
      BERM_TRY(box);
      const std::optional<EmptyBox>& empty = *box;
      if (!empty) return hit();
      if (!leave(*empty)) return std::nullopt;
    }
  }

 private:
  BlockIndex index() const {
    return {static_cast<std::int32_t>(cell_[0]), static_cast<std::int32_t>(cell_[1]),
            static_cast<std::int32_t>(cell_[2])};
  }

  Block block() const {
    const auto [x, y, z] = place_in_chunk(index());
    return block_of(held_.chunk.value(held_.chunk.index_at(x, row_of(y, z))));
  }

  BlockHit hit() const {
    const double distance = travelled_ * grid_.size;
    return {index(), block(), static_cast<Face>(2 * entered_ + (along_[entered_] < 0 ? 1 : 0)),
            ray_.origin + direction_ * distance, distance};
  }

  /// One that holds the cell; nothing if that has a block.
  Result<std::optional<EmptyBox>> empty_box() {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (std::abs(cell_[axis]) <= limits::block_across) continue;
      EmptyBox beyond;
      if (cell_[axis] < 0) {
        beyond.high[axis] = -limits::block_across;
      } else {
        beyond.low[axis] = limits::block_across + 1;
      }
      return beyond;
    }
    if (const ChunkKey key = chunk_of(index()); key != held_key_) {
      const Result<const PlaneRef*> ref = find_chunk(content_, key);
      if (ref && *ref == nullptr) return about_missing(key);
      Result<HeldChunk> held = read_chunk(content_, ref);
      BERM_TRY(held);
      held_ = std::move(*held);
      held_key_ = key;
    }
    const std::size_t type = block().type;
    const std::vector<BlockType>& types = content_.block_set().types;
    if (type != 0 && (!stops_ || type >= types.size() || stops_(types[type]))) return std::nullopt;
    return EmptyBox{cell_, {cell_[0] + 1, cell_[1] + 1, cell_[2] + 1}};
  }

  EmptyBox about_missing(ChunkKey key) const {
    const auto storeys = storeys_of(content_);
    const auto next = content_.record_maps.lower_bound(storey_of(key));
    EmptyBox box;
    if (next == storeys.end() || next->first.storey != key.z) {
      if (next != storeys.end()) box.high[2] = std::int64_t{next->first.storey} * chunk_blocks;
      if (next != storeys.begin())
        box.low[2] = (std::int64_t{std::prev(next)->first.storey} + 1) * chunk_blocks;
      return box;
    }
    TileBox columns{column_of(key), column_of(key)};
    for (Square square{column_of(key)}; square.depth + 1 < Square::whole().depth;) {
      square = square.parent();
      if (const auto branch = next->second.find(square); !branch || *branch != nullptr) break;
      columns = square.tiles();
    }
    const auto blocks = [](std::int64_t chunks) { return chunks * chunk_blocks; };
    return {{blocks(columns.min.x), blocks(columns.min.y), blocks(key.z)},
            {blocks(columns.max.x + 1), blocks(columns.max.y + 1), blocks(key.z + 1)}};
  }

  /// False if the ray ends first.
  bool leave(const EmptyBox& box) {
    double exit = HUGE_VAL;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int64_t side = along_[axis] < 0 ? box.low[axis] : box.high[axis];
      if (along_[axis] == 0 || std::abs(side) == endless) continue;
      if (const double at = (static_cast<double>(side) - start_[axis]) / along_[axis]; at < exit) {
        exit = at;
        entered_ = axis;
      }
    }
    if (exit > static_cast<double>(endless) || exit * grid_.size > ray_.max_distance) return false;
    travelled_ = std::max(travelled_, exit);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int64_t reached = floor_to_int(start_[axis] + along_[axis] * travelled_);
      // Rounding must neither take it back, nor out of the box by a second side.
      if (along_[axis] < 0) {
        cell_[axis] =
            axis == entered_ ? box.low[axis] - 1 : std::clamp(reached, box.low[axis], cell_[axis]);
      } else {
        cell_[axis] = axis == entered_ ? box.high[axis]
                                       : std::clamp(reached, cell_[axis], box.high[axis] - 1);
      }
    }
    return true;
  }

  const Content& content_;
  const BlockGrid& grid_;
  const Ray& ray_;
  Vec3 direction_;
  const StopsRay& stops_;
  /// These are in blocks.
  std::array<double, 3> start_{};
  std::array<double, 3> along_{};
  double travelled_ = 0;
  BlockCell cell_{};
  /// The axis along which it came into the cell.
  std::size_t entered_ = 2;
  std::optional<ChunkKey> held_key_;
  HeldChunk held_;
};

}  // namespace

Result<std::optional<BlockHit>> cast_at_blocks(const Content& content, const Ray& ray,
                                               const StopsRay& stops) {
  const std::optional<Vec3> direction = direction_of(ray);
  if (!direction || storeys_of(content).empty()) return std::nullopt;
  return BlockMarch(content, ray, *direction, stops).run();
}

std::optional<BlockHit> Snapshot::raycast_blocks(const Ray& ray) const {
  return view_->residency()->or_empty(cast_at_blocks(view_->content(), ray, {}));
}

}  // namespace berm
