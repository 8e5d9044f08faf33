// Each feature shapes what those before it left, and marks the posts of its formation. A marked
// post then gets that height back. Where several have a claim to a post, a bed goes first: that is
// a running surface and its verge, so every post whose triangles are under the surface. The lowest
// bed wins, so that nothing is buried, and a line above it gets a bridge. The ground under a deck
// and just beyond a line's end is only kept down. Of the other claims the last wins, but a plate
// is not cut away for a line's shoulder.

#include "earthworks/junctions/shared_ground.hpp"

#include <algorithm>

#include "earthworks/canvas.hpp"
#include "earthworks/junctions/kerbs.hpp"
#include "earthworks/junctions/river_crossings.hpp"
#include "earthworks/junctions/sinking.hpp"
#include "earthworks/stretches.hpp"
#include "ground/planes.hpp"

namespace berm {
namespace {

/// A part of a window that is no wider than this many metres has one Neighbourhood.
constexpr double widest_part = 140;

/// Posts further apart than this cannot follow a warped surface, so they stay under it.
constexpr double finest_warp = 2;

Window cells_among(const Window& posts) {
  return {posts.x, posts.y, posts.width - 1, posts.height - 1, posts.level};
}

/// A coarse window may hold thousands of features, so each is given only the posts about its area.
void shape_own_part(const Feature& feature, const Grid& grid, const Window& window,
                    std::span<std::int32_t> heights, Cells* cells, FormationMarks* marks) {
  const auto shape = [&](const Window& part, std::span<std::int32_t> own, Cells* own_cells) {
    if (const Earthwork* earthwork = feature.earthwork()) {
      earthwork->shape(grid, part, own, own_cells, marks);
    } else {
      feature.bake(grid, part, own, own_cells);
    }
  };
  Window part = window;
  if (window.level > 0) {
    const PostBox own =
        posts_around({grid.origin, spacing_at(grid, window.level)}, feature.info().area);
    part = window_of(
        shared(grown(own, 1), box_of(Window{window.x, window.y, window.width, window.height})));
    part.level = window.level;
  }
  if (2 * part.size() > window.size()) {
    shape(window, heights, cells);
    return;
  }
  std::vector<std::int32_t> own_heights(part.size());
  Cells own_cells(cells == nullptr || cells->empty() ? 0 : cells_among(part).size());
  copy_shared(window, heights.data(), part, own_heights.data());
  if (cells != nullptr && !own_cells.empty())
    copy_shared(cells_among(window), cells->data(), cells_among(part), own_cells.data());
  shape(part, own_heights, cells != nullptr ? &own_cells : nullptr);
  copy_shared(part, own_heights.data(), window, heights.data());
  if (cells == nullptr || own_cells.empty()) return;
  cells->resize(cells_among(window).size());
  copy_shared(cells_among(part), own_cells.data(), cells_among(window), cells->data());
}

/// Holds the ground beyond each end of a line that may be kept down.
std::array<Area, 2> aprons_of(const Alignment& line) {
  const auto about = [&](Vec3 end) {
    return grown({plan(end), plan(end)}, line.widest_side + 2 * line.running.verge);
  };
  return {about(line.corridor.points.front()), about(line.corridor.points.back())};
}

bool has_bridge_in(const Alignment& line, const Area& area) {
  if (line.corridor.spans.empty()) return false;
  const double reach = (line.widest_side + line.running.verge) * mm_per_metre;
  return std::ranges::any_of(line.line.near(in_mm(area), reach), [&](const Element* element) {
    return line.span_of(*element) == Span::Kind::bridge;
  });
}

/// A feature's claim to one post of its formation.
struct FormationClaim {
  int post;
  std::int32_t height_mm;
  const Earthwork* earthwork;
};

using FormationClaims = std::span<const FormationClaim>;

std::int32_t last_claimed(FormationClaims claims) {
  const FormationClaim* best = claims.data();
  for (const FormationClaim& claim : claims) {
    const bool cuts_plate = best->earthwork->alignment() == nullptr &&
                            claim.earthwork->alignment() != nullptr &&
                            claim.height_mm < best->height_mm;
    if (!cuts_plate) best = &claim;
  }
  return best->height_mm;
}

/// Settles the posts of one part of a window.
class Beds {
 public:
  Beds(Features features, const Area& area, double spacing)
      : spacing_(spacing),
        neighbourhood_(features, area),
        meetings_(neighbourhood_),
        kerbs_(find_kerbs(meetings_)) {
    std::erase_if(kerbs_, [](const Kerb& kerb) { return !kerb.is_on_ground; });
    for (const NearLine& line : neighbourhood_.lines()) {
      if (has_bridge_in(line.alignment(), area)) bridges_.push_back(&line);
      for (const Area& apron : aprons_of(line.alignment())) {
        if (overlap(apron, area)) aprons_.emplace_back(&line, apron);
      }
    }
  }

  /// From the ground before any feature, and after all, with their claims granted. In millimetres.
  std::int32_t height_at(Vec2 point, std::int32_t natural, std::int32_t baked,
                         FormationClaims claims) const {
    double ground = to_metres(baked);
    double bed = HUGE_VAL;
    for (const FormationClaim& claim : claims) grant(claim, point, claims.size(), ground, bed);
    for (const Kerb& kerb : kerbs_) round_corner(kerb, point, claims.empty(), ground, bed);
    if (bed != HUGE_VAL) ground = bed;
    // Between posts that are far apart, the batter would leave a line's end hanging.
    bool may_rise = spacing_ > finest_warp && claims.empty() && bed == HUGE_VAL;
    for (const auto& [line, apron] : aprons_) {
      const double most = overlap(apron, {point, point}) ? apron_height(*line, point) : HUGE_VAL;
      if (most == HUGE_VAL) continue;
      ground = may_rise && line->running().has_aprons ? most : std::min(ground, most);
      may_rise = false;
    }
    for (const NearLine* line : bridges_) {
      if (ground > to_metres(natural))
        ground = std::min(ground, std::max(to_metres(natural), deck_height(*line, point)));
    }
    return clamp_height(to_mm(ground));
  }

 private:
  /// The triangles about a post reach less far across some bearings than across others.
  bool is_in_bed(const Pass& pass) const {
    const Vec2 across = left_of(pass.element->direction);
    const double cells =
        std::max({std::abs(across.x), std::abs(across.y), std::abs(across.x + across.y)});
    return pass.gap < pass.running().side_room() + cells * spacing_;
  }

  double warped(const Pass& pass, Vec2 point) const {
    const double height = meetings_.height(pass, point);
    return spacing_ > finest_warp ? std::min(height, pass.height) : height;
  }

  void grant(const FormationClaim& claim, Vec2 point, std::size_t rivals, double& ground,
             double& bed) const {
    const Alignment* alignment = claim.earthwork->alignment();
    const NearLine* line = alignment != nullptr ? neighbourhood_.find(*alignment) : nullptr;
    if (line == nullptr) return;
    const bool sinks = may_sink(line->running());
    if (rivals == 1 && !sinks && !meetings_.may_warp(*line, {point, point})) return;
    const double own = to_metres(claim.height_mm);
    const std::optional<Pass> pass =
        line->pass_near({point.x, point.y, own}, alignment->widest_side);
    if (!pass) return;
    const double height = own + (warped(*pass, point) - pass->height);
    if (is_in_bed(*pass)) {
      bed = std::min(bed,
                     height - (sinks ? sinking_of(*line, {point.x, point.y, own}, spacing_) : 0));
    } else if (ground == own) {
      ground = height;
    }
  }

  void round_corner(const Kerb& kerb, Vec2 point, bool is_unclaimed, double& ground,
                    double& bed) const {
    const double verge = step_width * std::min(spacing_, finest_warp);
    const double reach = is_unclaimed ? kerb_batter_reach : verge;
    if (!overlap(grown(kerb.area, reach), {point, point})) return;
    const double gap = kerb.gap_to(point);
    if (gap > reach) return;
    const double height = kerb.height_at(point, meetings_);
    if (gap <= verge) {
      bed = std::min(bed, height);
    } else {
      ground = std::clamp(ground, height - (gap - verge), height + (gap - verge));
    }
  }

  /// The most that the ground may be beyond a line's ends.
  double apron_height(const NearLine& line, Vec2 point) const {
    const RunningSurface& running = line.running();
    Passes passes;
    line.add_passes(point, running.verge, passes);
    double most = HUGE_VAL;
    for (const Pass& pass : passes) {
      if (pass.overshoot == 0 || pass.element->in_span) continue;
      if (running.has_aprons) {
        // Level ground beyond the foot of a grade would rise through it.
        const double grade = pass.element->rise / pass.element->length * (pass.along > 0 ? 1 : -1);
        const double fall = std::min(-grade * pass.overshoot, to_metres(junction_rise_mm));
        most = std::min(most, warped(pass, point) - std::max(0.0, fall));
      } else {
        const double own =
            Stretches()
                .verdict(line.elements(), point * mm_per_metre, line.alignment().line.radius())
                .allowed.high;
        most = std::min(most, to_metres(own));
      }
    }
    return most;
  }

  double deck_height(const NearLine& line, Vec2 point) const {
    Passes passes;
    line.add_passes(point, line.running().side_room() + line.running().verge, passes);
    double lowest = HUGE_VAL;
    for (const Pass& pass : passes) {
      if (pass.span() == Span::Kind::bridge && is_in_bed(pass))
        lowest = std::min(lowest, warped(pass, point));
    }
    return lowest;
  }

  double spacing_;
  Neighbourhood neighbourhood_;
  Meetings meetings_;
  std::vector<Kerb> kerbs_;
  std::vector<const NearLine*> bridges_;
  std::vector<std::pair<const NearLine*, Area>> aprons_;
};

class Settlement {
 public:
  Settlement(const Grid& grid, const Window& window, std::span<std::int32_t> heights)
      : grid_(grid), window_(window), heights_(heights), natural_(heights.begin(), heights.end()) {}

  void add_claims(const Earthwork& earthwork, FormationMarks& marks) {
    for (const auto& [post, height] : marks.posts)
      claims_.push_back({index_of(post, window_.width), height, &earthwork});
    marks.posts.clear();
  }

  void restore_classes(std::span<const Post> formation, Cells& cells) const {
    for (const Post cell : formation)
      cells[index_of(cell, window_.width - 1)].set_class(GroundClass::formation);
  }

  /// Before any earthwork.
  std::span<const std::int32_t> natural() const { return natural_; }
  bool is_claimed(std::size_t post) const { return !claims_at(post).empty(); }

  void settle(Features features) {
    std::ranges::stable_sort(claims_, {}, &FormationClaim::post);
    first_claims_.resize(window_.size() + 1);
    for (const FormationClaim& claim : claims_) ++first_claims_[claim.post + 1];
    for (std::size_t post = 0; post < window_.size(); ++post) {
      first_claims_[post + 1] += first_claims_[post];
      if (const FormationClaims claims = claims_at(post); !claims.empty())
        heights_[post] = last_claimed(claims);
    }
    settle_part(window_, features);
  }

 private:
  int index_of(Post post, int width) const {
    return static_cast<int>((post.y - window_.y) * width + (post.x - window_.x));
  }

  FormationClaims claims_at(std::size_t post) const {
    return {claims_.data() + first_claims_[post], claims_.data() + first_claims_[post + 1]};
  }

  void settle_part(const Window& part, Features candidates) {
    if (part.size() == 0) return;
    const Area area = area_of(grid_, box_of(part));
    const bool is_small = std::max(extent(area).x, extent(area).y) <= widest_part;
    std::vector<const Feature*> features;
    std::ranges::copy_if(candidates, std::back_inserter(features), [&](const Feature* feature) {
      return overlap(area, feature->info().area) && (!is_small || feature->reaches(area));
    });
    if (features.empty() || (is_small && !may_need_settling(features, area))) return;
    if (is_small) {
      settle_posts(part, Beds(features, area, grid_.spacing));
      return;
    }
    const int west = (part.width + 1) / 2;
    const int south = (part.height + 1) / 2;
    for (const int quarter : {0, 1, 2, 3}) {
      const bool is_east = quarter % 2 == 1;
      const bool is_north = quarter / 2 == 1;
      settle_part(
          {part.x + (is_east ? west : 0), part.y + (is_north ? south : 0),
           is_east ? part.width - west : west, is_north ? part.height - south : south, part.level},
          features);
    }
  }

  void settle_posts(const Window& part, const Beds& beds) {
    for (int y = 0; y < part.height; ++y) {
      for (int x = 0; x < part.width; ++x) {
        const int post = index_of({part.x + x, part.y + y}, window_.width);
        if (heights_[post] == no_data) continue;
        heights_[post] = beds.height_at(in_metres(position_in(grid_, part, x, y)), natural_[post],
                                        heights_[post], claims_at(post));
      }
    }
  }

  Grid grid_;
  Window window_;
  std::span<std::int32_t> heights_;
  std::vector<std::int32_t> natural_;
  /// By their posts, and then from the bottom of the stack; and where each post's start.
  std::vector<FormationClaim> claims_;
  std::vector<int> first_claims_;
};

Settlement settled(Features features, const Grid& grid, const Window& window,
                   std::span<std::int32_t> heights, Cells* cells) {
  Settlement settlement(grid, window, heights);
  FormationMarks marks;
  for (const Feature* feature : features) {
    shape_own_part(*feature, grid, window, heights, cells, &marks);
    if (const Earthwork* earthwork = feature->earthwork()) settlement.add_claims(*earthwork, marks);
  }
  if (cells != nullptr) settlement.restore_classes(marks.cells, *cells);
  settlement.settle(features);
  return settlement;
}

void bake_with_rivers(Features features, Watercourses rivers, const Grid& grid,
                      const Window& window, std::span<std::int32_t> heights, Cells* cells) {
  const ChannelPosts channels(rivers, grid, window);
  channels.cut(heights, cells);
  if (rivers.size() == features.size()) return;
  std::vector<const Feature*> others;
  std::ranges::remove_copy_if(features, std::back_inserter(others), &Feature::watercourse);
  const Settlement settlement = settled(others, grid, window, heights, cells);
  reopen_channels(
      features, channels, grid, window, settlement.natural(),
      [&](std::size_t post) { return settlement.is_claimed(post); }, heights, cells);
}

}  // namespace

bool may_need_settling(Features features, const Area& area) {
  if (features.size() != 1) return !features.empty();
  const Alignment* line = running_line_of(*features.front());
  if (line == nullptr) return false;
  const auto is_near = [&](const Area& apron) { return overlap(apron, area); };
  return (line->running.has_aprons && std::ranges::any_of(aprons_of(*line), is_near)) ||
         has_bridge_in(*line, area) || may_sink(line->running);
}

void bake_together(Features features, const Grid& grid, const Window& window,
                   std::span<std::int32_t> heights, Cells* cells) {
  const std::vector<const Watercourse*> rivers = watercourses_among(features);
  if (!rivers.empty()) {
    bake_with_rivers(features, rivers, grid, window, heights, cells);
  } else if (may_need_settling(features, area_of(grid, box_of(window)))) {
    settled(features, grid, window, heights, cells);
  } else if (!features.empty()) {
    shape_own_part(*features.front(), grid, window, heights, cells, nullptr);
  }
  for (const Feature* feature : features) {
    if (const Earthwork* earthwork = feature->earthwork(); earthwork != nullptr && cells != nullptr)
      earthwork->open_holes(grid, window, heights, *cells);
  }
}

}  // namespace berm
