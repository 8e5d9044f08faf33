#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>

#include <nlohmann/json.hpp>

#include <berm/text.hpp>

#include "released/scenario.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

Corridor line_with_every_key() {
  const Side plain{3, 1.25, 1.75, 20};
  const Side stepped{5, 1, 1.5, 25, {0.5, 0.75}, {4, 1.5}};
  return {.name = "all \"keys\" \xC3\xA9",
          .points = {{0, 300, 0}, {100.125, 300, 0}, {200, 340, 0}, {300, 340, 0}},
          .half_width = {3, 3.5},
          .cut_slope = 1.25,
          .fill_slope = 1.75,
          .reach = 20,
          .sections = {{1000, plain, {3.5, 1.25, 1.75, 20}},
                       {1020, stepped, stepped},
                       {1040, plain, stepped}},
          .cant = {{1010, 0.1 / 3}},
          .start_station = 1000,
          .equations = {{1250, 5000, true}},
          .curve_radius = 60,
          .transition = 5,
          .bends = {{1, 90, 8, true}, {2, 60, 0, false}},
          .levels = {{1000, 90}, {1100, 92, 30}, {1240, 91}},
          .spans = {{Span::Kind::tunnel, 1060, 1120,
                     Opening{3, 12, 9, 5, {{3, 0}, {0, 6}, {-3, 0}}}, Opening{}}},
          .running = Corridor::Running::none,
          .min_radius = 10};
}

/// Every kind of edit, and then some whose members are all away from their defaults.
std::vector<Edit> edits_to_write() {
  const Brush brush{{{30, 30}}, 12, 0.25};
  const Noise noise{.shape = Noise::Shape::ridged,
                    .wavelength = 9,
                    .amplitude = 2,
                    .octaves = 2,
                    .gain = 0.4,
                    .lacunarity = 3,
                    .fade = {{0, 200}},
                    .basis = Noise::Basis::simplex,
                    .warp = Warp{20, 3},
                    .mask = Mask{30, 0.1, 0.9}};
  const std::vector<Edit> more{
      line_with_every_key(),
      Corridor{.name = "pinned",
               .points = {{0, 400, 101}, {90, 400, 0}, {200, 410, 99}},
               .profile = Profile{0.1, 200, {0, 2}, {{50, 102}}}},
      Network{"lanes", {{{.name = "a", .points = {{0, 600, 101}, {90, 600, 102}}}, {{10, 20, 1}}}}},
      MovePoint{"rail", 0, {4, 60}, 97.5},
      Plate{"pad", {{300, 0}, {320, 0}, {300, 20}}, 104, {0.02, -0.01}, 1, 1.25, 3},
      Stamp{brush, noise, UINT64_MAX},
      Ramp{{0, 0, 101}, {30, 0, 104}, 6, 0.1, 0.5},
      Hole{{{{45, 32}}, 2}, false},
      Sea{},
      InstanceType{"oak", InstanceType::Kind::foliage, InstanceType::Mode::hide_only, true, 20, 50,
                   2, InstanceType::Model::bush, 3},
      Place{"oak", {{{7, 7}, 1, 10, 20, 30, {2, 2, 2}}, {.at = {9, 9}, .type = "post"}}},
      Place{"", {{.at = {11, 9}, .type = "oak"}}},
      Scatter{{.type = "oak",
               .slope = Band{0, 30, 5},
               .classes = {GroundClass::soil, GroundClass::cut},
               .clumps = Clumps{20, 0.5},
               .scale = {1, 2}},
              {{0, 0}, {90, 90}},
              true,
              true},
      Erase{brush, "oak"},
      BlockType{"pane",
                BlockType::Shape::plate,
                Opacity::blended,
                "sheet",
                {1, std::nullopt, 0, 0, 1, std::nullopt},
                "",
                {1, 2, 250, 9}},
      BlockType{.name = "unseen", .tiles = {}},
      FillBlocks{{0, 0, 70}, {1, 1, 70}, "pane", 3},
      BlocksToGround{{{40, 0}, {48, 8}}, 80, "snow", "sand", 1, "brick", ""},
      River{.name = "brook",
            .points = {{{0, 200}, 9}, {{40, 210}}, {{90, 200}, {}, 3, 0.5}},
            .width = {2, 4},
            .bed = GroundClass::sand},
      Erode{.brush = {{{0, 0}}, 20}, .strength = 0.5, .size = 9, .worn = "rock", .seed = 3},
      Erode{.area = Area{{0, 0}, {20, 20}}},
      SetTextures{"rock", {RgbaImage::plain(1, 2, 3), RgbaImage{}, RgbaImage::plain(9, 9, 9), 2.5}},
      Paint{.layer = "sand",
            .region = Region{{{{{0, 0}, {30, 0}, {0, 30}}, {{{2, 2}, {9, 2}, {2, 9}}}}}}}};
  std::vector<Edit> edits = released::every_edit();
  edits.insert(edits.end(), more.begin(), more.end());
  return edits;
}

bool holds_arrays(const Edit& edit) {
  const Stamp* stamp = std::get_if<Stamp>(&edit);
  return std::holds_alternative<HostImport>(edit) || std::holds_alternative<Extension>(edit) ||
         std::holds_alternative<Atlas>(edit) || std::holds_alternative<PlaceBlocks>(edit) ||
         (stamp != nullptr && std::holds_alternative<Heightmap>(stamp->pattern));
}

TEST(EditJson, EveryKindOfEditReadsBackAsItWasWritten) {
  World given = flat_world(100, 2);
  World read = flat_world(100, 2);
  std::set<std::size_t> kinds;
  for (const Edit& edit : edits_to_write()) {
    kinds.insert(edit.index());
    must(given.apply(edit));
    if (holds_arrays(edit)) {
      EXPECT_THAT(refusal(format_edit(edit)), HasSubstr("arrays of values"));
      must(read.apply(edit));
      continue;
    }
    const std::string json = must(format_edit(edit));
    const Edit back = must(parse_edits(json)).at(0);
    ASSERT_EQ(back.index(), edit.index()) << json;
    EXPECT_EQ(must(format_edit(back)), json);
    if (const Corridor* corridor = std::get_if<Corridor>(&edit)) {
      EXPECT_TRUE(std::get<Corridor>(back) == *corridor) << json;
    }
    must(read.apply(back));
    ASSERT_EQ(read.hash(), given.hash()) << json;
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<Edit>);

  for (const FeatureInfo& feature : given.snapshot().features()) {
    const std::string json = must(format_edit(must(given.snapshot().feature(feature.name))));
    EXPECT_FALSE(must(given.apply(must(parse_edits(json)))).changed) << json;
  }
}

TEST(EditJson, IsWrittenAsAPersonWouldTypeIt) {
  EXPECT_EQ(must(format_edit(Raise{{{{1, 2}}, 8}, 2.5})),
            R"({"op":"raise","at":[1.0,2.0],"radius":8.0,"hardness":0.5,"amount":2.5})");
  EXPECT_EQ(must(format_edit(EraseById{{7, UINT64_MAX}})),
            R"({"op":"erase","ids":[7,18446744073709551615]})");
}

TEST(EditJson, WhatWouldNotReadBackIsRefused) {
  for (const auto& [edit, cause] : std::vector<std::pair<Edit, std::string>>{
           {Sea{NAN}, R"("level" holds NaN)"},
           {Corridor{.cant = {{0, HUGE_VAL}}}, R"("cant" holds NaN)"},
           {Remove{"\xFF"}, R"("name" holds)"},
           {Corridor{.bends = {{0, 50}}}, "not on the line"},
           {Corridor{.profile = Profile{.pinned_points = {0}}}, "is pinned"},
           {Corridor{.spans = {{}}, .automatic_spans = AutomaticSpans{}}, "both"}}) {
    EXPECT_THAT(refusal(format_edit(edit)), HasSubstr(cause));
  }
}

TEST(EditJson, AMistakeWithinAnEditIsNamedByItsKeys) {
  for (const auto& [keys, expected] : std::vector<std::pair<std::string, std::string>>{
           {R"("spans": [{"kind": "tunel", "from": 0, "to": 9}])",
            R"("spans" item 1: unknown kind "tunel"; did you mean "tunnel"?)"},
           {R"("spans": {"kind": "tunnel", "from": 0, "to": 9})", "it must be a list in [ ]"},
           {R"("left": {"ditch": {"dept": 1}})",
            R"("left": "ditch": unknown key "dept"; did you mean "depth"?)"},
           {R"("levels": [{"station": 0}])", R"("levels" item 1: "height" is missing)"},
           {R"("profile": "final")", R"("profile" is "final"; it must be an object)"},
           {R"("select": 1)", R"(unknown key "select")"}}) {
    EXPECT_THAT(
        refusal(parse_edits(R"({"op": "corridor", "name": "a", "points": [], )" + keys + "}")),
        HasSubstr(expected));
  }
}

TEST(EditJson, FilesAreReadByTheReadersThatArePassedIn) {
  constexpr std::string_view json = R"({"op": "atlas", "name": "a", "file": "b", "tile_size": 2})";
  const FileReaders own{.atlas = [](const fs::path& file) -> Result<Atlas> {
    return Atlas{.width = file == fs::path("art") / "b" ? 6 : 0};
  }};
  const Atlas atlas = std::get<Atlas>(must(parse_edits_with(own, json, {.folder = "art"})).at(0));
  EXPECT_EQ(std::tuple(atlas.name, atlas.tile_size, atlas.width), std::tuple("a", 2, 6));
  EXPECT_EQ(parse_edits_with({}, json).error().code, ErrorCode::unavailable);
}

TEST(EditSchema, TheCommittedOneIsCurrent) {
  const std::string current = edit_schema();
  if (read_file(in_repository("docs/edits.schema.json")) == current) return;
  const fs::path fresh = program("edits.schema.json");
  std::ofstream(fresh, std::ios::binary) << current;
  FAIL() << "docs/edits.schema.json is stale. Regenerate it, and Python's keywords, with:\n  cp "
         << fresh.string() << " docs/ && scripts/edit_keywords.py";
}

bool satisfies(const nlohmann::json& value, const nlohmann::json& schema);

bool has_type(const nlohmann::json& value, const std::string& type) {
  if (type == "integer") return value.is_number() && std::fmod(value.get<double>(), 1) == 0;
  return type == value.type_name();
}

/// This is JSON Schema as far as Berm's uses it, but for patterns.
bool keeps_rule(const nlohmann::json& value, const std::string& word,
                const nlohmann::json& schema) {
  const nlohmann::json& rule = schema.at(word);
  const auto is_met = [&](const nlohmann::json& inner) { return satisfies(value, inner); };
  if (word == "type") return has_type(value, rule);
  if (word == "const") return value == rule;
  if (word == "enum") return std::ranges::count(rule, value) > 0;
  if (word == "anyOf") return std::ranges::any_of(rule, is_met);
  if (word == "allOf") return std::ranges::all_of(rule, is_met);
  if (word == "if") return is_met(schema.at(is_met(rule) ? "then" : "else"));
  if (word == "minimum") return value.is_number() && value.get<double>() >= rule.get<double>();
  if (word == "maximum") return value.is_number() && value.get<double>() <= rule.get<double>();
  if (word == "minItems") return value.size() >= rule.get<std::size_t>();
  if (word == "maxItems") return value.size() <= rule.get<std::size_t>();
  bool is_kept = true;
  if (word == "required") {
    for (const auto& key : rule) is_kept = is_kept && value.contains(key.get<std::string>());
  } else if (word == "items") {
    for (const auto& item : value) is_kept = is_kept && satisfies(item, rule);
  } else if (word == "properties") {
    for (const auto& item : value.items())
      is_kept = is_kept && rule.contains(item.key()) && satisfies(item.value(), rule[item.key()]);
  }
  return is_kept;
}

bool satisfies(const nlohmann::json& value, const nlohmann::json& schema) {
  bool is_kept = true;
  for (const auto& item : schema.items())
    is_kept = is_kept && keeps_rule(value, item.key(), schema);
  return is_kept;
}

/// Each has one value of an edit replaced, or one key taken out.
std::vector<nlohmann::json> variations_of(const nlohmann::json& json) {
  std::vector<nlohmann::json> all{
      nullptr, true,    "x", nlohmann::json::array(), -1e12, -1, 0, 0.005, 1.5, 11, 101, 501, 1001,
      10'001,  100'001, 1e12};
  if (!json.is_structured()) return all;
  for (auto at = json.begin(); at != json.end(); ++at) {
    const auto index = std::distance(json.begin(), at);
    for (const nlohmann::json& inner : variations_of(*at))
      *std::next(all.emplace_back(json).begin(), index) = inner;
    if (json.is_object()) all.emplace_back(json).erase(at.key());
  }
  return all;
}

// Each of these edits uses all of its keys. A value that another overrides is checked by the schema
// alone.
TEST(EditSchema, RefusesNothingThatAWorldTakes) {
  const nlohmann::json schemas = nlohmann::json::parse(edit_schema()).at("$defs");
  World world = flat_world(100, 2);
  std::size_t refused = 0;
  for (const Edit& edit : edits_to_write()) {
    if (!holds_arrays(edit)) {
      const nlohmann::json json = nlohmann::json::parse(must(format_edit(edit)));
      const nlohmann::json& schema = schemas.at(json.at("op").get<std::string>());
      EXPECT_TRUE(satisfies(json, schema)) << json;
      for (const nlohmann::json& varied : variations_of(json)) {
        if (!varied.is_object() || satisfies(varied, schema)) continue;
        ++refused;
        const Result<std::vector<Edit>> read = parse_edits(varied.dump());
        EXPECT_FALSE(read && world.apply(*read))
            << nlohmann::json::diff(json, varied) << json["op"];
      }
    }
    must(world.apply(edit));
  }
  EXPECT_GT(refused, 1000);
}

TEST(EditSchema, RefusesListsThatAreTooShortAndABrushWithNoPlace) {
  const nlohmann::json schemas = nlohmann::json::parse(edit_schema()).at("$defs");
  for (const char* text :
       {R"({"op": "lake", "name": "a", "polygon": [[0, 0], [1, 0]], "level": 1})",
        R"({"op": "corridor", "name": "a", "points": [[0, 0, 0]]})",
        R"({"op": "raise", "radius": 3, "amount": 1})"}) {
    const nlohmann::json edit = nlohmann::json::parse(text);
    EXPECT_FALSE(satisfies(edit, schemas.at(edit.at("op").get<std::string>()))) << text;
  }
}

TEST(EditSchema, DescribesEveryKey) {
  const std::string schema = edit_schema();
  EXPECT_THAT(schema, HasSubstr(R"("description":)"));
  EXPECT_EQ(nlohmann::json::parse(schema).dump().find(R"("description":"")"), std::string::npos);
}

}  // namespace
}  // namespace berm::test
