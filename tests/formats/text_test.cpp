#include <nlohmann/json.hpp>

#include <berm/text.hpp>

#include "formats/text/unicode.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

using namespace std::string_literals;

std::string in_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

TEST(Unicode, Utf16IsReadInEitherOrderAndRefusedWhereItIsBroken) {
  using std::string_literals::operator""s;
  const std::string mountains = "a\xE5\xB1\xB1\xF0\x9F\x8F\x94";
  EXPECT_EQ(must(plain_text("\xFF\xFE\x61\0\x71\x5C\x3C\xD8\xD4\xDF"s)), mountains);
  EXPECT_EQ(must(plain_text("\xFE\xFF\0\x61\x5C\x71\xD8\x3C\xDF\xD4"s)), mountains);
  for (const std::string& end : {"b"s, "\x3C\xD8"s, "\x3C\xD8\x61\0"s, "\xD4\xDF\x61\0"s})
    EXPECT_THAT(refusal(plain_text(in_utf16("a") + end)), HasSubstr("not UTF-16 at byte 4"));
}

TEST(PointLists, ASpreadsheetsErrorIsNotTakenForAComment) {
  EXPECT_THAT(refusal(parse_points("1,2\n#DIV/0!,4\n")), HasSubstr("line 2"));
  EXPECT_EQ(must(parse_points("1,2\n#3,4\n")).size(), 1);
}

TEST(PointLists, EveryUsualSpellingGivesTheSamePoints) {
  const std::vector<Vec2> expected{{1234.5, -2}, {3, 4.25}};
  for (const std::string& text : {
           "1234.5,-2\n3,4.25"s,
           "\xEF\xBB\xBFx,y\r\n1234.5, -2\r\n\r\n3, 4.25\r\n,\r\n"s,
           "1234.5,-2\r+3,425e-2\r"s,
           "1234,5;-2\n3;4,25\n"s,
           "sep=;\nEasting (m);Northing (m);\n1.234,5;\xE2\x88\x92"
           "2;\n3;4,25;\n"s,
           "1234,5\t-2\n3\t4,25\n"s,
           "  1234.5    -2\n3 4.25\n"s,
           "1234,5 -2\n3 4,25\n"s,
           "1234.5,\t-2\n3,\t4.25\n"s,
           "\"1,234.5\",\"-2\"\n\"3\",\"4.25\"\n"s,
           "Survey of 12 May 2024\n\nSite,7\nX,Y\n1234.5,-2\n# moved\n3,4.25\n"s,
           "first,second\n1234.5,-2\n3,4.25\n"s,
           "id,y,note,x\n1,-2,\"by the oak, north side\",1234.5\nP2,4.25,caf\xE9,3\n"s,
           "x,y\n1234.5,-2\nx,y\n3,4.25\n"s,
           "1234.5,-2,100\n3,4.25,101\n"s,
           "OID,POINT_X,POINT_Y\n1,1234.5,-2\n2,3,4.25\n"s,
           "id,xcoord,ycoord\n1,1234.5,-2\n2,3,4.25\n"s,
           "Punkt;Rechtswert;Hochwert\n1;1234,5;-2\n2;3;4,25\n"s,
           "n,x,y\n1,1234.5,-2\n2,3,4.25\n"s,
           "x,y\nm,m\n1234.5,-2\n3,4.25\n"s,
           "# id x y\n1 1234.5 -2\n2 3 4.25\n"s,
           "# x y\n1 1234.5 -2\n2 3 4.25\n"s,
           "# id,x,y\n1,1234.5,-2\n2,3,4.25\n"s,
           "name,x,y\n\"the \"\"old\"\"\noak\",1234.5,-2\nb,3,4.25\n"s,
           "x,y,note\n1234.5,-2,12\" pipe\n3,4.25,8\"\n"s,
           in_utf16("x\ty\r\n1234.5\t-2\r\n3\t4.25\r\n"),
       }) {
    const Result<std::vector<Vec2>> points = parse_points(text);
    EXPECT_TRUE(points && *points == expected) << text << '\n' << refusal(points);
  }
  EXPECT_THAT(must(parse_points("x,y\n")), testing::IsEmpty());
  EXPECT_THAT(must(parse_points("")), testing::IsEmpty());
}

TEST(PointLists, ABadRowIsNamedByItsLineEvenWhenItIsTheFirst) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"1,2\n\n3,abc\n", R"(line 3: y is "abc", which is not a number)"},
           {"1,2O\n3,4\n", "line 1: y is"},
           {"abc,2\n3,4\n", "line 1: x is"},
           {"x,y\n7\n3,4\n", "line 2: \"7\" has no y"},
           {"1,2\nend\n", "line 2"},
           {"hello\n", "line 1"},
           {"x,y\n1O,2O\n3,4\n", "line 2: x is"},
           {"a,x,y\n\"b\nc\",1,2\nd,3,e\n", "line 4: y is"},
           {"No,Itä,Pohjoinen\n7,1,2\n", "seems to number the rows"},
           {"Piste,Itä,Pohjoinen\n1,1,2\n2,3,4\n", "seems to number the rows"},
           {"x (ft),y (ft)\n1,2\n", "is in feet"},
           {"nan,2\n", "line 1: x is \"nan\", and NaN"},
           {"1,2\n1,1e999\n", "line 2: y is \"1e999\", and NaN"},
           {"1,2\n6e7,2\n", "line 2: x of the point is 60000000"},
           {"1,5,2,5\n", "semicolons"},
           {"1,234\t5\n", "decimals or thousands"},
           {"1.234;5,5\n", "decimals or thousands"},
           {"lon,lat\n7.1,43.9\n", "latitude"},
           {"\x89PNG\r\n\x1A\n\0\0"s, "not a text file"}}) {
    EXPECT_THAT(refusal(parse_points(text)), HasSubstr(expected)) << text;
  }
}

TEST(RayLists, TheLengthIsOptionalAndTheDirectionIsNot) {
  const std::vector<Ray> rays =
      must(parse_rays("x,y,z,dx,dy,dz,max_distance\n1,2,3,4,5,6,7\n1,2,3,0,0,-1\n"));
  EXPECT_EQ(rays.at(0).direction, (Vec3{4, 5, 6}));
  EXPECT_EQ(rays.at(0).max_distance, 7);
  EXPECT_EQ(rays.at(1).max_distance, 100e3);
  EXPECT_THAT(refusal(parse_rays("1,2,3,0,0,0")), HasSubstr("line 1: the direction"));
  EXPECT_THAT(refusal(parse_rays("1,2,3\n1,2,3,0,0,-1")), HasSubstr("line 1: \"1,2,3\" has no dx"));
  EXPECT_THAT(refusal(parse_rays("1,2,3,0,0,1,-4")), HasSubstr("negative"));
}

constexpr std::string_view full_corridor =
    R"({"op": "corridor", "name": "main", "points": [[0, 1, 2], [3, 4, 5]], /* both */
    "half_width": [3, 5], "cut_slope": 1, "fill_slope": 2.5, "reach": 60, "spans": []})";

TEST(EditFiles, HoldOneEditOrAListWithCommentsInAnyEncoding) {
  const std::string list =
      "// A line\r\n[" + std::string(full_corridor) + R"(, {"op": "remove", "name": "old"}])";
  for (const std::string& text : {list, "\xEF\xBB\xBF" + list, in_utf16(list)}) {
    const std::vector<Edit> edits = must(parse_edits(text));
    const auto& corridor = std::get<Corridor>(edits.at(0));
    EXPECT_EQ(corridor.points, (std::vector<Vec3>{{0, 1, 2}, {3, 4, 5}}));
    EXPECT_EQ(std::tuple(corridor.half_width[0], corridor.half_width[1], corridor.cut_slope,
                         corridor.fill_slope, corridor.reach),
              std::tuple(3, 5, 1, 2.5, 60));
    EXPECT_EQ(std::get<Remove>(edits.at(1)).name, "old");
  }
  EXPECT_EQ(must(parse_edits(full_corridor)).size(), 1);
}

TEST(EditFiles, AMistakeIsNamedWithItsPlaceAndTheWayOut) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {R"([{"op": "remove", "name": "a"}, {"op": "corridor", "name": "main", "pionts": []}])",
            R"(edit 2 (corridor "main"): unknown key "pionts"; did you mean "points"?)"},
           {R"({"op": "coridor"})", R"(edit 1: unknown op "coridor"; did you mean "corridor"?)"},
           {R"({"name": "a"})", R"("op" is missing)"},
           {R"({"op": "corridor", "name": "a"})", R"("points" is missing)"},
           {R"({"op": "corridor", "name": "a", "points": [[0, 0, 1], [5, 5]]})",
            "point 2 has no height; give it [x, y, z]"},
           {R"({"op": "corridor", "name": "a", "points": [], "reach": "30"})",
            R"("reach" is "30"; it must be a number)"},
           {R"({"op": "corridor", "name": "a", "points": [], "spans": "atuo"})", R"(or "auto")"},
           {R"({"op": "remove", "name": "a", "name": "b"})", "twice"},
           {"{\"op\": \"corridor\",\n \"reach\": NaN}", "line 2, column 11: NaN"},
           {R"({"reach": -Infinity})", "infinity"},
           {R"({"reach": 1e999})", "too large"},
           {R"([{"op": "remove", "name": "a"},])", "no comma before"},
           {R"({"op": "corridor", "na)", "cut short"},
           {"[4]", "edit 1 is 4"},
           {" \n", "is empty"},
           {std::string(100'000, '['), "nested"}}) {
    EXPECT_THAT(refusal(parse_edits(text)), HasSubstr(expected));
  }
}

TEST(EditFiles, TheSchemaHasTheKeysAndDefaultsThatTheReaderHas) {
  const auto schema = nlohmann::json::parse(read_file(in_repository("docs/edits.schema.json")));
  for (const auto& [op, definition] : schema.at("$defs").items()) {
    if (!definition.contains("properties") || !definition.at("properties").contains("op")) continue;
    for (const auto& [key, rule] : definition.at("properties").items()) {
      // Some keys go only with a file, or only with noise.
      nlohmann::json edit{{"op", op}};
      if (key == "class") edit[key] = "rock";
      if (op == "corridor" &&
          (key == "select" || key == "crs" || key == "unit" || key == "z_scale"))
        edit["file"] = 0;
      if (op == "network" && key != "lines" && key != "rivers") edit["file"] = 0;
      if ((op == "paint" || op == "erase" || op == "scatter") &&
          (key == "area" || key == "crs" || key == "tags" || key == "without"))
        edit["file"] = 0;
      if (key == "seed" && op == "stamp") edit["noise"] = 0;
      edit.emplace(key, 0);
      EXPECT_THAT(refusal(parse_edits(edit.dump())), Not(HasSubstr("unknown"))) << edit;
    }
  }
  const nlohmann::json& keys = schema.at("$defs").at("corridor").at("properties");
  const auto example = nlohmann::json::parse(full_corridor, nullptr, true, true);
  for (const auto& item : example.items()) EXPECT_TRUE(keys.contains(item.key())) << item.key();
  EXPECT_EQ(keys.at("reach").at("default"), Corridor{}.reach);
  EXPECT_EQ(keys.at("cut_slope").at("default"), Corridor{}.cut_slope);
  EXPECT_EQ(keys.at("fill_slope").at("default"), Corridor{}.fill_slope);
  EXPECT_EQ(keys.at("half_width").at("default"), Corridor{}.half_width);
}

TEST(RecipeFiles, APrintedPresetReadsBackAsTheSameWorld) {
  for (const char* name : {"flat", "hills", "alpine"}) {
    EXPECT_EQ(
        must(World::create({.recipe = parse_recipe(format_recipe(must(preset(name)))), .seed = 1}))
            .hash(),
        preset_world(name).hash());
  }
}

TEST(RecipeFiles, AMistakeIsNamedWithItsLayerAndKey) {
  EXPECT_EQ(refusal(parse_recipe(R"({"layers": [{"kind": "noise", "octave": 3}]})")),
            R"(layer 1: unknown key "octave"; did you mean "octaves"?)");
  EXPECT_THAT(refusal(parse_recipe(R"({"layers": [{"kind": "noise", "shape": "ridge"}]})")),
              HasSubstr(R"("ridged"?)"));
  EXPECT_THAT(refusal(parse_recipe(R"({"layers": [{"kind": "gullies", "octaves": 2.5}]})")),
              HasSubstr("whole number"));
  EXPECT_THAT(refusal(parse_recipe("[]")), HasSubstr("a recipe"));
}

TEST(EditFiles, MayHaveTheLettersAndThePathsOfWindows) {
  const Scratch folder;
  fs::create_directory(folder / "in");
  folder.write("in/a\xE2\x80\x93z.csv", "3,4\n");
  const std::vector<Edit> edits =
      must(parse_edits("// H\xF6he\r\n"
                       R"({"op": "place", "type": "a", "file": "in\\a–z.csv"})",
                       {.folder = folder / ""}));
  EXPECT_THAT(refusal(parse_edits("{\"op\": \"remove\", \"name\": \"a\x96z\"}")),
              HasSubstr("save it as UTF-8"))
      << "a name's code page is not guessed";
  EXPECT_EQ(std::get<Place>(edits.at(0)).placements.at(0).at, (Vec2{3, 4}));
}

}  // namespace
}  // namespace berm::test
