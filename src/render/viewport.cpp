// A Streamer keeps the scene's ground and blocks. What stands on them follows its events and the
// journal, and is read from the snapshot that the tiles show, so that nothing floats meanwhile.

#include <set>

#include <berm/viewport.hpp>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "render/egl_context.hpp"
#include "render/foliage.hpp"
#include "render/framing.hpp"
#include "render/lakes.hpp"
#include "render/painter.hpp"

namespace berm {
namespace {

/// What one kind of renderer can afford.
struct RenderBudgets {
  std::size_t memory;
  double pixel_error;
  int block_distance;
  double structure_distance;
  int map_size;
  FoliageDetail foliage;
  FoliageDetail draft_foliage;
};

constexpr RenderBudgets on_a_gpu{
    std::size_t{512} << 20U, 2, 512, 6000, 1024, {900, 9000}, {900, 9000}};
constexpr RenderBudgets in_software{
    std::size_t{64} << 20U, 5, 256, 2500, 400, {400, 2500}, {110, 1200}};

constexpr std::size_t foliage_tiles_an_update = 8;

RenderSettings settings_of(const ViewSettings& view) {
  return {view.width,         view.height, view.eye,   view.look,
          view.field_of_view, view.sun,    view.debug, view.phase};
}

bool has_no_gpu() {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return std::ranges::any_of(
      std::array{"llvmpipe", "softpipe", "SwiftShader"},
      [&](const char* word) { return name.find(word) != std::string_view::npos; });
}

}  // namespace

class Viewport::Engine {
 public:
  Engine(const World& world, std::unique_ptr<EglContext> context, Painter painter)
      : world_(world),
        context_(std::move(context)),
        painter_(std::move(painter)),
        ground_(world.snapshot()) {}

  Result<bool> update(const ViewSettings& view) {
    const Result<Camera> camera = camera_of(view);
    BERM_TRY(camera);
    if (!streamer_ || debug_ != view.debug) BERM_TRY(start(view.debug));
    if (const Snapshot now = world_.snapshot(); now.paint_layers() != layers_) {
      layers_ = now.paint_layers();
      scene_.set_paint_layers(layers_);
    }
    const Viewer viewer{.eye = view.eye,
                        .direction = camera->forward,
                        .aspect = 1.0 * view.width / view.height,
                        .field_of_view = view.field_of_view,
                        .pixel_error = allowed_.pixel_error,
                        .cell_pixels = 6 * allowed_.pixel_error};
    const std::size_t block_changes = scene_.blocks().changes();
    const Result<void> ticked = streamer_->tick({&viewer, 1}, 0);
    const Result<bool> followed = follow();
    BERM_TRY(ticked);
    BERM_TRY(followed);
    const Result<bool> rebuilt = follow_structures(plan(view.eye));
    BERM_TRY(rebuilt);
    const Result<std::size_t> gathered =
        foliage_.gather(ground_, *camera, allowed_.foliage, foliage_tiles_an_update);
    BERM_TRY(gathered);
    is_built_ = streamer_->is_built() && news_.empty() && *gathered < foliage_tiles_an_update;
    return *followed || *rebuilt || *gathered > 0 || scene_.blocks().changes() != block_changes;
  }

  Result<Image> draw(const ViewSettings& view, const Progress& progress) {
    const Result<Camera> camera = camera_of(view);
    BERM_TRY(camera);
    RenderSettings settings = settings_of(view);
    settings.progress = progress;
    const FoliageDetail detail = view.is_draft ? allowed_.draft_foliage : allowed_.foliage;
    scene_.remove_instances();
    if (debug_ == DebugLook::none) BERM_TRY(foliage_.plant(ground_, *camera, detail, scene_));
    Finish finish{is_software_ || view.is_draft ? 1 : samples_for(settings), allowed_.map_size,
                  detail.distance};
    if (view.is_draft) finish.relief = Finish::Maps::kept;
    if (view.is_draft && is_software_)
      finish.shadows = has_shadows_ ? Finish::Maps::kept : Finish::Maps::none;
    Result<Image> image = painter_.paint({ground_, scene_, lakes_, *camera, settings}, finish);
    has_shadows_ = has_shadows_ || (image && !view.is_draft);
    return image;
  }

  bool is_built() const { return is_built_; }
  bool is_software() const { return is_software_; }
  bool is_animated() const { return scene_.blocks().is_animated(); }
  StreamFigures figures() const { return streamer_ ? streamer_->figures() : StreamFigures{}; }

 private:
  Result<Camera> camera_of(const ViewSettings& view) const {
    BERM_TRY(validate(settings_of(view)));
    return frame(ground_, settings_of(view));
  }

  Result<void> start(DebugLook debug) {
    streamer_.reset();
    for (const TileKey key : std::exchange(tiles_, {})) remove(key);
    debug_ = debug;
    scene_.set_debug_look(debug);
    constexpr TickBudget budget{0.012, 256};
    Result<Streamer> streamer = Streamer::create(world_, scene_,
                                                 {.view_distance = 60e3,
                                                  .budget = budget,
                                                  .first_budget = budget,
                                                  .memory = allowed_.memory,
                                                  .block_distance = allowed_.block_distance,
                                                  .blocks = {.ambient_occlusion = true}});
    BERM_TRY(streamer);
    streamer_ = std::make_unique<Streamer>(std::move(*streamer));
    return {};
  }

  void remove(TileKey key) {
    foliage_.remove(key);
    lakes_.remove(key);
  }

  /// Brings the lakes and the foliage into step with the tiles. True if anything has changed.
  Result<bool> follow() {
    std::set<TileKey, TileKeyOrder> to_flood;
    for (const TileEvent& event : streamer_->events()) {
      if (event.kind == TileEvent::Kind::ready) {
        tiles_.insert(event.key);
      } else {
        tiles_.erase(event.key);
      }
      to_flood.insert(event.key);
    }
    std::ranges::copy(world_.changes_since(cursor_), std::back_inserter(news_));
    // The streamer takes no notice of edits that leave its tiles alone.
    const Snapshot newest = world_.snapshot().surface(Surface::top);
    const Snapshot shown = streamer_->is_built() ? newest : streamer_->ground().value_or(newest);
    if (shown.sequence() >= ground_.sequence()) ground_ = shown;
    const std::size_t taken = std::erase_if(news_, [&](const Change& change) {
      if (change.sequence > ground_.sequence()) return false;
      take(change, to_flood);
      return true;
    });

    std::vector<MeshTile> flooded;
    for (const TileKey key : to_flood) {
      lakes_.remove(key);
      if (!tiles_.contains(key)) {
        foliage_.remove(key);
        continue;
      }
      foliage_.add(key);
      flooded.push_back({key});
    }
    BERM_TRY(add_lakes(ground_, std::move(flooded), lakes_));
    return taken > 0 || !to_flood.empty();
  }

  void take(const Change& change, std::set<TileKey, TileKeyOrder>& to_flood) {
    const auto has = [&](int bits) { return (change.bits & bits) != 0; };
    has_shadows_ = has_shadows_ && !has(changed::heights | changed::instances | changed::blocks);
    if (has(changed::heights | changed::features)) structures_at_.reset();
    if (has(changed::heights | changed::instances)) foliage_.outdate(ground_.grid(), change.area);
    if (!has(changed::water)) return;
    for (const TileKey key : tiles_) {
      if (overlap(area_of(ground_.grid(), box_of(key)), change.area)) to_flood.insert(key);
    }
  }

  Result<bool> follow_structures(Vec2 eye) {
    if (structures_at_ && length(*structures_at_ - eye) < allowed_.structure_distance / 4)
      return false;
    structures_at_ = eye;
    const auto structures = ground_.structures(
        shared(grown({eye, eye}, allowed_.structure_distance), grown(Area{}, limits::coordinate)));
    BERM_TRY(structures);
    scene_.set_structures(*structures);
    return true;
  }

  const World& world_;
  std::unique_ptr<EglContext> context_;  // Before all that needs it.
  bool is_software_ = has_no_gpu();
  RenderBudgets allowed_ = is_software_ ? in_software : on_a_gpu;
  Painter painter_;
  Scene scene_;
  Scene lakes_;
  Foliage foliage_;
  std::unique_ptr<Streamer> streamer_;
  std::set<TileKey, TileKeyOrder> tiles_;
  std::vector<std::string> layers_;
  DebugLook debug_ = DebugLook::none;
  Snapshot ground_;
  Cursor cursor_{ground_.sequence(), changed::anything & ~changed::residency,
                 Cursor::Entries::full_detail};
  /// That `ground_` does not hold yet.
  std::vector<Change> news_;
  /// Where the eye was when they were read.
  std::optional<Vec2> structures_at_;
  /// Whether the painter's shadows are still true.
  bool has_shadows_ = false;
  bool is_built_ = false;
};

Result<Viewport> Viewport::create(const World& world) {
  auto context = EglContext::create();
  BERM_TRY(context);
  Result<Painter> painter = Painter::create();
  BERM_TRY(painter);
  return Viewport(std::make_unique<Engine>(world, std::move(*context), std::move(*painter)));
}

Viewport::Viewport(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
Viewport::Viewport(Viewport&& other) noexcept = default;
Viewport::~Viewport() = default;

Result<bool> Viewport::update(const ViewSettings& view) { return engine_->update(view); }
bool Viewport::is_built() const { return engine_->is_built(); }
Result<Image> Viewport::draw(const ViewSettings& view, const Progress& progress) {
  return engine_->draw(view, progress);
}
bool Viewport::is_software() const { return engine_->is_software(); }
bool Viewport::is_animated() const { return engine_->is_animated(); }
StreamFigures Viewport::figures() const { return engine_->figures(); }

}  // namespace berm
