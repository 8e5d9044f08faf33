#include "formats/text/corridor_tables.hpp"

namespace berm {
namespace {

/// All but the half-width.
void read_side(Fields& fields, Side& side) {
  read_batters(fields, side);
  if (const Json* json = fields.find("ditch")) {
    read_object(*json, "\"ditch\"", fields, [&](Fields& inner) {
      inner.optional("depth", side.ditch.depth);
      inner.optional("width", side.ditch.width);
    });
  }
  if (const Json* json = fields.find("benches")) {
    read_object(*json, "\"benches\"", fields, [&](Fields& inner) {
      inner.optional("height", side.benches.height);
      inner.required("width", side.benches.width);
    });
  }
}

/// Its own keys are for both sides, and "left" and "right" go over them.
void read_section(Fields& fields, Section& section) {
  std::array widths{section.left.half_width, section.right.half_width};
  if (const Json* both = fields.find("half_width"); both != nullptr && both->is_number()) {
    widths.fill(both->get<double>());
  } else {
    fields.optional("half_width", widths);
  }
  section.left.half_width = widths[0];
  section.right.half_width = widths[1];
  for (const auto& named : {std::pair("left", &section.left), {"right", &section.right}}) {
    Side& side = *named.second;
    read_side(fields, side);
    if (const Json* json = fields.find(named.first)) {
      read_object(*json, quote(named.first), fields, [&](Fields& inner) {
        inner.optional("half_width", side.half_width);
        read_side(inner, side);
      });
    }
  }
}

/// Replaces a table with a key's list of objects, if the key is there. Each starts as `blank`.
template <class Entry, class Read>
void read_table_of(Fields& fields, std::string_view key, std::vector<Entry>& table,
                   const Entry& blank, Read read) {
  if (fields.find(key) == nullptr) return;
  std::vector<Json> items;
  fields.optional(key, items);
  table.assign(items.size(), blank);
  for (std::size_t i = 0; i < items.size(); ++i) {
    read_object(items[i], fmt::format("\"{}\" item {}", key, i + 1), fields,
                [&](Fields& inner) { read(inner, table[i]); });
  }
}

}  // namespace

void read_tables(Fields& fields, Corridor& corridor) {
  Section usual;
  read_section(fields, usual);
  const Side& left = usual.left;
  corridor.half_width = {left.half_width, usual.right.half_width};
  corridor.cut_slope = left.cut_slope;
  corridor.fill_slope = left.fill_slope;
  corridor.reach = left.reach;
  read_table_of(fields, "sections", corridor.sections, usual, [](Fields& inner, Section& section) {
    inner.required("station", section.station);
    read_section(inner, section);
  });
  const auto is_plain = [&](const Side& side) {
    return side == Side{side.half_width, left.cut_slope, left.fill_slope, left.reach};
  };
  if (corridor.sections.empty() && !(is_plain(left) && is_plain(usual.right)))
    corridor.sections = {usual};

  read_table_of(fields, "cant", corridor.cant, {}, [](Fields& inner, Cant& cant) {
    inner.required("station", cant.station);
    inner.required("slope", cant.slope);
  });
  read_table_of(fields, "levels", corridor.levels, {}, [](Fields& inner, Level& level) {
    inner.required("station", level.station);
    inner.required("height", level.height);
    inner.optional("curve_length", level.curve_length);
  });
  read_table_of(fields, "equations", corridor.equations, {},
                [](Fields& inner, StationEquation& equation) {
                  inner.required("back", equation.back);
                  inner.required("ahead", equation.ahead);
                  inner.optional("decreasing", equation.decreasing);
                });
}

}  // namespace berm
