// Each tile and each chunk has a body for each material in it, so that friction needs no callback.

#include <algorithm>
#include <cmath>
#include <list>
#include <set>
#include <utility>

#include "solid.hpp"

namespace berm {
namespace {

constexpr double most_tiles = 4096;

/// Of level 0: x and y.
using Square = std::array<std::int32_t, 2>;
using Solids = std::list<Solid>;

/// Sorts triangles by what they are made of. Each vertex is kept once in each soup.
class Sorter {
 public:
  explicit Sorter(Vec3 origin) : origin_(origin) {}

  /// `body_of` takes a triangle's first vertex.
  template <class Shape, class BodyOf>
  void add(const Shape& shape, BodyOf body_of) {
    std::map<BulletBody, std::vector<int>> numbers;
    const auto moved = [&](float at, double Vec3::* axis) {
      return static_cast<float>(shape.origin.*axis - origin_.*axis + at);
    };
    for (std::size_t first = 0; first < shape.indices.size(); first += 3) {
      const BulletBody body = body_of(shape.indices[first]);
      Soup& soup = soups_[body];
      std::vector<int>& own = numbers.try_emplace(body, shape.positions.size(), -1).first->second;
      for (const auto vertex : std::span(shape.indices).subspan(first, 3)) {
        if (own[vertex] < 0) {
          const auto [x, y, z] = shape.positions[vertex];
          own[vertex] = static_cast<int>(soup.positions.size());
          soup.positions.push_back({moved(x, &Vec3::x), moved(y, &Vec3::y), moved(z, &Vec3::z)});
        }
        soup.indices.push_back(own[vertex]);
      }
    }
  }

  Vec3 origin() const { return origin_; }
  std::map<BulletBody, Soup>& soups() { return soups_; }

 private:
  Vec3 origin_;
  std::map<BulletBody, Soup> soups_;
};

bool share_ground(const Area& a, const Area& b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

}  // namespace

class BulletCollision::Keeper {
 public:
  Keeper(const World& world, btDynamicsWorld& physics, BulletSettings settings)
      : world_(world),
        physics_(physics),
        settings_(std::move(settings)),
        ground_(world.snapshot()) {}

  Result<Built> update(std::span<const Area> areas) {
    double tiles = 0;
    for (const auto& [min, max] : areas) {
      const bool is_sound = min.x <= max.x && min.y <= max.y &&
                            std::max({-min.x, -min.y, max.x, max.y}) <= limits::coordinate;
      if (!is_sound) return Error{"an area is empty, or beyond the limit of coordinates"};
      tiles += ((max.x - min.x) / tile_size() + 1) * ((max.y - min.y) / tile_size() + 1);
    }
    if (tiles > most_tiles) {
      return Error{"the areas hold more than 4096 tiles; keep to the ground about what moves",
                   ErrorCode::limit};
    }
    if (const Result<void> followed = follow_journal(); !followed) return followed.error();

    const auto near = keys_in(areas, tile_size());
    if (!near) return near.error();
    const auto& [near_tiles, near_chunks] = *near;
    std::erase_if(tiles_,
                  [&kept = near_tiles](const auto& entry) { return !kept.contains(entry.first); });
    std::erase_if(chunks_,
                  [&kept = near_chunks](const auto& entry) { return !kept.contains(entry.first); });
    const auto wanted = keys_in(areas, 0);
    if (!wanted) return wanted.error();
    const auto& [wanted_tiles, wanted_chunks] = *wanted;
    Built built;
    if (const Result<void> done = build(wanted_tiles, tiles_, built.tiles); !done)
      return done.error();
    if (const Result<void> done = build(wanted_chunks, chunks_, built.chunks); !done)
      return done.error();
    return built;
  }

  void shift_origin(Vec3 origin) {
    settings_.origin = origin;
    const auto place = [&](auto& all) {
      for (auto& [key, solids] : all) {
        for (Solid& solid : solids) solid.place(origin);
      }
    };
    place(tiles_);
    place(chunks_);
  }

  std::optional<BulletBody> body_of(const btCollisionObject& object) const {
    std::optional<BulletBody> found;
    const auto search = [&](const auto& all) {
      for (const auto& [key, solids] : all) {
        for (const Solid& solid : solids) found = &solid.object() == &object ? solid.body() : found;
      }
    };
    search(tiles_);
    search(chunks_);
    return found;
  }

 private:
  double tile_size() const { return ground_.grid().spacing * tile_cells; }

  Area area_of(Square square) const {
    const Vec2 origin = ground_.grid().origin;
    const auto corner = [&](int step) {
      return Vec2{origin.x + (square[0] + step) * tile_size(),
                  origin.y + (square[1] + step) * tile_size()};
    };
    return {corner(0), corner(1)};
  }

  Result<std::pair<std::set<Square>, std::set<ChunkKey>>> keys_in(std::span<const Area> areas,
                                                                  double margin) const {
    std::pair<std::set<Square>, std::set<ChunkKey>> keys;
    const auto index = [&](Vec2 at, double Vec2::* axis) {
      return static_cast<std::int32_t>(
          std::floor((at.*axis - ground_.grid().origin.*axis) / tile_size()));
    };
    for (const auto& [min, max] : areas) {
      const Area area{{min.x - margin, min.y - margin}, {max.x + margin, max.y + margin}};
      const Result<std::vector<ChunkKey>> chunks = ground_.find_chunks(area);
      if (!chunks) return chunks.error();
      keys.second.insert(chunks->begin(), chunks->end());
      for (std::int32_t y = index(area.min, &Vec2::y);
           ground_.has_ground() && y <= index(area.max, &Vec2::y); ++y) {
        for (std::int32_t x = index(area.min, &Vec2::x); x <= index(area.max, &Vec2::x); ++x)
          keys.first.insert({x, y});
      }
    }
    return keys;
  }

  template <class Key, class IsStale>
  static void drop(std::map<Key, Solids>& all, IsStale is_stale) {
    std::erase_if(all, [&](const auto& entry) {
      if (!is_stale(entry.first)) return false;
      for (const Solid& solid : entry.second) solid.wake_neighbours();
      return true;
    });
  }

  Result<void> follow_journal() {
    const std::vector<Change> changes = world_.changes_since(cursor_);
    const Snapshot earlier = std::exchange(ground_, world_.snapshot().surface(settings_.surface));
    for (const Change& change : changes)
      drop(tiles_, [&](Square square) { return share_ground(area_of(square), change.area); });
    if (earlier.sequence() == ground_.sequence()) return {};
    const Result<std::vector<ChunkKey>> changed = ground_.changed_chunks(earlier);
    drop(chunks_,
         [&](ChunkKey key) { return !changed || std::ranges::binary_search(*changed, key); });
    return changed ? Result<void>() : changed.error();
  }

  Result<Sorter> triangles_of(Square square) const {
    const Result<Mesh> mesh = ground_.mesh({{square[0], square[1]}}, {.normals = false});
    if (!mesh) return mesh.error();
    const Result<std::vector<Structure>> structures = ground_.structures(area_of(square));
    if (!structures) return structures.error();
    Sorter sorter(mesh->origin);
    // A triangle starts at its cell's south-west post.
    sorter.add(*mesh, [&](std::size_t post) {
      return BulletBody{mesh->classes.empty() ? GroundClass::soil : mesh->classes[post][3]};
    });
    for (const Structure& structure : *structures) {
      sorter.add(structure, [&](std::size_t /*vertex*/) {
        return BulletBody{.structure = structure.material};
      });
    }
    return sorter;
  }

  Result<Sorter> triangles_of(ChunkKey key) const {
    const Result<ChunkMeshes> meshes = ground_.block_meshes(key);
    if (!meshes) return meshes.error();
    const auto& [still, animated] = *meshes;
    Sorter sorter(still ? still->origin : animated ? animated->origin : Vec3{});
    const auto add = [&](const BlockMesh& mesh) {
      sorter.add(mesh,
                 [&](std::size_t vertex) { return BulletBody{.block_type = mesh.types[vertex]}; });
    };
    if (still) add(*still);
    if (animated) add(*animated);
    return sorter;
  }

  template <class Key>
  Result<void> build(const std::set<Key>& wanted, std::map<Key, Solids>& all, std::size_t& count) {
    for (const Key& key : wanted) {
      if (all.contains(key)) continue;
      Result<Sorter> sorter = triangles_of(key);
      if (!sorter) return sorter.error();
      Solids& solids = all[key];
      ++count;
      for (auto& [body, soup] : sorter->soups()) {
        const std::optional<PhysicalMaterial> material =
            settings_.material(body, ground_.block_set());
        if (material) {
          solids
              .emplace_back(std::move(soup), sorter->origin(), body, *material, physics_,
                            settings_.origin)
              .wake_neighbours();
        }
      }
    }
    return {};
  }

  const World& world_;
  btDynamicsWorld& physics_;
  BulletSettings settings_;
  Snapshot ground_;
  Cursor cursor_{ground_.sequence(),
                 static_cast<std::uint16_t>(
                     changed::heights | changed::ground_class | changed::holes | changed::features |
                     (settings_.surface == Surface::top ? changed::cover : 0) |
                     (settings_.surface == Surface::water ? changed::water : 0)),
                 Cursor::Entries::full_detail};
  std::map<Square, Solids> tiles_;
  std::map<ChunkKey, Solids> chunks_;
};

BulletCollision::BulletCollision(const World& world, btDynamicsWorld& physics,
                                 BulletSettings settings)
    : keeper_(std::make_unique<Keeper>(world, physics, std::move(settings))) {}
BulletCollision::BulletCollision(BulletCollision&& other) noexcept = default;
BulletCollision& BulletCollision::operator=(BulletCollision&& other) noexcept = default;
BulletCollision::~BulletCollision() = default;

Result<BulletCollision::Built> BulletCollision::update(std::span<const Area> areas) {
  return keeper_->update(areas);
}
void BulletCollision::shift_origin(Vec3 origin) { keeper_->shift_origin(origin); }
std::optional<BulletBody> BulletCollision::body_of(const btCollisionObject& object) const {
  return keeper_->body_of(object);
}

}  // namespace berm
