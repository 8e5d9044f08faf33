// Where tracks meet, the earlier in the stack has the ballast and the rails that they share. Tracks
// that run near enough for their sleepers to touch get one long sleeper from the earliest of them.

#include <algorithm>

#include "earthworks/structures/parts.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double sleeper_pitch = 0.65;
constexpr double sleeper_width = 0.26;
constexpr double ballast_depth = 0.35;
constexpr double ballast_slope = 0.7;
constexpr double half_rail_head = 0.035;
/// Surfaces that share an edge overlap by this, so that nothing shows between them.
constexpr double track_lap = 0.02;
/// Heights that are this near to a track's are those of one that it meets.
constexpr double track_level = 0.7;

/// The cosine of the widest angle at which two tracks share their sleepers.
constexpr double widest_turnout = 0.9;

std::vector<double> rails_of(const RunningSurface& running) {
  std::vector<double> rails;
  for (const double centre : running.centres) {
    for (const double side : {1, -1})
      rails.push_back(centre + side * (running.gauge / 2 + half_rail_head));
  }
  return rails;
}

class TrackLayer {
 public:
  explicit TrackLayer(const LineWork& work)
      : work_(work),
        running_(work.alignment.running),
        builder_(work.builder),
        lift_(work.surroundings.lift()) {
    const NearLine* own = work.surroundings.own();
    for (const NearLine& other : work.surroundings.neighbourhood().lines()) {
      if (own == nullptr || &other == own) continue;
      if (!work.surroundings.meetings().meet(*own, other)) {
        keep_off(other);
      } else if (other.running().is_track() && other.index() < own->index()) {
        give_way_to(other);
      }
    }
    for (Volumes* volumes : {&strangers_, &beds_, &sleepers_, &rails_}) volumes->index();
  }

  void add(double from, double to) {
    const StationLine& line = work_.alignment.line;
    const std::vector<Frame> frames =
        frames_between(line, from, to, work_.surroundings.tolerance());
    add_ballast(frames);
    if (builder_.is_finer_than(cell_for_lines)) {
      builder_.set_finish({lift_, &rails_});
      for (const double rail : rails_of(running_))
        builder_.sweep(Structure::Material::rail, frames, rail_section(rail));
    }
    builder_.set_finish({lift_, &sleepers_});
    for (std::size_t track = 0;
         track < running_.centres.size() && builder_.is_finer_than(cell_for_repeats); ++track) {
      for_each_repeat(line, from, to, sleeper_pitch, sleeper_width, [&](double start, double end) {
        add_sleeper(std::array{Frame::at(line, start), Frame::at(line, end)}, track);
      });
    }
    builder_.set_finish({});
  }

 private:
  void add_space(const NearLine& line, double left, double right, Volumes& volumes) const {
    work_.surroundings.add_space(
        line,
        [&](const Frame&) {
          return box_section(left, right, -track_level, rail_top + track_level);
        },
        volumes);
  }

  void give_way_to(const NearLine& other) {
    const auto [left, right] = other.running().edges(CrossSection{});
    const double shoulder = other.running().side_room() - track_lap;
    add_space(other, left + shoulder, -right - shoulder, beds_);
    add_space(other, left, -right, sleepers_);
    for (const double rail : rails_of(other.running()))
      add_space(other, rail + half_rail_head, rail - half_rail_head, rails_);
  }

  void keep_off(const NearLine& other) {
    const RunningSurface& running = other.running();
    work_.surroundings.add_space(
        other,
        [&](const Frame& frame) {
          const auto [left, right] = running.edges(frame.section);
          return box_section(left + track_lap, -right - track_lap, running.top() - track_lap,
                             running.headroom());
        },
        strangers_);
  }

  /// From afar it is its top alone, at its mean width.
  void add_ballast(std::span<const Frame> frames) {
    constexpr auto ballast = Structure::Material::ballast;
    const bool has_sides = builder_.is_finer_than(widest_true_cell);
    const HalfWidths edges = running_.edges(CrossSection{});
    const double shoulder = running_.side_room() + (has_sides ? 0 : ballast_slope / 2);
    const Vec2 left{edges.left + shoulder, ballast_depth};
    const Vec2 right{-edges.right - shoulder, ballast_depth};
    builder_.set_finish({lift_, &beds_});
    builder_.sweep(ballast, frames, std::array{left, right});
    if (!has_sides) return;
    // Among neighbours and on a coarse grid the ground beside it may be lower.
    const double drop =
        std::max(work_.surroundings.has_other_lines() ? 2.0 : 1.0, 0.15 * work_.site.spacing);
    const Vec2 down = Vec2{ballast_slope, ballast_depth + 0.05} * drop;
    builder_.set_finish({lift_, &strangers_});
    builder_.sweep(ballast, frames, std::array{Vec2{left.x + down.x, left.y - down.y}, left});
    builder_.sweep(ballast, frames, std::array{right, right - down});
  }

  std::vector<Vec2> rail_section(double middle) const {
    constexpr double head = half_rail_head;
    if (!builder_.is_finer_than(widest_true_cell))
      return {{middle + 1.5 * head, rail_top}, {middle - 1.5 * head, rail_top}};
    return {{middle + 2 * head, ballast_depth},
            {middle + head, rail_top},
            {middle - head, rail_top},
            {middle - 2 * head, ballast_depth}};
  }

  /// A track as one sleeper sees it.
  struct Bearer {
    double lateral;
    bool is_earlier;
  };

  std::vector<Bearer> tracks_across(const Frame& frame, std::size_t track) const {
    const Surroundings& around = work_.surroundings;
    std::vector<Bearer> tracks;
    if (lift_ == nullptr) return tracks;
    for (std::size_t own = 0; own < running_.centres.size(); ++own)
      tracks.push_back({running_.centres[own], own < track});
    const double reach = work_.alignment.widest_side + 4 * running_.half_sleeper();
    for (const Pass& pass : around.neighbourhood().passes_at(plan(frame.position), reach)) {
      const double cosine = dot(left_of(pass.element->direction), frame.left);
      if (pass.line == around.own() || !pass.running().is_track() || pass.overshoot > 0 ||
          std::abs(cosine) < widest_turnout ||
          std::abs(pass.height - frame.position.z) > track_level)
        continue;
      for (const double centre : pass.running().centres) {
        tracks.push_back(
            {(centre - pass.lateral) / cosine, pass.line->index() < around.own()->index()});
      }
    }
    return tracks;
  }

  void add_sleeper(std::span<const Frame> frames, std::size_t track) {
    const double half = running_.half_sleeper();
    const double centre = running_.centres[track];
    std::vector<Bearer> tracks = tracks_across(frames.front(), track);
    std::ranges::stable_sort(tracks, {},
                             [&](const Bearer& other) { return std::abs(other.lateral - centre); });
    double left = centre;
    double right = centre;
    for (const auto [lateral, is_earlier] : tracks) {
      if (lateral > left + 2 * half || lateral < right - 2 * half) continue;
      if (is_earlier) return;
      left = std::max(left, lateral);
      right = std::min(right, lateral);
    }
    const double top = ballast_depth + 0.03;
    builder_.sweep(Structure::Material::sleeper, frames,
                   std::array{Vec2{left + half, top}, Vec2{right - half, top}});
  }

  const LineWork& work_;
  const RunningSurface& running_;
  StructureBuilder& builder_;
  const Lift* lift_;
  /// The room of the lines that it does not meet, and the parts of earlier tracks that it does.
  Volumes strangers_;
  Volumes beds_;
  Volumes sleepers_;
  Volumes rails_;
};

}  // namespace

void add_track(const LineWork& work, const EachStretch& each_stretch) {
  TrackLayer layer(work);
  each_stretch([&](double from, double to) { layer.add(from, to); });
}

}  // namespace berm
