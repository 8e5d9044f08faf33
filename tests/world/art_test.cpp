// A user's textures and models, as a world keeps them.

#include "support/art.hpp"

namespace berm::test {
namespace {

std::size_t bytes_of(const World& world) { return must(world.to_bytes()).size(); }

std::optional<RgbaImage> albedo_in(const World& world, const char* material) {
  return must(world.snapshot().textures(material)).albedo;
}

TEST(Art, AnImageIsStoredOnceHoweverOftenItIsUsedOrChanged) {
  World world = flat_world(0);
  const RgbaImage image = noisy_image(1, 256, 256);
  const std::size_t bare = bytes_of(world);
  must(world.apply(SetTextures{"grass", {image}}));
  const std::size_t once = bytes_of(world) - bare;
  EXPECT_NEAR(static_cast<double>(once), 3 * 256 * 256, 30'000);
  TexturedModel model = signboard();
  model.images = {image};
  must(world.apply(AddPaintLayer{"moss", {image, image}}));
  must(world.apply(SetTextures{"ballast", {.roughness = image, .scale = 2}}));
  must(world.apply(InstanceType{.name = "sign", .own_model = model}));
  EXPECT_LT(bytes_of(world) - bare, once + 20'000);
}

TEST(Art, ItIsUndoneRedoneAndSavedWithItsHistory) {
  const Scratch folder;
  World world = flat_world(0);
  const Hash bare = world.hash();
  must(world.apply(SetTextures{"rock", {noisy_image(1), noisy_image(2, 16, 8), {}, 7}}));
  must(world.save_as(folder / "w.berm"));
  must(world.apply(SetTextures{"rock", {noisy_image(3)}}));
  must(world.apply(InstanceType{.name = "sign", .own_model = signboard()}));
  must(world.save());

  World again = must(World::open(folder / "w.berm"));
  EXPECT_EQ(must(again.snapshot().textures("rock")),
            (Textures{noisy_image(3), noisy_image(2, 16, 8), {}, 7}));
  const TexturedModel model = must(must(again.snapshot().model(0)));
  EXPECT_EQ(model.details, std::vector(4, signboard().details[0]));
  EXPECT_EQ(model.images, signboard().images);
  must(again.undo());
  must(again.undo());
  EXPECT_EQ(albedo_in(again, "rock"), noisy_image(1));
  must(again.undo());
  EXPECT_EQ(again.hash(), bare);
  must(again.save());
  EXPECT_THAT(must(World::check(folder / "w.berm")).damage, testing::IsEmpty());

  World third = must(World::from_bytes(must(must(World::open(folder / "w.berm")).to_bytes())));
  for (int step = 0; step < 3; ++step) must(third.redo());
  EXPECT_EQ(third.hash(), world.hash());
  EXPECT_EQ(albedo_in(third, "rock"), noisy_image(3));
}

TEST(Art, ItTravelsInPatchesRepairsSaveGamesAndEdits) {
  World world = flat_world(0);
  const Snapshot shipped = world.snapshot();
  const std::vector<Edit> edits{
      AddPaintLayer{"moss", {noisy_image(1)}},
      InstanceType{.name = "sign", .own_model = signboard()},
      Paint{.layer = "moss",
            .region = Region{.mask = Region::Mask{{{0, 0}, {8, 8}}, 2, 1, {0, 255}}}}};
  must(world.apply(edits));
  World patched = flat_world(0);
  must(patched.apply_patch(must(world.patch_since(shipped.sequence()))));
  World repaired = flat_world(0);
  repair(repaired, world.snapshot());
  World loaded = must(World::load_game(shipped, must(world.save_game(shipped))));
  World told = flat_world(0);
  must(told.apply(must(decode_edits(encode_edits(edits)))));
  for (const World* copy : {&patched, &repaired, &loaded, &told}) {
    EXPECT_EQ(copy->hash(), world.hash());
    EXPECT_EQ(albedo_in(*copy, "moss"), noisy_image(1));
    EXPECT_EQ(must(must(copy->snapshot().model(0))).images, signboard().images);
  }
}

TEST(Art, ItsStepIsRevertedFromUnderOtherEditsAndTheJournalTellsOfIt) {
  World world = flat_world(0);
  Cursor cursor{world.snapshot().sequence()};
  const Hash look = look_hash(world.snapshot());
  const StepId step = must(world.apply(SetTextures{"soil", {noisy_image(1)}})).step;
  EXPECT_EQ(albedo_in(world, "grass"), noisy_image(1));
  EXPECT_THAT(world.changes_since(cursor),
              testing::Contains(testing::Field(&Change::bits, changed::paint)));
  const Hash textured = look_hash(world.snapshot());
  EXPECT_NE(textured, look);
  must(world.apply(Raise{hard({0, 0}, 9), 2}));
  EXPECT_EQ(look_hash(world.snapshot()), textured);
  must(world.revert(step));
  EXPECT_EQ(albedo_in(world, "grass"), std::nullopt);
  EXPECT_EQ(world.snapshot().height({}), 2);
}

TEST(Art, DamageToAnImageIsNamedAndASalvageKeepsTheRest) {
  const Scratch folder;
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{SetTextures{"rock", {noisy_image(1, 512, 512)}},
                                     SetTextures{"sand", {noisy_image(2)}},
                                     Raise{hard({0, 0}, 9), 2}}));
  must(world.save_as(folder / "w.berm"));
  std::string bytes = read_file(folder / "w.berm");
  bytes[bytes.size() / 2] ^= 1;
  const fs::path damaged = folder.write("damaged.berm", bytes);
  EXPECT_THAT(refusal(must(World::open(damaged)).snapshot().textures("rock")),
              HasSubstr("damaged"));
  EXPECT_THAT(must(World::salvage(damaged, folder / "copy.berm")).lost, Not(testing::IsEmpty()));
  const World copy = must(World::open(folder / "copy.berm"));
  EXPECT_EQ(albedo_in(copy, "rock"), std::nullopt);
  EXPECT_EQ(albedo_in(copy, "sand"), noisy_image(2));
  EXPECT_EQ(copy.snapshot().height({}), 2);
  must(art_texture(copy.snapshot()));
}

TEST(Art, AModelTakesItsTypesHeightAndLeavesItsOtherSettings) {
  World world = flat_world(0);
  must(world.apply(InstanceType{.name = "sign", .max_slope = 12}));
  must(world.apply(InstanceType{.name = "sign", .own_model = signboard()}));
  EXPECT_EQ(world.snapshot().instance_types()[0].height, 4);
  must(world.apply(InstanceType{.name = "sign", .height = 10, .own_model = signboard()}));
  EXPECT_EQ(must(must(world.snapshot().model(0))).details[0][0].positions[2],
            (std::array<float, 3>{5, 0, 10}));
  must(world.apply(InstanceType{.name = "sign", .own_model = TexturedModel{}}));
  EXPECT_EQ(must(world.snapshot().model(0)), std::nullopt);
  EXPECT_EQ(world.snapshot().instance_types()[0].max_slope, 12);
}

TEST(Art, WhatIsUnsoundIsRefusedAndChangesNothing) {
  World world = flat_world(0);
  const Hash before = world.hash();
  const auto with_model = [&](auto spoil) {
    TexturedModel model = signboard();
    spoil(model);
    return refusal(world.apply(InstanceType{.name = "sign", .own_model = model}));
  };
  EXPECT_THAT(refusal(world.apply(SetTextures{"gras", {noisy_image(1)}})), HasSubstr("grass"));
  EXPECT_THAT(refusal(world.apply(SetTextures{"grass", {RgbaImage{2, 2, {1, 2, 3}}}})),
              HasSubstr("albedo"));
  EXPECT_THAT(refusal(world.apply(SetTextures{"grass", {noisy_image(1, 4097, 1)}})),
              HasSubstr("4096"));
  EXPECT_THAT(refusal(world.apply(SetTextures{"grass", {.scale = 0}})), HasSubstr("scale"));
  EXPECT_THAT(with_model([](TexturedModel& model) { model.details[0][0].indices[0] = 4; }),
              HasSubstr("the model"));
  EXPECT_THAT(with_model([](TexturedModel& model) { model.details[0][0].positions[0][0] = NAN; }),
              HasSubstr("the model"));
  EXPECT_THAT(with_model([](TexturedModel& model) { model.images.clear(); }),
              HasSubstr("the model"));
  EXPECT_EQ(world.hash(), before);
}

TEST(Art, ItsTextureHasTwoLayersForEachMaterialAndKeepsToItsBudget) {
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{SetTextures{"rock", {noisy_image(1, 100, 50)}},
                                     SetTextures{"sand", {RgbaImage::plain(0, 255, 0)}}}));
  const LookTexture whole = must(art_texture(world.snapshot()));
  EXPECT_EQ(std::tuple(whole.width, whole.height, whole.layers), std::tuple(128, 128, 4));
  EXPECT_THAT(std::span(whole.rgba).subspan(2 * 4 * 128 * 128, 3), testing::ElementsAre(0, 255, 0));
  EXPECT_EQ(must(art_texture(world.snapshot(), 70'000)).rgba.size(), 4 * 4 * 64 * 64);
}

}  // namespace
}  // namespace berm::test
