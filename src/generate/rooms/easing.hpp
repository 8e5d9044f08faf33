#pragma once

#include <berm/layout.hpp>

namespace berm {

/// Rises from exactly 0 at 0 and below to exactly 1 at 1 and above, with no jump.
double ease(Easing easing, double share);

}  // namespace berm
