#pragma once

#include "editor/document.hpp"
#include "editor/form.hpp"

namespace berm::editor {

/// What is worked out afresh whenever a corridor changes. A world keeps only the outcome.
struct Fitting {
  std::optional<Profile> profile{};
  std::optional<AutomaticSpans> spans{};

  /// For a line that is drawn by hand.
  static Fitting automatic() { return {Profile{.max_grade = 0.035}, AutomaticSpans{}}; }

  void apply_to(Corridor& corridor) const;
};

/// Shows a corridor's settings; true if it, or its fitting, has been changed.
bool show_design(Form& form, Corridor& corridor, Fitting& fitting);

}  // namespace berm::editor
