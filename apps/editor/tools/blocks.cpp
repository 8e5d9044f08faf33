#include <algorithm>

#include "editor/tools/tool.hpp"

namespace berm::editor {
namespace {

class BlocksTool final : public Tool {
 public:
  explicit BlocksTool(ToolContext& context)
      : Tool(context,
             {"Blocks", 'B', "Click to add a block, or drag out a box. With Shift, remove."}) {}

  void press(const Pointer& pointer) override {
    is_removing_ = pointer.is_inverted;
    const std::optional<Aim> aim = aim_of(pointer);
    box_.reset();
    if (!aim) return;
    box_ = {aim->block, aim->block};
    level_ = aim->point.z;
    start_ = in_plan(aim->point);
  }

  void drag(const Pointer& pointer, double /*seconds*/) override {
    const std::optional<Vec3> at = pointer.on_level(level_);
    if (!box_ || !at) return;
    const Vec2 blocks = (in_plan(*at) - start_) * (1 / ground().block_set().grid.size);
    const auto whole = [](double count) {
      return static_cast<int>(std::lround(std::clamp(count, -longest, longest)));
    };
    box_->second = {box_->first.i + whole(blocks.x), box_->first.j + whole(blocks.y),
                    box_->first.k};
  }

  void release() override {
    if (!box_) return;
    const auto [from, to] = with_height(*box_, is_removing_);
    document().edit(is_removing_ ? "Remove blocks" : card().name,
                    just(FillBlocks{from, to, is_removing_ ? "air" : type_,
                                    static_cast<std::uint8_t>(std::lround(state_))}));
    abandon();
  }

  void abandon() override { box_.reset(); }

  void scale(double size, double /*strength*/) override {
    if (size != 1) height_ = std::clamp(height_ + (size > 1 ? 1 : -1), 1.0, tallest);
  }

  void outline(const Pointer& pointer, Overlay& overlay) const override {
    if (box_) {
      add_edges(with_height(*box_, is_removing_), overlay);
      return;
    }
    if (const std::optional<Aim> aim = aim_of(pointer))
      add_edges(with_height({aim->block, aim->block}, pointer.is_inverted), overlay);
  }

  void show(Form& form) override {
    const std::vector<std::string> types = names_in(ground().block_set().types);
    form.choice("Type", type_, std::span(types).subspan(1));
    form.number("Height", height_, {1, tallest, "%.0f"});
    form.number("Turn", state_, {0, 3, "%.0f"});
  }

 private:
  using Box = std::pair<BlockIndex, BlockIndex>;
  static constexpr double longest = 256;
  static constexpr double tallest = 32;

  struct Aim {
    BlockIndex block;
    Vec3 point;
  };

  /// The block under the pointer, to remove; or the place before it, or on the ground.
  std::optional<Aim> aim_of(const Pointer& pointer) const {
    const Snapshot world = ground();
    const BlockGrid& grid = world.block_set().grid;
    const std::optional<Vec3> floor =
        world.has_ground() ? pointer.on(world) : pointer.on_level(grid.origin.z);
    Ray ray = pointer.ray;
    if (floor && world.has_ground()) ray.max_distance = size_of(*floor - ray.origin);
    if (const std::optional<BlockHit> hit = world.raycast_blocks(ray)) {
      const auto face = static_cast<int>(hit->face);
      BlockIndex at = hit->at;
      if (!pointer.is_inverted) {
        at.*std::array{&BlockIndex::i, &BlockIndex::j, &BlockIndex::k}[face / 2] +=
            face % 2 * 2 - 1;
      }
      return Aim{at, hit->position};
    }
    if (!floor || pointer.is_inverted) return std::nullopt;
    const Vec3 at = (*floor - grid.origin) * (1 / grid.size);
    const auto whole = [](double index) {
      return static_cast<std::int32_t>(std::clamp(std::floor(index), -2e9, 2e9));
    };
    return Aim{{whole(at.x), whole(at.y), whole(at.z + 0.25)}, *floor};
  }

  /// A box that removes reaches down.
  Box with_height(Box box, bool is_removing) const {
    box.second.k += static_cast<int>(std::lround(height_ - 1)) * (is_removing ? -1 : 1);
    return box;
  }

  void add_edges(const Box& box, Overlay& overlay) const {
    const BlockGrid grid = ground().block_set().grid;
    const auto corner = [&](int number) {
      const auto side = [&](std::int32_t BlockIndex::* axis, int bit) {
        const auto [low, high] = std::minmax(box.first.*axis, box.second.*axis);
        return (number & bit) != 0 ? high + 1.0 : low;
      };
      return grid.origin +
             Vec3{side(&BlockIndex::i, 1), side(&BlockIndex::j, 2), side(&BlockIndex::k, 4)} *
                 grid.size;
    };
    for (int number = 0; number < 8; ++number) {
      for (const int bit : {1, 2, 4}) {
        if ((number & bit) == 0) overlay.lines.push_back({corner(number), corner(number | bit)});
      }
    }
  }

  std::string type_ = "brick";
  double height_ = 1;
  double state_ = 0;
  std::optional<Box> box_;
  bool is_removing_ = false;
  /// Where the drag began.
  double level_ = 0;
  Vec2 start_;
};

}  // namespace

std::unique_ptr<Tool> blocks_tool(ToolContext& context) {
  return std::make_unique<BlocksTool>(context);
}

}  // namespace berm::editor
