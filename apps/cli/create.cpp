// new, import and recipe.

#include <filesystem>

#include <fmt/core.h>

#include <berm/import.hpp>
#include <berm/text.hpp>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

Result<Recipe> recipe_in(const std::string& file) {
  const Result<std::string> text = read_input(file);
  if (!text) return text.error();
  Result<Recipe> recipe = parse_recipe(*text);
  if (!recipe) return in_input(file, recipe.error());
  return recipe;
}

/// An area of some ground, built of blocks, in a world that has nothing else.
Result<World> in_blocks(World& source, const Area& area, Console& console) {
  const double size = source.snapshot().grid().spacing;
  const std::array<Edit, 2> edits{
      BlockGrid{{source.snapshot().grid().origin.x, source.snapshot().grid().origin.y, 0}, size},
      BlocksToGround{area}};
  const Result<Applied> built = source.apply(edits, {.progress = console.progress("Building")});
  if (!built) return built.error();
  return World::of_blocks(source.snapshot(), console.host());
}

/// A command whose first argument is a world to make.
class CreatingCommand : public Command {
 public:
  void declare(Options& options) final {
    options.argument("WORLD", "The .berm file to make", file_);
    declare_rest(options);
    options.flag("--foliage", "Grow woods, bushes and boulders everywhere", foliage_);
    options.flag("--blocks",
                 "Make a world of blocks alone, each as large as the spacing: the ground, built of "
                 "them; or, with no ground named, none",
                 blocks_);
    options.value("--area", "X0,Y0,X1,Y1",
                  "What is built of blocks (the imported data, or 1,024 blocks square)", area_);
    options.needs("--area", "--blocks");
    options.excludes("--blocks", "--foliage");
    options.flag("--force", "Replace the file if it exists", force_);
  }

  Result<void> run(Console& console) final {
    // An elevation file here means that the world's name was forgotten: --force must not eat it.
    for (const char* extension : {".tif", ".tiff", ".hgt", ".asc", ".zip", ".png", ".r16", ".r32",
                                  ".raw", ".exr", ".ter", ".xyz", ".xml", ".json"}) {
      if (file_.ends_with(extension)) {
        return Error{
            fmt::format("{}: the first name is the world to make; end it in .berm", file_)};
      }
    }
    std::error_code ignored;
    if (!force_ && std::filesystem::exists(file_, ignored)) {
      return Error{fmt::format("{}: already exists; give --force to replace it", file_),
                   ErrorCode::already_exists};
    }
    if (std::filesystem::exists(file_, ignored) && !file_.ends_with(".berm") &&
        !World::open(file_)) {
      return Error{fmt::format(
          "{}: is no world, so --force does not replace it; the first name is the world to make",
          file_)};
    }
    const std::optional<double> size = blocks_ && !area_ ? spacing_if_groundless() : std::nullopt;
    Result<World> world = size ? World::of_blocks(console.host(), {.size = *size}) : make(console);
    if (world && blocks_ && world->snapshot().has_ground())
      world = in_blocks(*world, area_.value_or(world->snapshot().content_area()), console);
    if (!world) return world.error();
    Result<void> saved =
        world->save_as(file_, {.replace = force_, .progress = console.saving("Saving")});
    if (saved) console.print_receipt(summary_of(world->snapshot()));
    return saved;
  }

 protected:
  bool wants_foliage() const { return foliage_; }

 private:
  virtual void declare_rest(Options& options) = 0;
  virtual Result<World> make(Console& console) = 0;
  virtual std::optional<double> spacing_if_groundless() const { return std::nullopt; }

  std::string file_;
  bool force_ = false;
  bool foliage_ = false;
  bool blocks_ = false;
  std::optional<Area> area_;
};

class New final : public CreatingCommand {
  Help help() const override {
    return {"new", "Make an endless world from a preset or a recipe",
            "berm new alps.berm --preset alpine --seed 7"};
  }

  void declare_rest(Options& options) override {
    options.value("--preset", "flat|hills|alpine|rooms", "A ready recipe (flat)", preset_);
    options.value("--recipe", "FILE", "A recipe in JSON; `berm recipe` prints one to start from",
                  recipe_file_);
    options.value("--seed", "N", "Chooses among the worlds of one recipe (0)", seed_);
    options.value("--spacing", "M", "Metres between posts (1)", settings_.spacing);
    options.value("--height", "M", "The height of flat ground (0)", height_);
    options.excludes("--recipe", "--preset");
    options.excludes("--recipe", "--height");
  }

  Result<World> make(Console& console) override {
    settings_.seed = seed_.bits;
    if (!recipe_file_) {
      settings_.recipe = preset(preset_.value_or("flat"));
      if (settings_.recipe && height_) {
        if (preset_.value_or("flat") != "flat") {
          return Error{
              "--height is for --preset flat; for other ground, change the \"height\" of its "
              "recipe"};
        }
        settings_.recipe->height = *height_;
      }
      return create(console);
    }
    const std::string& file = *recipe_file_;
    settings_.recipe = recipe_in(file);
    if (!settings_.recipe) return settings_.recipe.error();
    Result<World> world = create(console);
    if (!world) return in_input(file, world.error());
    return world;
  }

  std::optional<double> spacing_if_groundless() const override {
    if (preset_ || recipe_file_ || height_) return std::nullopt;
    return settings_.spacing;
  }

  Result<World> create(Console& console) {
    if (settings_.recipe && wants_foliage()) settings_.recipe = with_foliage(*settings_.recipe);
    return World::create(settings_, console.host());
  }

  WorldSettings settings_;
  Seed seed_;
  std::optional<std::string> preset_;
  std::optional<std::string> recipe_file_;
  std::optional<double> height_;
};

class Import final : public CreatingCommand {
  using Settings = ImportSettings;

  Help help() const override {
    return {"import", "Make a world from elevation files or a heightmap",
            "berm import riviera.berm N43E007.hgt --spacing 1"};
  }

  void declare_rest(Options& options) override {
    options.arguments(
        "FILE",
        "GeoTIFF, .hgt, .asc, .xyz, DTED, LandXML, .png, .exr, .ter, .r16, .raw, .r32 or .zip; "
        "several form a mosaic",
        files_);
    options.value("--spacing", "M", "Metres between posts (the source's own; 1 for a heightmap)",
                  settings_.spacing);
    options.value("--crs", "CODE",
                  "The world's coordinate system, or that of a file that names none",
                  settings_.crs);
    options.value("--z-scale", "FACTOR", "Height = value * z-scale + z-offset (1)",
                  settings_.z_scale);
    options.value("--z-offset", "M", "(0)", settings_.z_offset);
    options.value("--select", "NAME",
                  "Which surface, band or channel of a file, or which rasters of an archive",
                  settings_.select);
    options.value("--nodata", "VALUE|none",
                  "A value that means no data, besides any that the file declares; `none` takes "
                  "every other value for a height",
                  nodata_);
    options.flag("--same-datum", "Join files whose vertical datums differ, as they are",
                 settings_.same_datum);
    options.choice<Settings::Fill>("--fill", "Which voids to fill (interior)",
                                   {{"none", Settings::Fill::none},
                                    {"interior", Settings::Fill::interior},
                                    {"all", Settings::Fill::all}},
                                   settings_.fill);
    options.flag("--flip", "Turn a heightmap's rows the other way up, as Unity's RAW needs",
                 settings_.flip);
    options.choice<Settings::TileOrder>(
        "--tile-order", "Which row of tiles named like isle_x0_y0 is y0 (as their edges show)",
        {{"north-first", Settings::TileOrder::north_first},
         {"south-first", Settings::TileOrder::south_first}},
        settings_.tile_order);
    options.value("--size", "WxH", "Of a RAW file (square)", settings_.size);
    std::vector<std::pair<std::string, Settings::SampleType>> types;
    types.reserve(Settings::sample_type_names.size());
    for (const std::string_view name : Settings::sample_type_names)
      types.emplace_back(name, static_cast<Settings::SampleType>(types.size()));
    options.choice("--sample-type", "Of a RAW file (whichever looks like ground)", types,
                   settings_.sample_type);
    options.choice<Settings::ByteOrder>(
        "--byte-order", "Of a RAW file (whichever is smoother)",
        {{"little", Settings::ByteOrder::little}, {"big", Settings::ByteOrder::big}},
        settings_.byte_order);
    options.choice<Settings::Encoding>("--encoding", "How a colour image holds heights",
                                       {{"terrain-rgb", Settings::Encoding::terrain_rgb},
                                        {"terrarium", Settings::Encoding::terrarium}},
                                       settings_.encoding);
    options.value("--recipe", "FILE", "Detail noise to add to the heights, and rules to paint them",
                  recipe_file_);
    options.value("--seed", "N", "For the recipe (0)", seed_);
    options.needs("--seed", "--recipe");
  }

  Result<World> make(Console& console) override {
    if (recipe_file_) {
      const Result<Recipe> recipe = recipe_in(*recipe_file_);
      if (!recipe) return recipe.error();
      settings_.recipe = *recipe;
    }
    if (wants_foliage()) settings_.recipe = with_foliage(settings_.recipe.value_or(Recipe{}));
    settings_.seed = seed_.bits;
    settings_.nodata = nodata_.value;
    settings_.progress = console.progress("Importing");
    return import_elevation({files_.begin(), files_.end()}, settings_, console.host());
  }

  std::vector<std::string> files_;
  Settings settings_;
  NoData nodata_;
  std::optional<std::string> recipe_file_;
  Seed seed_;
};

class PrintRecipe final : public Command {
  Help help() const override {
    return {"recipe", "Print a preset as a recipe, to change and give to `new`",
            "berm recipe alpine > mine.json"};
  }

  void declare(Options& options) override {
    options.argument("PRESET", "flat, hills, alpine or rooms", preset_);
    options.flag("--foliage", "With the rules of `new --foliage`", foliage_);
  }

  Result<void> run(Console& console) override {
    const Result<Recipe> recipe = preset(preset_);
    if (!recipe) return recipe.error();
    console.print(format_recipe(foliage_ ? with_foliage(*recipe) : *recipe));
    return {};
  }

  std::string preset_;
  bool foliage_ = false;
};

}  // namespace

void add_creating_commands(Commands& commands) {
  commands.push_back(std::make_unique<New>());
  commands.push_back(std::make_unique<Import>());
  commands.push_back(std::make_unique<PrintRecipe>());
}

}  // namespace berm::cli
