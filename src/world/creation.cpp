#include "world/creation.hpp"

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "generate/generated_base.hpp"
#include "generate/ingest.hpp"
#include "generate/recipe.hpp"
#include "generate/scenery.hpp"
#include "instances/pose.hpp"

namespace berm {
namespace {

constexpr double max_sample_spacing = 100e3;

Result<void> validate(const SampleSettings& settings, double spacing) {
  if (!settings.read) return fail("SampleSettings::read is not set; it must supply the heights");
  const std::int64_t columns = settings.columns;
  const std::int64_t rows = settings.rows;
  if (columns < 2 || rows < 2)
    return fail("the grid is {} x {} samples; it needs at least 2 x 2", columns, rows);
  if (columns > limits::samples / rows) {
    return fail(ErrorCode::limit, "the grid is {} x {} samples; the limit is {} in all", columns,
                rows, limits::samples);
  }
  BERM_TRY(require_spacing("the spacing", spacing));
  BERM_TRY(require_range("the distance between samples", settings.sample_spacing, spacing,
                         max_sample_spacing));
  BERM_TRY(require_position("the south-west sample", settings.origin));
  const Vec2 steps{static_cast<double>(columns - 1), static_cast<double>(rows - 1)};
  return require_position("the north-east sample",
                          settings.origin + steps * settings.sample_spacing);
}

/// The recipe goes over the content's base, if it has one.
Result<Content> with_recipe(Content content, const Recipe& recipe, std::uint64_t seed) {
  const auto base = make_generated_base(recipe, seed, content.grid, content.base);
  BERM_TRY(base);
  content.base = *base;
  content.paint_layers = content.base->scenery()->rules().paint_layers();
  std::vector<InstanceType> types;
  std::ranges::transform(recipe.instance_types, std::back_inserter(types), completed);
  content.catalogue = Catalogue::of({std::move(types)});
  return content;
}

}  // namespace

Result<Content> generated_content(const WorldSettings& settings) {
  BERM_TRY(settings.recipe);
  BERM_TRY(require_spacing("the spacing", settings.spacing));
  return with_recipe({.grid = {.spacing = settings.spacing}}, *settings.recipe, settings.seed);
}

Result<Content> sampled_content(const SampleSettings& settings,
                                const std::shared_ptr<Archive>& archive, const Executor& executor) {
  const double spacing = settings.spacing == 0 ? settings.sample_spacing : settings.spacing;
  BERM_TRY(validate(settings, spacing));
  if (const Result<void> sound = validate(settings.recipe.value_or(Recipe{})); !sound)
    return within("the recipe", sound.error());
  const SampledBase::Layout layout{settings.columns, settings.rows,
                                   Refinement::between(settings.sample_spacing, spacing)};
  const auto base = ingest(archive, layout, settings.read, executor, settings.progress);
  BERM_TRY(base);
  // Adding zero turns -0 into 0, which would hash differently.
  Content content{.grid = {settings.origin + Vec2{}, spacing}, .crs = settings.crs, .base = *base};
  if (!settings.recipe) return content;
  return with_recipe(std::move(content), *settings.recipe, settings.seed);
}

}  // namespace berm
