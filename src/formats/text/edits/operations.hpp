#pragma once

#include <span>
#include <string_view>

#include "formats/text/edits/edit_keys.hpp"

namespace berm {

/// One value of "op" in an edit file.
struct Operation {
  std::string_view op;
  std::string_view about;
  /// Whether an edit is written with this "op".
  bool (*writes)(const Edit& edit);
  /// An edit of another kind is first replaced with a blank one.
  void (*declare)(EditKeys& keys, Edit& edit);
};

std::span<const Operation> edit_operations();

}  // namespace berm
