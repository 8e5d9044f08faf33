#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace berm::test {
namespace {

nlohmann::json json_of(const Scratch& folder, const std::string& command,
                       std::string_view input = "") {
  const Outcome outcome = run(folder, command + " --json", input);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

TEST(Flying, HasNoGapsKeepsToItsMemoryAndLeavesTheFileAlone) {
  const Scratch folder;
  const nlohmann::json made = json_of(folder, "berm new w.berm --preset hills --foliage");
  const nlohmann::json flight = json_of(
      folder,
      "berm fly w.berm --from=-1e7,0 --to=-9999000,300 --speed 900 --memory 32 --threads 2");
  EXPECT_EQ(flight["frames"], 70);
  EXPECT_EQ(flight["frames_with_gaps"], 0);
  EXPECT_THAT(flight["mesh_mib"].get<double>(), AllOf(testing::Gt(10), testing::Lt(32)));
  EXPECT_GT(flight["sent_mib"], flight["mesh_mib"]);
  EXPECT_THAT(flight["true_error_p99"].get<double>(), AllOf(testing::Gt(0), testing::Lt(2)));
  for (const char* key : {"tick_ms_p99", "first_view_ms", "peak_mib", "edit_to_mesh_ms"})
    EXPECT_GT(flight[key], 0) << key;
  EXPECT_EQ(json_of(folder, "berm info w.berm")["hash"], made["hash"]);
  EXPECT_THAT(run(folder, "berm fly w.berm --speed 0").err, HasSubstr("--speed"));
  EXPECT_THAT(run(folder, "berm fly w.berm --to 1e9,0 --speed 1e10 --view-distance 500").err,
              HasSubstr("must stay within 50000000 m of zero"));
}

TEST(RoomsPreset, IsARecipeWhoseRoomsAreListedQueriedAndDrawn) {
  const Scratch folder;
  EXPECT_EQ(
      json_of(folder,
              "berm recipe rooms > r.json; berm new copy.berm --recipe r.json --seed 4")["hash"],
      json_of(folder, "berm new w.berm --preset rooms --seed 4")["hash"]);
  const nlohmann::json centre = json_of(folder, "berm info w.berm")["layout"]["rooms"][2]["centre"];
  const nlohmann::json context =
      json_of(folder, "berm query w.berm", centre[0].dump() + "," + centre[1].dump())["context"];
  EXPECT_GT(context[0], 0);
  EXPECT_EQ(context[1], 1);
  const Outcome drawn = run(folder,
                            "berm render w.berm a.png --size 64x48 --debug && berm render w.berm "
                            "b.png --size 64x48 --debug context");
  ASSERT_EQ(drawn.status, 0) << drawn.err;
  EXPECT_NE(read_file(folder / "a.png"), read_file(folder / "b.png"));

  folder.write("bad.json", R"({"rooms": {"room_blend": {"easing": "quintic_inout"}}})");
  EXPECT_THAT(run(folder, "berm new x.berm --recipe bad.json").err,
              AllOf(HasSubstr("\"room_blend\""), HasSubstr("quintic_in_out")));
}

}  // namespace
}  // namespace berm::test
