#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {
namespace {

/// Two lines that are further apart in height than this do not meet.
constexpr double level_tolerance = 0.75;

/// From the crown of a bore to a line above it.
constexpr double least_over_a_bore = 0.1;

/// Whether an element leaves the square of a lattice that it starts in.
bool crosses_lattice(const Element& element, double side_mm) {
  const auto square = [&](Vec2 point) {
    return std::pair(floor_to_int(point.x / side_mm), floor_to_int(point.y / side_mm));
  };
  return square(plan(element.start)) != square(element.end());
}

}  // namespace

const RunningSurface& Pass::running() const { return line->running(); }

std::optional<Span::Kind> Pass::span() const { return line->alignment().span_of(*element); }

double Pass::station() const {
  return to_metres(line->alignment().line.station_of(*element) + along);
}

double Pass::distance_from(const Element& other, double others_along) const {
  const Alignment& alignment = line->alignment();
  // Elements start at whole ticks, so this is the same wherever the stations start.
  double apart = alignment.line.station_of(*element) - alignment.line.station_of(other);
  if (alignment.corridor.closed &&
      std::abs(apart + along - others_along) > alignment.line.length() / 2)
    apart -= std::copysign(alignment.line.length(), apart);
  return to_metres(std::abs(apart + (along - others_along)));
}

NearLine::NearLine(const Alignment& alignment, const Area& area, std::size_t index,
                   const Feature* feature)
    : feature_(feature),
      alignment_(&alignment),
      index_(index),
      elements_(alignment.line.near(in_mm(area),
                                    (junction_reach + alignment.widest_side) * mm_per_metre)) {
  constexpr std::size_t bundle_size = 8;
  for (std::size_t first = 0; first < elements_.size(); first += bundle_size) {
    bundles_.emplace_back(
        Elements(elements_).subspan(first, std::min(bundle_size, elements_.size() - first)));
  }
  boxes_ = BoxTree(bundles_.size(), [&](std::size_t bundle) {
    BoxTree::Box box;
    for (const Element* element : bundles_[bundle].elements)
      box.area = joined(box.area, element->area());
    return BoxTree::Box{grown(in_metres(box.area), alignment.widest_side)};
  });
}

NearLine::Bundle::Bundle(Elements of) : elements(of) {
  const Element& leader = *elements.front();
  for (const Element* element : elements) {
    const Vec2 start = leader.local(plan(element->start));
    first = std::min(first, start.x);
    last = std::max(last, start.x + element->length);
    radius = std::max(radius, length(start));
    spread = std::max({spread, length(element->direction - leader.direction),
                       length(element->arrival - leader.direction)});
    has_end = has_end || element->starts_line() || element->ends_line;
  }
}

bool NearLine::Bundle::may_be_beside(Vec2 point_mm) const {
  const Vec2 local = elements.front()->local(point_mm);
  const double doubt = spread * (std::abs(local.x) + std::abs(local.y) + radius) + 1;
  return has_end || (local.x >= first - doubt && local.x <= last + doubt);
}

Area NearLine::area() const { return boxes_.whole().area; }

void NearLine::search(const Area& area, const std::function<void(const Element&)>& take) const {
  boxes_.search(
      area, [](const BoxTree::Box&) { return false; },
      [&](std::size_t index, const BoxTree::Box&) {
        for (const Element* element : bundles_[index].elements) {
          if (overlap(area, grown(in_metres(element->area()), alignment_->widest_side)))
            take(*element);
        }
      });
}

Pass NearLine::pass_of(const Element& element, double along, double lateral,
                       double overshoot) const {
  const auto [left, right] = running().edges(element, along);
  const double beside = std::max(lateral - left, -right - lateral);
  const double formation = to_metres(element.half_width_at(along, lateral));
  return {this,
          &element,
          along,
          lateral,
          overshoot,
          overshoot > 0 ? length(Vec2{overshoot, std::max(0.0, beside)}) : beside,
          to_metres(element.height_at(along)) +
              element.cant_at(along) * std::clamp(lateral, -formation, formation)};
}

Pass NearLine::pass_at(const Slice& slice, double lateral) const {
  return pass_of(*slice.element, slice.along, lateral, 0);
}

void NearLine::add_passes(Vec2 point, double reach, Passes& passes) const {
  const std::size_t first = passes.size();
  const Vec2 at = point * mm_per_metre;
  const auto add = [&](const Element& element, double along, double lateral, double overshoot) {
    const Pass pass = pass_of(element, along, to_metres(lateral), to_metres(overshoot));
    if (pass.gap > reach) return;
    // Inside a bend, the chords on both sides of it come nearest.
    const auto twin = std::find_if(
        passes.begin() + static_cast<std::ptrdiff_t>(first), passes.end(), [&](const Pass& other) {
          return pass.distance_from(*other.element, other.along) <
                 2 + 2 * std::max(std::abs(pass.lateral), std::abs(other.lateral));
        });
    if (twin == passes.end()) {
      passes.push_back(pass);
    } else if (pass.gap < twin->gap) {
      *twin = pass;
    }
  };
  const auto add_if_beside = [&](const Element& element) {
    const Vec2 local = element.local(at);
    if (element.overshoot(local.x) <= hair_mm) {
      add(element, std::clamp(local.x, 0.0, element.length), local.y, 0);
    } else if (local.x < 0 ? element.starts_line() : element.ends_line) {
      add(element, local.x < 0 ? 0 : element.length, local.y, element.overshoot(local.x));
    } else if (local.x < 0 && outside_corner(element, at, local.x, hair_mm)) {
      add(element, 0, std::copysign(length(local), -cross(element.arrival, element.direction)), 0);
    }
  };
  boxes_.search(
      grown({point, point}, std::max(0.0, reach)), [](const BoxTree::Box&) { return false; },
      [&](std::size_t index, const BoxTree::Box&) {
        if (!bundles_[index].may_be_beside(at)) return;
        for (const Element* element : bundles_[index].elements) add_if_beside(*element);
      });
}

std::optional<Pass> NearLine::pass_near(Vec3 point, double reach) const {
  Passes passes;
  add_passes(plan(point), reach, passes);
  if (passes.empty()) return std::nullopt;
  return std::ranges::min(passes, {}, [&](const Pass& pass) {
    return std::abs(pass.height - point.z) + std::max(0.0, pass.gap) / 2;
  });
}

std::vector<Slice> NearLine::slices_in(const Area& area, double step) const {
  const double step_mm = step * mm_per_metre;
  std::vector<Slice> slices;
  const auto add = [&](const Element& element, double along) {
    const Vec2 middle = in_metres(element.point(along));
    if (overlap(area, {middle, middle}))
      slices.push_back({&element, along, running().edges(element, along)});
  };
  search(area, [&](const Element& element) {
    if (element.starts_line()) add(element, 0);
    if (element.length >= step_mm / 2 || crosses_lattice(element, step_mm)) {
      const auto parts = static_cast<double>(ceil_to_int(element.length / step_mm));
      const double middle = element.local(centre(area) * mm_per_metre).x;
      const double half = length(extent(area)) / 2 * mm_per_metre;
      const auto part_at = [&](double along) {
        return floor_to_int(std::clamp(along / element.length * parts, 0.0, parts - 1));
      };
      for (std::int64_t part = part_at(middle - half); part <= part_at(middle + half); ++part)
        add(element, element.length * (static_cast<double>(part) + 0.5) / parts);
    }
    if (element.ends_line) add(element, element.length);
  });
  return slices;
}

Neighbourhood::Neighbourhood(Features features, const Area& area) : area_(area) {
  for (const Feature* feature : features) {
    const Alignment* alignment = running_line_of(*feature);
    if (alignment == nullptr || !overlap(area, feature->info().area)) continue;
    if (lines_.emplace_back(*alignment, area, lines_.size(), feature).elements().empty())
      lines_.pop_back();
  }
}

const NearLine* Neighbourhood::find(const Alignment& alignment) const {
  const auto found = std::ranges::find_if(
      lines_, [&](const NearLine& line) { return &line.alignment() == &alignment; });
  return found != lines_.end() ? &*found : nullptr;
}

Passes Neighbourhood::passes_at(Vec2 point, double reach) const {
  Passes passes;
  for (const NearLine& line : lines_) line.add_passes(point, reach, passes);
  return passes;
}

const Alignment* running_line_of(const Feature& feature) {
  const Earthwork* earthwork = feature.earthwork();
  const Alignment* alignment = earthwork != nullptr ? earthwork->alignment() : nullptr;
  const bool runs = alignment != nullptr && alignment->running.kind != Corridor::Running::none;
  return runs ? alignment : nullptr;
}

std::vector<const Earthwork*> plates_among(Features features) {
  std::vector<const Earthwork*> plates;
  for (const Feature* feature : features) {
    const Earthwork* earthwork = feature->earthwork();
    if (earthwork != nullptr && earthwork->alignment() == nullptr) plates.push_back(earthwork);
  }
  return plates;
}

double room_over(const Alignment& lower, double station) {
  double room = lower.running.headroom() + deck_slab;
  const std::vector<Span>& spans = lower.corridor.spans;
  const auto span = std::ranges::lower_bound(spans, station, {}, &Span::to);
  if (span == spans.end() || span->from > station) return room;
  for (const Mouth& mouth : mouths_of({&*span, 1}))
    room = std::max(room, to_metres(mouth.crown) + least_over_a_bore);
  return room;
}

bool are_at_one_level(const Pass& one, const Pass& other) {
  const double lines_apart = one.height - other.height;
  const double tops_apart = lines_apart + one.running().top() - other.running().top();
  return std::min(std::abs(lines_apart), std::abs(tops_apart)) <= level_tolerance;
}

}  // namespace berm
