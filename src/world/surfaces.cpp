// The ground of a window is composed in order: the base, the sculpted offsets, the features near it
// from the bottom of the stack, and the covers. Its range and its cache key are put together from
// the same parts.

#include "world/surfaces.hpp"

#include <algorithm>
#include <functional>

#include "base/hash.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "earthworks/edges.hpp"
#include "earthworks/junctions/shared_ground.hpp"
#include "features/watercourse.hpp"
#include "generate/scenery.hpp"
#include "ground/paint.hpp"
#include "ground/planes.hpp"
#include "ground/queries.hpp"
#include "ground/trail.hpp"
#include "sculpt/offsets.hpp"

namespace berm {
namespace {

using Kind = ChannelKey::Kind;

/// Calls `use(values)` with a window of a channel, which may be null, unless all of it is zeros.
template <class Use>
Result<void> with_values(const Channel* channel, const Window& window, Use use) {
  if (channel == nullptr || window.size() == 0 || !channel->touches(window)) return {};
  const auto block = std::make_unique_for_overwrite<BlockHeights>();
  BERM_TRY(channel->read(window, *block));
  use(std::span<const std::int32_t>(*block).first(window.size()));
  return {};
}

Window cells_of(const Window& posts) {
  return {posts.x, posts.y, posts.width - 1, posts.height - 1, posts.level};
}

class Ground final : public SurfaceSource {
 public:
  Ground(const Content& content, Label below, bool covered)
      : content_(content), scenery_(content.base->scenery()), below_(below) {
    for (const auto& [key, channel] : content.channels) {
      if (key.kind != Kind::cover) {
        channels_[static_cast<std::size_t>(key.kind)] = channel.get();
      } else if (covered) {
        covers_.push_back(channel.get());
      }
    }
  }

  Result<void> read(const Window& window, std::span<std::int32_t> heights,
                    Cells* cells) const override {
    BERM_TRY(content_.base->read(window, heights));
    return shape(window, heights, cells);
  }

  Result<void> read_paint(const Window& window, std::vector<PaintMix>& paint) const override {
    if (scenery_ != nullptr) {
      BERM_TRY(scenery_->read_paint(*content_.base, window, paint));
    }
    return add_edited_paint(window, paint);
  }

  Result<void> read_tile(TileKey key, int margin, std::span<std::int32_t> heights, Cells& cells,
                         std::vector<PaintMix>& paint) const override {
    BERM_TRY(read_base_and_paint(key, margin, heights, paint));
    return shape(grown(window_of(key), margin), heights, &cells);
  }

  Result<void> read_worked_tile(TileKey key, std::span<std::int32_t> heights, Cells& cells,
                                std::vector<PaintMix>& paint,
                                EarthworkEdges& edges) const override {
    const Window window = grown(window_of(key), 1);
    BERM_TRY(read_base_and_paint(key, 1, heights, paint));
    BERM_TRY(add_sculpting(window, heights, &cells));
    const auto features = bare_features_of(content_.features.near(content_.grid, window, below_));
    BERM_TRY(features);
    const GroundStage now{heights, cells};
    if (features->empty()) {
      edges = edges_of_earthworks({}, content_.grid, key, now, now);
    } else {
      std::vector natural(heights.begin(), heights.end());
      const Cells natural_cells = cells;
      // A river's banks are no batters.
      if (const auto rivers = watercourses_among(*features); !rivers.empty())
        ChannelPosts(rivers, content_.grid, window).cut(natural, nullptr);
      bake_together(*features, content_.grid, window, heights, &cells);
      edges = edges_of_earthworks(*features, content_.grid, key, {natural, natural_cells}, now);
    }
    return add_covers(window, heights);
  }

  void read_contexts(const Window& window, std::vector<Context>& contexts) const override {
    if (scenery_ != nullptr) scenery_->read_contexts(window, contexts);
  }

  HeightRange range(const PostBox& box) const override {
    HeightRange range = content_.base->range(box);
    if (const Channel* sculpt = channel(Kind::sculpt))
      range.include(sculpt->tiles().range(tiles_owning(box)));
    if (range.empty()) return range;
    const HeightRange built =
        below_ > 0 ? content_.features.range(area_of(content_.grid, box)) : HeightRange();
    if (!built.empty()) {
      range.include({clamp_height(std::int64_t{built.low} - junction_rise_mm),
                     clamp_height(std::int64_t{built.high} + junction_rise_mm)});
    }
    for (const Channel* cover : covers_) {
      range.high = clamp_height(std::int64_t{range.high} +
                                std::max(0, cover->tiles().range(tiles_owning(box)).high));
    }
    return range;
  }

  /// The base is left out, since it never changes.
  Hash cache_key(TileKey key) const override {
    ByteWriter out;
    out.put(key);
    // Each part ends with a mark that nothing in it starts with, so no two tiles read alike.
    constexpr std::int32_t end_mark = no_data;
    for (const Channel* stored : channels_) {
      if (stored != nullptr) stored->describe(window_of(key), out);
      out.put(end_mark);
    }
    for (const Channel* cover : covers_) cover->describe(window_of(key), out);
    out.put(end_mark);
    // The whole stack stands in for a damaged part, so that no sound tile is taken for this one.
    if (!describe_features(content_, key, below_, out)) out.put(content_.features.digest(), below_);
    return hash_of(out.bytes());
  }

 private:
  const Channel* channel(Kind kind) const { return channels_[static_cast<std::size_t>(kind)]; }

  Result<void> read_base_and_paint(TileKey key, int margin, std::span<std::int32_t> heights,
                                   std::vector<PaintMix>& paint) const {
    const Window tile = window_of(key);
    if (scenery_ == nullptr || !scenery_->rules().paints()) {
      BERM_TRY(content_.base->read(grown(tile, margin), heights));
      return read_paint(tile, paint);
    }
    // The rules need the base too, and it is made only once.
    const auto base = std::make_unique_for_overwrite<BlockHeights>();
    BERM_TRY(content_.base->read(grown(tile, 1), *base));
    scenery_->find_paint(tile, *base, paint);
    copy_shared(grown(tile, 1), base->data(), grown(tile, margin), heights.data());
    return add_edited_paint(tile, paint);
  }

  /// From the heights of the base.
  Result<void> shape(const Window& window, std::span<std::int32_t> heights, Cells* cells) const {
    BERM_TRY(add_sculpting(window, heights, cells));
    const auto features = bare_features_of(content_.features.near(content_.grid, window, below_));
    BERM_TRY(features);
    bake_together(*features, content_.grid, window, heights, cells);
    return add_covers(window, heights);
  }

  Result<void> add_sculpting(const Window& window, std::span<std::int32_t> heights,
                             Cells* cells) const {
    if (cells != nullptr) {
      BERM_TRY(read_cells(window, *cells));
      if (scenery_ != nullptr) scenery_->classify(window, heights, *cells);
    }
    return with_values(channel(Kind::sculpt), window, [&](std::span<const std::int32_t> offsets) {
      add_offsets(offsets, heights);
    });
  }

  Result<void> add_covers(const Window& window, std::span<std::int32_t> heights) const {
    for (const Channel* cover : covers_) {
      BERM_TRY(with_values(cover, window, [&](std::span<const std::int32_t> depths) {
        for (std::size_t i = 0; i < depths.size(); ++i)
          heights[i] = heights[i] == no_data ? no_data : sculpted(heights[i], depths[i]);
      }));
    }
    return {};
  }

  Result<void> add_edited_paint(const Window& window, std::vector<PaintMix>& paint) const {
    std::array<std::vector<std::int32_t>, 2> stored;
    for (const Kind kind : {Kind::paint_layers, Kind::paint_weights}) {
      BERM_TRY(with_values(channel(kind), window, [&](std::span<const std::int32_t> values) {
        stored[kind == Kind::paint_layers ? 0 : 1].assign(values.begin(), values.end());
      }));
    }
    auto& [layers, weights] = stored;
    if (layers.empty() && weights.empty()) return {};
    layers.resize(window.size());
    weights.resize(window.size());
    for (std::size_t i = 0; i < layers.size(); ++i) {
      if (layers[i] == 0 && weights[i] == 0) continue;
      paint.resize(window.size());
      paint[i] = unpacked(layers[i], weights[i]);
    }
    return {};
  }

  Result<void> read_cells(const Window& window, Cells& cells) const {
    return with_values(channel(Kind::cells), cells_of(window),
                       [&](std::span<const std::int32_t> states) {
                         if (std::ranges::all_of(states, std::logical_not())) return;
                         cells.resize(states.size());
                         std::ranges::transform(states, cells.begin(), [](std::int32_t bits) {
                           return CellState{static_cast<std::uint8_t>(bits)};
                         });
                       });
  }

  const Content& content_;
  const Scenery* scenery_;
  /// It has the features under this.
  Label below_;
  /// By their kinds; null for those that are not stored.
  std::array<const Channel*, static_cast<std::size_t>(Kind::cover)> channels_{};
  std::vector<const Channel*> covers_;
};

/// Gives tiles that have heights alone, and takes those from a world's resident tiles if it can.
class BorrowedHeights final : public SurfaceSource {
 public:
  BorrowedHeights(const Content& content, Label below, TileCache& resident)
      : ground_(content, below, false), resident_(resident) {}

  Result<void> read(const Window& window, std::span<std::int32_t> heights,
                    Cells* /*cells*/) const override {
    return ground_.read(window, heights, nullptr);
  }

  Result<void> read_paint(const Window& /*window*/,
                          std::vector<PaintMix>& /*paint*/) const override {
    return {};
  }

  Result<void> read_tile(TileKey key, int margin, std::span<std::int32_t> heights, Cells& cells,
                         std::vector<PaintMix>& /*paint*/) const override {
    const auto tile =
        margin == 0 && resident_.holds(key) ? resident_.find(cache_key(key)) : nullptr;
    if (!tile) return read(grown(window_of(key), margin), heights, &cells);
    std::ranges::copy(tile->posts, heights.begin());
    return {};
  }

  HeightRange range(const PostBox& box) const override { return ground_.range(box); }
  Hash cache_key(TileKey key) const override { return ground_.cache_key(key); }

 private:
  Ground ground_;
  TileCache& resident_;
};

}  // namespace

std::unique_ptr<const SurfaceSource> make_ground(const Content& content, Label below) {
  return std::make_unique<Ground>(content, below, false);
}

std::unique_ptr<const SurfaceSource> make_surface(const Content& content, Surface surface) {
  if (surface == Surface::water) return content.all_water().surface();
  return std::make_unique<Ground>(content, surface == Surface::natural ? 0 : above_all,
                                  surface == Surface::top);
}

GroundAt ground_below(const Content& content, Label below, TileCache& resident,
                      const Executor& executor) {
  struct Below {
    Below(const Content& of, Label label, TileCache& shared)
        : source(of, label, shared), resident(of.grid, source, cache) {}

    BorrowedHeights source;
    TileCache cache{std::size_t{4} << 20U};
    ResidentSurface resident;
  };
  // Most features are laid without a look at the ground, so it is not made before it is asked.
  return [ground = std::make_shared<Lazy<std::unique_ptr<Below>>>(), &content, below, &resident,
          &executor](std::span<const Vec2> points, std::span<double> heights) {
    const auto& made =
        ground->made([&] { return std::make_unique<Below>(content, below, resident); });
    return heights_at(made->resident, executor, points, heights);
  };
}

GroundAt trail_below(const Content& content, Label below, int level) {
  return [ground = std::make_shared<const Ground>(content, below, false), &content, level](
             std::span<const Vec2> points, std::span<double> heights) {
    return read_trail(*ground, content.grid, level, points, heights);
  };
}

BuildingSite site_among(const Content& content, GroundAt ground, GroundAt finished) {
  const std::optional<PostBox> extent = content.base->extent();
  const FeaturesNear wet = [&content](const Area& area) {
    return bare_features_of(content.features.wet_near(area));
  };
  return {
      .spacing = content.grid.spacing,
      .ground = std::move(ground),
      .features =
          [&content](const Area& area) { return bare_features_of(content.features.near(area)); },
      .finished = std::move(finished),
      .bounds = extent ? std::optional(area_of(content.grid, *extent)) : std::nullopt,
      .wet_features = content.features.bounds().water.empty() ? FeaturesNear() : wet};
}

GroundAt finished_ground(const Content& content, int level) {
  const auto ground = std::make_shared<const Ground>(content, above_all, false);
  return [ground, memo = std::make_shared<BlockMemo>(*ground, content.grid, level)](
             std::span<const Vec2> points, std::span<double> heights) {
    return memo->read(points, heights);
  };
}

Result<void> build_on_trail(const Content& content, std::span<const StackedFeature> features,
                            const Area& area, std::vector<Structure>& structures) {
  const GroundAt finished = finished_ground(content);
  const BuildScope scope{area};
  for (const StackedFeature& feature : features) {
    BERM_TRY(feature->build(site_among(content, trail_below(content, feature.label), finished),
                            scope, structures));
  }
  return {};
}

Result<void> describe_features(const Content& content, TileKey key, Label below, ByteWriter& out) {
  const Area area = area_of(content.grid, box_of(key));
  const auto features = features_of(content.features.near(area, below));
  BERM_TRY(features);
  for (const StackedFeature& feature : *features) {
    feature->describe(area, out);
    if (const Earthwork* earthwork = feature->earthwork()) earthwork->describe_running(area, out);
  }
  return {};
}

const Zones* zones_of(const Content& content) {
  const Scenery* scenery = content.base->scenery();
  return scenery != nullptr && scenery->carving() != nullptr ? &scenery->carving()->zones()
                                                             : nullptr;
}

GroundClass as_stored(const Content& content, GroundClass ground_class) {
  const Scenery* scenery = content.base->scenery();
  const bool is_ruled = scenery != nullptr && scenery->rules().classifies();
  return is_ruled && ground_class == GroundClass::soil ? CellState::stored_soil : ground_class;
}

bool has_features_in(const Content& content, const PostBox& box) {
  return content.features.reaches(area_of(content.grid, box));
}

bool is_written_in(const Content& content, const PostBox& box) {
  return std::ranges::any_of(content.channels, [&](const auto& entry) {
    return !entry.second->tiles().range(tiles_owning(box)).empty();
  });
}

}  // namespace berm
