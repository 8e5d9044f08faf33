#include "earthworks/feature.hpp"

#include <berm/limits.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "earthworks/corridor.hpp"
#include "earthworks/plate.hpp"

namespace berm {

Result<std::shared_ptr<const Feature>> Feature::load(const Archive& archive, const Hash& hash) {
  const Result<Record> record = archive.record(hash);
  BERM_TRY(record);
  switch (ByteReader(record->payload).get<Kind>()) {
    case Kind::corridor:
      return load_corridor(archive, *record);
    case Kind::plate:
      return load_plate(*record);
  }
  return fail(ErrorCode::newer_version,
              "it has a kind of feature that this version of Berm lacks; use a newer one");
}

std::string_view name_of(Span::Kind kind) { return name_in({"tunnel", "bridge"}, kind); }
std::string_view name_of(Wall::Kind kind) {
  return name_in({"retaining", "face", "abutment", "portal_fold"}, kind);
}
std::string_view name_of(Wall::Side side) { return name_in({"left", "right", "across"}, side); }

std::string_view name_of(Structure::Material material) {
  return name_in(
      {"ballast", "sleeper", "rail", "asphalt", "marking", "masonry", "concrete", "lining"},
      material);
}

std::vector<TileKey> tiles_reached(const Feature& feature, const Grid& grid, const Area& limit) {
  constexpr int top = limits::level;
  std::vector<TileKey> open{{-1, -1, top}, {0, -1, top}, {-1, 0, top}, {0, 0, top}};
  std::vector<TileKey> tiles;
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
