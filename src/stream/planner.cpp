// Each delivered tile is judged against every viewer, and wishes to be split, merged or rebuilt.
// Wishes are granted from the nearest. Each becomes one swap, with the neighbours whose stitching
// it changes. If the tiles would not fit in memory, the allowed error is raised for all of them,
// and lowered again once there is room.

#include "stream/planner.hpp"

#include <algorithm>

#include <berm/limits.hpp>

#include "base/vectors.hpp"

namespace berm {
namespace {

/// A tile is merged only once its error is this much below what splits it.
constexpr double hysteresis = 1.25;

/// In view distances: where roots are added ahead of need, and where they are taken away.
constexpr double roots_come_within = 1.15;
constexpr double roots_go_beyond = 1.4;

/// With normals, and nothing else that can be left out.
constexpr std::size_t usual_mesh_bytes = 150'000;

/// A root is at least as wide as the view distance, so a viewer needs few.
int top_level_for(const Grid& grid, double view_distance) {
  int level = 0;
  while (level < limits::level - max_stitch && spacing_at(grid, level) * tile_cells < view_distance)
    ++level;
  return level;
}

bool is_like(const Viewer& now, const Viewer& last, double least_move) {
  constexpr double cosine_of_least_turn = 0.9962;
  const bool looks_alike =
      now.direction && last.direction
          ? dot(normalized(*now.direction), *last.direction) > cosine_of_least_turn
          : now.direction.has_value() == last.direction.has_value();
  const auto optics = [](const Viewer& viewer) {
    return std::tie(viewer.aspect, viewer.field_of_view, viewer.lines, viewer.pixel_error,
                    viewer.cell_pixels);
  };
  return looks_alike && length(now.eye - last.eye) <= least_move && optics(now) == optics(last);
}

}  // namespace

Planner::Planner(const StreamSettings& settings, DeliveredTiles& delivered, Snapshot ground)
    : settings_(settings),
      delivered_(delivered),
      ground_(std::move(ground)),
      grid_(ground_.grid()),
      quadtree_(top_level_for(grid_, settings.view_distance + settings.least_move)) {}

std::size_t Planner::tile_limit() const {
  const std::size_t each =
      std::max(usual_mesh_bytes, delivered_.bytes() / std::max<std::size_t>(1, delivered_.tiles()));
  // The rest is for those on their way, and for splits that others make necessary.
  return settings_.memory / each * 4 / 5;
}

bool Planner::follow(std::span<const Viewer> viewers) {
  if (std::ranges::equal(viewers, eyes_, [&](const Viewer& viewer, const Eye& eye) {
        return is_like(viewer, eye.viewer(), settings_.least_move);
      }))
    return false;
  eyes_.clear();
  for (const Viewer& viewer : viewers) eyes_.emplace_back(viewer);

  return true;
}

double Planner::distance_to(const Area& area) const {
  double least = HUGE_VAL;
  for (const Eye& eye : eyes_) {
    const Vec2 gap = nearest_in(area, plan(eye.viewer().eye)) - plan(eye.viewer().eye);
    least = std::min(least, dot(gap, gap));
  }
  return std::sqrt(least);
}

template <class Visit>
void Planner::for_each_root_within(double distance, Visit visit) const {
  for (const Eye& eye : eyes_) {
    const Vec2 at = plan(eye.viewer().eye);
    const TileBox roots = tiles_covering(posts_around(grid_, grown({at, at}, distance)), top());
    for (std::int64_t i = 0; i < roots.count(); ++i) {
      if (distance_to(area_of(grid_, box_of(roots[i]))) <= distance) visit(roots[i]);
    }
  }
}

bool Planner::is_view_covered() const {
  bool is_covered = true;
  for_each_root_within(settings_.view_distance + settings_.least_move, [&](TileKey root) {
    is_covered = is_covered && delivered_.nodes().find(root) != nullptr;
  });
  return is_covered;
}

void Planner::drop_swaps() {
  for (const Swap& swap : swaps_) {
    for (const auto& [key, state] : swap.states) {
      const DeliveredTiles::Node* shown = delivered_.nodes().find(key);
      orders_.erase(key);
      if (shown == nullptr) {
        quadtree_.set(key, LodQuadtree::State::absent);
      } else {
        quadtree_.set(key, shown->is_leaf ? LodQuadtree::State::leaf : LodQuadtree::State::split);
        if (shown->is_leaf) orders_[key] = shown->order;
      }
    }
  }
  quadtree_.take_changes();
  swaps_.clear();
}

void Planner::plan_edits(Snapshot ground, std::span<const Change> changes) {
  ground_ = std::move(ground);
  // For each tile, whether its vertices may have moved.
  ByTile<bool> named;
  for (const Change& change : changes) {
    if (change.bits == changed::features) continue;
    const PostBox box = posts_around(grid_, change.area);
    const bool moves = (change.bits & (changed::heights | changed::cover | changed::water)) != 0;
    // Normals look one post further, and at a corner that may be a post of a coarser level.
    const auto is_near = [&](TileKey key, int coarser) {
      return !is_empty(shared(grown(box_of(key), std::int64_t{1} << (key.level + coarser)), box));
    };
    quadtree_.walk([&](TileKey key) { return is_near(key, max_stitch); },
                   [&](TileKey key, LodQuadtree::State state) {
                     if (is_near(key, state == LodQuadtree::State::leaf
                                          ? std::ranges::max(orders_[key].tile.coarser_at_corners)
                                          : 0))
                       named[key] |= moves;
                   });
  }

  std::vector<TileKey> repainted;
  std::size_t moved = 0;
  for (const auto& [key, moves] : named) {
    std::optional<Shape>& shape = delivered_.nodes()[key].shape;
    if (quadtree_.state(key) == LodQuadtree::State::split) {
      if (shape)
        shape->error = std::max(shape->error, hidden_error(View::of(ground_).content(), key));
    } else if (moves) {
      quadtree_.set(key, LodQuadtree::State::leaf);
      ++moved;
    } else {
      repainted.push_back(key);
    }
  }
  // Tiles that share moved vertices are replaced together. If there is no memory to hold them all
  // twice, the view starts again from its roots, unless something stands on it.
  if (moved + quadtree_.leaves() > tile_limit() * 5 / 4 && !settings_.collision_distance) {
    for (const TileKey root : std::vector(quadtree_.roots()))
      quadtree_.prune(root, LodQuadtree::State::leaf);
    repainted.clear();
  }
  end_swap(true);
  std::ranges::sort(repainted, {},
                    [&](TileKey key) { return distance_to(area_of(grid_, box_of(key))); });
  for (const TileKey key : repainted) {
    quadtree_.set(key, LodQuadtree::State::leaf);
    end_swap(true);
  }
}

void Planner::plan_roots() {
  const double view = settings_.view_distance + settings_.least_move;
  for (const TileKey root : std::vector(quadtree_.roots())) {
    const bool is_kept =
        settings_.keep_far_tiles && coarsening_ == 1 && quadtree_.leaves() < tile_limit();
    if (!is_kept && distance_to(area_of(grid_, box_of(root))) > view * roots_go_beyond)
      quadtree_.prune(root, LodQuadtree::State::absent);
  }
  for_each_root_within(view * roots_come_within, [&](TileKey root) {
    if (quadtree_.state(root) == LodQuadtree::State::absent) quadtree_.add_root(root);
  });
  end_swap();
}

bool Planner::wants_collider(TileKey key, double distance) const {
  return key.level == 0 && settings_.collision_distance &&
         distance <= *settings_.collision_distance + settings_.least_move;
}

std::optional<Planner::Want> Planner::want_of(TileKey key, const DeliveredTiles::Node& node,
                                              double distance) const {
  if (key.level == 0) {
    const bool differs = node.order.wants_collider ? !wants_collider(key, distance / hysteresis)
                                                   : wants_collider(key, distance);
    return differs ? std::optional(Want::rebuild) : std::nullopt;
  }
  const Shape shape = node.shape ? *node.shape
                                 : Shape{View::of(ground_).source().range(box_of(key)),
                                         spacing_at(grid_, key.level)};
  // What is split already is judged as if it were a little nearer.
  const double slack = node.is_leaf ? 1 : hysteresis;
  bool is_too_coarse = !shape.range.empty() && wants_collider({}, distance / slack);
  if (distance <= settings_.view_distance * slack) {
    for (const Eye& eye : eyes_)
      is_too_coarse = is_too_coarse || eye.coarseness(node.area, shape) * slack > coarsening_;
  }
  if (node.is_leaf) return is_too_coarse ? std::optional(Want::split) : std::nullopt;
  const bool is_kept = is_too_coarse || (settings_.keep_far_tiles && coarsening_ == 1);
  return is_kept ? std::nullopt : std::optional(Want::merge);
}

bool Planner::plan_detail(const std::function<bool()>& go_on) {
  wishes_.clear();
  for (const auto& [key, node] : delivered_.nodes()) {
    const double distance = distance_to(node.area);
    if (const std::optional<Want> want = want_of(key, node, distance))
      wishes_.push_back({distance, key, *want});
  }
  std::ranges::sort(wishes_, {},
                    [](const Wish& wish) { return std::pair(wish.distance, -wish.key.level); });
  bool has_memory = true;
  for (const Wish& wish : wishes_) {
    if (!go_on()) return false;
    has_memory = grant(wish) && has_memory;
  }
  if (!swaps_.empty()) return false;
  if (eyes_.empty()) return true;
  const double was = coarsening_;
  const double filled = static_cast<double>(quadtree_.leaves()) / static_cast<double>(tile_limit());
  // Tiles grow in number no faster than the square of the detail. Where colliders alone fill the
  // memory, no error is large enough.
  if (filled < 0.75) coarsening_ = std::max(1.0, coarsening_ * std::sqrt(filled / 0.9));
  if (!has_memory) coarsening_ = std::min(was * 1.1, 1e6);
  return coarsening_ == was;
}

bool Planner::grant(const Wish& wish) {
  const TileKey key = wish.key;
  if (quadtree_.state(key) !=
      (wish.want == Want::merge ? LodQuadtree::State::split : LodQuadtree::State::leaf))
    return true;
  if (wish.want == Want::split) {
    // A tile that is about to be merged into its parent would only come back.
    for (TileKey above = key; above.level < top();) {
      above = ancestor_of(above, above.level + 1);
      const DeliveredTiles::Node* node = delivered_.nodes().find(above);
      if (node != nullptr && want_of(above, *node, distance_to(node->area)) == Want::merge)
        return true;
    }
    if (quadtree_.leaves() + 3 > tile_limit()) return false;
    quadtree_.split(key);
  } else if (wish.want == Want::merge) {
    if (!quadtree_.is_held_open(key)) quadtree_.prune(key, LodQuadtree::State::leaf);
  } else if (orders_[key] == delivered_.nodes()[key].order) {
    quadtree_.set(key, LodQuadtree::State::leaf);
  }
  end_swap();
  return true;
}

void Planner::end_swap(bool is_edit) {
  const ByTile<LodQuadtree::State> changes = quadtree_.take_changes();
  if (changes.empty()) return;
  Swap swap{.is_edit = is_edit};
  const auto build = [&](const MeshTile& tile, bool is_measured) {
    const Order order{tile,
                      wants_collider(tile.key, distance_to(area_of(grid_, box_of(tile.key))))};
    orders_[tile.key] = order;
    swap.jobs.push_back(std::make_shared<TileJob>(order, ground_, settings_.mesh, is_measured));
  };
  for (const auto& [key, was] : changes) {
    const LodQuadtree::State state = quadtree_.state(key);
    swap.states.emplace_back(key, state);
    if (state == LodQuadtree::State::leaf) {
      build(quadtree_.stitched(key), true);
    } else {
      orders_.erase(key);
    }
  }
  for (const auto& [key, was] : changes) {
    // The tile above covers the same ground, if it changed too.
    if (was == quadtree_.state(key) || changes.contains(ancestor_of(key, key.level + 1))) continue;
    const PostBox box = box_of(key);
    const auto touches = [&](TileKey other) { return !is_empty(shared(box_of(other), box)); };
    quadtree_.walk(touches, [&](TileKey other, LodQuadtree::State state) {
      if (state != LodQuadtree::State::leaf || changes.contains(other)) return;
      const MeshTile tile = quadtree_.stitched(other);
      if (tile == orders_[other].tile) return;
      swap.states.emplace_back(other, LodQuadtree::State::leaf);
      build(tile, false);
    });
  }
  swaps_.push_back(std::move(swap));
}

}  // namespace berm
