#include <berm/result.hpp>

#include "base/spelling.hpp"

namespace berm {

std::string_view name_of(ErrorCode code) {
  return name_in({"bad_input", "limit", "not_found", "already_exists", "busy", "conflict",
                  "damaged", "disk_full", "cancelled", "newer_version", "io", "unavailable"},
                 code);
}

}  // namespace berm
