// What the header of a typed table decides.

#include <fmt/core.h>

#include <berm/text.hpp>

#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Headers, AnyUnitOfLengthIsConvertedOrRefused) {
  // The yard of 1959, and the survey foot of 1893.
  for (const auto& [unit, metres] : {std::pair("mm", 0.001),
                                     {"cm", 0.01},
                                     {"km", 1000.0},
                                     {"in", 0.0254},
                                     {"yards", 0.9144},
                                     {"mi", 1609.344},
                                     {"intl ft", 0.3048},
                                     {"US survey feet", 1200.0 / 3937}}) {
    for (const char* header :
         {"x ({0}),y [{0}]\n", "Easting/{0};Northing/{0}\n", "x,y\n{0},{0}\n"}) {
      const std::string text =
          fmt::format(fmt::runtime(header), unit) + (header[0] == 'E' ? "2;3" : "2,3");
      EXPECT_EQ(must(parse_points(text)).at(0), (Vec2{2 * metres, 3 * metres})) << text;
    }
  }
  EXPECT_EQ(must(parse_points("x_mm,y_mm\n2000,3000\n")).at(0), (Vec2{2, 3}));
  EXPECT_EQ(must(parse_points("x（mm）,y (мм)\n2000,3000\n")).at(0), (Vec2{2, 3}));
  EXPECT_EQ(must(parse_points("x (UTM),y (ETRS89)\n2,3\n")).at(0), (Vec2{2, 3}));
  EXPECT_THAT(refusal(parse_points("x,y,z (Fuß)\n2,3,4\n")), HasSubstr("no known unit"));
  EXPECT_THAT(refusal(parse_points("x (cubits),y (cubits)\n2,3\n")), HasSubstr("no known unit"));
  EXPECT_THAT(refusal(parse_points("x (ft),y (ft)\n2,3\n")), HasSubstr("US ft"));
}

TEST(Headers, TheHeaderDecidesTheSeparator) {
  const std::vector<Vec2> expected{{10.5, 20.25}, {30.5, 40.25}};
  EXPECT_EQ(must(parse_points("name,x,y\nGate; north side,10.5,20.25\nMill\t2,30.5,40.25\n")),
            expected);
  EXPECT_EQ(must(parse_points("name\tx\ty\nGate; north, side\t10.5\t20.25\nMill\t30.5\t40.25\n")),
            expected);
  EXPECT_EQ(must(parse_points("name;x;y\nM\xFChle, alt;10,5;20,25\nMill;30,5;40,25\n")), expected);
}

TEST(Headers, AnUnknownKeyOfAnEditListsEachKnownOneOnce) {
  const std::string message = refusal(parse_edits(
      R"({"op": "corridor", "name": "x", "points": [[0, 0, 0], [9, 9, 0]], "colour": 2})"));
  for (const char* key :
       {"\"points\"", "\"spans\"", "\"running\"", "\"half_width\"", "\"profile\""}) {
    EXPECT_THAT(message, HasSubstr(key));
    EXPECT_EQ(message.find(key), message.rfind(key)) << key;
  }
}

}  // namespace
}  // namespace berm::test
