#include "world/edits/feature_edits.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "earthworks/alignment.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/corridor.hpp"
#include "earthworks/plate.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// Enough for 1,000 km of railway at a spacing of 0.25 m.
constexpr double max_feature_posts = 2e9;

std::size_t place_of(const FeatureStack& features, std::string_view name) {
  const auto named = [&](const auto& feature) { return feature->info().name == name; };
  return std::ranges::find_if(features, named) - features.begin();
}

std::string describe(const Area& area) {
  return fmt::format("{:.0f},{:.0f} to {:.0f},{:.0f}", area.min.x, area.min.y, area.max.x,
                     area.max.y);
}

/// A feature that misses the data is a mistake: swapped axes, say, or another coordinate system.
Error misses_data(const Area& area, const Area& data) {
  return fail(
      "it lies within {} and misses the world's data, which cover {}; give x and y in the world's "
      "coordinates",
      describe(area), describe(data));
}

Result<void> require_ground_under(const Feature& feature, const Content& content) {
  const std::optional<PostBox> extent = content.base->extent();
  if (!extent || feature.reaches(area_of(content.grid, *extent))) return {};
  return misses_data(feature.info().area, area_of(content.grid, *extent));
}

/// A line that is fitted needs the ground before it is a feature.
Result<void> require_ground_to_fit(const Corridor& corridor, const Content& content) {
  const std::optional<PostBox> extent = content.base->extent();
  if (!extent || !corridor.profile || corridor.points.empty()) return {};
  Area area{plan(corridor.points.front()), plan(corridor.points.front())};
  for (const Vec3& point : corridor.points) area = joined(area, {plan(point), plan(point)});
  const Area data = area_of(content.grid, *extent);
  const bool sane =
      require_position("the line", area.min) && require_position("the line", area.max);
  if (!sane || overlap(area, data)) return {};
  return misses_data(area, data);
}

/// `posts` is about how many it reaches.
Result<void> lay(const std::shared_ptr<const Feature>& feature, double posts, Content& content) {
  BERM_TRY(require_ground_under(*feature, content));
  if (posts > max_feature_posts) {
    return fail(
        ErrorCode::limit,
        "it is {:.0f} m long and would reach {:.2g} posts, where the limit is {:.2g}; check its "
        "points, or split it",
        feature->info().length, posts, max_feature_posts);
  }
  const std::size_t place = place_of(content.features, feature->info().name);
  if (place == content.features.size()) content.features.emplace_back();
  content.features[place] = feature;
  return {};
}

BuildingSite site_at(std::size_t place, Draft& draft) {
  return {draft.content.grid.spacing, ground_below(draft.content, place, draft.executor),
          [&](std::string_view line) { draft.warnings.emplace_back(line); }};
}

Result<void> lay_corridor(const Result<std::shared_ptr<const Feature>>& made, Content& content) {
  BERM_TRY(made);
  const double spacing = content.grid.spacing;
  const double width =
      std::max(2 * to_metres((*made)->alignment()->line.radius()), tile_cells * spacing);
  return lay(*made, ((*made)->info().length + width) * width / (spacing * spacing), content);
}

}  // namespace

std::string label(const Corridor& corridor) { return "corridor " + quote(corridor.name); }

Result<void> perform(const Corridor& corridor, Draft& draft) {
  const FeatureStack& features = draft.content.features;
  const std::size_t place = place_of(features, corridor.name);
  // Moving a point leaves stations between millimetres, and users see them rounded. Laying what
  // they see must not move the line's spans and tables to those.
  const Alignment* laid = place < features.size() ? features[place]->alignment() : nullptr;
  if (laid != nullptr && laid->corridor.points == corridor.points &&
      counted_with_equations(laid->corridor) == corridor)
    return {};
  BERM_TRY(require_ground_to_fit(corridor, draft.content));
  return lay_corridor(make_corridor(corridor, site_at(place, draft)), draft.content);
}

std::string label(const MovePoint& move) { return "move a point of " + quote(move.name); }

Result<void> perform(const MovePoint& move, Draft& draft) {
  const Result<std::size_t> place = find_corridor(draft.content.features, move.name);
  BERM_TRY(place);
  return lay_corridor(
      make_corridor(*draft.content.features[*place]->alignment(), move, site_at(*place, draft)),
      draft.content);
}

std::string label(const Plate& plate) { return "plate " + quote(plate.name); }

Result<void> perform(const Plate& plate, Draft& draft) {
  const auto made = make_plate(plate);
  BERM_TRY(made);
  const Vec2 posts = extent((*made)->info().area) * (1 / draft.content.grid.spacing);
  return lay(*made, (posts.x + tile_cells) * (posts.y + tile_cells), draft.content);
}

std::string label(const Remove& remove) { return "remove " + quote(remove.name); }

Result<void> perform(const Remove& remove, Draft& draft) {
  const Result<std::size_t> place = find_feature(draft.content.features, remove.name);
  BERM_TRY(place);
  draft.content.features.erase(draft.content.features.begin() +
                               static_cast<std::ptrdiff_t>(*place));
  return {};
}

std::string label(const Rename& rename) { return "rename " + quote(rename.name); }

Result<void> perform(const Rename& rename, Draft& draft) {
  FeatureStack& features = draft.content.features;
  const Result<std::size_t> place = find_feature(features, rename.name);
  BERM_TRY(place);
  BERM_TRY(require_name("\"to\"", rename.to));
  if (rename.to == rename.name) return {};
  if (place_of(features, rename.to) < features.size()) {
    return fail(ErrorCode::already_exists, "another feature is named {}; choose another name",
                quote(rename.to));
  }
  features[*place] = features[*place]->renamed(rename.to);
  return {};
}

std::string label(const Reorder& reorder) { return "reorder " + quote(reorder.name); }

Result<void> perform(const Reorder& reorder, Draft& draft) {
  FeatureStack& features = draft.content.features;
  const Result<std::size_t> place = find_feature(features, reorder.name);
  BERM_TRY(place);
  if (reorder.index >= features.size())
    return fail("\"index\" is {}; it must be from 0 to {}", reorder.index, features.size() - 1);
  for (std::size_t at = *place; at < reorder.index; ++at) std::swap(features[at], features[at + 1]);
  for (std::size_t at = *place; at > reorder.index; --at) std::swap(features[at], features[at - 1]);
  return {};
}

Result<std::size_t> find_feature(const FeatureStack& features, std::string_view name) {
  if (const std::size_t place = place_of(features, name); place < features.size()) return place;
  std::vector<std::string_view> names;
  for (const auto& feature : features) names.emplace_back(feature->info().name);
  return fail(ErrorCode::not_found, "no feature is named {}; {}", quote(name),
              suggest(name, names));
}

Result<std::size_t> find_corridor(const FeatureStack& features, std::string_view name) {
  Result<std::size_t> place = find_feature(features, name);
  if (!place || features[*place]->alignment() != nullptr) return place;
  return fail("{} is a plate, and only a corridor has stations", quote(name));
}

}  // namespace berm
