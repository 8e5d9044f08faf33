#include "earthworks/corridor_record.hpp"

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/feature.hpp"

namespace berm {
namespace {

/// Points are stored in runs, each measured from its own first point, so that moving one point of
/// a long line stores one new run.
constexpr std::size_t points_per_run = 256;

Record record_of_run(std::span<const Vec3> points) {
  ByteWriter out;
  Vec3 previous;
  for (const Vec3& point : points) {
    const Vec3 step = point - previous;
    for (const double mm : {step.x, step.y, step.z}) out.put_signed(round_to_int(mm));
    previous = point;
  }
  return {{}, out.take()};
}

void write_opening(const Opening& opening, ByteWriter& out) {
  for (const double metres :
       {opening.facade_offset, opening.head_width, opening.fold, opening.depth})
    out.put_signed(to_mm(metres));
  out.put_count(opening.outline.size());
  for (const auto& point : opening.outline) {
    for (const double metres : point) out.put_signed(to_mm(metres));
  }
}

double get_metres(ByteReader& in) { return to_metres(in.get_signed()); }

Opening get_opening(ByteReader& in) {
  Opening opening{get_metres(in), get_metres(in), get_metres(in), get_metres(in)};
  for (std::size_t left = in.get_size(); left > 0 && !in.failed(); --left)
    opening.outline.push_back({get_metres(in), get_metres(in)});
  return opening;
}

}  // namespace

CorridorRecords::CorridorRecords(const Design& design) {
  const std::span<const Vec3> points = design.points;
  for (std::size_t first = 0; first < points.size(); first += points_per_run) {
    runs.push_back(
        record_of_run(points.subspan(first, std::min(points_per_run, points.size() - first))));
    head.links.push_back(hash_of(runs.back()));
  }
  const Section& section = design.section;
  ByteWriter out;
  out.put(Feature::Kind::corridor);
  out.put_text(design.name);
  for (const double mm : {section.left, section.right, section.reach, design.start})
    out.put_signed(round_to_int(mm));
  out.put(section.cut_slope, section.fill_slope, design.spacing, design.running);
  for (const Span& span : design.spans) {
    out.put(span.kind);
    for (const double station : {span.from, span.to}) out.put_signed(to_mm(station));
    if (span.kind != Span::Kind::tunnel) continue;
    write_opening(span.entry.value_or(Opening{}), out);
    write_opening(span.exit.value_or(Opening{}), out);
  }
  head.payload = out.take();
}

Result<Design> read_design(const Archive& archive, const Record& head) {
  ByteReader in(head.payload);
  in.get<Feature::Kind>();
  Corridor corridor{.name = in.get_text(),
                    .half_width = {get_metres(in), get_metres(in)},
                    .reach = get_metres(in),
                    .start_station = get_metres(in)};
  BuildingSite site;
  in.get_into(corridor.cut_slope, corridor.fill_slope, site.spacing, corridor.running);
  while (!in.at_end()) {
    Span& span =
        corridor.spans.emplace_back(Span{in.get<Span::Kind>(), get_metres(in), get_metres(in)});
    if (span.kind != Span::Kind::tunnel) continue;
    span.entry = get_opening(in);
    span.exit = get_opening(in);
  }
  if (!in.complete() || !require_spacing("", site.spacing) ||
      head.links.size() > max_line_points / points_per_run + 1)
    return malformed("corridor", hash_of(head));

  for (const Hash& link : head.links) {
    const Result<Record> run = archive.record(link);
    BERM_TRY(run);
    ByteReader steps(run->payload);
    const auto step = [&] { return static_cast<double>(steps.get_signed()); };
    Vec3 point;
    for (std::size_t i = 0; i < points_per_run && !steps.at_end(); ++i) {
      point = point + Vec3{step(), step(), step()};
      corridor.points.push_back(in_metres(point));
    }
    if (!steps.complete()) return malformed("run of points", link);
  }
  return design_corridor(corridor, site);
}

}  // namespace berm
