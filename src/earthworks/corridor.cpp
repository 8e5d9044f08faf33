#include "earthworks/corridor.hpp"

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/corridor_bake.hpp"
#include "earthworks/station_line.hpp"

namespace berm {
namespace {

constexpr std::size_t max_points = 10'000'000;
constexpr double max_width = 500;
constexpr double min_slope = 0.01;
constexpr double max_slope = 1000;

/// Points are stored in runs, each measured from its own first point, so that moving one point of
/// a long line stores one new run.
constexpr std::size_t points_per_run = 256;

/// Stretches that overlap by less, as those of a smooth curve do, share one rim.
constexpr double least_overlap_mm = 500;

double rounded_mm(double metres) { return static_cast<double>(to_mm(metres)); }

Area in_mm(const Area& area) {
  return grown({area.min * mm_per_metre, area.max * mm_per_metre}, 1);
}

Record record_of_run(std::span<const Vec3> points) {
  ByteWriter out;
  Vec3 previous;
  for (const Vec3& point : points) {
    const Vec3 step = point - previous;
    out.put(round_to_int(step.x), round_to_int(step.y), round_to_int(step.z));
    previous = point;
  }
  return {{}, out.take()};
}

class CorridorFeature final : public Feature {
 public:
  CorridorFeature(const std::string& name, const Section& section, std::span<const Vec3> points)
      : section_(section), line_(points) {
    const Area area = grown(line_.area(), std::floor(section.radius()));
    info_ = {name,
             "corridor",
             to_metres(line_.length()),
             {{to_metres(area.min.x), to_metres(area.min.y)},
              {to_metres(area.max.x), to_metres(area.max.y)}}};
    for (std::size_t first = 0; first < points.size(); first += points_per_run) {
      runs_.push_back(
          record_of_run(points.subspan(first, std::min(points_per_run, points.size() - first))));
      record_.links.push_back(hash_of(runs_.back()));
    }
    ByteWriter out;
    out.put(Kind::corridor);
    out.put_text(name);
    write_section(out);
    record_.payload = out.take();
    hash_ = hash_of(record_);
  }

  const FeatureInfo& info() const override { return info_; }
  const Hash& hash() const override { return hash_; }

  Result<void> save(Archive& archive) const override {
    for (const Record& run : runs_) {
      BERM_TRY(archive.put(run));
    }
    BERM_TRY(archive.put(record_));
    return {};
  }

  bool reaches(const Area& area) const override { return !range(area).empty(); }

  void bake(const Grid& grid, const Window& window, std::span<std::int32_t> heights,
            Cells* cells) const override {
    bake_corridor(section_, near(area_of(grid, box_of(window))), grid, window, heights, cells);
  }

  HeightRange range(const Area& area) const override {
    return line_.range_near(in_mm(area), section_.radius());
  }

  void describe(const Area& area, ByteWriter& out) const override {
    const std::vector<const Element*> elements = near(area);
    if (elements.empty()) return;
    out.put(Kind::corridor, elements.size());
    write_section(out);
    for (const Element* element : elements) {
      const auto& [start, direction, length, rise, arrival, ends_line] = *element;
      out.put(start.x, start.y, start.z, direction.x, direction.y, length, rise, arrival.x,
              arrival.y, ends_line);
    }
  }

  Result<void> walk_rim(Wall::Side side, double step,
                        const std::function<Result<void>(const RimPoint&)>& visit) const override {
    double station = 0;
    for (const Element& element : line_.elements()) {
      const std::int64_t steps = ceil_to_int(to_metres(element.length) / step);
      for (std::int64_t i = 0; i <= steps; ++i) {
        const double along = element.length * static_cast<double>(i) / static_cast<double>(steps);
        RimPoint rim = rim_at(element, along, side == Wall::Side::left ? 1 : -1);
        rim.station = to_metres(rounded_mm(to_metres(station + along)));
        BERM_TRY(visit(rim));
      }
      station += element.length;
    }
    return {};
  }

 private:
  /// Inside a bend, the reach may end among the batters of another stretch, which is no rim.
  RimPoint rim_at(const Element& element, double along, double leftward) const {
    const double offset = section_.half_width(leftward) + section_.reach;
    const Vec2 at = plan(element.start) + element.direction * along +
                    Vec2{-element.direction.y, element.direction.x} * (offset * leftward);
    RimPoint rim{.position = {to_metres(at.x), to_metres(at.y)}};
    for (const Element* other : near({rim.position, rim.position})) {
      const Vec2 local = other->local(at);
      const double inside = section_.half_width(local.y) + section_.reach - std::abs(local.y);
      if (other->overshoot(local.x) == 0 && inside > least_overlap_mm) return rim;
    }
    rim.lowest = to_metres(element.height_at(along) - section_.reach / section_.fill_slope);
    rim.highest = to_metres(element.height_at(along) + section_.reach / section_.cut_slope);
    return rim;
  }

  std::vector<const Element*> near(const Area& area) const {
    return line_.near(in_mm(area), section_.radius());
  }

  void write_section(ByteWriter& out) const {
    out.put(section_.left, section_.right, section_.reach, section_.cut_slope, section_.fill_slope);
  }

  Section section_;
  StationLine line_;
  FeatureInfo info_;
  std::vector<Record> runs_;
  Record record_;
  Hash hash_;
};

Result<Section> section_of(const Corridor& corridor) {
  const auto [left, right] = corridor.half_width;
  BERM_TRY(require_range("the left \"half_width\"", left, 0, max_width));
  BERM_TRY(require_range("the right \"half_width\"", right, 0, max_width));
  BERM_TRY(require_range("\"reach\"", corridor.reach, 0, max_width));
  BERM_TRY(require_range("\"cut_slope\"", corridor.cut_slope, min_slope, max_slope));
  BERM_TRY(require_range("\"fill_slope\"", corridor.fill_slope, min_slope, max_slope));
  return Section{rounded_mm(left), rounded_mm(right), rounded_mm(corridor.reach),
                 corridor.cut_slope, corridor.fill_slope};
}

Result<std::vector<Vec3>> points_of(const Corridor& corridor) {
  const std::size_t count = corridor.points.size();
  if (count < 2) return fail("\"points\" has {}; a line needs at least 2", count);
  if (count > max_points) return fail("\"points\" has {}; the limit is {}", count, max_points);
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 given = corridor.points[i];
    if (!require_position("", given))
      return require_position(fmt::format("point {}", i + 1), given).error();
    const Vec3 point{rounded_mm(given.x), rounded_mm(given.y), rounded_mm(given.z)};
    if (points.empty() || plan(point) != plan(points.back())) {
      points.push_back(point);
    } else if (point.z != points.back().z) {
      return fail("point {} is straight above or below point {}; move one or take it out", i + 1,
                  i);
    }
  }
  if (points.size() < 2) return fail("the line has no length: all of its points are the same");
  return points;
}

}  // namespace

Result<std::shared_ptr<const Feature>> make_corridor(const Corridor& corridor) {
  BERM_TRY(require_name("\"name\"", corridor.name));
  const Result<Section> section = section_of(corridor);
  BERM_TRY(section);
  const Result<std::vector<Vec3>> points = points_of(corridor);
  BERM_TRY(points);
  return std::make_shared<CorridorFeature>(corridor.name, *section, *points);
}

Result<std::shared_ptr<const Feature>> load_corridor(const Archive& archive, const Record& record) {
  ByteReader in(record.payload);
  in.get<Feature::Kind>();
  const auto metres = [&] { return to_metres(in.get<double>()); };
  Corridor corridor{.name = in.get_text(), .half_width = {metres(), metres()}, .reach = metres()};
  in.get_into(corridor.cut_slope, corridor.fill_slope);
  if (!in.complete() || record.links.size() > max_points / points_per_run + 1)
    return malformed("corridor", hash_of(record));
  for (const Hash& link : record.links) {
    const Result<Record> run = archive.record(link);
    BERM_TRY(run);
    ByteReader steps(run->payload);
    const auto step = [&] { return static_cast<double>(steps.get<std::int64_t>()); };
    Vec3 point;
    for (std::size_t i = 0; i < points_per_run && !steps.at_end(); ++i) {
      point = point + Vec3{step(), step(), step()};
      corridor.points.push_back({to_metres(point.x), to_metres(point.y), to_metres(point.z)});
    }
    if (!steps.complete()) return malformed("run of points", link);
  }
  return make_corridor(corridor);
}

}  // namespace berm
