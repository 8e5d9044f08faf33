#include "features/feature.hpp"

#include <algorithm>

#include <berm/limits.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {

Result<Edit> Feature::as_edit() const {
  return fail("{} is a {}, which no edit lays", quote(info().name), info().kind);
}

Result<SharedFeature> Feature::renamed(const std::string& /*name*/) const {
  return fail("{} is a {}, which cannot be renamed", quote(info().name), info().kind);
}

Error Feature::has_no_line() const {
  return fail("{} is a {}, and only a line has stations", quote(info().name), info().kind);
}

Result<SharedFeature> Feature::moved(const MovePoint& /*move*/,
                                     const BuildingSite& /*site*/) const {
  return has_no_line();
}

Result<std::vector<Station>> Feature::stations(double /*step*/) const { return has_no_line(); }

Result<std::optional<TightestCurve>> Feature::tightest_curve() const { return has_no_line(); }

bool Feature::reaches(const Area& area) const { return overlap(area, info().area); }

double Feature::posts_reached(double spacing) const {
  const Vec2 posts = extent(info().area) * (1 / spacing);
  return (posts.x + tile_cells) * (posts.y + tile_cells);
}

void Feature::describe(const Area& area, ByteWriter& out) const {
  if (reaches(area)) out.put(hash());
}

Result<std::vector<Wall>> Feature::walls(const BuildingSite& /*site*/) const {
  return std::vector<Wall>();
}

Result<void> Feature::build(const BuildingSite& /*site*/, const BuildScope& /*scope*/,
                            std::vector<Structure>& /*structures*/) const {
  return {};
}

Result<SharedFeature> load_feature(FeatureKinds kinds, const Archive& archive, const Hash& hash) {
  const Result<Record> record = archive.record(hash);
  BERM_TRY(record);
  const auto number = ByteReader(record->payload).get<std::uint8_t>();
  const auto kind = std::ranges::find(kinds, number, &FeatureKind::number);
  if (kind != kinds.end()) return kind->load(archive, *record);
  return fail(ErrorCode::newer_version,
              "it has a kind of feature that this version of Berm lacks; use a newer one");
}

Area with_tolerance(const Area& area) { return grown(area, to_metres(2)); }

std::string_view name_of(Span::Kind kind) { return name_in({"tunnel", "bridge"}, kind); }
std::string_view name_of(Corridor::Running running) {
  return name_in({"track", "road", "none"}, running);
}
std::string_view name_of(Junction::Kind kind) {
  return name_in({"junction", "turnout", "level_crossing", "overpass"}, kind);
}
std::string_view name_of(Conflict::Kind kind) {
  return name_in({"clearance", "step", "buried", "overlap", "no_ground", "ramp", "rails", "water"},
                 kind);
}
std::string_view name_of(Wall::Kind kind) {
  return name_in({"retaining", "face", "abutment", "portal_fold"}, kind);
}
std::string_view name_of(Wall::Side side) { return name_in({"left", "right", "across"}, side); }

std::string_view name_of(Structure::Material material) {
  return name_in(
      {"ballast", "sleeper", "rail", "asphalt", "marking", "masonry", "concrete", "lining"},
      material);
}

std::vector<Area> parts_reached(const Area& area, std::span<const Feature* const> features,
                                double margin, double side) {
  std::vector<Area> parts;
  for (std::vector<Area> waiting{area}; !waiting.empty();) {
    const Area next = waiting.back();
    waiting.pop_back();
    const auto reaches = [&](const Feature* feature) {
      return feature->reaches(grown(next, margin));
    };
    if (std::ranges::none_of(features, reaches)) continue;
    const Vec2 size = extent(next);
    if (std::max(size.x, size.y) <= side) {
      parts.push_back(next);
      continue;
    }
    const Vec2 half = size.x > size.y ? Vec2{size.x / 2, 0} : Vec2{0, size.y / 2};
    waiting.insert(waiting.end(), {{next.min + half, next.max}, {next.min, next.max - half}});
  }
  return parts;
}

std::vector<TileKey> tiles_reached(const Feature& feature, const Grid& grid, const Area& limit) {
  std::vector<TileKey> tiles;
  const Area held = shared(with_tolerance(feature.info().area), limit);
  if (is_empty(held)) return tiles;
  // A tile has the first posts of its neighbours to the north and east.
  const PostBox box = grown(posts_around(grid, held), 1);
  int top = 0;
  while (top < limits::level && tiles_owning(box, top).count() > 4) ++top;
  std::vector<TileKey> open;
  const TileBox first = tiles_owning(box, top);
  open.reserve(first.count());
  for (std::int64_t index = 0; index < first.count(); ++index) open.push_back(first[index]);
  while (!open.empty()) {
    const TileKey key = open.back();
    open.pop_back();
    const Area area = area_of(grid, box_of(key));
    if (!overlap(area, limit) || !feature.reaches(area)) continue;
    if (key.level == 0) {
      tiles.push_back(key);
    } else {
      for (int quadrant = 0; quadrant < 4; ++quadrant) open.push_back(child_of(key, quadrant));
    }
  }
  return tiles;
}

}  // namespace berm
