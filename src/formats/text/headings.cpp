#include "formats/text/headings.hpp"

#include <algorithm>
#include <array>

#include "base/spelling.hpp"

namespace berm {
namespace {

/// Each meaning, and the other words for it, with a space on either side.
constexpr std::array<std::array<std::string_view, 2>, 9> heading_words{
    {{"x", " e east easting eastings est este ost rechts rechtswert "},
     {"y", " n north northing northings nord norte hoch hochwert "},
     {"z", " h height elevation elev ele altitude alt level rl höhe hoehe cota "},
     {"lon", " long lng longitude "},
     {"lat", " latitude "},
     {"heading", " rotation yaw "},
     {"type", " species "},
     {"max_distance", " maxdistance "},
     {"id", " fid oid objectid no nr num number pt pnt point punkt name station index "}}};

bool drop_end(std::string& name, std::string_view end) {
  if (name.size() <= end.size() || !name.ends_with(end)) return false;
  name.resize(name.size() - end.size());
  return true;
}

/// Mapping programs write "POINT_X" and "xcoord".
std::string meaning_of(std::string name) {
  for (const std::string_view start : {"point_", "coord_", "position_", "pos_"}) {
    if (name.starts_with(start)) name.erase(0, start.size());
  }
  for (const std::string_view end : {"coordinate", "coord", "_"}) drop_end(name, end);
  for (const auto& [meaning, words] : heading_words) {
    if (words.find(' ' + name + ' ') != std::string_view::npos) return std::string(meaning);
  }
  return name;
}

}  // namespace

Heading::Heading(std::string_view cell) {
  const std::size_t bracket = std::min(cell.find_first_of("(["), cell.size());
  const std::string unit = lowercase(cell.substr(bracket));
  name = lowercase(cell.substr(0, bracket));
  std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  while (name.ends_with('_')) name.pop_back();
  drop_end(name, "_m");
  is_in_feet = drop_end(name, "_ft") || drop_end(name, "_feet") ||
               unit.find("ft") != std::string::npos || unit.find("feet") != std::string::npos;
  meaning = meaning_of(name);
}

}  // namespace berm
