#pragma once

#include <berm/snapshot.hpp>

#include "editor/form.hpp"
#include "editor/task.hpp"

namespace berm::editor {

/// Measures a corridor in the background, again whenever the world changes.
class LineSurvey {
 public:
  /// Shows the newest measurements of that corridor. Gives a height that the user has just set.
  std::optional<Form::Height> show(Form& form, const Snapshot& ground, const std::string& name);

 private:
  struct Measures {
    std::string name;
    std::string caption{};
    std::vector<Station> stations{};
  };

  static Measures measure(const Snapshot& ground, const std::string& name,
                          const Progress& progress);

  std::pair<Hash, std::string> asked_;
  std::optional<Task<Measures>> task_;
  Measures measures_;
  Form::Height picked_;
};

}  // namespace berm::editor
