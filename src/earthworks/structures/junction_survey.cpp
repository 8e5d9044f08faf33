#include "earthworks/structures/junction_survey.hpp"

namespace berm {
namespace {

Frame between(const Frame& back, const Frame& front, double share) {
  return {back.position + (front.position - back.position) * share,
          back.left + (front.left - back.left) * share, mix(back.cant, front.cant, share),
          mix(back.section, front.section, share)};
}

}  // namespace

JunctionSurvey::JunctionSurvey(Features features, const Area& area)
    : area_(area),
      neighbourhood_(features, grown(area, margin)),
      meetings_(neighbourhood_),
      rivers_(watercourses_among(features)),
      frames_(neighbourhood_.lines().size()) {}

const std::vector<Kerb>& JunctionSurvey::kerbs() const {
  if (!kerbs_) kerbs_ = find_kerbs(meetings_);
  return *kerbs_;
}

double JunctionSurvey::lift_of(const NearLine& line, Vec3 point) const {
  const std::optional<Pass> pass = line.pass_near(point, 4);
  return pass ? meetings_.height(*pass, plan(point)) - pass->height : 0;
}

std::vector<Frame> JunctionSurvey::frames_of(const NearLine& line, double from, double to) const {
  std::vector<Frame> frames = frames_between(line.alignment().line, from, to);
  if (!meetings_.may_warp(line, area_)) return frames;
  std::vector<Frame> lifted;
  const auto add = [&](Frame frame) {
    const auto [left, right] = line.running().edges(frame.section);
    const auto lift_at = [&](double lateral) { return lift_of(line, frame.point({lateral, 0})); };
    const double tilt = (lift_at(left) - lift_at(-right)) / std::max(left + right, 0.01);
    frame.position.z += std::min(lift_at(left) - tilt * left, lift_at(0));
    frame.cant += tilt;
    lifted.push_back(frame);
  };
  add(frames.front());
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const std::int64_t parts = ceil_to_int(length(frames[i].position - frames[i - 1].position) / 2);
    for (std::int64_t part = 1; part <= parts; ++part) {
      add(between(frames[i - 1], frames[i],
                  static_cast<double>(part) / static_cast<double>(parts)));
    }
  }
  return lifted;
}

const std::vector<std::vector<Frame>>& JunctionSurvey::frames_of(const NearLine& line) const {
  std::optional<std::vector<std::vector<Frame>>>& known = frames_[line.index()];
  if (known) return *known;
  known.emplace();
  const Alignment& alignment = line.alignment();
  for (const auto& [from, to] :
       stretches_in(alignment.line, grown(area_, alignment.widest_side + 2)))
    known->push_back(frames_of(line, from, to));
  return *known;
}

}  // namespace berm
