// export and render.

#include <fmt/core.h>

#include <berm/export.hpp>
#include <berm/render.hpp>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

class Export final : public WorldCommand {
  using Channel = ExportSettings::Channel;
  enum class Part : std::uint8_t { ground, structures, instances, blocks, water };
  using Engine = ExportSettings::Engine;

  Help help() const override {
    return {"export", "Write the ground as a raster or a mesh, or for an engine",
            "berm export w.berm cutting.glb --area=-50,-50,250,50"};
  }

  void declare_rest(Options& options) override {
    options.argument("OUT",
                     "A .tif, .png, .r16, .raw, .r32, .exr, .glb, .obj, .geojson or .csv file; "
                     ".json for 3D Tiles; or with --for, a folder",
                     file_);
    options.value("--area", "X0,Y0,X1,Y1",
                  "What to export (the imported data, or the features' surroundings)",
                  settings_.area);
    options.choice<Engine>(
        "--for", "Fill a folder with all that this engine's importer takes",
        {{"unity", Engine::unity}, {"unreal", Engine::unreal}, {"terrain3d", Engine::terrain3d}},
        settings_.engine);
    options.value(
        "--range", "LOW,HIGH",
        "For a raster: the heights of its least and greatest values (those of the ground)", range_);
    options.value("--spacing", "M", "For a raster: the distance between its pixels (the world's)",
                  settings_.spacing);
    options.value("--size", "N|WxH",
                  "For a raster: cut it into tiles of so many posts, which share their edges",
                  size_);
    options.flag("--flip", "For a raster: write the south row first", settings_.flip);
    options.value("--error", "M",
                  "For a .glb or .obj: few triangles, within this of the ground everywhere",
                  settings_.error);
    options.flag("--no-instancing", "For a .glb: a node for each instance, as Blender 3 needs",
                 has_no_instancing_);
    options.value("--origin", "X,Y[,Z]",
                  "For a .glb or .obj: the point that becomes zero (the area's middle to the "
                  "nearest kilometre, if it reaches over 10 km from 0,0)",
                  origin_);
    options.value("--eye", "X,Y,Z", "For a mesh: leave out detail that cannot be seen from here",
                  eye_);
    options.value("--pixel-error", "PIXELS",
                  "How much may be left out, at 1080 lines and 60 degrees (2)",
                  viewer_.pixel_error);
    options.choice<Part>("--only", "What a mesh holds (all)",
                         {{"ground", Part::ground},
                          {"structures", Part::structures},
                          {"instances", Part::instances},
                          {"blocks", Part::blocks},
                          {"water", Part::water}},
                         only_);
    options.choice<Mesher>(
        "--mesher", "How blocks become triangles (greedy)",
        {{"cubes", Mesher::cubes}, {"culled", Mesher::culled}, {"greedy", Mesher::greedy}},
        settings_.mesher);
    options.value("--phase", "N", "Of the blocks' animations (0)", settings_.phase);
    options.choice("--surface", "Which surface to write (modified)", surface_names(), surface_);
    options.choice<Channel>("--channel", "What a .tif or .png holds (heights)",
                            {{"heights", Channel::heights},
                             {"class", Channel::ground_class},
                             {"holes", Channel::holes}},
                            settings_.channel);
    options.value("--paint", "LAYER", "Write how much of this paint layer or class shows, instead",
                  settings_.layer);
    options.flag("--as-painted", "Write the layer as it was laid, whatever the slope and the class",
                 is_as_painted_);
    options.value("--step", "M", "For a .csv: a row for each so many metres of a corridor",
                  settings_.step);
    options.force(settings_.replace);
    options.excludes("--paint", "--channel");
    options.needs("--pixel-error", "--eye");
    options.needs("--as-painted", "--paint");
  }

  Result<void> run_on(World& world, Console& console) override {
    if (eye_) {
      viewer_.eye = *eye_;
      settings_.viewer = viewer_;
    }
    settings_.origin = origin_.point;
    const auto holds = [&](Part part) { return !only_ || only_ == part; };
    settings_.with_ground = holds(Part::ground);
    settings_.with_structures = holds(Part::structures);
    settings_.with_instances = holds(Part::instances);
    settings_.with_blocks = holds(Part::blocks);
    settings_.with_water = holds(Part::water);
    settings_.instancing = !has_no_instancing_;
    settings_.size = size_.posts;
    if (range_) settings_.range = {range_->x, range_->y};
    if (!settings_.layer.empty())
      settings_.channel = is_as_painted_ ? Channel::painted : Channel::paint;
    settings_.progress = console.saving("Exporting");
    const Result<Exported> exported =
        export_ground(world.snapshot().surface(surface_), file_, settings_);
    if (!exported) return exported.error();
    Report files = Report::array();
    for (const std::filesystem::path& file : exported->files) files.push_back(file.string());
    Report receipt{{"files", files}, {"area", report_of(exported->area)}};
    if (const std::optional<Vec3> origin = exported->origin)
      receipt["origin"] = {origin->x, origin->y, origin->z};
    if (settings_.error) receipt["triangles"] = exported->triangles;
    console.print_receipt(receipt);
    return {};
  }

  std::string file_;
  ExportSettings settings_;
  Origin origin_;
  std::optional<Vec3> eye_;
  Viewer viewer_;
  Surface surface_ = Surface::modified;
  std::optional<Part> only_;
  std::optional<Vec2> range_;
  TileSize size_;
  bool has_no_instancing_ = false;
  bool is_as_painted_ = false;
};

class Render final : public WorldCommand {
  Help help() const override {
    return {"render", "Draw a picture, with no display or GPU",
            "berm render w.berm w.png --eye=-80,-120,70 --look 100,0,4"};
  }

  void declare_rest(Options& options) override {
    options.argument("OUT", "A .png file", file_);
    options.value("--eye", "X,Y,Z", "Where the camera stands (wherever frames the world's content)",
                  settings_.eye);
    options.value("--look", "X,Y,Z", "What it looks at (the world's content)", settings_.look);
    options.value("--along", "NAME", "Look along this corridor, as its driver would",
                  along_.corridor);
    options.value("--station", "S", "From this station of it (its start)", along_.station);
    options.value("--size", "WxH", "In pixels (1600x900)", size_);
    options.value("--field-of-view", "DEGREES", "From the bottom of the picture to its top (45)",
                  settings_.field_of_view);
    options.value("--sun", "BEARING,ELEVATION", "In degrees (low, and to one side of the camera)",
                  sun_);
    options.optional_choice<DebugLook>(
        "--debug", "Colour the levels (if no word follows), outline the tiles, or show the context",
        {{"levels", DebugLook::levels},
         {"borders", DebugLook::borders},
         {"context", DebugLook::context}},
        settings_.debug);
    options.value("--phase", "N", "Of the blocks' animations (0)", settings_.phase);
    options.flag("--map", "Draw shaded relief from above; needs no OpenGL", map_);
    options.value("--area", "X0,Y0,X1,Y1", "What the map shows (the world's content)", area_);
    options.force(force_);
    for (const char* camera :
         {"--eye", "--look", "--along", "--field-of-view", "--sun", "--debug", "--phase"})
      options.excludes("--map", camera);
    for (const char* place : {"--eye", "--look"}) options.excludes("--along", place);
    options.needs("--station", "--along");
    options.needs("--area", "--map");
  }

  Result<void> run_on(World& world, Console& console) override {
    if (!file_.ends_with(".png") && !file_.ends_with(".PNG"))
      return Error{fmt::format("{}: a picture is a PNG; end the name in .png", file_)};
    settings_.width = size_[0];
    settings_.height = size_[1];
    if (!along_.corridor.empty()) settings_.along = along_;
    if (sun_) settings_.sun = Sun{sun_->x, sun_->y};
    settings_.progress = console.progress("Rendering");
    const Snapshot ground = world.snapshot().surface(Surface::top);
    const Result<Image> image =
        map_ ? render_map(ground, {size_[0], size_[1], area_}) : render(ground, settings_);
    if (!image) return image.error();
    Result<void> saved = save_png(*image, file_, {force_, console.saving("Saving")});
    if (saved) console.print_receipt({{"files", {file_}}, {"size", size_}});
    return saved;
  }

  std::string file_;
  RenderSettings settings_;
  Size size_{settings_.width, settings_.height};
  DriversView along_;
  bool map_ = false;
  bool force_ = false;
  std::optional<Vec2> sun_;
  std::optional<Area> area_;
};

}  // namespace

void add_output_commands(Commands& commands) {
  commands.push_back(std::make_unique<Export>());
  commands.push_back(std::make_unique<Render>());
}

}  // namespace berm::cli
