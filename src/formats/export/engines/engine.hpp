#pragma once

#include "formats/export/rasters.hpp"

namespace berm {

/// What an export for an engine has settled, and where its files go.
struct EngineJob {
  const Snapshot& ground;
  std::filesystem::path folder;
  OutputSet& output;
  std::vector<RasterTile> tiles{};
  /// From the first post of all to the last.
  Area area{};
  HeightScale scale{};
  /// The materials that show anywhere, in the order of the engine's layers, as files name them.
  std::vector<std::string> layers{};

  /// Adds a PNG, of one byte a pixel or four.
  Result<void> add_png(const std::string& name, const BytePlane& pixels,
                       const RasterGrid& grid) const;
};

/// What a tile is made of, beside its heights.
struct TileCover {
  /// Of each of EngineJob::layers, on Engine::weight_grid.
  std::vector<BytePlane> weights;
  /// 255 for each cell that is a hole or lacks data, north row first; empty if there is none.
  BytePlane holes;
};

/// All that differs from one engine's importer to another's.
class Engine {
 public:
  /// How an engine's x, y and z lie, each as a direction of Berm's.
  using Axes = std::array<Vec3, 3>;

  struct Facts {
    std::string_view name;
    std::string_view heights_extension;
    bool is_south_first;
    bool shares_edges;
    Axes axes;
    /// Of a .glb, as its importer leaves one.
    Axes model_axes;
    double units_to_a_metre;
  };

  virtual ~Engine() = default;

  virtual Facts facts() const = 0;
  /// The size of a tile: one that is asked for, if it is legal, or else one that suits the posts.
  virtual Result<std::array<int, 2>> tile_size(const RasterGrid& posts,
                                               std::optional<std::array<int, 2>> asked) const = 0;
  /// What follows a name, such as "heights", in that of a file for one of several tiles.
  virtual std::string ending_of(const RasterTile& tile) const {
    return fmt::format("_x{}_y{}", tile.x, tile.y);
  }
  virtual RasterGrid weight_grid(const RasterGrid& posts) const { return posts; }

  virtual Result<void> add_cover(const EngineJob& job, const RasterTile& tile,
                                 const TileCover& cover) const = 0;
  /// What to click and to type, as lines of text.
  virtual std::string instructions(const EngineJob& job) const = 0;

  /// `extension` starts with its dot.
  std::string file_of(const EngineJob& job, std::string_view name, const RasterTile& tile,
                      std::string_view extension) const {
    return fmt::format("{}{}{}", name, job.tiles.size() > 1 ? ending_of(tile) : "", extension);
  }
  /// The point of the world that is the engine's zero: at sea level, under the first post.
  Vec3 zero_of(const EngineJob& job) const {
    return {job.area.min.x, facts().is_south_first ? job.area.min.y : job.area.max.y, 0};
  }
};

const Engine& unity_engine();
const Engine& unreal_engine();
const Engine& terrain3d_engine();

/// The least of some sizes, in order, that holds all of the posts; or failing that, one that holds
/// their shorter side.
int square_size_for(const RasterGrid& posts, std::span<const int> sizes);

/// For each post, the mean of TileCover::holes in the cells about it.
BytePlane holes_at_posts(const BytePlane& cells, const RasterGrid& posts);

/// Adds the instances and their models, and the structures; and gives their instructions.
Result<std::string> add_scenery(const EngineJob& job, const Engine& engine,
                                const ExportSettings& settings);

/// Text that is safe in the name of a file, and is unlike any that is `taken`.
std::string file_name_for(std::string_view text, std::span<const std::string> taken);

}  // namespace berm
