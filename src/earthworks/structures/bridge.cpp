#include <algorithm>

#include "base/try.hpp"
#include "earthworks/structures/parts.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double pier_pitch = 28;
constexpr double girder = 2.1;
constexpr double parapet = 0.9;
/// From a pier to a running surface.
constexpr double pier_room = 1.2;
/// Of a pier that stands astride a line: a leg's width, and how far out that may be.
constexpr double leg_width = 1.4;
constexpr double widest_stride = 12;
/// A running surface with less air than this under it is carried by its own sides.
constexpr double least_hang = 0.6;

void add_deck(const LineWork& work, const Span& span) {
  constexpr auto concrete = Structure::Material::concrete;
  StructureBuilder& builder = work.builder;
  const auto [left, right] = deck_widths(work.alignment, span);
  const double middle = (left - right) / 2;
  const double half = (left + right) / 2;
  // The deck rests on the ground's last level cells.
  const double bearing = work.alignment.running.verge;
  const std::vector<Frame> deck =
      frames_between(work.alignment.line, span.from - bearing, span.to + bearing);
  builder.set_finish({work.surroundings.lift(), &work.surroundings.clearways(false)});
  add_floor(work, concrete, deck, left, -right);
  builder.sweep(
      concrete, deck,
      std::array<Vec2, 4>{
          {{-right, floor_top}, {-right, -deck_slab}, {left, -deck_slab}, {left, floor_top}}});
  builder.add_ends(concrete, deck, {left, -deck_slab}, {-right, floor_top});
  builder.add_block(concrete, deck, {middle + half * 0.6, -girder},
                    {middle - half * 0.6, -deck_slab});
  builder.set_finish({work.surroundings.lift(), &work.surroundings.clearways(true)});
  builder.add_block(concrete, deck, {left + 0.3, -deck_slab}, {left, parapet});
  builder.add_block(concrete, deck, {-right, -deck_slab}, {-right - 0.3, parapet});
  builder.set_finish({});
}

class Pier {
 public:
  Pier(const LineWork& work, HalfWidths deck, double station)
      : frames_{Frame::at(work.alignment.line, station - 1),
                Frame::at(work.alignment.line, station + 1)},
        left_(deck.middle() + deck.mean() / 2),
        right_(deck.middle() - deck.mean() / 2) {}

  bool is_near(const Area& area, double margin) const {
    const Vec2 middle = plan(frames_[0].position);
    return overlap(area, grown({middle, middle}, std::max(left_, -right_) + margin));
  }

  bool stands_on_a_line(const Neighbourhood& neighbourhood) const {
    const std::int64_t parts = ceil_to_int(left_ - right_);
    const auto is_below = [&](const Pass& pass) {
      return pass.height < frames_[0].position.z - girder && pass.span() != Span::Kind::tunnel;
    };
    for (const Frame& frame : frames_) {
      for (std::int64_t part = 0; part <= parts; ++part) {
        const double lateral =
            mix(left_, right_, static_cast<double>(part) / static_cast<double>(parts));
        if (std::ranges::any_of(neighbourhood.passes_at(plan(frame.point({lateral, 0})), pier_room),
                                is_below))
          return true;
      }
    }
    return false;
  }

  /// Adds a beam across the lines below, on a leg to each side; nothing if they are too wide.
  Result<void> add_astride(const LineWork& work) const {
    const std::optional<Pier> left = leg_toward(1, work.surroundings.neighbourhood());
    const std::optional<Pier> right = leg_toward(-1, work.surroundings.neighbourhood());
    if (!left || !right) return {};
    BERM_TRY(left->add(work));
    BERM_TRY(right->add(work));
    work.builder.set_finish({nullptr, &work.surroundings.clearways(false)});
    work.builder.add_block(Structure::Material::concrete, frames_, {left->left_, -girder},
                           {right->right_, -deck_slab});
    work.builder.set_finish({});
    return {};
  }

  Result<void> add(const LineWork& work) const {
    std::vector<Vec2> corners;
    for (const Frame& frame : frames_) {
      for (const double lateral : {right_, left_})
        corners.push_back(plan(frame.point({lateral, 0})));
    }
    const auto& coarse = work.builder.coarse();
    const GroundAt& finished = coarse ? coarse->finished : work.site.finished;
    std::array<double, 4> ground{};
    BERM_TRY((finished ? finished : work.site.ground)(corners, ground));
    // Coarse ground sinks a little as it morphs.
    const double buried = coarse ? 1 + coarse->cell : 1;
    double foot = -girder;
    for (const double height : ground)
      foot = std::fmin(foot, height - frames_[0].position.z - buried);
    if (foot == -girder) return {};
    work.builder.set_finish({nullptr, &work.surroundings.clearways(false)});
    work.builder.add_block(Structure::Material::concrete, frames_, {left_, foot},
                           {right_, -girder});
    work.builder.set_finish({});
    return {};
  }

 private:
  std::optional<Pier> leg_toward(double side, const Neighbourhood& neighbourhood) const {
    Pier leg = *this;
    for (int shift = 1; shift <= widest_stride; ++shift) {
      leg.left_ = (left_ + right_ + leg_width) / 2 + side * shift;
      leg.right_ = leg.left_ - leg_width;
      if (!leg.stands_on_a_line(neighbourhood)) return leg;
    }
    return std::nullopt;
  }

  std::array<Frame, 2> frames_;
  double left_;
  double right_;
};

/// The nearest place to its own where a pier is on no line; nothing if its bays have none.
std::optional<Pier> pier_clear_of_lines(const LineWork& work, HalfWidths deck, double station,
                                        double bay) {
  for (int shift = 0; shift < bay / 2 - 1; ++shift) {
    for (const int way : {1, -1}) {
      const Pier pier(work, deck, station + way * shift);
      if (!pier.stands_on_a_line(work.surroundings.neighbourhood())) return pier;
    }
  }
  return std::nullopt;
}

bool passes_over_a_line(const NearLine& own, const Slice& slice,
                        const Neighbourhood& neighbourhood) {
  const double reach = std::max(slice.edges.left, slice.edges.right) + 1 + 2 * own.running().verge;
  return std::ranges::any_of(neighbourhood.passes_at(slice.point(0), reach), [&](const Pass& pass) {
    return pass.height < slice.height() - least_hang / 2 && pass.span() != Span::Kind::tunnel;
  });
}

/// Whether a river's banks may have taken the ground from under it.
bool is_near_a_river(const Slice& slice, Watercourses rivers) {
  const double half = std::max(slice.edges.left, slice.edges.right) + 1;
  return std::ranges::any_of(rivers, [&](const Watercourse* river) {
    return river->reaches(grown({slice.point(0), slice.point(0)}, half));
  });
}

/// They stand at fixed stations, since only a part of the deck is known.
Result<void> add_river_piers(const LineWork& work, const Span& deck) {
  constexpr double shortest_bay = 8;
  for (std::int64_t bay = ceil_to_int((deck.from + shortest_bay) / pier_pitch);
       static_cast<double>(bay) * pier_pitch < deck.to - shortest_bay; ++bay) {
    const double station = static_cast<double>(bay) * pier_pitch;
    const Vec2 at = plan(Frame::at(work.alignment.line, station).position);
    const Pier pier(work, deck_widths(work.alignment, deck), station);
    if (pier.is_near(work.builder.area(), 3) &&
        nearest_pass(work.surroundings.rivers(), at, pier_pitch) &&
        !pier.stands_on_a_line(work.surroundings.neighbourhood()))
      BERM_TRY(pier.add(work));
  }
  return {};
}

}  // namespace

HalfWidths deck_widths(const Alignment& alignment, const Span& span) {
  const HalfWidths built = alignment.running.built_widths(
      alignment.line.station_tables().sections, station_mm(span.from), station_mm(span.to));
  const double half = std::max(1.0, built.mean());
  return {half + built.middle(), half - built.middle()};
}

Result<void> add_bridge(const LineWork& work, const Span& span) {
  add_deck(work, span);
  const HalfWidths deck = deck_widths(work.alignment, span);
  const std::int64_t bays = ceil_to_int((span.to - span.from) / pier_pitch);
  const double bay = (span.to - span.from) / static_cast<double>(bays);
  for (std::int64_t index = 1; index < bays; ++index) {
    const double station = span.from + bay * static_cast<double>(index);
    const Pier own(work, deck, station);
    if (!own.is_near(work.builder.area(), std::max(bay / 2, widest_stride) + 3)) continue;
    if (const std::optional<Pier> pier = pier_clear_of_lines(work, deck, station, bay)) {
      if (pier->is_near(work.builder.area(), 3)) BERM_TRY(pier->add(work));
    } else {
      BERM_TRY(own.add_astride(work));
    }
  }
  return {};
}

Result<void> add_overpasses(const LineWork& work) {
  const Surroundings& around = work.surroundings;
  const NearLine* own = around.own();
  if (own == nullptr || (!around.has_other_lines() && around.rivers().empty())) return {};
  std::vector<Slice> slices = own->slices_in(around.neighbourhood().area(), 1);
  std::erase_if(slices, [&](const Slice& slice) {
    return slice.element->in_span || !(passes_over_a_line(*own, slice, around.neighbourhood()) ||
                                       is_near_a_river(slice, around.rivers()));
  });
  constexpr std::array shares{0.0, 0.5, 1.0};
  const auto lateral_of = [](const Slice& slice, double share) {
    return mix(slice.edges.left, -slice.edges.right, share);
  };
  std::vector<Vec2> points;
  for (const Slice& slice : slices) {
    for (const double share : shares) points.push_back(slice.point(lateral_of(slice, share)));
  }
  std::vector<double> ground(points.size());
  BERM_TRY(work.site.finished(points, ground));

  std::vector<Span> decks;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Slice& slice = slices[i / shares.size()];
    const Pass pass = own->pass_at(slice, lateral_of(slice, shares[i % shares.size()]));
    if (!(ground[i] < around.meetings().height(pass, points[i]) - least_hang)) continue;
    if (decks.empty() || pass.station() > decks.back().to + 3 * own->running().verge + 1)
      decks.push_back({Span::Kind::bridge, pass.station()});
    decks.back().to = pass.station();
  }
  for (const Span& deck : decks) {
    add_deck(work, deck);
    BERM_TRY(add_river_piers(work, deck));
  }
  return {};
}

}  // namespace berm
