#include "cli/cli.hpp"

namespace berm::test {
namespace {

class CliFaults : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    folder.write(
        "rough.json",
        R"({"op": "stamp", "at": [0, 0], "radius": 400, "noise": {"wavelength": 5, "amplitude": 3}})");
  }

  std::string hash_of(const std::string& file) {
    return json_lines("berm info " + file)[0]["hash"];
  }
};

TEST_F(CliFaults, AFullDiskIsNamedAndLeavesTheOldWorldAndNoPartialFile) {
  if (run(folder, "mkdir small && unshare -rm mount -t tmpfs none small").status != 0)
    GTEST_SKIP() << "it needs a mount namespace";
  succeed("cp w.berm large.berm && berm apply large.berm rough.json");
  folder.write("fill.sh", R"(mount -t tmpfs -o size=200k none small && cp w.berm small && cd small
    ! berm apply w.berm ../rough.json && ! berm check ../large.berm --salvage copy.berm || exit 1
    for kind in tif png r16 glb obj; do ! berm export ../large.berm out.$kind || exit 1; done
    ls -A && cp w.berm ../after.berm)");
  const Outcome outcome = run(folder, "unshare -rm sh fill.sh");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "w.berm\n");
  std::istringstream errors(outcome.err);
  for (std::string line; std::getline(errors, line);)
    EXPECT_THAT(line, testing::AnyOf(HasSubstr("full"), HasSubstr("No space")));
  EXPECT_EQ(hash_of("after.berm"), hash_of("w.berm"));
  succeed("berm check after.berm");
}

TEST_F(CliFaults, AReadOnlyWorldCanBeReadAndRefusesEdits) {
  // In a namespace of its own, even root must heed a file's mode.
  if (run(folder, "unshare -U true").status != 0) GTEST_SKIP() << "it needs a user namespace";
  succeed("chmod a-w w.berm");
  EXPECT_THAT(failure(1, "unshare -U berm apply w.berm rough.json"), HasSubstr("read-only"));
  EXPECT_EQ(json_lines("unshare -U berm query w.berm", "100,7")[0]["z"], 6);
}

TEST_F(CliFaults, TwoWritersAtOnceLoseNoEditThatSucceeded) {
  folder.write("raise.json", R"({"op": "raise", "at": [0, 90], "radius": 40, "amount": 1})");
  folder.write("race.sh", R"(for writer in 1 2; do
      for turn in $(seq 12); do berm apply w.berm raise.json >/dev/null && echo saved; done &
    done; wait)");
  const Outcome outcome = run(folder, "sh race.sh");
  const auto saved = std::ranges::count(outcome.out, '\n');
  EXPECT_GE(saved, 12);
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 24 - saved);
  EXPECT_EQ(json_lines("berm query w.berm", "0,90")[0]["z"], 10 + saved);
  succeed("berm check w.berm");
}

TEST_F(CliFaults, PathsMayHaveSpacesAndAccents) {
  succeed(
      "mkdir 'Côte d’Azur' && cd 'Côte d’Azur' && berm export ../w.berm 'été 1.tif' && berm import "
      "'mön dé.berm' 'été 1.tif'");
  folder.write("Côte d’Azur/tracé 1.csv", "x,y,z\n0,20,3\n100,20,3\n");
  folder.write("Côte d’Azur/édit.json",
               R"({"op": "corridor", "name": "é", "file": "tracé 1.csv"})");
  succeed("berm apply Côte*/mön* Côte*/édit.json && berm export Côte*/mön* 'Côte d’Azur/à b.obj'");
  EXPECT_EQ(json_lines("berm query Côte*/mön*", "50,20")[0]["z"], 3);
}

TEST_F(CliFaults, WhatIsBeyondALimitIsRefusedAtOnceUnderACapOnMemory) {
  if (run(folder, "ulimit -d 400000 && berm --version").status != 0)
    GTEST_SKIP() << "sanitizers need more";
  const auto refused = [&](const std::string& command, std::string_view input = "") {
    EXPECT_THAT(failure(1, "ulimit -d 400000 && ulimit -t 5 && " + command + " --threads 1", input),
                Not(HasSubstr("out of memory")))
        << input;
  };
  for (
      const char* edit :
      {R"({"op": "raise", "at": [0, 0], "radius": 1e6, "amount": 1})",
       R"({"op": "raise", "at": [6e7, 0], "radius": 1, "amount": 1})",
       R"({"op": "flatten", "at": [0, 0], "radius": 1, "height": 2e5})",
       R"({"op": "smooth", "path": [[-4e7, -4e7], [4e7, 4e7]], "radius": 9})",
       R"({"op": "corridor", "name": "a", "points": [[-4e7, -4e7, 0], [4e7, 4e7, 0]]})",
       R"({"op": "corridor", "name": "a", "points": [[0, 0], [4e7, 0]], "profile": {"max_grade": 0.025}})",
       R"({"op": "plate", "name": "a", "polygon": [[0, 0], [4e7, 0], [0, 4e7]], "height": 0})",
       R"({"op": "blocks", "from": [0, 0, 0], "to": [900000, 900000, 9000], "type": "stone"})",
       R"({"op": "blocks_to_ground", "area": [0, 0, 4e7, 4e7]})",
       R"([{"op": "instance_type", "name": "a"}, {"op": "scatter", "type": "a", "area": [0, 0, 4e7, 4e7]}])",
       R"({"op": "stamp", "at": [0, 0], "radius": 9, "noise": {"octaves": 1000000}})"})
    refused("berm apply w.berm -", edit);
  refused("berm apply w.berm -", std::string(1'000'000, '['));
  for (const char* file : {"a.tif", "a.png", "a.glb", "a.obj", "a.json"})
    refused(std::string("berm export w.berm --area 0,0,4e7,4e7 ") + file);
  refused("berm render w.berm a.png --size 90000x90000");
  refused("berm fly w.berm --to 50000001,0");
  folder.write(
      "a.xodr",
      R"(<OpenDRIVE><road><planView><geometry s="0" x="0" y="0" hdg="0" length="4e7"><arc curvature="0.01"/></geometry></planView></road></OpenDRIVE>)");
  refused("berm apply w.berm -", R"({"op": "corridor", "name": "a", "file": "a.xodr"})");
  refused("berm stations w.berm line --step 1e-9");
  refused("berm new a.berm --spacing 0.001");
  folder.write("huge.asc",
               "ncols 900000000\nnrows 900000000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n");
  refused("berm import a.berm huge.asc");
}

TEST_F(CliFaults, ALongListIsCountedFirstAndRunningOutOfMemoryIsSaid) {
  if (run(folder, "ulimit -d 400000 && berm --version").status != 0)
    GTEST_SKIP() << "sanitizers need more";
  folder.write(
      "woods.json",
      R"({"instance_types": [{"name": "pine"}], "scatters": [{"type": "pine", "spacing": 1}]})");
  succeed("berm new woods.berm --recipe woods.json");
  const std::string list = "ulimit -d 700000 && berm instances woods.berm --threads 2 --area 0,0,";
  EXPECT_THAT(failure(1, list + "9000,9000"), HasSubstr("more than 16777216 instances"));
  EXPECT_THAT(failure(1, list + "3000,3000"), HasSubstr("out of memory"));
}

}  // namespace
}  // namespace berm::test
