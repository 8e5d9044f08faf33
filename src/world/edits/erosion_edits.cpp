// Reads the ground about an Erode into one field, has that eroded, and writes back the tiles that
// it acts on.

#include "world/edits/erosion_edits.hpp"

#include <algorithm>

#include "base/angles.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "erosion/erosion.hpp"
#include "ground/paint.hpp"
#include "ground/planes.hpp"
#include "ground/windows.hpp"
#include "sculpt/footprint.hpp"
#include "world/edits/reaching.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// In metres.
constexpr double largest_usual_size = 128;
constexpr double widest_rim = 200;

class ErosionJob {
 public:
  ErosionJob(const Erode& erode, Draft& draft)
      : erode_(erode), draft_(draft), grid_(draft.content.grid) {}

  Result<void> run() {
    BERM_TRY(erode_.area ? weigh_area(*erode_.area) : weigh_brush(erode_.brush));
    if (tiles_.empty()) return {};
    Result<Field> heights = read_ground();
    BERM_TRY(heights);
    const Vec2 incline = direction_at(erode_.slump * radians_per_degree);
    const auto place = scramble(scramble(static_cast<std::uint64_t>(window_.x)) +
                                static_cast<std::uint64_t>(window_.y));
    const ErosionSettings settings{erode_.strength, size() / grid_.spacing,
                                   incline.y / std::max(incline.x, 1e-9),
                                   scramble(place + erode_.seed)};
    const Result<Eroded> eroded = erode(std::move(*heights), weights_, settings, draft_.executor,
                                        part_of(draft_.progress, 0.1, 0.85));
    BERM_TRY(eroded);
    draft_.progress = part_of(draft_.progress, 0.85, 1);
    const double cell_mm = grid_.spacing * mm_per_metre;
    BERM_TRY(draft_.rewrite_heights(tiles_, [&](std::size_t index, Plane& posts) {
      for_posts(tiles_[index], [&](std::size_t post, std::size_t own) {
        if (weights_.values[own] > 0)
          posts[post] =
              clamp_height(posts[post] + round_to_int(eroded->rises.values[own] * cell_mm));
      });
      return Result<void>();
    }));
    return paint(*eroded);
  }

 private:
  double size() const { return erode_.size.value_or(std::min(width_ / 8, largest_usual_size)); }

  /// Calls `visit(post of the tile, post of the window)` for those that they share.
  template <class Visit>
  void for_posts(TileKey key, Visit visit) const {
    const PostBox tile = box_of(own_window_of(key));
    const PostBox both = shared(tile, box_of(window_));
    for (std::int64_t y = both.min.y; y <= both.max.y; ++y) {
      for (std::int64_t x = both.min.x; x <= both.max.x; ++x) {
        visit(static_cast<std::size_t>((y - tile.min.y) * tile_cells + x - tile.min.x),
              static_cast<std::size_t>((y - window_.y) * window_.width + x - window_.x));
      }
    }
  }

  /// With two more posts all round.
  Result<void> choose_window(const Area& area) {
    PostBox box = posts_around(grid_, area);
    if (const std::optional<PostBox> extent = draft_.content.base->extent())
      box = shared(box, *extent);
    const Vec2 posts{static_cast<double>(box.max.x - box.min.x + 1),
                     static_cast<double>(box.max.y - box.min.y + 1)};
    if (posts.x < 1 || posts.y < 1)
      return fail("it lies beyond the world's data, where there is no ground");
    if ((posts.x + 4) * (posts.y + 4) > limits::erosion_posts) {
      return fail(ErrorCode::limit,
                  "it spans {:.0f} x {:.0f} posts, and the limit is {} in all; erode it in parts",
                  posts.x, posts.y, limits::erosion_posts);
    }
    window_ = window_of(grown(box, 2));
    weights_ = {window_.width, window_.height};
    reach_area(area_of(grid_, box_of(window_)), draft_);
    return {};
  }

  Result<void> weigh_brush(const Brush& brush) {
    const Result<Footprint> footprint =
        Footprint::make(brush, grid_, draft_.content.base->extent(), Footprint::Sites::posts);
    BERM_TRY(footprint);
    if (footprint->touches().empty()) return {};
    Area area{brush.path.front(), brush.path.front()};
    for (const Vec2 point : brush.path) area = joined(area, {point, point});
    BERM_TRY(choose_window(grown(area, brush.radius)));
    width_ = 2 * brush.radius;
    const auto weights = std::make_unique_for_overwrite<Values>();
    for (const Footprint::Touch& touch : footprint->touches()) {
      if (!footprint->weigh(touch, *weights)) continue;
      tiles_.push_back(touch.key);
      for_posts(touch.key, [&](std::size_t post, std::size_t own) {
        weights_.values[own] = static_cast<float>((*weights)[post]);
      });
    }
    return {};
  }

  Result<void> weigh_area(const Area& area) {
    if (!erode_.brush.path.empty()) return fail("it has both a brush and an area; give one");
    BERM_TRY(require_area("\"area\"", area));
    BERM_TRY(require_range("\"hardness\"", erode_.brush.hardness, 0, 1));
    BERM_TRY(choose_window(area));
    width_ = std::min(extent(area).x, extent(area).y);
    const double rim =
        (1 - erode_.brush.hardness) * std::min(width_ / 2, widest_rim) + to_metres(1);
    const auto eased = [&](double at, double least, double most) {
      const double share = std::clamp(std::min(at - least, most - at) / rim, 0.0, 1.0);
      return share * share * (3 - 2 * share);
    };
    for (int y = 2; y + 2 < window_.height; ++y) {
      for (int x = 2; x + 2 < window_.width; ++x) {
        const Vec2 at = position_of(grid_, {window_.x + x, window_.y + y});
        weights_.row(y)[x] = static_cast<float>(eased(at.x, area.min.x, area.max.x) *
                                                eased(at.y, area.min.y, area.max.y));
      }
    }
    const TileBox tiles = tiles_owning(grown(box_of(window_), -2));
    for (std::int64_t index = 0; index < tiles.count(); ++index) tiles_.push_back(tiles[index]);
    return {};
  }

  /// A void takes the height of the post before it, and neither it nor its neighbours move.
  Result<Field> read_ground() {
    std::vector<std::int32_t> posts(window_.size());
    BERM_TRY(read_heights(*make_surface(draft_.content, Surface::natural), draft_.executor, window_,
                          posts));
    const HeightRange range = range_of(posts);
    const double middle = range.low / 2.0 + range.high / 2.0;
    const double per_mm = 1 / (grid_.spacing * mm_per_metre);
    Field heights{window_.width, window_.height};
    for (std::size_t post = 0; post < posts.size(); ++post) {
      if (posts[post] != no_data) {
        heights.values[post] = static_cast<float>((posts[post] - middle) * per_mm);
        continue;
      }
      heights.values[post] = post > 0 ? heights.values[post - 1] : 0;
      const auto [y, x] = std::div(static_cast<int>(post), window_.width);
      for (int near = 0; near < 9; ++near) {
        weights_.row(
            std::clamp(y + near / 3 - 1, 0,
                       window_.height - 1))[std::clamp(x + near % 3 - 1, 0, window_.width - 1)] = 0;
      }
    }
    return heights;
  }

  /// Nothing for no name.
  std::optional<std::uint8_t> layer_named(const std::string& name) const {
    if (name.empty()) return std::nullopt;
    draft_.reach.use(Reach::Subject::paint_layer, name);
    const std::vector<std::string>& layers = draft_.content.paint_layers;
    return static_cast<std::uint8_t>(std::ranges::find(layers, name) - layers.begin());
  }

  /// What has moved by a few centimetres is left as it is.
  Result<void> paint(const Eroded& eroded) {
    const auto worn = layer_named(erode_.worn);
    const auto deposited = layer_named(erode_.deposited);
    if (!worn && !deposited) return {};
    const double telling = std::max(0.2, size() / 40);
    return draft_.rewrite_paint(tiles_, [&](std::size_t index, Draft::PaintPlane& posts) {
      for_posts(tiles_[index], [&](std::size_t post, std::size_t own) {
        const double rise = eroded.rises.values[own] * grid_.spacing / telling;
        const std::optional<std::uint8_t> layer = rise < 0 ? worn : deposited;
        const double channel = eroded.channels.values[own];
        const double share = std::clamp(std::abs(rise) * 1.25 - 0.25, 0.0, 1.0) *
                             (rise < 0 ? channel : 0.45 + 0.55 * channel);
        if (layer && share > 0.02) posts[post] = painted(posts[post], *layer, share);
      });
      return Result<void>();
    });
  }

  const Erode& erode_;
  Draft& draft_;
  Grid grid_;
  Window window_;
  Field weights_;
  /// Those that have a post with any weight.
  std::vector<TileKey> tiles_;
  /// Across the brush or the area, in metres.
  double width_ = 0;
};

}  // namespace

Result<void> perform(const Erode& erode, Draft& draft) {
  BERM_TRY(require_range("\"strength\"", erode.strength, 0, 10));
  BERM_TRY(require_range("\"size\"", erode.size.value_or(1), 0.01, 1e6));
  BERM_TRY(require_range("\"slump\"", erode.slump, 5, 90));
  for (const std::string& layer : {erode.worn, erode.deposited}) {
    if (!layer.empty()) BERM_TRY(find_name("paint layer", layer, draft.content.paint_layers));
  }
  return ErosionJob(erode, draft).run();
}

}  // namespace berm
