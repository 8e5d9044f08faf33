#include <cmath>
#include <utility>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "generate/recipe.hpp"
#include "generate/recipe_fields.hpp"
#include "generate/rules.hpp"

namespace berm {
namespace {

/// The least distance between two values that a recipe divides by.
constexpr double least_run = 0.001;

/// Checks each member against its limits, and then the members of a part against each other.
class RecipeChecker {
 public:
  RecipeChecker(bool has_biome, bool has_rooms) : has_biome_(has_biome), has_rooms_(has_rooms) {}

  template <class Part>
  Result<void> check_part(Part& part) {
    Result<void> status;
    each_field(part, [&](std::string_view key, auto& member, Limits limits) {
      if (status) status = this->check(key, quote(key), member, limits);
    });
    if constexpr (requires { part.fade; }) {
      if (status && part.fade && std::abs((*part.fade)[1] - (*part.fade)[0]) < least_run)
        return fail("\"fade\" starts and ends at {}; give two heights", (*part.fade)[0]);
    }
    return status ? check_together(part) : status;
  }

 private:
  /// `name` is how a message calls it.
  template <class T>
  Result<void> check(std::string_view key, const std::string& name, T& value, Limits limits) {
    if constexpr (std::is_enum_v<T>) {
      return require_range(name, static_cast<int>(value), 0,
                           static_cast<double>(names_of(value).size() - 1));
    } else if constexpr (std::is_arithmetic_v<T>) {
      return require_range(name, static_cast<double>(value), limits.least, limits.most);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return value.empty() ? Result<void>() : require_name(name, value);
    } else if constexpr (is_pair<T>) {
      auto& [first, second] = value;
      BERM_TRY(check(key, name, first, limits));
      return check(key, name, second, limits);
    } else if constexpr (is_optional<T>) {
      return value ? check(key, name, *value, limits) : Result<void>();
    } else if constexpr (is_list<T>) {
      if (value.size() > limits.longest) {
        return fail(ErrorCode::limit, "there are {} {}; the limit is {}", value.size(), key,
                    limits.longest);
      }
      for (std::size_t i = 0; i < value.size(); ++i) {
        BERM_TRY(check(key, item_of(key, i), value[i], limits));
      }
      return {};
    } else if constexpr (std::is_same_v<T, Layer>) {
      return std::visit([&](auto& layer) { return this->check(key, name, layer, limits); }, value);
    } else {
      const bool had_biome = std::exchange(has_biome_, has_biome_ && key != "biome");
      const Result<void> sound = check_part(value);
      has_biome_ = had_biome;
      return sound ? sound : within(name, sound.error());
    }
  }

  static Result<void> check_together(const auto& /*part*/) { return {}; }

  Result<void> check_together(const Mask& mask) const {
    if (std::abs(mask.to - mask.from) < least_run)
      return fail("\"from\" and \"to\" are both {}; move one", mask.from);
    if (!mask.wavelength && !has_biome_)
      return fail("there is no biome for it to follow; give it a \"wavelength\"");
    return {};
  }

  static Result<void> check_together(const Curve& curve) {
    BERM_TRY(
        require_range("the number of \"points\"", static_cast<double>(curve.points.size()), 2, 16));
    for (std::size_t i = 1; i < curve.points.size(); ++i) {
      if (curve.points[i][0] - curve.points[i - 1][0] < least_run)
        return fail("point {} does not start above point {}; list them from low to high", i + 1, i);
    }
    return {};
  }

  static Result<void> check_together(const Band& band) {
    if (band.from > band.to) return fail("\"from\" is above \"to\"; swap them");
    return {};
  }

  Result<void> check_together(const Rule& rule) const {
    if (rule.paint.empty() && !rule.ground_class)
      return fail("it does nothing; give it a \"paint\" or a \"class\"");
    return check_bands(rule);
  }

  Result<void> check_together(const ScatterRule& rule) const {
    if (rule.type.empty()) return fail("\"type\" is missing");
    if (rule.scale[0] > rule.scale[1]) return fail("\"scale\" runs backward; give the least first");
    return check_bands(rule);
  }

  static Result<void> check_together(const InstanceType& type) {
    return require_name("\"name\"", type.name);
  }

  static Result<void> check_together(const Recipe& recipe) {
    std::vector<std::string> types;
    for (const InstanceType& type : recipe.instance_types) {
      if (std::ranges::find(types, type.name) != types.end())
        return fail("two instance types are named {}; rename one", quote(type.name));
      types.push_back(type.name);
    }
    const RuleBook rules(recipe.rules);
    for (std::size_t i = 0; i < recipe.scatters.size(); ++i) {
      const ScatterRule& rule = recipe.scatters[i];
      Result<std::size_t> found = find_name("instance type", rule.type, types);
      if (found && !rule.paint.empty())
        found = find_name("paint layer", rule.paint, rules.paint_layers());
      if (!found) return within(item_of("scatters", i), found.error());
    }
    return {};
  }

  Result<void> check_bands(const auto& rule) const {
    if ((rule.cluster || rule.room || rule.path) && !has_rooms_)
      return fail("it has a band for a zone, and the recipe has no \"rooms\"");
    if (rule.biome && !has_biome_)
      return fail("it has a \"biome\" band, and the recipe has no \"biome\"");
    return {};
  }

  static Result<void> check_together(const LayoutSettings& settings) {
    if (settings.rooms_in_a_cluster[0] > settings.rooms_in_a_cluster[1])
      return fail("\"rooms_in_a_cluster\" runs backward; give the fewest first");
    if (settings.room_size[0] > settings.room_size[1])
      return fail("\"room_size\" runs backward; give the least first");
    return {};
  }

  static Result<void> check_together(const Layout& layout) {
    for (std::size_t i = 0; i < layout.rooms.size(); ++i) {
      const std::size_t index = layout.rooms[i].cluster;
      if (index >= std::max<std::size_t>(1, layout.clusters.size())) {
        return fail(
            "room {}: \"cluster\" is {}; it must be an index from 0 into the {} \"clusters\"",
            i + 1, index, layout.clusters.size());
      }
    }
    for (std::size_t i = 0; i < layout.paths.size(); ++i) {
      const Path& path = layout.paths[i];
      if (std::max(path.from, path.to) >= layout.rooms.size()) {
        return fail("path {}: \"{}\" is {}; it must be an index from 0 into the {} \"rooms\"",
                    i + 1, path.from > path.to ? "from" : "to", std::max(path.from, path.to),
                    layout.rooms.size());
      }
      if (path.points.size() == 1)
        return fail("path {}: \"points\" has 1; give none, or 2 or more", i + 1);
    }
    return {};
  }

  bool has_biome_;
  bool has_rooms_;
};

}  // namespace

Result<void> validate(Recipe recipe) {
  return RecipeChecker(recipe.biome.has_value(), recipe.rooms.has_value()).check_part(recipe);
}

Result<void> validate(InstanceType type) { return RecipeChecker(false, false).check_part(type); }

Result<void> validate(ScatterRule rule, bool has_biome, bool has_rooms) {
  return RecipeChecker(has_biome, has_rooms).check_part(rule);
}

}  // namespace berm
