// Each delivered tile is judged against every viewer, and wishes to be split, merged or rebuilt.
// Merges are granted first, and then the rest from the one that shows most. Each becomes one swap.
// If the tiles would not fit in memory, the allowed error is raised for all of them, and lowered
// again once there is room.

#include "stream/planner.hpp"

#include <algorithm>

#include "base/vectors.hpp"

namespace berm {
namespace {

using NodeState = LodQuadtree::State;

/// In view distances: where roots are added ahead of need, and where they are taken away.
constexpr double roots_come_within = 1.15;
constexpr double roots_go_beyond = 1.4;

/// A tile that is this many times too coarse is split with no morph, since waiting would show more
/// than the pop; and one that is this many times too fine is merged so, since no pop would show.
constexpr double hurry = 3;

constexpr double most_coarsening = 1e6;

/// These bound the work of a tick: the tiles that one plan judges, those that morph toward a merge,
/// and all that morph. A view that is so far behind its viewer catches up with no morphs.
constexpr std::size_t most_morphing = 256;
constexpr std::size_t most_judged = 1500;
constexpr std::size_t most_merging = 96;

}  // namespace

Planner::Planner(const StreamSettings& settings, const TileRecipe& recipe,
                 DeliveredTiles& delivered, Snapshot ground)
    : settings_(settings),
      recipe_(recipe),
      delivered_(delivered),
      ground_(std::move(ground)),
      grid_(ground_.grid()),
      quadtree_(delivered.top_level()),
      watchers_(settings, grid_, delivered.top_level()) {}

std::size_t Planner::room_in_tiles(std::size_t counted) const {
  // Of a tile with nothing more than its ground, in the order of GroundForm.
  constexpr std::array<std::size_t, 3> least_bytes{150'000, 30'000, 1'000};
  const std::size_t each = std::max(least_bytes[static_cast<std::size_t>(recipe_.parts.ground)],
                                    delivered_.bytes() / std::max<std::size_t>(1, counted));
  return std::min(settings_.memory / each, settings_.max_tiles.value_or(SIZE_MAX));
}

std::size_t Planner::tile_limit() const {
  // The rest is for those on their way, and for splits that others make necessary.
  return room_in_tiles(delivered_.leaves()) * 4 / 5;
}

std::size_t Planner::lookahead() const {
  constexpr std::size_t most = 160;
  return std::clamp<std::size_t>(room_in_tiles(delivered_.tiles()) / 12, 1, most);
}

bool Planner::is_adding_roots() const {
  return std::ranges::any_of(
      quadtree_.roots(), [&](TileKey root) { return delivered_.nodes().find(root) == nullptr; });
}

bool Planner::follow(std::span<const Viewer> viewers) {
  const bool has_changed = watchers_.follow(viewers);
  is_full_ = is_full_ && !has_changed;
  return has_changed;
}

bool Planner::set_areas(std::span<const Area> areas) {
  const bool has_changed = watchers_.set_areas(areas);
  is_full_ = is_full_ && !has_changed;
  return has_changed;
}

bool Planner::is_view_covered() const {
  return std::ranges::all_of(
      watchers_.roots_in_view(settings_.view_distance + settings_.least_move),
      [&](TileKey root) { return delivered_.nodes().find(root) != nullptr; });
}

std::deque<Swap> Planner::drop_swaps() {
  for (const Swap& swap : swaps_) {
    for (const auto& [key, state] : swap.states) {
      const ShownTile* shown = delivered_.nodes().find(key);
      orders_.erase(key);
      if (shown == nullptr) {
        quadtree_.set(key, NodeState::absent);
      } else {
        quadtree_.set(key, shown->is_leaf ? NodeState::leaf : NodeState::split);
        if (shown->is_leaf) orders_[key] = shown->order;
        if (shown->morph_goal == 1) were_merging_.push_back(key);
      }
    }
  }
  quadtree_.take_changes();
  return std::exchange(swaps_, {});
}

void Planner::plan_edit(const EditSurvey& survey) {
  ground_ = survey.ground();
  is_full_ = false;
  // Tiles that share moved vertices are replaced together. If there is no memory to hold them all
  // twice, the view starts again from its roots, unless something stands on it.
  if (survey.stale().size() + quadtree_.leaves() > tile_limit() * 5 / 4 &&
      survey.stale().size() > tile_limit() / 4 && !settings_.collision_distance &&
      watchers_.solid_roots().empty()) {
    for (const TileKey root : std::vector(quadtree_.roots()))
      quadtree_.prune(root, NodeState::leaf);
    end_swap({.is_edit = true});
    return;
  }
  Swap& swap = swaps_.emplace_back(Swap{.is_edit = true});
  for (const TileKey key : survey.stale()) {
    swap.states.emplace_back(key, NodeState::leaf);
    add_job(swap, orders_[key]);
  }
  for (const TileKey key : survey.doubtful()) {
    add_job(swap, {{key}});
    swap.jobs.back()->only_measures = true;
  }
}

void Planner::plan_roots(bool at_once) {
  const double view = settings_.view_distance + settings_.least_move;
  for (const TileKey root : std::vector(quadtree_.roots())) {
    const double distance = watchers_.distance_to(area_of(grid_, box_of(root)));
    const bool is_kept =
        settings_.keep_far_tiles && coarsening_ == 1 && quadtree_.leaves() < tile_limit();
    if (!is_kept && distance > view * roots_go_beyond &&
        !watchers_.wants_collider(root, distance, true))
      quadtree_.prune(root, NodeState::absent);
  }
  // They go first, and apart, so that a host which is full has room for those that come.
  end_swap({});
  const auto add = [&](std::span<const TileKey> roots) {
    for (const TileKey root : roots) {
      if (quadtree_.state(root) == NodeState::absent) quadtree_.add_root(root);
    }
  };
  add(watchers_.roots_in_view(view * (at_once ? 1 : roots_come_within)));
  if (!at_once) add(watchers_.solid_roots());
  end_swap({}, at_once);
}

Order Planner::order_for(TileKey leaf, const ShownTile* shown) const {
  Order order{{leaf}};
  if (leaf.level > 0) return order;
  const double distance = watchers_.distance_to(area_of(grid_, box_of(leaf)));
  order.wants_collider =
      watchers_.wants_collider(leaf, distance, shown != nullptr && shown->order.wants_collider);
  order.thickening =
      std::clamp(shown != nullptr ? shown->order.thickening : 0,
                 thickening_for(grid_, leaf, recipe_.parts, distance * coarsening_),
                 thickening_for(grid_, leaf, recipe_.parts, distance * coarsening_ / hysteresis));
  return order;
}

Planner::Verdict Planner::judge(TileKey key, const ShownTile& node) const {
  const double distance = watchers_.distance_to(node.area);
  const double slack = node.is_leaf ? 1 : hysteresis;
  const bool is_wanting = node.is_leaf && (node.is_lost || node.order.is_bare);
  if (key.level == 0) {
    const Order order = order_for(key, &node);
    if (is_wanting || order.wants_collider != node.order.wants_collider ||
        order.thickening != node.order.thickening)
      return {Wish{key, Want::rebuild, order.wants_collider ? HUGE_VAL : coarsening_}};
    const bool may_thicken = thickening_for(grid_, key, recipe_.parts, 0) > 0;
    return {.leeway = may_thicken ? 0 : watchers_.collider_leeway(distance, order.wants_collider)};
  }
  double coarseness = 0;
  if (node.shape && distance <= settings_.view_distance * slack)
    coarseness = watchers_.coarseness(node.area, *node.shape);
  // Coarseness goes as one over a distance that is no less than that in plan.
  const double leeway = std::min({distance * std::abs(coarseness * slack / coarsening_ - 1),
                                  std::abs(distance - settings_.view_distance * slack),
                                  watchers_.collider_leeway(distance, !node.is_leaf)});
  if ((!node.shape || !node.shape->range.empty()) &&
      watchers_.wants_collider(key, distance, !node.is_leaf))
    coarseness = HUGE_VAL;
  const bool is_too_coarse = coarseness * slack > coarsening_;
  if (node.is_leaf && is_too_coarse) return {Wish{key, Want::split, coarseness}};
  if (is_wanting) return {Wish{key, Want::rebuild, coarsening_}};
  if (node.is_leaf || is_too_coarse || (settings_.keep_far_tiles && coarsening_ == 1))
    return {.leeway = leeway};
  return {Wish{key, Want::merge, coarseness}};
}

bool Planner::gather_wishes() {
  wishes_.clear();
  TileList<ShownTile>& nodes = delivered_.nodes();
  std::size_t left = nodes.size();
  for (std::size_t judged = 0; left > 0 && judged < most_judged; --left) {
    next_to_judge_ = next_to_judge_ + 1 < nodes.size() ? next_to_judge_ + 1 : 0;
    auto& [key, node] = nodes.begin()[static_cast<std::ptrdiff_t>(next_to_judge_)];
    if (node.content_until >= watchers_.travel()) continue;
    const auto [wish, leeway] = judge(key, node);
    if (wish) {
      wishes_.push_back(*wish);
    } else {
      node.content_until = watchers_.travel() + std::min(Watchers::fresh_start / 2, leeway);
      ++judged;
    }
  }
  std::ranges::sort(wishes_, {}, [](const Wish& wish) {
    const bool is_merge = wish.want == Want::merge;
    return std::tuple(!is_merge, is_merge ? 0 : -wish.coarseness, -wish.key.level, wish.key.y,
                      wish.key.x);
  });
  return left == 0;
}

bool Planner::plan_detail(bool may_morph, const std::function<bool()>& go_on) {
  const bool has_judged_all = gather_wishes();
  were_merging_.insert(were_merging_.end(), merging_.begin(), merging_.end());
  std::erase_if(were_merging_,
                [&](TileKey key) { return quadtree_.state(key) != NodeState::leaf; });
  sort_tiles(were_merging_);
  merging_.clear();
  bool has_memory =
      quadtree_.leaves() <= tile_limit() * 9 / 8 && delivered_.bytes() <= settings_.memory;
  lacks_colliders_ = false;
  for (const Wish& wish : wishes_) {
    if (!go_on()) return false;
    if (grant(wish, may_morph)) continue;
    has_memory = false;
    lacks_colliders_ =
        lacks_colliders_ || (wish.coarseness == HUGE_VAL && coarsening_ == most_coarsening);
  }
  if (!has_judged_all) return false;
  // Tiles whose merge is no longer wished for morph back.
  std::ranges::sort(merging_, TileKeyOrder());
  for (const TileKey key : were_merging_) {
    const ShownTile* node = delivered_.nodes().find(key);
    if (node != nullptr && node->is_leaf && quadtree_.state(key) == NodeState::leaf &&
        !std::ranges::binary_search(merging_, key, TileKeyOrder()))
      delivered_.morphs().aim(key, 0);
  }
  were_merging_.clear();
  return swaps_.empty() && !fit_to_memory(has_memory);
}

bool Planner::fit_to_memory(bool has_memory) {
  const double was = coarsening_;
  const double filled = static_cast<double>(quadtree_.leaves()) / static_cast<double>(tile_limit());
  if (!has_memory && merging_.empty()) {
    // Where roots or colliders alone fill the memory, no error is large enough.
    coarsening_ = std::min(was * (was < 100 ? 1.1 : 2), most_coarsening);
    is_full_ = true;
  } else if (has_memory && !is_full_ && filled < 0.75 && watchers_.has_viewers()) {
    // Tiles grow in number no faster than the square of the detail.
    coarsening_ = std::max(1.0, was * std::sqrt(filled / 0.9));
  }
  if (coarsening_ != was) watchers_.start_afresh();
  return coarsening_ != was;
}

bool Planner::grant(const Wish& wish, bool may_morph) {
  const TileKey key = wish.key;
  if (quadtree_.state(key) != (wish.want == Want::merge ? NodeState::split : NodeState::leaf))
    return true;
  if (wish.want == Want::merge) {
    grant_merge(wish, may_morph);
    return true;
  }
  const ShownTile& node = *delivered_.nodes().find(key);
  // Making room is of no use for what would not fit alone.
  if (node.refused_bytes > 0 && delivered_.bytes() + node.refused_bytes > settings_.memory)
    return node.refused_bytes > settings_.memory / 2 && wish.coarseness != HUGE_VAL;
  if (wish.want == Want::split) return grant_split(wish, may_morph);
  const bool is_on_its_way =
      std::ranges::any_of(swaps_, [&](const Swap& swap) { return swap.wished_by == key; });
  if (is_on_its_way || orders_[key] != node.order) return true;
  quadtree_.set(key, NodeState::leaf);
  end_swap({.wished_by = key});
  return true;
}

bool Planner::grant_split(const Wish& wish, bool may_morph) {
  // A tile that is about to be merged into its parent would only come back.
  for (TileKey above = wish.key; above.level < quadtree_.top();) {
    above = ancestor_of(above, above.level + 1);
    const ShownTile* node = delivered_.nodes().find(above);
    const std::optional<Wish> its = node != nullptr ? judge(above, *node).wish : std::nullopt;
    if (its && its->want == Want::merge && !quadtree_.is_held_open(above)) return true;
  }
  if (quadtree_.leaves() + 3 > tile_limit()) return false;
  const bool is_behind = delivered_.morphs().moving() + 4 * swaps_.size() > most_morphing;
  const bool is_gradual = may_morph && !is_behind && wish.coarseness < hurry * coarsening_;
  if (is_gradual && !delivered_.morphs().aim(wish.key, 0)) return true;
  quadtree_.split(wish.key);
  end_swap({.wished_by = wish.key, .is_gradual = is_gradual});
  return true;
}

void Planner::grant_merge(const Wish& wish, bool may_morph) {
  if (quadtree_.is_held_open(wish.key)) return;
  const auto is_settled_leaf = [&](int quadrant) {
    const TileKey child = child_of(wish.key, quadrant);
    const ShownTile* node = delivered_.nodes().find(child);
    return node != nullptr && node->is_leaf && quadtree_.state(child) == NodeState::leaf;
  };
  const bool is_gradual = may_morph && std::ranges::all_of(std::array{0, 1, 2, 3}, is_settled_leaf);
  // Its children merge first.
  if (may_morph && !is_gradual && wish.coarseness * hurry > coarsening_) return;
  const auto is_under_way = [&] {
    return delivered_.nodes().find(child_of(wish.key, 0))->morph_goal == 1;
  };
  if (is_gradual && std::max(merging_.size(), were_merging_.size()) >= most_merging &&
      !is_under_way())
    return;
  bool has_morphed = true;
  for (int quadrant = 0; quadrant < 4 && is_gradual; ++quadrant) {
    has_morphed = delivered_.morphs().aim(merging_.emplace_back(child_of(wish.key, quadrant)), 1) &&
                  has_morphed;
  }
  if (!has_morphed) return;
  quadtree_.prune(wish.key, NodeState::leaf);
  end_swap({.is_gradual = is_gradual});
}

void Planner::add_job(Swap& swap, const Order& order) {
  swap.jobs.push_back(std::make_shared<TileJob>(order, ground_, recipe_));
}

void Planner::end_swap(Swap swap, bool is_bare) {
  const ByTile<NodeState> changes = quadtree_.take_changes();
  if (changes.empty()) return;
  const bool is_stitched = recipe_.parts.ground == GroundForm::meshes;
  for (const auto& [key, was] : changes) {
    const NodeState state = quadtree_.state(key);
    swap.states.emplace_back(key, state);
    if (state != NodeState::leaf) {
      orders_.erase(key);
      continue;
    }
    Order& order = orders_[key] = order_for(key, delivered_.nodes().find(key));
    if (is_stitched) order.tile = quadtree_.stitched(key);
    const bool has_scenery = has_structures(grid_, key, recipe_.parts) ||
                             (order.wants_collider && recipe_.parts.colliders) ||
                             instance_share_of(grid_, key, recipe_.parts, order.thickening) > 0;
    order.is_bare = is_bare && has_scenery;
    add_job(swap, order);
  }
  for (const auto& [key, was] : changes) {
    // The tile above covers the same ground, if it changed too.
    if (is_stitched && was != quadtree_.state(key) &&
        !changes.contains(ancestor_of(key, key.level + 1)))
      restitch_about(key, changes, swap);
  }
  swaps_.push_back(std::move(swap));
}

void Planner::restitch_about(TileKey changed, const ByTile<NodeState>& changes, Swap& swap) {
  const PostBox box = box_of(changed);
  const auto touches = [&](TileKey other) { return !is_empty(shared(box_of(other), box)); };
  quadtree_.walk(touches, [&](TileKey other, NodeState state) {
    if (state != NodeState::leaf || changes.contains(other)) return;
    const MeshTile tile = quadtree_.stitched(other);
    Order& order = orders_[other];
    if (std::exchange(order.tile, tile) == tile) return;
    swap.states.emplace_back(other, NodeState::leaf);
    add_job(swap, order);
  });
}

}  // namespace berm
