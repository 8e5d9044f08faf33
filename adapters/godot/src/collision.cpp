// Streams collision round some bodies, apart from the picture, so that it is there with no camera
// and can be waited for.
//
// Godot's height maps would be quick to make, but Jolt rounds their heights and Godot's own physics
// lets some rays through them. A shape of a whole tile's triangles takes longer than a frame
// allows. So each tile is cut into small pieces. Those that a body may touch are made at once, and
// the rest one to a step. After an edit, only pieces whose triangles differ are made again.

#include <algorithm>
#include <cmath>
#include <map>

#include "classes.hpp"
#include "script_host.hpp"

namespace berm::godot {
namespace {

constexpr int pieces_across = 4;

struct Piece {
  /// Three corners for each triangle, from the tile's corner in plan.
  std::vector<Vector3> faces;
  Area bounds{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  bool is_shown = false;
};

struct CutTile {
  Vec2 corner;
  std::array<Piece, std::size_t{pieces_across} * pieces_across> pieces{};
};

using TilePlace = std::pair<std::int32_t, std::int32_t>;

Area square_round(Vec2 middle, double reach) {
  return {{middle.x - reach, middle.y - reach}, {middle.x + reach, middle.y + reach}};
}

/// How far a square round a point must reach to touch an area.
double reach_to(const Area& area, Vec2 point) {
  return std::max(
      {area.min.x - point.x, point.x - area.max.x, area.min.y - point.y, point.y - area.max.y});
}

/// Gives each triangle in Godot's axes, from a corner in plan.
void visit_triangles(const std::vector<Collider>& colliders, Vec2 corner, auto visit) {
  for (const Collider& own : colliders) {
    const auto at = [&](std::size_t index) {
      const auto [x, y, z] = own.positions[own.indices[index]];
      return within(corner, {own.origin.x + x, own.origin.y + y, own.origin.z + z});
    };
    for (std::size_t first = 0; first < own.indices.size(); first += 3)
      visit(std::array{at(first + 2), at(first + 1), at(first)});
  }
}

CutTile cut(const StreamedTile& tile) {
  CutTile all{tile.area.min};
  const double side = (tile.area.max.x - tile.area.min.x) / pieces_across;
  const auto place = [&](float sum) {
    return std::clamp(static_cast<int>(sum / 3 / side), 0, pieces_across - 1);
  };
  visit_triangles(tile.colliders, all.corner, [&](const std::array<Vector3, 3>& corners) {
    const auto [a, b, c] = corners;
    Piece& piece = all.pieces[place(-a.z - b.z - c.z) * pieces_across + place(a.x + b.x + c.x)];
    auto& [low, high] = piece.bounds;
    for (const Vector3 corner : corners) {
      piece.faces.push_back(corner);
      const Vec2 at{all.corner.x + corner.x, all.corner.y - corner.z};
      low = {std::min(low.x, at.x), std::min(low.y, at.y)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
  });
  return all;
}

class Collision final : public ScriptHost {
 public:
  static constexpr const char* name = "BermNativeCollision";

  Result<void> begin(const WorldHandle* world) {
    return start(*world, {.view_distance = 1,
                          .least_move = 0,
                          .budget = {0.0004, 1},
                          .first_budget = {0.0004, 1},
                          .memory = SIZE_MAX / 2,
                          .block_distance = 0,
                          .parts = {.ground = GroundForm::none, .colliders = true}});
  }

  /// A body needs all within `needed` metres before the next step, and gets the rest as it is
  /// built.
  Variant add_body(Vector3 position, double needed, double wanted) {
    bodies_.push_back({position, needed, std::max(needed, wanted)});
    return {};
  }

  /// For the bodies that were added since the last call. It gives whether the world has changed.
  /// With no time to spare, it makes only what is needed.
  Result<Variant> update(const Variant& script, bool has_time) {
    bool has_changed = false;
    const Result<void> done = with(script, [&](Streamer& streamer) -> Result<void> {
      const Snapshot now = open().world.snapshot();
      has_changed = std::exchange(hash_, now.hash()) != now.hash();
      grid_ = now.grid();
      const bool is_urgent = has_changed || std::ranges::any_of(bodies_, [&](const Body& body) {
                               return lacks_any(streamer, body);
                             });
      Result<void> streamed = streamer.set_collision_areas(wanted_areas());
      if (streamed) streamed = is_urgent ? streamer.finish({}) : streamer.tick({}, 0);
      retire_tiles();
      show_pieces(is_urgent, has_time);
      return streamed;
    });
    bodies_.clear();
    if (!done) return done.error();
    return Variant(has_changed);
  }

  Result<void> create(const StreamedTile& tile) override {
    if (tile.wants_collider) tiles_.emplace(TilePlace{tile.key.x, tile.key.y}, cut(tile));
    return {};
  }

  void remove(TileKey key) override {
    if (key.level == 0) retired_.insert(tiles_.extract({key.x, key.y}));
  }

  Result<void> create_chunk(const StreamedChunk& chunk) override {
    const Vec3 origin = chunk.colliders.empty() ? Vec3{} : chunk.colliders.front().origin;
    std::vector<Vector3> faces;
    visit_triangles(chunk.colliders, {origin.x, origin.y},
                    [&](const std::array<Vector3, 3>& corners) {
                      faces.insert(faces.end(), corners.begin(), corners.end());
                    });
    give(key_of(chunk.key), {origin.x, origin.y}, faces);
    return {};
  }

 private:
  struct Body {
    Vector3 position;
    double needed;
    double wanted;
  };

  static Variant key_of_piece(TilePlace place, std::size_t index) {
    return Vector3i{place.first, place.second, static_cast<int>(index)};
  }

  Vec2 place_of(const Body& body) const { return open().origin->in_plan(body.position); }

  /// They move in steps, so that the streamer plans again only now and then.
  std::vector<Area> wanted_areas() const {
    std::vector<Area> areas(bodies_.size());
    std::ranges::transform(bodies_, areas.begin(), [&](const Body& body) {
      const auto [x, y] = place_of(body);
      return square_round({std::round(x / 8) * 8, std::round(y / 8) * 8},
                          std::ceil(body.wanted / 8) * 8 + 4);
    });
    return areas;
  }

  void visit_places(const Area& area, auto visit) const {
    const auto index = [&](double metres, double origin) {
      return static_cast<std::int32_t>(
          std::clamp(std::floor((metres - origin) / (grid_.spacing * tile_cells)), -1e9, 1e9));
    };
    for (int y = index(area.min.y, grid_.origin.y); y <= index(area.max.y, grid_.origin.y); ++y) {
      for (int x = index(area.min.x, grid_.origin.x); x <= index(area.max.x, grid_.origin.x); ++x)
        visit(TilePlace{x, y});
    }
  }

  bool lacks_any(const Streamer& streamer, const Body& body) const {
    const Area area = square_round(place_of(body), body.needed);
    const std::array corners{area.min, area.max, Vec2{area.min.x, area.max.y},
                             Vec2{area.max.x, area.min.y}};
    bool lacks =
        std::ranges::any_of(corners, [&](Vec2 corner) { return !streamer.has_blocks_at(corner); });
    visit_places(area, [&](TilePlace place) { lacks = lacks || !tiles_.contains(place); });
    return lacks;
  }

  /// A tile that has come again keeps its pieces that are the same.
  void retire_tiles() {
    for (const auto& [place, old] : std::exchange(retired_, {})) {
      const auto now = tiles_.find(place);
      for (std::size_t index = 0; index < old.pieces.size(); ++index) {
        if (!old.pieces[index].is_shown) continue;
        if (now != tiles_.end() && now->second.pieces[index].faces == old.pieces[index].faces) {
          now->second.pieces[index].is_shown = true;
        } else {
          tell("remove_part", {key_of_piece(place, index)});
        }
      }
    }
  }

  /// Those that are needed, and then the nearest of those that are only wanted; or all of them.
  void show_pieces(bool shows_all, bool has_time) {
    std::optional<std::tuple<double, TilePlace, std::size_t>> nearest;
    bool has_shown = false;
    for (const Body& body : bodies_) {
      const Vec2 middle = place_of(body);
      visit_places(square_round(middle, body.wanted), [&](TilePlace place) {
        const auto tile = tiles_.find(place);
        for (std::size_t index = 0; tile != tiles_.end() && index < tile->second.pieces.size();
             ++index) {
          const Piece& piece = tile->second.pieces[index];
          const std::tuple candidate{reach_to(piece.bounds, middle), place, index};
          if (piece.is_shown || std::get<0>(candidate) > body.wanted) continue;
          if (shows_all || std::get<0>(candidate) <= body.needed) {
            show_piece(place, index);
            has_shown = true;
          } else {
            nearest = std::min(nearest.value_or(candidate), candidate);
          }
        }
      });
    }
    if (nearest && has_time && !has_shown) show_piece(std::get<1>(*nearest), std::get<2>(*nearest));
  }

  void show_piece(TilePlace place, std::size_t index) {
    CutTile& tile = tiles_.at(place);
    tile.pieces[index].is_shown = true;
    give(key_of_piece(place, index), tile.corner, tile.pieces[index].faces);
  }

  void give(const Variant& key, Vec2 corner, const std::vector<Vector3>& faces) const {
    Variant part = part_at(corner);
    part.set("faces", Variant::packed(faces, "to_vector3_array"));
    tell("prepare_part", {key, part});
    tell("show_part", {key});
  }

  std::vector<Body> bodies_;
  Hash hash_{};
  Grid grid_{};
  std::map<TilePlace, CutTile> tiles_;
  /// Those that the streamer has removed in this step.
  std::map<TilePlace, CutTile> retired_;
};

}  // namespace

void expose_collision() {
  Exposed<Collision>()
      .add<&Collision::begin>("begin")
      .add<&Collision::add_body>("add_body")
      .add<&Collision::update>("update");
}

}  // namespace berm::godot
