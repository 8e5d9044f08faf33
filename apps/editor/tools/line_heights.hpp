#pragma once

#include "editor/tools/line_design.hpp"

namespace berm::editor {

/// Pins a fitted line at a height, in place of any pin close by.
void pin_height(Profile& profile, Form::Height wanted);

/// Gives a line that is not fitted a change of grade at a height, in place of those close by.
Plan with_height(const std::string& name, Form::Height wanted, const Fitting& fitting);

}  // namespace berm::editor
