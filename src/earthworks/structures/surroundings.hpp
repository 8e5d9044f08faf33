#pragma once

#include <optional>

#include "earthworks/structures/junction_survey.hpp"
#include "earthworks/structures/volumes.hpp"
#include "earthworks/structures/warping.hpp"

namespace berm {

/// The lines about the area that a feature is being built in, and the room that they need.
class Surroundings {
 public:
  /// The survey holds the area, and must outlive this. If it has no lines, `builder` is built as if
  /// alone.
  Surroundings(const JunctionSurvey& survey, const Feature& builder, const Area& area);

  const Neighbourhood& neighbourhood() const { return survey_.neighbourhood(); }
  const Meetings& meetings() const { return survey_.meetings(); }
  Watercourses rivers() const { return survey_.rivers(); }
  const std::vector<Kerb>& kerbs() const { return survey_.kerbs(); }
  /// Null unless a road or a railway is being built, in enough detail.
  const NearLine* own() const { return own_; }
  bool has_other_lines() const {
    return neighbourhood().lines().size() > (own_ != nullptr ? 1 : 0);
  }

  /// Of its own surfaces; null if it meets nothing.
  const Lift* lift() const { return lift_ ? &*lift_ : nullptr; }
  /// For the frames of its surfaces, which must be true where they meet others.
  double tolerance() const { return lift_ ? sweep_tolerance / 5 : sweep_tolerance; }

  /// Adds a space along the part of a line that is in the area, following its warped surface.
  void add_space(const NearLine& line, const Volumes::SectionOf& section_of,
                 Volumes& volumes) const;

  /// What masonry and concrete keep out of: the room over each running surface, and other lines'
  /// bores and decks.
  const Volumes& clearways(bool with_own) const;

 private:
  void add_spans(const NearLine& line, Volumes& volumes) const;

  const JunctionSurvey& survey_;
  Area area_;
  const NearLine* own_ = nullptr;
  std::optional<Lift> lift_;
  mutable std::array<std::optional<Volumes>, 2> clearways_;
};

}  // namespace berm
