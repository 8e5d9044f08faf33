#include "bindings/c_api.hpp"
#include "support/art.hpp"

namespace berm::test {
namespace {

void keep_image(void* user, const berm_image* image) {
  *static_cast<LookTexture*>(user) = {
      image->width, image->height, image->layers, {image->rgba, image->rgba + image->byte_count}};
}

TEST_F(CApi, TakesTexturesAndGivesThemAsTheShadersNeedThem) {
  std::array<std::uint64_t, 2> looks{};
  OK(berm_snapshot_look_hash(ground, looks.data()));
  const RgbaImage image = noisy_image(1, 8, 4);
  const berm_textures textures{
      sizeof textures, "cut", image.rgba.data(), nullptr, nullptr, 8, 4, 2.5};
  OK(berm_edits_add_textures(edits, &textures));
  OK(berm_world_apply(world, edits, nullptr, nullptr));
  must(twin.apply(SetTextures{"cut", {.albedo = image, .scale = 2.5}}));
  EXPECT_EQ(hash_of(world), twin.hash().hex());
  look();
  OK(berm_snapshot_look_hash(ground, &looks[1]));
  EXPECT_NE(looks[0], looks[1]);

  LookTexture lent;
  OK(berm_snapshot_art_texture(ground, UINT64_MAX, keep_image, &lent));
  EXPECT_EQ(lent.rgba, must(art_texture(twin.snapshot())).rgba);
  OK(berm_pattern_texture(keep_image, &lent));
  EXPECT_EQ(lent.rgba.size(), std::size_t{4} * lent.width * lent.height * lent.layers);
  std::vector<float> palette(std::size_t{4} * palette_width * palette_height);
  std::size_t count = 0;
  OK(berm_snapshot_palette_texture(ground, palette.data(), palette.size(), &count));
  EXPECT_EQ(palette, must(palette_texture(twin.snapshot())));

  berm_material_mix mix{};
  const berm_window batter{100, 8, 1, 1, 0};
  OK(berm_snapshot_read_materials(ground, &batter, &mix, 1, &count));
  std::array<const char*, 20> names{};
  OK(berm_snapshot_names(ground, BERM_NAMES_GROUND_MATERIALS, names.data(), names.size(), &count));
  EXPECT_STREQ(names.at(mix.materials[0]), "cut");
}

TEST_F(CApi, LendsAUsersModelAndNothingForABuiltInOne) {
  const Octets bytes = [] {
    const auto encoded = encode_edits(std::vector<Edit>{
        InstanceType{"pine"}, InstanceType{.name = "sign", .own_model = signboard()}});
    const auto* first = reinterpret_cast<const std::uint8_t*>(encoded.data());
    return Octets(first, first + encoded.size());
  }();
  OK(berm_edits_add_encoded(edits, bytes.data(), bytes.size(), 0));
  OK(berm_world_apply(world, edits, nullptr, nullptr));
  look();
  int calls = 0;
  const auto take = [](void* user, const berm_model* model) {
    ++*static_cast<int*>(user);
    ASSERT_EQ(model->part_count, 4);
    const berm_model_part& last = *model->parts[3];
    EXPECT_EQ(std::tuple(last.detail, last.index_count, last.uvs[1], last.colours),
              std::tuple(3, 6, 1, nullptr));
    const berm_model_material& material = *model->materials[last.material];
    EXPECT_EQ(std::tuple(material.alpha_cutoff, material.normal_image), std::tuple(0.5, -1));
    EXPECT_EQ(model->images[material.albedo_image]->rgba[0], 230);
  };
  for (const std::uint32_t type : {0, 1}) OK(berm_snapshot_own_model(ground, type, take, &calls));
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(berm_snapshot_own_model(ground, 2, take, &calls), BERM_REFUSED);
}

}  // namespace
}  // namespace berm::test
