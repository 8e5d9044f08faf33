#include <algorithm>
#include <cmath>

#include <berm/import.hpp>
#include <berm/look.hpp>

#include "editor/files.hpp"
#include "editor/tools/stock.hpp"
#include "editor/tools/tool.hpp"

namespace berm::editor {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> all_materials(const Snapshot& ground) {
  std::vector<std::string> names = ground.ground_materials();
  for (int kind = 0; kind <= static_cast<int>(Structure::Material::lining); ++kind) {
    const std::string name(name_of(static_cast<Structure::Material>(kind)));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

/// The strongest at the nearest post.
std::optional<std::string> material_at(const Snapshot& ground, Vec3 spot) {
  const auto [origin, spacing] = ground.grid();
  const Window post{std::llround((spot.x - origin.x) / spacing),
                    std::llround((spot.y - origin.y) / spacing), 1, 1};
  MaterialMix mix;
  if (!ground.read_materials(post, {&mix, 1})) return std::nullopt;
  return ground.ground_materials()[mix.materials[0]];
}

class ArtTool final : public Tool {
 public:
  explicit ArtTool(ToolContext& context)
      : Tool(context,
             {"Art", 'M',
              "Choose your own textures and models. Click the ground to pick its material."}) {}

  void press(const Pointer& pointer) override {
    if (const std::optional<Vec3> spot = pointer.on(ground()))
      material_ = material_at(ground(), *spot).value_or(material_);
  }

  void outline(const Pointer& /*pointer*/, Overlay& /*overlay*/) const override {}

  void show(Form& form) override {
    show_textures(form);
    show_model(form);
  }

 private:
  void show_textures(Form& form) {
    form.choice("Material", material_, all_materials(ground()));
    const std::vector<std::string> pictures{".png",  ".jpg",  ".jpeg", ".tif",
                                            ".tiff", ".webp", ".bmp"};
    for (const auto& [label, image] : {std::pair("Albedo...", &Textures::albedo),
                                       {"Normal map...", &Textures::normal},
                                       {"Roughness map...", &Textures::roughness}}) {
      if (const std::optional<fs::path> file = form.file(label, pictures))
        document().edit("Texture " + material_, with_image(material_, image, *file));
    }
    read_scale();
    if (form.number("Repeat", scale_, {0.1, 100, "%.2f m", true}))
      document().revise("Scale " + material_, just(SetTextures{material_, {.scale = scale_}}));
    if (form.button("Use the built-in textures")) {
      document().edit("Reset " + material_,
                      just(SetTextures{material_, {RgbaImage{}, RgbaImage{}, RgbaImage{}}}));
    }
    if (const std::optional<fs::path> file = form.file("New paint layer...", pictures)) {
      material_ = unused_name(*file, all_materials(ground()));
      document().edit("Add " + material_,
                      [name = material_, albedo = with_image(material_, &Textures::albedo, *file)](
                          const Snapshot& world) {
                        Result<std::vector<Edit>> edits = albedo(world);
                        if (edits) edits->insert(edits->begin(), AddPaintLayer{name});
                        return edits;
                      });
    }
  }

  void show_model(Form& form) {
    choose_type(form, type_, ground());
    const std::vector<std::string> models{".glb", ".gltf"};
    if (const std::optional<fs::path> file = form.file("Model...", models)) give_model(*file);
    if (form.button("Use the built-in model")) {
      document().edit("Reset " + type_,
                      with_type(type_, InstanceType{.name = type_, .own_model = TexturedModel{}}));
    }
    if (const std::optional<fs::path> file = form.file("New type...", models)) {
      type_ = unused_name(*file, names_in(ground().instance_types()));
      give_model(*file);
    }
  }

  void give_model(const fs::path& file) {
    document().edit(
        "Model " + type_, [file, type = type_](const Snapshot& world) -> Result<std::vector<Edit>> {
          Result<TexturedModel> model = read_model({file});
          if (!model) return model.error();
          return with_type(type, InstanceType{.name = type, .own_model = std::move(*model)})(world);
        });
  }

  static Plan with_image(const std::string& material, std::optional<RgbaImage> Textures::* image,
                         const fs::path& file) {
    return [=](const Snapshot& /*world*/) -> Result<std::vector<Edit>> {
      Result<RgbaImage> read = read_image(file);
      if (!read) return read.error();
      SetTextures set{material};
      set.textures.*image = std::move(*read);
      return std::vector<Edit>{std::move(set)};
    };
  }

  static std::string unused_name(const fs::path& file, const std::vector<std::string>& names) {
    std::vector<AddPaintLayer> taken(names.size());
    std::ranges::transform(names, taken.begin(),
                           [](const std::string& name) { return AddPaintLayer{name}; });
    return free_name(file.stem().string(), taken);
  }

  /// That unpacks the material's images, so it is done only when they may have changed, and never
  /// under the hand.
  void read_scale() {
    const Snapshot world = ground();
    const std::pair shown(material_, look_hash(world));
    if (document().is_stroking() || shown == std::exchange(scaled_, shown)) return;
    if (const Result<Textures> textures = shown_textures(world, material_))
      scale_ = textures->scale.value_or(scale_);
  }

  std::string material_ = "grass";
  std::string type_ = "beech";
  double scale_ = 1;
  std::pair<std::string, Hash> scaled_;
};

}  // namespace

std::unique_ptr<Tool> art_tool(ToolContext& context) { return std::make_unique<ArtTool>(context); }

}  // namespace berm::editor
