// Two passes over the columns of chunks: the first finds how high each reaches, so that too large a
// fill is refused before any is made.

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "ground/queries.hpp"
#include "world/chunks.hpp"
#include "world/edits/block_edits.hpp"
#include "world/edits/reaching.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

constexpr int usual_depth = 8;

/// What one column of blocks gets.
struct Pillar {
  static constexpr std::int32_t none = INT32_MIN / 2;

  /// The highest blocks of ground, and of ground or water.
  std::int32_t top = none;
  std::int32_t surface = none;
  BlockValue type = 0;
};

using Pillars = std::vector<Pillar>;

class GroundFiller {
 public:
  /// `types` are those of the soil, the rock, the water and, unless it follows the ground, the top.
  GroundFiller(const BlocksToGround& fill, std::span<const std::uint16_t> types, Draft& draft)
      : fill_(fill),
        content_(draft.content),
        grid_(content_.block_set().grid),
        soil_(types[0]),
        rock_(types[1]),
        water_(types[2]),
        top_(types.size() > 3 ? std::optional(types[3]) : std::nullopt),
        sources_{make_surface(content_, Surface::modified), make_surface(content_, Surface::water)},
        ground_(content_.grid, *sources_[0], draft.cache),
        waters_(content_.grid, *sources_[1], draft.cache) {
    for (const std::string& layer : content_.paint_layers)
      layer_types_.push_back(type_named(layer == "rock" ? "stone" : layer));
  }

  /// The last block whose centre is no higher than this.
  std::int32_t block_under(double height) const {
    constexpr double most = 2.0 * limits::block_up;
    return static_cast<std::int32_t>(
        floor_to_int(std::clamp((height - grid_.origin.z) / grid_.size - 0.5, -most, most)));
  }

  /// Row by row.
  Result<Pillars> pillars_of(TileKey column) const {
    const BlockIndex first = first_block({column.x, column.y});
    std::vector<Vec2> points;
    std::vector<int> places;
    for (int place = 0; place < chunk_rows; ++place) {
      const BlockIndex at{first.i + place % chunk_blocks, first.j + place / chunk_blocks};
      const Vec2 point = plan(corner_of(grid_, at)) + Vec2{0.5, 0.5} * grid_.size;
      const auto& [min, max] = fill_.area;
      if (point.x < min.x || point.y < min.y || point.x >= max.x || point.y >= max.y) continue;
      points.push_back(point);
      places.push_back(place);
    }
    std::vector<std::optional<Sample>> samples(points.size());
    BERM_TRY(samples_at(ground_, {}, points, samples));
    std::vector<double> levels(points.size(), NAN);
    if (water_ != 0 && !content_.all_water().empty())
      BERM_TRY(heights_at(waters_, {}, points, levels));

    Pillars pillars(chunk_rows);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const std::optional<Sample>& sample = samples[i];
      if (!sample) continue;
      const std::int32_t top = block_under(sample->height);
      const std::int32_t surface = levels[i] > sample->height ? block_under(levels[i]) : top;
      pillars[places[i]] = {top, surface, top_ ? *top_ : type_for(*sample, surface > top)};
    }
    return pillars;
  }

  Result<ChunkChange> fill_chunk(ChunkKey key, const Pillars& pillars, std::int32_t floor) const {
    const std::int32_t bottom = first_block(key).k;
    const auto is_deep = [&](const Pillar& pillar) {
      return pillar.top - fill_.soil_depth >= bottom + chunk_blocks;
    };
    if (floor <= bottom && std::ranges::all_of(pillars, is_deep))
      return change_chunk(content_, key, uniform_chunk(rock_));
    return rewrite_chunk(content_, key, [&](ChunkValues& values) {
      for (int k = std::max(floor, bottom); k < bottom + chunk_blocks; ++k) {
        for (int place = 0; place < chunk_rows; ++place) {
          if (k <= pillars[place].surface)
            values[(k - bottom) * chunk_rows + place] = value_at(pillars[place], k);
        }
      }
    });
  }

 private:
  std::uint16_t type_named(std::string_view name) const {
    const std::vector<BlockType>& types = content_.block_set().types;
    return static_cast<std::uint16_t>(
        place_of(types, name).value_or(place_of(types, "grass").value_or(1)));
  }

  std::uint16_t type_for(const Sample& sample, bool is_flooded) const {
    using enum GroundClass;
    const GroundClass own = sample.ground_class;
    if (own == rock || own == cut) return stone_;
    if (own == gravel || own == paved || own == formation) return gravel_;
    if (own == mud) return dirt_;
    if (own == ice) return snow_;
    const std::size_t layer = sample.paint.layers[0];
    if (own == sand || (is_flooded && layer == 0)) return sand_;
    return layer_types_[layer < layer_types_.size() ? layer : 0];
  }

  BlockValue value_at(const Pillar& pillar, std::int32_t k) const {
    if (k >= pillar.top) return k == pillar.top ? pillar.type : water_;
    return pillar.type != rock_ && pillar.top - k <= fill_.soil_depth ? soil_ : rock_;
  }

  const BlocksToGround& fill_;
  const Content& content_;
  BlockGrid grid_;
  BlockValue soil_;
  BlockValue rock_;
  BlockValue water_;
  std::optional<std::uint16_t> top_;
  std::uint16_t stone_ = type_named("stone");
  std::uint16_t gravel_ = type_named("gravel");
  std::uint16_t dirt_ = type_named("dirt");
  std::uint16_t snow_ = type_named("snow");
  std::uint16_t sand_ = type_named("sand");
  std::vector<std::uint16_t> layer_types_;
  std::array<std::unique_ptr<const SurfaceSource>, 2> sources_;
  ResidentSurface ground_;
  ResidentSurface waters_;
};

/// From the lowest top to the highest surface, in blocks.
Result<std::vector<HeightRange>> reaches_of(const GroundFiller& filler, const TileBox& columns,
                                            const Draft& draft) {
  std::vector<HeightRange> reaches(columns.count());
  const auto measure_column = [&](std::size_t index) -> Result<void> {
    const Result<Pillars> pillars = filler.pillars_of(columns[static_cast<std::int64_t>(index)]);
    BERM_TRY(pillars);
    for (const Pillar& pillar : *pillars) {
      if (pillar.top != Pillar::none) reaches[index].include({pillar.top, pillar.surface});
    }
    return {};
  };
  BERM_TRY(parallel_for(draft.executor, reaches.size(), measure_column,
                        part_of(draft.progress, 0, 0.3)));
  return reaches;
}

Result<TileBox> columns_to_fill(const BlocksToGround& fill, const Content& content) {
  BERM_TRY(require_area("the area", fill.area));
  BERM_TRY(require_height("the floor", fill.floor.value_or(0)));
  BERM_TRY(require_range("the soil depth", fill.soil_depth, 0, 1000));
  const Area area = shared(fill.area, whole_area(content));
  if (is_empty(area)) return fail("there is no ground in its area");
  const BlockGrid& grid = content.block_set().grid;
  for (const Vec2 corner : {area.min, area.max}) {
    const Vec2 blocks = (corner - plan(grid.origin)) * (1 / grid.size);
    BERM_TRY(require_block("a corner", floor_to_int(blocks.x), floor_to_int(blocks.y), 0));
  }
  const TileBox columns =
      columns_in(grid, {area.min, nearest_in(area, area.max - Vec2{0.25, 0.25} * grid.size)});
  BERM_TRY(require_chunks(static_cast<double>(columns.count())));
  return columns;
}

}  // namespace

std::string label(const BlocksToGround& /*fill*/) { return "blocks to ground"; }

Result<void> perform(const BlocksToGround& fill, Draft& draft) {
  const Result<TileBox> columns = columns_to_fill(fill, draft.content);
  BERM_TRY(columns);
  std::vector<std::string> names{fill.soil, fill.rock, fill.water.empty() ? "air" : fill.water};
  if (!fill.top.empty()) names.push_back(fill.top);
  const auto types = find_block_types(names, draft);
  BERM_TRY(types);
  const auto filler = std::make_unique<GroundFiller>(fill, *types, draft);
  const auto reaches = reaches_of(*filler, *columns, draft);
  BERM_TRY(reaches);

  HeightRange all;
  for (const HeightRange reach : *reaches) all.include(reach);
  if (all.empty()) return fail("there is no ground in its area");
  const std::int32_t floor =
      fill.floor ? filler->block_under(*fill.floor) + 1 : all.low - usual_depth;
  BERM_TRY(require_block("the floor", 0, 0, floor));
  BERM_TRY(require_block("the highest ground", 0, 0, all.high));
  const std::int32_t lowest = floor >> chunk_shift;
  // Where the changes of each column start.
  std::vector<std::size_t> starts{0};
  for (const HeightRange reach : *reaches)
    starts.push_back(starts.back() + std::max(0, (reach.high >> chunk_shift) - lowest + 1));
  BERM_TRY(require_chunks(static_cast<double>(starts.back())));

  draft.reach.use(Reach::Subject::catalogue);
  reach_area(grown(fill.area, draft.content.block_set().grid.size), draft);
  const BlockIndex last = first_block({columns->max.x + 1, columns->max.y + 1, 0});
  draft.reach.add_blocks(first_block({columns->min.x, columns->min.y, lowest}),
                         {last.i - 1, last.j - 1, std::max(floor, all.high) | (chunk_blocks - 1)});

  std::vector<ChunkChange> changes(starts.back());
  const auto fill_column = [&](std::size_t index) -> Result<void> {
    const TileKey column = (*columns)[static_cast<std::int64_t>(index)];
    const Result<Pillars> pillars = filler->pillars_of(column);
    BERM_TRY(pillars);
    ChunkKey key{column.x, column.y, lowest};
    for (std::size_t next = starts[index]; next < starts[index + 1]; ++next, ++key.z) {
      Result<ChunkChange> change = filler->fill_chunk(key, *pillars, floor);
      BERM_TRY(change);
      changes[next] = std::move(*change);
    }
    return {};
  };
  BERM_TRY(
      parallel_for(draft.executor, reaches->size(), fill_column, part_of(draft.progress, 0.3, 1)));
  BERM_TRY(put_chunks(draft.content, std::move(changes)));
  return {};
}

}  // namespace berm
