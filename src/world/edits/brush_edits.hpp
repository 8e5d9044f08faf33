#pragma once

#include <string>

#include <berm/edit.hpp>

#include "world/edits/draft.hpp"

/// The edits that are made with a brush; see edits.hpp.

namespace berm {

inline std::string label(const Raise& /*edit*/) { return "raise"; }
inline std::string label(const Smooth& /*edit*/) { return "smooth"; }
inline std::string label(const Flatten& /*edit*/) { return "flatten"; }
inline std::string label(const Ramp& /*edit*/) { return "ramp"; }
inline std::string label(const Stamp& /*edit*/) { return "stamp"; }
inline std::string label(const Paint& /*edit*/) { return "paint"; }
inline std::string label(const Classify& /*edit*/) { return "class"; }
inline std::string label(const Hole& /*edit*/) { return "hole"; }

Result<void> perform(const Raise& raise, Draft& draft);
Result<void> perform(const Smooth& smooth, Draft& draft);
Result<void> perform(const Flatten& flatten, Draft& draft);
Result<void> perform(const Ramp& ramp, Draft& draft);
Result<void> perform(const Stamp& stamp, Draft& draft);
Result<void> perform(const Paint& paint, Draft& draft);
Result<void> perform(const Classify& classify, Draft& draft);
Result<void> perform(const Hole& hole, Draft& draft);

}  // namespace berm
