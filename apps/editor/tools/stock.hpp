#pragma once

#include "editor/document.hpp"
#include "editor/form.hpp"

namespace berm::editor {

/// Offers the world's instance types, and a few that it would gain on their first use.
void choose_type(Form& form, std::string& type, const Snapshot& ground);

/// An edit, after its type if the world lacks that.
Plan with_type(const std::string& type, Edit edit);

}  // namespace berm::editor
