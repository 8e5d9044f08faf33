#pragma once

#include "editor/form.hpp"

namespace berm::editor {

/// Form::long_section, in a panel of its own at the bottom of the window.
bool show_long_section(const std::string& caption, std::span<const Station> stations,
                       Form::Height& picked);

}  // namespace berm::editor
