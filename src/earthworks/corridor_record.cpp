#include "earthworks/corridor_record.hpp"

#include <algorithm>
#include <array>

#include "base/require.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

/// Points and levels are stored in pages, each as a step from the one before, so that moving one
/// point of a long line stores a page or two.
constexpr std::size_t rows_per_page = 256;

constexpr double ticks_per_metre = 4096 * mm_per_metre;

using Row = std::array<std::int64_t, 3>;

std::int64_t ticks_of(double station) { return round_to_int(station * ticks_per_metre); }
double station_from(double ticks) { return to_metres(ticks / 4096); }

template <class Item, class RowOf>
void add_pages(const std::vector<Item>& items, RowOf row_of, std::vector<Record>& pages) {
  Row previous{};
  for (std::size_t first = 0; first < items.size(); first += rows_per_page) {
    ByteWriter out;
    for (const Item& item :
         std::span(items).subspan(first, std::min(rows_per_page, items.size() - first))) {
      const Row row = row_of(item);
      for (std::size_t i = 0; i < row.size(); ++i) out.put_signed(row[i] - previous[i]);
      previous = row;
    }
    pages.push_back({{}, out.take()});
  }
}

Result<std::vector<Vec3>> read_pages(const Archive& archive, std::span<const Hash> links) {
  std::vector<Vec3> rows;
  Vec3 row;
  for (const Hash& link : links) {
    const Result<Record> page = archive.record(link);
    BERM_TRY(page);
    ByteReader steps(page->payload);
    const auto step = [&] { return static_cast<double>(steps.get_signed()); };
    for (std::size_t i = 0; i < rows_per_page && !steps.at_end(); ++i)
      rows.push_back(row = row + Vec3{step(), step(), step()});
    if (!steps.complete()) return malformed("page of a line", link);
  }
  return rows;
}

/// Or -0 would hash differently.
double without_sign_of_zero(double value) { return value + 0.0; }
auto without_sign_of_zero(auto value) { return value; }

/// Lays values out, for `each_field`.
struct FieldWriter {
  ByteWriter out;

  void lengths(const auto&... metres) { (out.put_signed(to_mm(metres)), ...); }
  void stations(const auto&... metres) { (out.put_signed(ticks_of(metres)), ...); }
  void plain(const auto&... values) { out.put(without_sign_of_zero(values)...); }
  void length_if_any(const std::optional<double>& metres) {
    out.put_signed(metres ? to_mm(*metres) : -1);
  }
  void index(std::size_t value) { out.put_count(value); }
  void flag(bool value) { out.put_count(value ? 1 : 0); }
  const Opening& opening(const std::optional<Opening>& given) const {
    return given ? *given : none;
  }
  const auto& list(const auto& items) {
    out.put_count(items.size());
    return items;
  }

  Opening none{};
};

struct FieldReader {
  ByteReader in;

  void lengths(auto&... metres) { ((metres = to_metres(in.get_signed())), ...); }
  void stations(auto&... metres) {
    ((metres = station_from(static_cast<double>(in.get_signed()))), ...);
  }
  void plain(auto&... values) { in.get_into(values...); }
  void length_if_any(std::optional<double>& metres) {
    if (const std::int64_t mm = in.get_signed(); mm >= 0) metres = to_metres(mm);
  }
  void index(std::size_t& value) { value = in.get_index(); }
  void flag(bool& value) { value = in.get_count() != 0; }
  static Opening& opening(std::optional<Opening>& given) { return given.emplace(); }
  auto& list(auto& items) {
    items.resize(std::min(in.get_size(), max_line_points));
    return items;
  }
};

/// The head's layout, for both directions.
void each_field(auto& fields, auto& corridor) {
  fields.plain(corridor.running);
  fields.lengths(corridor.start_station, corridor.curve_radius, corridor.transition);
  for (auto& curve : fields.list(corridor.bends)) {
    fields.index(curve.point);
    fields.lengths(curve.radius, curve.transition);
  }
  for (auto& equation : fields.list(corridor.equations))
    fields.stations(equation.back, equation.ahead);
  for (auto& section : fields.list(corridor.sections)) {
    fields.stations(section.station);
    for (auto* side : {&section.left, &section.right}) {
      fields.plain(side->cut_slope, side->fill_slope);
      fields.lengths(side->half_width, side->reach, side->ditch.depth, side->ditch.width,
                     side->benches.height, side->benches.width);
    }
  }
  for (auto& cant : fields.list(corridor.cant)) {
    fields.stations(cant.station);
    fields.plain(cant.slope);
  }
  for (auto& span : fields.list(corridor.spans)) {
    fields.plain(span.kind);
    fields.stations(span.from, span.to);
    if (span.kind != Span::Kind::tunnel) continue;
    for (auto* given : {&span.entry, &span.exit}) {
      auto& opening = fields.opening(*given);
      fields.lengths(opening.facade_offset, opening.head_width, opening.fold, opening.depth);
      for (auto& point : fields.list(opening.outline)) fields.lengths(point[0], point[1]);
    }
  }
}

/// What format 2 adds to the end of a head. It is left out if all is as in a corridor of format 1.
void each_added_field(auto& fields, auto& corridor) {
  fields.lengths(corridor.min_radius);
  for (auto& curve : corridor.bends) fields.flag(curve.may_shrink);
  for (auto& equation : corridor.equations) fields.flag(equation.decreasing);
}

/// They follow those, and are left out if all have their defaults.
void each_running_field(auto& fields, auto& corridor) {
  fields.lengths(corridor.width, corridor.track_spacing, corridor.gauge);
  fields.plain(corridor.lanes, corridor.tracks);
  fields.flag(corridor.closed);
  fields.flag(corridor.in_network);
  for (auto& section : corridor.sections) {
    fields.length_if_any(section.left.paved);
    fields.length_if_any(section.right.paved);
  }
}

bool has_running_fields(const Corridor& corridor) {
  const Corridor usual;
  return corridor.width > 0 || corridor.lanes > 0 || corridor.tracks > 0 || corridor.closed ||
         corridor.in_network || corridor.track_spacing != usual.track_spacing ||
         corridor.gauge != usual.gauge || corridor.sections.front().left.paved;
}

bool has_added_fields(const Corridor& corridor) {
  return has_running_fields(corridor) || corridor.min_radius > 0 ||
         !std::ranges::all_of(corridor.bends, &Bend::may_shrink) ||
         std::ranges::any_of(corridor.equations, &StationEquation::decreasing);
}

}  // namespace

CorridorRecords::CorridorRecords(const Design& design) {
  const Corridor& corridor = design.corridor;
  add_pages(
      corridor.points,
      [](Vec3 point) { return Row{to_mm(point.x), to_mm(point.y), to_mm(point.z)}; }, pages);
  FieldWriter fields;
  fields.plain(corridor_method, design.spacing);
  fields.out.put_text(corridor.name);
  fields.index(pages.size());
  each_field(fields, corridor);
  if (has_added_fields(corridor)) each_added_field(fields, corridor);
  if (has_running_fields(corridor)) each_running_field(fields, corridor);
  add_pages(
      corridor.levels,
      [](const Level& level) {
        return Row{ticks_of(level.station), to_mm(level.height), to_mm(level.curve_length)};
      },
      pages);
  for (const Record& page : pages) head.links.push_back(hash_of(page));
  head.payload = fields.out.take();
}

Result<Design> read_design(const Archive& archive, const Record& head) {
  FieldReader fields{ByteReader(head.payload)};
  std::uint8_t kind = 0;
  BuildingSite site;
  fields.plain(kind, site.spacing);
  Corridor corridor{.name = fields.in.get_text()};
  std::size_t point_pages = 0;
  fields.index(point_pages);
  each_field(fields, corridor);
  for (Bend& curve : corridor.bends) curve.may_shrink = true;
  if (!fields.in.at_end()) each_added_field(fields, corridor);
  if (!fields.in.at_end()) each_running_field(fields, corridor);
  if (!fields.in.complete() || !require_spacing("", site.spacing) ||
      point_pages > head.links.size() ||
      head.links.size() > 2 * (max_line_points / rows_per_page + 1))
    return malformed("corridor", hash_of(head));

  const auto points = read_pages(archive, std::span(head.links).first(point_pages));
  BERM_TRY(points);
  for (const Vec3& point : *points) corridor.points.push_back(in_metres(point));
  const auto levels = read_pages(archive, std::span(head.links).subspan(point_pages));
  BERM_TRY(levels);
  for (const auto& [station, height, curve_length] : *levels)
    corridor.levels.push_back({station_from(station), to_metres(height), to_metres(curve_length)});
  return settle_corridor(std::move(corridor), site);
}

}  // namespace berm
