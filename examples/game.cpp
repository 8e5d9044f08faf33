// A building game: a server and two players in one process, over a network that delays and reorders
// their messages. The players drag ghost roads, build them and revert their own steps, while a
// train runs through a tunnel and over a bridge. It ends with three equal hashes.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <numbers>
#include <random>
#include <set>

#include <berm/berm.hpp>

namespace {

using Bytes = std::vector<std::byte>;

constexpr double frame_seconds = 1.0 / 30;

/// To the server: some edits, or a step to revert.
struct Request {
  std::string player;
  std::uint64_t ticket = 0;
  Bytes edits{};
  berm::StepId revert = 0;
};

/// From the server, to one player.
struct Update {
  Bytes patch;
  std::uint64_t answered = 0;
  /// The step that was made of that player's own edits, if one was.
  berm::StepId own_step = 0;
};

/// Each message takes 2 to 25 frames, so it may overtake others.
template <class Message>
class Wire {
 public:
  void send(int frame, Message message) {
    const int arrival = frame + 2 + static_cast<int>(random_() % 24);
    overtakings += !on_the_way_.empty() && arrival < on_the_way_.rbegin()->first ? 1 : 0;
    on_the_way_.emplace(arrival, std::move(message));
  }

  std::vector<Message> receive(int frame) {
    std::vector<Message> arrived;
    while (!on_the_way_.empty() && on_the_way_.begin()->first <= frame)
      arrived.push_back(std::move(on_the_way_.extract(on_the_way_.begin()).mapped()));
    return arrived;
  }

  bool is_empty() const { return on_the_way_.empty(); }

  int overtakings = 0;

 private:
  std::mt19937 random_{7};  // NOLINT(bugprone-random-generator-seed): each run plays the same game.
  std::multimap<int, Message> on_the_way_;
};

/// What the level designer ships: woods, a hill, a hollow, and a railway across both.
Bytes shipped_world() {
  const berm::Recipe recipe = berm::with_foliage(berm::preset("hills").value());
  berm::World world = berm::World::create({.recipe = recipe, .seed = 7}).value();
  const std::vector<berm::Edit> edits{
      berm::Raise{.brush = {.path = {{330, 20}}, .radius = 150, .hardness = 0.2}, .amount = 55},
      berm::Raise{.brush = {.path = {{800, 40}}, .radius = 140, .hardness = 0.2}, .amount = -45},
      berm::Corridor{.name = "railway",
                     .points = {{0, 0, 0}, {560, 70, 0}, {1200, 0, 0}},
                     .cant = {{380, 0}, {460, -0.05}, {660, -0.05}, {740, 0}},
                     .curve_radius = 900,
                     .transition = 80,
                     .profile = berm::Profile{.max_grade = 0.025},
                     .automatic_spans = berm::AutomaticSpans{},
                     .tracks = 2}};
  world.apply(edits).value();
  return world.to_bytes({.history = false}).value();
}

class Server {
 public:
  explicit Server(const Bytes& shipped) : world(berm::World::from_bytes(shipped).value()) {}

  void join(const std::string& player, Wire<Update>& wire) {
    seats_.emplace(player, Seat{&wire, world.snapshot().sequence()});
  }

  /// A player's requests are dealt with in the order of their tickets.
  void tick(int frame) {
    for (Request& request : inbox.receive(frame)) {
      Seat& seat = seats_.at(request.player);
      seat.early.emplace(request.ticket, std::move(request));
      while (auto next = seat.early.extract(seat.answered + 1)) {
        const berm::Result<berm::Applied> done = serve(next.mapped());
        if (!done)
          std::cout << next.mapped().player << " is refused: " << done.error().message << '\n';
        ++seat.answered;
        tell_all(frame, seat, done && next.mapped().revert == 0 ? done->step : 0);
      }
    }
  }

  berm::World world;
  Wire<Request> inbox;

 private:
  struct Seat {
    Wire<Update>* wire;
    /// The sequence at which the last patch to it ended.
    std::uint64_t sent;
    std::uint64_t answered = 0;
    std::map<std::uint64_t, Request> early{};
  };

  berm::Result<berm::Applied> serve(const Request& request) {
    const berm::ApplySettings settings{.author = request.player};
    if (request.revert != 0) {
      const berm::Result<berm::StepInfo> step = world.step(request.revert);
      if (!step) return step.error();
      if (step->author != request.player) return berm::Error{"that step is another player's"};
      berm::Result<berm::Applied> reverted = world.revert(request.revert, settings);
      if (reverted) std::cout << request.player << " reverts " << step->label << '\n';
      return reverted;
    }
    const berm::Result<std::vector<berm::Edit>> edits =
        berm::decode_edits(request.edits, 1U << 16U);
    if (!edits) return edits.error();
    if (const berm::Result<void> allowed = check(*edits, request.player); !allowed)
      return allowed.error();
    return world.apply(*edits, settings);
  }

  /// The rules of the game: first on the edits as they are, and then on a preview of them.
  berm::Result<void> check(const std::vector<berm::Edit>& edits, const std::string& player) const {
    for (const berm::Edit& edit : edits) {
      const auto* road = std::get_if<berm::Corridor>(&edit);
      if (road == nullptr || !road->name.starts_with(player + "'s "))
        return berm::Error{"players may lay only roads of their own"};
      const auto is_on_the_map = [](berm::Vec3 at) { return std::hypot(at.x, at.y) < 2000; };
      if (road->points.size() > 16 || !std::ranges::all_of(road->points, is_on_the_map))
        return berm::Error{"that road is too long, or leaves the map"};
    }
    const berm::Snapshot now = world.snapshot();
    const berm::Result<berm::Snapshot> preview = now.with(edits);
    if (!preview) return preview.error();
    for (const berm::FeatureInfo& road : preview->changed_features(now).value().laid) {
      const berm::Quantities earth = preview->quantities(road.name).value();
      if (earth.cut_m3 + earth.fill_m3 > 60'000)
        return berm::Error{road.name + " moves too much earth"};
      if (!preview->conflicts(road.area).value().empty())
        return berm::Error{road.name + " cannot be driven"};
    }
    return {};
  }

  void tell_all(int frame, const Seat& asker, berm::StepId step) {
    for (auto& [player, seat] : seats_) {
      seat.wire->send(
          frame, {world.patch_since(seat.sent).value(), seat.answered, &seat == &asker ? step : 0});
      seat.sent = world.snapshot().sequence();
    }
  }

  std::map<std::string, Seat> seats_;
};

/// Stands for the renderer.
struct Screen final : berm::MeshHost {
  berm::Result<void> create(const berm::StreamedTile& /*tile*/) override { return {}; }
  void remove(berm::TileKey /*key*/) override {}
};

/// What a player does from one frame on: drags a road's end and then builds it, or reverts the
/// step that the server made of an earlier road.
struct Action {
  int frame = 0;
  berm::Vec2 from{};
  berm::Vec2 to{};
  std::optional<std::size_t> revert{};
};

class Player {
 public:
  Player(std::string name, const Bytes& shipped, Server& server, std::vector<Action> script)
      : replica(berm::World::from_bytes(shipped).value()),
        name_(std::move(name)),
        script_(std::move(script)),
        outbox_(server.inbox),
        prediction_(replica, server.world.snapshot().sequence()),
        streamer_(
            berm::Streamer::create(replica, screen_,
                                   {.view_distance = 1500, .parts = berm::SceneParts::visible()})
                .value()) {
    server.join(name_, inbox);
  }

  void tick(int frame) {
    for (const Update& update : inbox.receive(frame)) {
      prediction_.take_patch(update.patch, update.answered).value();
      if (update.own_step != 0) own_steps_.insert(update.own_step);
    }
    berm::Snapshot shown = prediction_.snapshot();
    for (const Action& action : script_) {
      if (action.revert && frame == action.frame) revert(frame, *action.revert);
      if (action.revert || frame < action.frame || frame > action.frame + drag_frames) continue;
      const berm::Corridor road = dragged(action, frame);
      if (frame == action.frame + drag_frames) build(frame, road);
      // A ghost that is refused is simply not shown.
      if (berm::Result<berm::Snapshot> ghost = shown.with(road)) shown = std::move(*ghost);
    }
    streamer_.show(shown).value();
    const berm::Viewer viewer{.eye = {600, -150, 330}, .pixel_error = 8};
    streamer_.tick({&viewer, 1}, frame_seconds).value();
  }

  const berm::Snapshot& ground() const { return prediction_.snapshot(); }
  bool is_waiting() const { return prediction_.pending() > 0 || !inbox.is_empty(); }

  berm::World replica;
  Wire<Update> inbox;

 private:
  static constexpr int drag_frames = 8;

  berm::Corridor dragged(const Action& action, int frame) const {
    const double share = (frame - action.frame + 1.0) / (drag_frames + 1);
    const auto [x, y] = action.from;
    return {.name = name_ + "'s road " + std::to_string(&action - script_.data() + 1),
            .points = {{x, y, 0},
                       {std::lerp(x, action.to.x, share), std::lerp(y, action.to.y, share), 0}},
            .profile = berm::Profile{.max_grade = 0.12},
            .running = berm::Corridor::Running::road};
  }

  void build(int frame, const berm::Corridor& road) {
    const std::vector<berm::Edit> edits{road};
    if (const berm::Result<std::uint64_t> ticket = prediction_.add(edits))
      outbox_.send(frame, {.player = name_, .ticket = *ticket, .edits = berm::encode_edits(edits)});
  }

  /// Only the server knows what a revert brings back, so it has a ticket with no edits.
  void revert(int frame, std::size_t which) {
    if (which >= own_steps_.size()) return;
    const berm::StepId step = *std::next(own_steps_.begin(), static_cast<std::ptrdiff_t>(which));
    outbox_.send(frame, {.player = name_, .ticket = prediction_.add({}).value(), .revert = step});
  }

  std::string name_;
  std::vector<Action> script_;
  Wire<Request>& outbox_;
  berm::Prediction prediction_;
  Screen screen_;
  berm::Streamer streamer_;
  std::set<berm::StepId> own_steps_;
};

/// It is placed by poses alone. Rays are cast only to show that its wheels are on the rails.
class Train {
 public:
  /// False at the end of the line.
  bool run(const berm::Snapshot& ground, double metres) {
    const berm::Line line = ground.line("railway").value();
    distance_ = std::min(distance_ + metres, line.info().length - 1);
    const berm::Pose pose = line.pose_at_distance(distance_, 1).value();
    if (pose.span != span_ && pose.span) {
      std::cout << "The train enters a " << berm::name_of(*pose.span) << " at station "
                << std::lround(pose.station) << '\n';
    }
    span_ = pose.span;

    constexpr double half_gauge = 0.75;
    const double heading = pose.heading * std::numbers::pi / 180;
    const berm::Vec3 wheel{pose.position.x - half_gauge * std::sin(heading),
                           pose.position.y + half_gauge * std::cos(heading),
                           pose.position.z + half_gauge * pose.cant};
    const std::optional<berm::SceneHit> floor = ground.floor(wheel);
    worst_gap = std::max(worst_gap, floor ? std::abs(floor->distance) : HUGE_VAL);
    return distance_ < line.info().length - 1;
  }

  double worst_gap = 0;

 private:
  double distance_ = 0;
  std::optional<berm::Span::Kind> span_;
};

}  // namespace

int main() {
  const Bytes shipped = shipped_world();
  Server server(shipped);
  const berm::Snapshot start = server.world.snapshot();
  // Ben joins a road to Ada's first, so that she can revert hers only once he has reverted his.
  Player ada("Ada", shipped, server,
             {{5, {100, -260}, {340, -300}},
              {16, {900, -300}, {1100, -260}},
              {26, {60, 300}, {260, 340}},
              {.frame = 130, .revert = 0},
              {.frame = 132, .revert = 1},
              {.frame = 230, .revert = 0}});
  Player ben("Ben", shipped, server,
             {{7, {900, 330}, {1120, 300}},
              {18, {330, 150}, {330, -130}},
              {70, {220, -280}, {240, -460}},
              {.frame = 180, .revert = 1}});
  Train train;
  for (int frame = 0; train.run(ada.ground(), 4) || ada.is_waiting() || ben.is_waiting(); ++frame) {
    server.tick(frame);
    ada.tick(frame);
    ben.tick(frame);
  }

  const Bytes saved = server.world.save_game(start).value();
  const bool loads = berm::World::load_game(start, saved)->hash() == server.world.hash();
  std::cout << "Messages overtook others "
            << server.inbox.overtakings + ada.inbox.overtakings + ben.inbox.overtakings
            << " times\n"
            << "The wheels kept within " << std::ceil(train.worst_gap * 1000)
            << " mm of the rails\n"
            << "The save game has " << saved.size() << " bytes\nStanding:\n";
  for (const berm::FeatureInfo& feature : server.world.snapshot().features())
    std::cout << "  " << feature.name << '\n';
  std::set<std::string> hashes;
  for (const berm::World* world : {&server.world, &ada.replica, &ben.replica}) {
    std::cout << world->hash().hex() << '\n';
    hashes.insert(world->hash().hex());
  }
  return hashes.size() == 1 && loads ? 0 : 1;
}
