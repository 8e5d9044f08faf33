#include <berm/recipe.hpp>

namespace berm {

Recipe with_foliage(Recipe recipe) {
  using Model = InstanceType::Model;
  const std::vector<InstanceType> types{
      {.name = "spruce", .max_slope = 44, .clear_margin = 3, .model = Model::conifer},
      {.name = "beech", .max_slope = 36, .clear_margin = 4, .model = Model::broadleaf},
      {.name = "bush", .max_slope = 46, .clear_margin = 1, .model = Model::bush},
      {.name = "boulder",
       .align = true,
       .max_tilt = 35,
       .max_slope = 42,
       .clear_margin = 1,
       .model = Model::rock}};
  // Clumps of one size and seed are the same woods, whatever grows in them.
  const Clumps woods{.size = 420, .cover = 0.64};
  std::vector<ScatterRule> rules{{.type = "spruce",
                                  .spacing = 6,
                                  .height = {{.from = 900, .to = 1750, .edge = 260}},
                                  .clumps = woods,
                                  .scale = {0.6, 1.3},
                                  .lean = 2},
                                 {.type = "spruce",
                                  .spacing = 15,
                                  .height = {{.to = 640, .edge = 200}},
                                  .clumps = woods,
                                  .scale = {0.7, 1.25},
                                  .lean = 2},
                                 {.type = "beech",
                                  .spacing = 9,
                                  .height = {{.to = 700, .edge = 420}},
                                  .clumps = woods,
                                  .scale = {0.65, 1.25},
                                  .lean = 3},
                                 {.type = "bush",
                                  .spacing = 19,
                                  .height = {{.to = 1950, .edge = 250}},
                                  .clumps = {{.size = 90, .cover = 0.4}},
                                  .scale = {0.5, 1.4}},
                                 {.type = "boulder",
                                  .spacing = 24,
                                  .slope = {{.from = 14, .edge = 12}},
                                  .clumps = {{.size = 130, .cover = 0.45}},
                                  .scale = {0.3, 1.5},
                                  .lean = 18}};
  for (ScatterRule& rule : rules) {
    if (rule.type != "boulder") rule.classes = {GroundClass::soil};
    if (recipe.rooms) rule.room = rule.path = Band{.to = 0.05, .edge = 0.4};
  }
  recipe.instance_types.insert(recipe.instance_types.end(), types.begin(), types.end());
  recipe.scatters.insert(recipe.scatters.end(), rules.begin(), rules.end());
  return recipe;
}

}  // namespace berm
