#include "formats/text/headings.hpp"

#include <algorithm>
#include <array>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/text/length_units.hpp"

namespace berm {
namespace {

/// Each meaning, and the other words for it, with a space on either side. They lack the letters
/// that are not ASCII, so that "Höhe" is known in any code page.
constexpr std::array<std::array<std::string_view, 2>, 9> heading_words{
    {{"x", " e east easting eastings est este ost rechts rechtswert "},
     {"y", " n north northing northings nord norte hoch hochwert "},
     {"z", " h height elevation elev ele altitude alt level rl hhe hoehe cota "},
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
  std::erase_if(name, [](unsigned char byte) { return byte >= 0x80; });
  for (const std::string_view start : {"point_", "coord_", "position_", "pos_"}) {
    if (name.starts_with(start)) name.erase(0, start.size());
  }
  for (const std::string_view end : {"coordinate", "coord", "_"}) drop_end(name, end);
  for (const auto& [meaning, words] : heading_words) {
    if (words.find(' ' + name + ' ') != std::string_view::npos) return std::string(meaning);
  }
  return name;
}

bool is_one_of(const std::string& word, std::string_view words) {
  return words.find(' ' + word + ' ') != std::string_view::npos;
}

/// Moves a unit from the end of a name, as in "z_mm", "x_us_ft" and "height_in_feet".
void split_off_unit(std::string& name, std::string& unit) {
  for (std::size_t gap = name.rfind('_'); gap != std::string::npos && gap > 0;
       gap = name.rfind('_')) {
    const std::string last = name.substr(gap + 1);
    const bool qualifies = is_one_of(last, " us survey int intl international in deg degrees rad ");
    if (!qualifies && !length_unit_in(last)) return;
    unit = unit.empty() ? last : fmt::format("{} {}", last, unit);
    name.resize(gap);
  }
}

}  // namespace

Heading::Heading(std::string_view typed) {
  std::string cell(typed);
  // East Asian keyboards type brackets at full width.
  for (const auto& [wide, plain] : {std::pair("（", "("), {"）", ")"}, {"［", "["}, {"］", "]"}}) {
    if (const std::size_t at = cell.find(wide); at != std::string::npos) cell.replace(at, 3, plain);
  }
  const std::size_t bracket = std::min(cell.find_first_of("([/"), cell.size());
  unit = cell.substr(bracket);
  name = lowercase(cell.substr(0, bracket));
  std::ranges::replace_if(
      name, [](char letter) { return letter == ' ' || letter == '-' || letter == '.'; }, '_');
  while (name.ends_with('_')) name.pop_back();
  split_off_unit(name, unit);
  meaning = meaning_of(name);
}

Result<double> factor_for(std::string_view column, std::string_view unit) {
  std::string word(unit);
  std::erase_if(word, [](char letter) {
    return std::string_view("()[]/").find(letter) != std::string_view::npos;
  });
  if (!is_one_of(std::string(column), " x y z dx dy dz offset max_distance ")) {
    if (!is_one_of(lowercase(word), " rad radian radians gon gons grads ")) return 1.0;
    return fail("is not in degrees; give angles in degrees");
  }
  if (const std::optional<LengthUnit> known = length_unit_in(unit)) {
    if (!known->is_either_foot || (column != "x" && column != "y")) return known->metres;
    return fail(
        R"(is in feet, whose two kinds are metres apart on a map; head it "US ft" or "intl ft")");
  }
  // A remark, such as a datum's name, has digits, several words or capitals within it. A unit has
  // none of those.
  const bool may_be_a_unit =
      !word.empty() && std::all_of(word.begin() + 1, word.end(), [](unsigned char byte) {
        return (byte >= 'a' && byte <= 'z') || byte >= 0x80;
      });
  constexpr std::string_view remarks =
      " x y z e n east north up local grid utm asl amsl msl ellipsoid ellipsoidal orthometric "
      "ground design existing ";
  if (!may_be_a_unit || is_one_of(lowercase(word), remarks)) return 1.0;
  return fail("is in no known unit of length; give it in metres");
}

}  // namespace berm
