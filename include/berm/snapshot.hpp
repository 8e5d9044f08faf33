#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <berm/block_mesh.hpp>
#include <berm/edit.hpp>
#include <berm/feature.hpp>
#include <berm/geometry.hpp>
#include <berm/grid.hpp>
#include <berm/ground.hpp>
#include <berm/hash.hpp>
#include <berm/host.hpp>
#include <berm/journal.hpp>
#include <berm/layout.hpp>
#include <berm/limits.hpp>
#include <berm/line.hpp>
#include <berm/mesh.hpp>
#include <berm/recipe.hpp>
#include <berm/result.hpp>
#include <berm/transaction.hpp>

namespace berm {

class View;

/// A world at one moment. It never changes, is cheap to copy, may be used by any number of threads
/// at once, and may outlive its World. Queries load or generate what they need, and the tiles that
/// they read stay resident while the snapshot is held, as far as Host::memory allows.
class Snapshot {
 public:
  /// The height in metres; nothing where there is no data.
  std::optional<double> height(Vec2 at) const {
    const double metres = height_or_far_above(at);
    if (metres > 2 * limits::height) return std::nullopt;
    return metres;
  }
  /// The same for many points, several times faster; NaN where there is no data. `out` must be at
  /// least as long as `points`.
  void heights(std::span<const Vec2> points, std::span<double> out) const;

  /// The best height that resident tiles give. It loads and generates no tile, though it may read
  /// the index of a world that was just opened.
  Estimate estimate(Vec2 at) const;

  /// Height, normal, slope and materials; nothing where there is no data.
  std::optional<Sample> sample(Vec2 at) const;
  /// The same for many points. `out` must be at least as long as `points`.
  void samples(std::span<const Vec2> points, std::span<std::optional<Sample>> out) const;

  /// Nearness to the layout's zones, and the biome.
  Context context(Vec2 at) const;
  /// By the distance to a room's sides, a path's edges and a cluster's unshifted boundary.
  NearestZones nearest_zones(Vec2 at) const;

  /// Where a ray first meets the surface, from either side. A ray that is not finite, has no
  /// direction or starts beyond limits::coordinate meets nothing.
  std::optional<Hit> raycast(const Ray& ray) const;
  /// The same for many rays, on the host's executor. `out` must be at least as long as `rays`.
  void raycasts(std::span<const Ray> rays, std::span<std::optional<Hit>> out) const;
  /// As `raycast` and `raycasts`, but they meet all that a filter lets them. Structures are built
  /// where a ray first passes, and kept with the snapshot.
  std::optional<SceneHit> raycast_scene(const Ray& ray, const SceneFilter& filter = {}) const;
  void raycasts_scene(std::span<const Ray> rays, std::span<std::optional<SceneHit>> out,
                      const SceneFilter& filter = {}) const;
  /// What a wheel or a foot stands on: the first thing down from `step_up` metres above it, on a
  /// deck or in a tunnel too. The distance is from the point, and negative if that has sunk in. It
  /// passes through blocks of crossed plates.
  std::optional<SceneHit> floor(Vec3 point, const SceneFilter& filter = {},
                                double step_up = 0.5) const;
  /// Whether the line between two points is clear. Either may lie on the ground.
  bool visible(Vec3 from, Vec3 to) const;

  /// The queries above answer "no data" for ground that is damaged or cannot be read, and the lists
  /// below that give no Result come back short or empty. This is the first such failure in
  /// this world, if there was one; Host::log hears of it too.
  Result<void> status() const;
  /// Runs such queries, and gives a failure that came meanwhile, or any damage that this world has
  /// met. A read that failed earlier is forgotten, since it may succeed now.
  Result<void> checked(const std::function<void()>& queries) const;

  /// Copies a window's heights, in millimetres or `no_data`, working on the host's executor.
  Result<void> read_heights(const Window& window, std::span<std::int32_t> heights_mm) const;
  /// Copies the class of the cell to the north-east of each of a window's posts.
  Result<void> read_classes(const Window& window, std::span<GroundClass> classes) const;
  /// Copies the paint on each of a window's posts.
  Result<void> read_paint(const Window& window, std::span<PaintMix> paint) const;
  /// Gives what the ground looks like at each of a window's posts, as pictures and exports have it.
  Result<void> read_materials(const Window& window, std::span<MaterialMix> materials) const;
  /// Gives 1 where the cell to the north-east of a window's post is a hole, and 0 elsewhere.
  Result<void> read_holes(const Window& window, std::span<std::uint8_t> holes) const;
  /// Copies the depths of one Extension's cover, which are 0 wherever it has written none.
  Result<void> read_cover(std::string_view extension, const Window& window,
                          std::span<std::int32_t> depths_mm) const;
  /// Makes an area's tiles resident ahead of queries, working on the host's executor. It fails if
  /// they would not fit in Host::memory. Coarse levels serve `estimate` alone.
  Result<void> load(const Area& area, int level = 0) const;
  /// The triangles of a tile, at any level.
  Result<Mesh> mesh(const MeshTile& tile, const MeshSettings& settings = {}) const;

  /// This moment's other surfaces. A world's snapshots are of Surface::modified.
  Snapshot surface(Surface surface) const;

  const Grid& grid() const;
  /// The coordinate system, as "EPSG:1234" or as WKT; empty if there is none.
  const std::string& crs() const;
  /// False in a world of blocks alone.
  bool has_ground() const;
  /// The rectangle of the imported data; nothing for endless ground.
  std::optional<Area> bounds() const;
  /// The area worth showing or exporting: the imported data; in endless ground, all that was
  /// edited, and its surroundings; or failing those its layout, or 1,024 cells square about the
  /// origin.
  Area content_area() const;
  /// Holds the features, the lakes and every edited tile, plot and chunk; nothing if there are
  /// none.
  Result<std::optional<Area>> edited_area() const;
  /// False only if no brush, host, placement or lake has touched an area. Features do not count.
  bool is_hand_made(const Area& area) const;
  /// A lowest and a highest height that hold all the ground in an area, found without reading it.
  /// They may be far apart for generated ground. Nothing where there is no data.
  std::optional<std::array<double, 2>> height_bounds(const Area& area) const;
  /// The names that PaintMix::layers refers to.
  const std::vector<std::string>& paint_layers() const;
  /// The names that MaterialMix::materials refers to: grass, dirt, rock, sand, snow, gravel, mud,
  /// ice, paved, formation, cut and fill; and then the other paint layers.
  std::vector<std::string> ground_materials() const;
  /// Those that edits gave to a paint layer, a class or a structure's material. The rest are unset.
  Result<Textures> textures(std::string_view material) const;
  /// What the ground was made from, or what imported ground was detailed with; null if neither.
  const Recipe* recipe() const;
  std::uint64_t seed() const;
  /// With every path's points and every room's doors; null if the recipe has no rooms.
  const Layout* layout() const;
  /// The feature stack, from the bottom. It reads every feature.
  std::vector<FeatureInfo> features() const;
  /// Those whose batters or junctions could reach an area or a point, from the bottom. It reads
  /// none that is far from it.
  Result<std::vector<FeatureInfo>> features(const Area& area) const;
  std::size_t feature_count() const;
  /// The edit that would lay a feature as it stands, whatever its kind.
  Result<Edit> feature(std::string_view name) const;
  /// A corridor as it stands, to be changed and laid again. Its section is in `sections`, a fitted
  /// profile in `levels`, and automatic spans in `spans`.
  Result<Corridor> corridor(std::string_view name) const;
  Result<Plate> plate(std::string_view name) const;
  Result<River> river(std::string_view name) const;
  /// Nothing unless a river's water is there. A lake or the sea may lie over it.
  Result<std::optional<Flow>> flow(Vec2 at) const;
  /// The height of the sea, if there is one, and the lakes in the order of their names.
  std::optional<double> sea_level() const;
  std::vector<Lake> lakes() const;
  /// What a feature cuts from and adds to the ground that the features before it left. It bakes
  /// every tile of the feature, on the host's executor.
  Result<Quantities> quantities(std::string_view feature, const Progress& progress = {}) const;
  /// The same for each `step` metres of a corridor. They add up to the whole.
  Result<std::vector<Interval>> intervals(std::string_view corridor, double step,
                                          const Progress& progress = {}) const;
  /// The steps along a feature's sides and at the ends of its spans.
  Result<std::vector<Wall>> walls(std::string_view feature) const;
  /// A corridor's long section, every `step` metres and at its end.
  Result<std::vector<Station>> stations(std::string_view corridor, double step) const;
  /// Nothing for a line that is straight.
  Result<std::optional<TightestCurve>> tightest_curve(std::string_view corridor) const;
  /// For poses along a corridor. Keep it for as long as you keep the snapshot.
  Result<Line> line(std::string_view corridor) const;
  /// Of the corridor that is nearest to a point in plan, or the lowest in the stack of several;
  /// nothing if there are none.
  Result<std::optional<LinePoint>> nearest_line(Vec2 point) const;
  /// One for each corridor that comes within `reach` metres of a point, the nearest first.
  Result<std::vector<LinePoint>> locate(Vec2 point, double reach) const;
  /// Where lines meet or cross: in the whole world, or in an area. It works on the host's executor.
  Result<std::vector<Junction>> junctions(const std::optional<Area>& area = {}) const;
  /// Where lines cannot be driven: in the whole world, or in an area. It goes along each line a
  /// metre at a time, on the host's executor.
  Result<std::vector<Conflict>> conflicts(const std::optional<Area>& area = {}) const;
  /// The same for several areas, such as those of an edit's journal entries. Each is listed once.
  Result<std::vector<Conflict>> conflicts_in(std::span<const Area> areas) const;
  /// Track and road, walls, portals, linings, decks and piers, cut to an area.
  Result<std::vector<Structure>> structures(const Area& area) const;

  /// Each has its model and its height.
  const std::vector<InstanceType>& instance_types() const;
  /// The model that an edit gave to one of those, at the type's height; nothing if it is built in.
  Result<std::optional<TexturedModel>> model(std::size_t type) const;
  /// How many were placed or scattered by edits, hidden or not. A recipe's are not counted.
  std::uint64_t instance_count() const;
  /// Fails for an id that is not in this snapshot.
  Result<Instance> instance(InstanceId id) const;
  /// All in an area, hidden or not, working on the host's executor.
  Result<std::vector<Instance>> instances(const Area& area) const;
  /// A batch for each type that is to be seen in a tile. At a coarse level they stand on that
  /// level's ground, and a recipe's are chosen by it, so a few may differ from those of level 0.
  Result<std::vector<InstanceBatch>> instance_batches(TileKey tile,
                                                      const BatchSettings& settings = {}) const;
  /// Since another snapshot of the same world. It costs only what differs between the two.
  Result<InstanceChanges> instance_changes(const Snapshot& earlier) const;

  const BlockSet& block_set() const;
  Result<Block> block(BlockIndex at) const;
  /// It reads every chunk, on the host's executor.
  Result<BlockSummary> block_summary() const;
  /// Those that hold blocks, in order: all of them, or those that an area enters.
  std::vector<ChunkKey> chunks(const std::optional<Area>& area = {}) const;
  /// The same, but it fails where that would leave some out.
  Result<std::vector<ChunkKey>> find_chunks(const std::optional<Area>& area = {}) const;
  Result<std::vector<BlockFace>> block_faces(ChunkKey chunk,
                                             const BlockMeshSettings& settings = {}) const;
  Result<ChunkMeshes> block_meshes(ChunkKey chunk, const BlockMeshSettings& settings = {}) const;
  Result<TilePixels> block_texture(BlockTexture texture) const;
  /// The first block whose cube a ray enters, whatever its shape. It passes through the ground.
  std::optional<BlockHit> raycast_blocks(const Ray& ray) const;
  /// Those whose meshes may differ from another snapshot's of the same world, in order.
  Result<std::vector<ChunkKey>> changed_chunks(const Snapshot& earlier,
                                               const BlockMeshSettings& settings = {}) const;

  /// A preview: the world as World::apply would leave it, or the same refusal. Its history, its
  /// journal, its patches and its file stay as they are, and Host::log hears no warning. Its
  /// instances follow its ground when they, or its hash, are first asked for.
  Result<Snapshot> with(std::span<const Edit> edits, const ApplySettings& settings = {}) const;
  Result<Snapshot> with(const Edit& edit, const ApplySettings& settings = {}) const;
  bool is_preview() const;
  /// Of a preview, what World::apply would have answered.
  Result<Applied> applied() const;
  /// The journal's entries for going from another snapshot of the same world straight to this one.
  /// Either may be a preview. The entries have no sequence numbers.
  Result<std::vector<Change>> changes_since(const Snapshot& earlier) const;
  /// The features that were laid, changed, moved in the stack or removed since such a snapshot.
  Result<ChangedFeatures> changed_features(const Snapshot& earlier) const;

  /// Of the content alone: equal worlds have equal hashes, however they came to be.
  Hash hash() const;
  /// The newest journal entry that it holds the outcome of; 0 in a new world. A preview has that of
  /// the snapshot that it was made from.
  std::uint64_t sequence() const;

 private:
  friend class View;
  explicit Snapshot(std::shared_ptr<const View> view);

  /// An optional would come back through memory, which costs as much as the query. NaN is no use
  /// here: a host that is built with fast maths could not test for it.
  double height_or_far_above(Vec2 at) const;

  std::shared_ptr<const View> view_;
};

}  // namespace berm
