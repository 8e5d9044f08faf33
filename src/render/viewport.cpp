#include <berm/viewport.hpp>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "render/egl_context.hpp"
#include "render/framing.hpp"
#include "render/painter.hpp"

namespace berm {
namespace {

/// What one kind of renderer can afford.
struct RenderBudgets {
  std::size_t memory;
  TickBudget tick;
  double pixel_error;
  double cell_pixels;
  int block_distance;
  double structure_distance;
  int map_size;
  /// Foliage is as in a picture of so many lines, out to so many metres; and the same for drafts.
  std::array<double, 2> foliage;
  std::array<double, 2> draft_foliage;
};

constexpr RenderBudgets on_a_gpu{
    std::size_t{512} << 20U, {0.004, 256}, 1.5, 8, 512, 6000, 1024, {600, 9000}, {600, 9000}};
constexpr RenderBudgets in_software{
    std::size_t{64} << 20U, {0.012, 256}, 4, 24, 256, 2500, 400, {400, 2500}, {110, 1200}};

/// For the usual field of view: what is streamed cannot follow the lens.
FoliageDetail foliage_of(const std::array<double, 2>& budget) {
  constexpr double picture_height = 0.9;
  return FoliageDetail::for_pixel(picture_height / budget[0], budget[1]);
}

RenderSettings settings_of(const ViewSettings& view) {
  return {view.width,         view.height, view.eye,   view.look,
          view.field_of_view, view.sun,    view.debug, view.phase};
}

}  // namespace

class Viewport::Engine {
 public:
  Engine(const World& world, std::unique_ptr<EglContext> context, Painter painter)
      : world_(world),
        context_(std::move(context)),
        painter_(std::move(painter)),
        ground_(world.snapshot()) {}

  Result<bool> update(const ViewSettings& view, double frame_time) {
    const Result<Camera> camera = camera_of(view);
    BERM_TRY(camera);
    if (!streamer_ || debug_ != view.debug) BERM_TRY(start(view.debug));
    // A software renderer's cores are better spent on the picture than on what is behind the
    // camera.
    const Viewer viewer{.eye = view.eye,
                        .direction = camera->forward,
                        .aspect = 1.0 * view.width / view.height,
                        .field_of_view = view.field_of_view,
                        .pixel_error = allowed_.pixel_error,
                        .cell_pixels = allowed_.cell_pixels,
                        .frustum_only = is_software_};
    const std::size_t changes = scene_.changes();
    BERM_TRY(streamer_->show(wanted_));
    BERM_TRY(streamer_->tick({&viewer, 1}, frame_time));
    const Snapshot shown = streamer_->ground().value_or(ground_);
    const bool is_edited = std::exchange(ground_, shown).hash() != shown.hash();
    has_shadows_ = has_shadows_ && !is_edited;
    return is_edited || scene_.changes() != changes;
  }

  Result<Image> draw(const ViewSettings& view, const Progress& progress) {
    const Result<Camera> camera = camera_of(view);
    BERM_TRY(camera);
    RenderSettings settings = settings_of(view);
    settings.progress = progress;
    Result<Image> image = painter_.paint({ground_, scene_, *camera, settings}, finish_for(view));
    has_shadows_ = has_shadows_ || (image && !view.is_draft);
    return image;
  }

  Result<void> draw_into(unsigned framebuffer, const ViewSettings& view) {
    const Result<Camera> camera = camera_of(view);
    BERM_TRY(camera);
    Finish finish = finish_for(view);
    finish.shadows = Finish::Maps::fresh;
    const std::tuple wanted(view.eye, view.look, view.field_of_view, ground_.hash(), is_built());
    const bool is_due = !painter_.is_surveying() && std::exchange(surveyed_, wanted) != wanted;
    finish.relief = is_due ? Finish::Maps::renewed : Finish::Maps::kept;
    is_relief_current_ = surveyed_ == wanted;
    return painter_.paint_into(framebuffer, {ground_, scene_, *camera, settings_of(view)}, finish);
  }

  void show(std::optional<Snapshot> ground) { wanted_ = std::move(ground); }
  bool is_built() const { return streamer_ && streamer_->is_built(); }
  bool is_settled() const { return is_built() && is_relief_current_ && !painter_.is_surveying(); }
  bool is_software() const { return is_software_; }
  bool is_animated() const { return scene_.blocks().is_animated(); }
  StreamFigures figures() const { return streamer_ ? streamer_->figures() : StreamFigures{}; }

 private:
  Result<Camera> camera_of(const ViewSettings& view) const {
    BERM_TRY(validate(settings_of(view)));
    return frame(ground_, settings_of(view));
  }

  Finish finish_for(const ViewSettings& view) const {
    const FoliageDetail foliage =
        foliage_of(view.is_draft ? allowed_.draft_foliage : allowed_.foliage);
    Finish finish{is_software_ || view.is_draft ? 1 : samples_for(settings_of(view)),
                  allowed_.map_size, foliage, foliage.range.distance};
    if (view.is_draft) finish.relief = Finish::Maps::kept;
    if (view.is_draft && is_software_)
      finish.shadows = has_shadows_ ? Finish::Maps::kept : Finish::Maps::none;
    return finish;
  }

  Result<void> start(DebugLook debug) {
    streamer_.reset();
    debug_ = debug;
    scene_.set_debug_look(debug);
    Result<Streamer> streamer =
        Streamer::create(world_, scene_,
                         {.view_distance = 60e3,
                          .budget = allowed_.tick,
                          .first_budget = allowed_.tick,
                          // Drawing, and not streaming, is what makes its frames slow.
                          .slow_frame = 1e6,
                          .memory = allowed_.memory,
                          .block_distance = allowed_.block_distance,
                          .blocks = {.ambient_occlusion = true},
                          .parts = Scene::parts_for(debug, foliage_of(allowed_.foliage).range,
                                                    allowed_.structure_distance)});
    BERM_TRY(streamer);
    streamer_ = std::make_unique<Streamer>(std::move(*streamer));
    return {};
  }

  const World& world_;
  std::unique_ptr<EglContext> context_;  // Before all that needs it.
  bool is_software_ = !has_gpu();
  RenderBudgets allowed_ = is_software_ ? in_software : on_a_gpu;
  Painter painter_;
  Scene scene_;
  std::unique_ptr<Streamer> streamer_;
  DebugLook debug_ = DebugLook::none;
  std::optional<Snapshot> wanted_;
  /// What the scene shows.
  Snapshot ground_;
  /// Whether the painter's shadows are still true.
  bool has_shadows_ = false;
  /// What the relief was last renewed for, and whether that was the last picture.
  std::tuple<Vec3, Vec3, double, Hash, bool> surveyed_;
  bool is_relief_current_ = true;
};

Result<Viewport> Viewport::create(const World& world) {
  auto context = EglContext::create();
  BERM_TRY(context);
  Result<Painter> painter = Painter::create();
  BERM_TRY(painter);
  return Viewport(std::make_unique<Engine>(world, std::move(*context), std::move(*painter)));
}

Result<Viewport> Viewport::create_in_current_context(const World& world) {
  Result<Painter> painter = Painter::create();
  BERM_TRY(painter);
  return Viewport(std::make_unique<Engine>(world, nullptr, std::move(*painter)));
}

bool Viewport::has_gpu() {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return std::ranges::none_of(
      std::array{"llvmpipe", "softpipe", "SwiftShader"},
      [&](const char* word) { return name.find(word) != std::string_view::npos; });
}

Viewport::Viewport(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
Viewport::Viewport(Viewport&& other) noexcept = default;
Viewport::~Viewport() = default;

Result<bool> Viewport::update(const ViewSettings& view, double frame_time) {
  return engine_->update(view, frame_time);
}
void Viewport::show(std::optional<Snapshot> ground) { engine_->show(std::move(ground)); }
bool Viewport::is_built() const { return engine_->is_built(); }
Result<Image> Viewport::draw(const ViewSettings& view, const Progress& progress) {
  return engine_->draw(view, progress);
}
Result<void> Viewport::draw_into(unsigned framebuffer, const ViewSettings& view) {
  return engine_->draw_into(framebuffer, view);
}
bool Viewport::is_settled() const { return engine_->is_settled(); }
bool Viewport::is_software() const { return engine_->is_software(); }
bool Viewport::is_animated() const { return engine_->is_animated(); }
StreamFigures Viewport::figures() const { return engine_->figures(); }

}  // namespace berm
