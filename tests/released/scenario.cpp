#include "scenario.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace berm::released {
namespace {

constexpr Area yard{{0, 0}, {256, 192}};

template <class Outcome>
auto done(Outcome&& result) {
  if (result) return std::forward<Outcome>(result).value();
  std::cerr << result.error().message << '\n';
  std::abort();
}

/// FNV-1a.
class Digest {
 public:
  template <class T>
  void add(const std::vector<T>& values) {
    for (const std::byte byte : std::as_bytes(std::span(values)))
      state_ = (state_ ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3;
  }
  void add(std::initializer_list<double> values) { add(std::vector(values)); }
  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0xCBF29CE484222325;
};

/// It leaves one more step to be redone.
World edited(Result<World> made, const std::vector<Edit>& edits = every_edit()) {
  World world = done(std::move(made));
  for (const Edit& edit : edits) done(world.apply(edit));
  done(world.apply(Raise{{{{19, 19}}, 5}, 1}));
  done(world.undo());
  return world;
}

WorldSettings wooded(const char* name, double spacing) {
  return {with_foliage(done(preset(name))), 7, spacing};
}

World hills(const Host& host) { return edited(World::create(wooded("hills", 1), host)); }

World alpine(const Host& host) {
  return edited(World::create(wooded("alpine", 0.7), host), {Sea{600}});
}

World rooms(const Host& host) {
  return edited(World::create(wooded("rooms", 2), host), {AddPaintLayer{"moss"}});
}

World sampled(const Host& host) {
  SampleSettings settings{.origin = {-0.25, 0.5},
                          .columns = 90,
                          .rows = 66,
                          .sample_spacing = 3,
                          .spacing = 1.25,
                          .crs = "EPSG:32632"};
  settings.recipe = Recipe{.layers = {Noise{.wavelength = 20, .amplitude = 0.3, .octaves = 2}}};
  settings.read = [](const Window& window, std::span<std::int32_t> heights_mm) {
    for (int i = 0; i < std::ssize(heights_mm); ++i) {
      const std::int64_t x = window.x + i % window.width;
      const std::int64_t y = window.y + i / window.width;
      heights_mm[i] =
          x + y < 6
              ? no_data
              : static_cast<std::int32_t>(95'000 + x * (90 - x) * 9 + y * 50 + x * y % 7 * 40);
    }
    return Result<void>();
  };
  return edited(World::from_samples(settings, host));
}

std::vector<Edit> earthworks() {
  const Side wide{.half_width = 6, .ditch = {0.5, 0.8}, .benches = {4, 2}};
  return {Corridor{.name = "rail",
                   .points = {{5, 60, 98}, {130, 90, 99}, {250, 60, 101}},
                   .cant = {{60, 0}, {120, 0.05}, {190, 0}},
                   .curve_radius = 150,
                   .transition = 20,
                   .spans = {{Span::Kind::tunnel, 90, 140}, {Span::Kind::bridge, 200, 230}}},
          Corridor{.name = "road",
                   .points = {{20, 180, 0}, {120, 140, 0}, {150, 185, 0}, {240, 150, 0}},
                   .sections = {{20, {}, {}}, {80, wide, {}}},
                   .curve_radius = 25,
                   .profile = Profile{.max_grade = 0.08, .vertical_radius = 300},
                   .automatic_spans = AutomaticSpans{6, 6},
                   .running = Corridor::Running::road},
          MovePoint{"rail", 2, {252, 55}},
          Plate{.name = "plate",
                .polygon = {{150, 10}, {190, 12}, {185, 40}},
                .height = 103,
                .gradient = {0.01, 0}},
          Plate{.name = "gone", .polygon = {{0, 0}, {9, 0}, {0, 9}}, .height = 90},
          Remove{"gone"},
          Rename{"plate", "yard"},
          Reorder{"yard", 0}};
}

std::vector<Edit> sculpting() {
  const Brush line{{{40, 30}, {70, 45}, {60, 70}}, 9, 0.3};
  const Window patch{70, 8, 3, 2};
  const std::vector<std::int32_t> depths{100, 200, 300, 400, 500, 600};
  return {Raise{line, 2.5},
          Smooth{{{{55, 40}}, 14}, 0.7},
          Flatten{{{{100, 30}}, 12}, 102, 0.8},
          Ramp{{20, 100, 101}, {50, 120, 107}, 5},
          Stamp{{{{200, 110}}, 15}, Noise{.wavelength = 12, .amplitude = 1, .octaves = 3}, 3},
          Stamp{{{{220, 110}}, 8}, Heightmap{3, 2, depths}},
          AddPaintLayer{"moss"},
          Paint{line, "moss", 0.6},
          Classify{{{{100, 30}}, 6}, GroundClass::ice},
          Hole{{{{45, 32}}, 3}},
          HostImport{{patch, {104'000, 104'100, 104'200, 104'300, no_data, 104'500}}},
          Extension{"snow", {patch}, depths},
          Sea{96.5},
          Lake{"tarn", {{90, 20}, {115, 22}, {100, 45}}, 103},
          Lake{"dry", {{0, 0}, {9, 0}, {0, 9}}, 99},
          RemoveLake{"dry"}};
}

std::vector<Edit> building() {
  return {BlockGrid{{0.5, 0, 0}, 2},
          Atlas{.name = "sheet",
                .width = 2,
                .height = 1,
                .rgba = {9, 90, 200, 255, 250, 20, 0, 128},
                .tile_size = 1},
          BlockAnimation{"blink", {0, std::nullopt, 1}, 2},
          BlockType{.name = "lamp", .atlas = "sheet", .animation = "blink", .glow = 0.5},
          BlocksToGround{{{10, 10}, {26, 26}}},
          FillBlocks{{30, 2, 55}, {33, 4, 57}, "stone"},
          PlaceBlocks{{"lamp", "#c08040"}, {{{31, 3, 58}, 0}, {{32, 3, 58}, 1, 2}}}};
}

}  // namespace

std::vector<Edit> every_edit() {
  // The instances come first, so that they have all the rest to follow.
  std::vector<Edit> edits{
      InstanceType{.name = "post",
                   .kind = InstanceType::Kind::mesh,
                   .align = true,
                   .max_slope = 40,
                   .clear_margin = 1},
      Scatter{{.type = "post", .spacing = 9, .seed = 2, .lean = 5}, yard},
      Place{"post", {{.at = {50, 35}, .offset = 0.5, .heading = 30, .scale = {1, 2, 3}}}},
      Erase{{{{200, 20}}, 15}}, EraseById{}};
  for (const std::vector<Edit>& more : {earthworks(), sculpting(), building()})
    edits.insert(edits.end(), more.begin(), more.end());
  return edits;
}

std::uint64_t digest_of(const Snapshot& ground) {
  Digest digest;
  for (const int level : {0, 1, 4}) {
    const Window window{-2, -2, (260 >> level) + 3, (196 >> level) + 3, level};
    std::vector<std::int32_t> heights(window.size());
    for (const Surface surface :
         {Surface::natural, Surface::modified, Surface::top, Surface::water}) {
      done(ground.surface(surface).read_heights(window, heights));
      digest.add(heights);
    }
    std::vector<GroundClass> classes(window.size());
    std::vector<PaintMix> paint(window.size());
    std::vector<std::uint8_t> holes(window.size());
    done(ground.read_classes(window, classes));
    done(ground.read_paint(window, paint));
    done(ground.read_holes(window, holes));
    digest.add(classes);
    digest.add(paint);
    digest.add(holes);
  }
  for (int i = 0; i < 100; ++i) {
    const Vec2 at{20 + i * 2.1, 170 - i * 1.3};
    digest.add(
        {ground.height(at).value_or(0), ground.sample(at).value_or(Sample{}).slope,
         ground.raycast({{at.x, at.y, 300}, {0.03, 0.02, -1}, 400}).value_or(Hit{}).distance});
  }
  for (const FeatureInfo& feature : ground.features()) {
    const Quantities moved = done(ground.quantities(feature.name));
    digest.add(
        {feature.length, moved.cut_m3, moved.fill_m3, static_cast<double>(moved.hole_cells)});
  }
  for (const Instance& instance : done(ground.instances(yard))) {
    const Unfit reason = instance.hidden.value_or(Unfit::water);
    digest.add(
        std::vector{instance.id, reason != Unfit::water ? static_cast<std::uint64_t>(reason) : 9});
    digest.add(std::vector{instance.position, instance.forward, instance.up, instance.scale});
  }
  const BlockSummary blocks = done(ground.block_summary());
  digest.add(
      {static_cast<double>(blocks.count), blocks.centroid.x, blocks.centroid.y, blocks.centroid.z});
  return digest.value();
}

std::size_t drowned_in(const Snapshot& ground) {
  return std::ranges::count(done(ground.instances(yard)), Unfit::water, &Instance::hidden);
}

const std::vector<Scenario>& scenarios() {
  static const std::vector<Scenario> all{
      {"hills", hills, "26b68aed74aebcd06c31bb33d6b4edd8", 0x83e4ca61ce967c6e,
       "82026014fb3ff23d57518fba6d145b8a", 0x95fedede4df1badc, 759},
      {"alpine", alpine, "938eb897f55e8d4814381501621a549f", 0xfb16a6ecaae5543a,
       "938eb897f55e8d4814381501621a549f", 0xfb16a6ecaae5543a, 0},
      {"rooms", rooms, "f03189d39bfd223c9008f39f3125116d", 0x42cc45cc37823647,
       "f03189d39bfd223c9008f39f3125116d", 0x42cc45cc37823647, 0},
      {"sampled", sampled, "b6607b50789a3d57f974b135f9a6f8ad", 0xf4279842dc84a436,
       "03b69587ad65cb592a6daf86db988379", 0xf085f37acbfa008, 1}};
  return all;
}

}  // namespace berm::released
