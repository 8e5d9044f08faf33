#include "editor/workbench.hpp"

#include <future>
#include <map>

#include <berm/export.hpp>
#include <berm/render.hpp>

#include "editor/files.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

using namespace berm::editor;  // NOLINT(google-build-using-namespace)

/// Sets the numbers that it has been given, by their labels.
struct ScriptedForm final : Form {
  bool number(const std::string& label, double& value, const Range& /*range*/) override {
    if (numbers.contains(label)) value = numbers.at(label);
    return numbers.contains(label);
  }
  bool toggle(const std::string& /*label*/, bool& /*value*/) override { return false; }
  bool choice(const std::string& label, std::string& value,
              std::span<const std::string> /*choices*/) override {
    if (label == "Type" && !type.empty()) value = type;
    return false;
  }
  bool button(const std::string& /*label*/) override { return false; }
  std::optional<fs::path> file(const std::string& label,
                               const std::vector<std::string>& /*extensions*/) override {
    return files.contains(label) ? std::optional(files.at(label)) : std::nullopt;
  }
  void text(const std::string& /*text*/) override {}
  bool group(const std::string& /*label*/) override { return true; }
  bool long_section(const std::string& /*caption*/, std::span<const Station> /*stations*/,
                    Height& picked) override {
    picked = height.value_or(picked);
    return std::exchange(height, {}).has_value();
  }

  std::optional<Height> height;
  std::map<std::string, double> numbers;
  std::map<std::string, fs::path> files;
  std::string type;
};

/// Level ground at 10 m, with a ridge 40 m high across x = 0 for y from 200 to 400.
class Editor : public testing::Test {
 protected:
  Editor() {
    World world = flat_world(10);
    must(world.apply(Raise{{{{0, 200}, {0, 400}}, 60, 0.4}, 40}));
    must(world.save_as(file));
    bench = std::make_unique<Workbench>(must(Document::open(file, {}, messages)));
  }

  static Pointer above(Vec2 at, bool is_inverted = false) {
    return {{{at.x, at.y, 1000}, {0, 0, -1}}, 2e-4, is_inverted};
  }

  void hold(Vec2 from, Vec2 to, bool is_inverted = false) {
    bench->press(above(from, is_inverted));
    for (int step = 1; step <= 8; ++step)
      bench->drag(above(from + (to - from) * (step / 8.0), is_inverted), 0);
  }

  void drag(Vec2 from, Vec2 to, bool is_inverted = false) {
    hold(from, to, is_inverted);
    bench->release();
    bench->document().wait();
  }

  void click(const std::vector<Vec2>& points) {
    for (const Vec2 at : points) {
      bench->press(above(at));
      bench->release();
    }
  }

  void set(std::map<std::string, double> numbers, const std::string& type = "") {
    bench->document().wait();
    ScriptedForm form;
    form.numbers = std::move(numbers);
    form.type = type;
    bench->tool().show(form);
    bench->release();
  }

  /// The long section shows once it has been measured.
  void set_height(double station, double height) {
    bench->document().wait();
    ScriptedForm form;
    for (form.height = {station, height}; form.height; std::this_thread::yield())
      bench->tool().show(form);
    bench->release();
  }

  const NetworkSurvey::Findings& findings() {
    bench->document().wait();
    for (bench->follow(); bench->network().is_working(); std::this_thread::yield()) bench->follow();
    return bench->network().findings();
  }

  /// As another program would find it.
  Snapshot saved() {
    bench->document().wait();
    return must(World::open(file)).snapshot();
  }

  std::size_t steps() {
    bench->document().wait();
    return bench->document().status().history.undo.size() - 1;
  }

  Scratch folder;
  fs::path file = folder / "w.berm";
  Messages messages;
  std::unique_ptr<Workbench> bench;
};

TEST_F(Editor, EachDragIsOneSavedStepThatUndoRestoresAndEscCancels) {
  for (const char key : std::string("12345678TOB")) {
    SCOPED_TRACE(key);
    bench->pick(key);
    const Hash before = saved().hash();
    hold({-70, 300}, {-20, 320});
    EXPECT_EQ(saved().hash(), before) << "a stroke under way is not saved";
    bench->escape();
    bench->drag(above({0, 330}), 1);
    bench->release();
    EXPECT_EQ(steps(), 0);
    EXPECT_EQ(bench->document().ground().hash(), before);

    drag({-70, 300}, {-20, 320});
    EXPECT_NE(saved().hash(), before);
    EXPECT_EQ(steps(), 1);
    bench->undo();
    EXPECT_EQ(saved().hash(), before);
  }
  EXPECT_TRUE(messages.all().empty());
}

TEST_F(Editor, RaiseIsTheFirstToolAndMakesAnEvenBankThatShiftTakesAway) {
  drag({-100, 0}, {100, 0});
  const double height = must(saved().height({0, 0}));
  EXPECT_GT(height, 12);
  for (int x = -60; x <= 60; ++x) ASSERT_NEAR(must(saved().height({1.0 * x, 0})), height, 0.05);
  EXPECT_EQ(saved().height({0, 21}), 10);
  drag({-100, 0}, {100, 0}, true);
  EXPECT_NEAR(must(saved().height({0, 0})), 10, 0.05);
}

TEST_F(Editor, ALineThroughARidgeGetsATunnelAndLosesItWhenItsPointsAreDraggedAway) {
  bench->pick('C');
  click({{-400, 300}, {200, 300}, {400, 300}});
  bench->tool().confirm();
  EXPECT_EQ(steps(), 2);
  const std::vector<Span> spans = saved().features().at(0).spans;
  ASSERT_EQ(spans.size(), 1);
  EXPECT_TRUE(spans[0].kind == Span::Kind::tunnel && spans[0].from < 400 && spans[0].to > 400);

  set({{"Half-width", 7}});
  EXPECT_EQ(must(saved().corridor("line")).sections.at(0).right.half_width, 7);
  drag({200, 300}, {0, -300});
  EXPECT_EQ(steps(), 4);
  EXPECT_EQ(must(saved().corridor("line")).points.at(1).y, -300);
  EXPECT_TRUE(saved().features().at(0).spans.empty());

  bench->tool().erase(above({0, -300}));
  set({{"Headwall##0Entry", 31}});
  EXPECT_EQ(must(saved().features().at(0).spans.at(0).entry).head_width, 31);
}

TEST_F(Editor, ARideFollowsTheLineThroughItsTunnelAndEndsWhereItBegan) {
  EXPECT_THAT(refusal(bench->ride()), HasSubstr("no corridor"));
  bench->pick('C');
  click({{-400, 300}, {400, 300}});
  bench->document().wait();
  const Vec3 before = bench->rig().eye();
  must(bench->ride());
  bench->rig().advance(400);
  bench->rig().settle(saved());
  EXPECT_NEAR(bench->rig().eye().x, 0, 0.01);
  EXPECT_LT(bench->rig().eye().z, must(saved().height({0, 300})) - 15);
  bench->rig().advance(401);
  EXPECT_EQ(bench->rig().eye(), before);
}

TEST_F(Editor, AnEndSnapsToALineOrToItsEndAndMakesAJunction) {
  bench->document().edit("main",
                         just(Corridor{.name = "main", .points = {{-200, 0, 11}, {200, 0, 11}}}));
  bench->document().wait();
  bench->pick('C');
  click({{-100, -150}, {30, 2}});
  bench->tool().confirm();
  EXPECT_EQ(must(saved().corridor("line")).points.back().y, 0);
  EXPECT_EQ(must(saved().stations("line", 500)).back().position.z, 11);
  ASSERT_EQ(findings().junctions.size(), 1);
  EXPECT_EQ(findings().junctions[0].kind, Junction::Kind::turnout);
  drag({30, 0}, {198.5, 1});
  const Vec3 end = must(saved().corridor("line")).points.back();
  EXPECT_EQ(std::pair(end.x, end.y), std::pair(200.0, 0.0));
  EXPECT_EQ(must(saved().stations("line", 500)).back().position.z, 11);
  drag({200, 0}, {100, -40});
  EXPECT_TRUE(findings().junctions.empty());
}

TEST_F(Editor, AHeightThatIsSetInTheLongSectionIsKeptAndAConflictThatItMakesIsShown) {
  bench->pick('C');
  click({{-200, 0}, {200, 0}});
  bench->tool().confirm();
  set_height(200, 13);
  EXPECT_NEAR(must(saved().stations("line", 200)).at(1).position.z, 13, 0.001);

  bench->document().edit("road", just(Corridor{.name = "road",
                                               .points = {{0, -100, 13}, {0, 100, 13}},
                                               .running = Corridor::Running::road}));
  EXPECT_TRUE(findings().conflicts.empty());
  bench->select(saved().features().at(1));
  set_height(100, 17);
  const std::vector<Station> road = must(saved().stations("road", 100));
  EXPECT_EQ(std::pair(road[0].position.z, road[2].position.z), std::pair(13.0, 13.0));
  EXPECT_NEAR(road[1].position.z, 17, 1) << "it is rounded";
  ASSERT_FALSE(findings().conflicts.empty());
  EXPECT_EQ(findings().conflicts[0].kind, Conflict::Kind::clearance);
}

TEST_F(Editor, PolygonsBecomePlatesAndLakes) {
  bench->pick('P');
  click({{0, 0}, {50, 0}, {50, 50}, {0, 50}, {0, 0}});
  set({{"Height", 14}});
  drag({50, 50}, {90, 90});
  EXPECT_EQ(saved().height({70, 70}), 14);
  bench->rename("plate", "yard");
  EXPECT_EQ(saved().features().at(0).name, "yard");

  bench->pick('1');
  drag({-200, -10}, {-200, 10}, true);
  bench->pick('L');
  click({{-240, -40}, {-160, -40}, {-160, 40}, {-240, 40}});
  bench->tool().confirm();
  EXPECT_EQ(saved().surface(Surface::water).height({-200, 0}), 10);
}

/// Keeps a document busy, as a slow bake would, while it lives.
class Delay {
 public:
  explicit Delay(Document& document) {
    document.edit("wait", [over = over_.get_future().share()](const Snapshot& /*ground*/) {
      over.wait();
      return std::vector<Edit>();
    });
  }

 private:
  std::promise<void> over_;
};

TEST_F(Editor, WhatWaitsForASlowBakeIsBuiltOnAndCanBeCancelled) {
  bench->pick('P');
  click({{0, 0}, {50, 0}, {50, 50}, {0, 0}});
  bench->document().wait();
  {
    const Delay delay(bench->document());
    for (const char* label : {"Height", "Reach", "Cut slope"}) {
      ScriptedForm form;
      form.numbers[label] = 4;
      bench->tool().show(form);
      bench->release();
    }
    bench->escape();
  }
  const Plate plate = must(saved().plate("plate"));
  EXPECT_EQ(std::tuple(plate.height, plate.reach, plate.cut_slope), std::tuple(4, 4, 1.5));
}

TEST_F(Editor, BlocksStackAndAreTakenFromTheTop) {
  bench->pick('B');
  drag({0.5, 0.5}, {3.5, 1.5});
  drag({0.5, 0.5}, {0.5, 0.5});
  EXPECT_EQ(must(saved().block_summary()).max, (Vec3{4, 2, 12}));
  drag({0.5, 0.5}, {0.5, 0.5}, true);
  EXPECT_EQ(must(saved().block_summary()).count, 8);
}

TEST_F(Editor, TheLogShowsWhereAnActorIsLeftOnUnfitGround) {
  bench->pick('O');
  set({}, "signpost");
  click({{30, 40}});
  bench->pick('8');
  click({{30, 40}});
  bench->document().wait();
  ASSERT_EQ(messages.all().size(), 1);
  EXPECT_THAT(messages.all()[0].text, AllOf(HasSubstr("signpost"), HasSubstr("hole")));
  EXPECT_EQ(messages.all()[0].place, (Vec3{30, 40, 10}));
  bench->pick('X');
  click({{33, 40}});
  EXPECT_EQ(saved().instance_count(), 0);
}

TEST_F(Editor, ADroppedLineIsLaidAndABadOneIsExplained) {
  bench->document().edit("drop",
                         plan_of_file(folder.write("branch.csv", "x,y\n-400,300\n400,300\n"), {}));
  bench->document().edit("drop", plan_of_file(folder.write("bad.gpx", "<gpx"), {}));
  EXPECT_EQ(saved().features().at(0).name, "branch");
  EXPECT_EQ(saved().features().at(0).spans.size(), 1);
  EXPECT_THAT(messages.all().back().text, HasSubstr("bad.gpx"));
}

TEST_F(Editor, EditsThatCannotBeSavedGoToAnotherFile) {
  World other = must(World::open(file));
  must(other.apply(Sea{3}));
  must(other.save());
  fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(1));
  EXPECT_TRUE(bench->document().is_outdated());
  drag({0, 0}, {9, 0});
  EXPECT_THAT(bench->document().status().unsaved, HasSubstr("another program"));
  EXPECT_TRUE(bench->document().is_outdated());
  const Hash edited = bench->document().ground().hash();
  bench.reset();
  EXPECT_EQ(must(World::open(file)).hash(), other.hash());
  EXPECT_EQ(must(World::open(folder / "w-unsaved.berm")).hash(), edited);
}

TEST_F(Editor, ARiverIsClickedIntoPlaceAndAStrokeErodes) {
  bench->pick('V');
  click({{-200, 0}, {0, 30}, {200, 0}});
  bench->tool().confirm();
  bench->document().wait();
  EXPECT_NEAR(must(must(bench->document().ground().flow({0, 30}))).height, 9.6, 0.001);

  const std::vector<std::int32_t> before = posts_of(bench->document().ground(), {20, 280, 40, 40});
  bench->pick('9');
  drag({40, 280}, {40, 320});
  EXPECT_NE(posts_of(bench->document().ground(), {20, 280, 40, 40}), before);
  EXPECT_EQ(bench->document().status().history.undo.front(), "Erode");
}

TEST_F(Editor, ArtGoesToTheMaterialThatWasClickedAndABadFileIsReported) {
  const auto choose = [&](const std::string& button, const fs::path& chosen) {
    ScriptedForm form;
    form.files[button] = chosen;
    bench->tool().show(form);
    bench->document().wait();
  };
  must(save_png({1, 1, {9, 8, 7}}, folder / "moss.png"));
  bench->document().edit("Paint", just(Paint{hard({0, 0}, 9), "sand"}));
  bench->document().wait();
  bench->pick('M');
  click({{0, 0}});
  choose("Albedo...", folder / "moss.png");
  set({{"Repeat", 7}});
  choose("New paint layer...", folder / "moss.png");
  const Snapshot ground = bench->document().ground();
  EXPECT_EQ(must(ground.textures("sand")),
            (Textures{.albedo = RgbaImage::plain(9, 8, 7), .scale = 7}));
  EXPECT_EQ(must(ground.textures("moss")).albedo, RgbaImage::plain(9, 8, 7));

  choose("Model...", folder.write("oak.glb", "no model"));
  EXPECT_EQ(bench->document().ground().hash(), ground.hash());
  EXPECT_THAT(messages.all().back().text, HasSubstr("oak.glb"));
  must(export_ground(ground, folder / "hill.glb", {.area = Area{{0, 0}, {4, 4}}}));
  choose("New type...", folder / "hill.glb");
  EXPECT_EQ(bench->document().ground().instance_types().at(0).name, "hill");
  EXPECT_TRUE(must(bench->document().ground().model(0)));
}

TEST_F(Editor, AFileThatCannotBeEditedAndAMissingDisplayAreExplained) {
  const auto message = [&](const std::string& name) {
    const Outcome outcome = run(folder, "env -u DISPLAY -u WAYLAND_DISPLAY berm edit " + name);
    EXPECT_EQ(outcome.status, 1);
    return outcome.err;
  };
  EXPECT_THAT(message("w.berm"), HasSubstr("another editor has it open"));
  bench.reset();
  EXPECT_THAT(message("w.berm"), HasSubstr("no display"));
  folder.write("cut.berm", read_file(file).substr(0, 5000));
  EXPECT_THAT(message("cut.berm"), HasSubstr("cut short"));
  fs::permissions(file, fs::perms::owner_read);
  EXPECT_THAT(message("w.berm"), HasSubstr("read-only"));
}

}  // namespace
}  // namespace berm::test
