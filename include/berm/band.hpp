#pragma once

namespace berm {

/// A range of values, and how far beyond each end its effect takes to die away.
struct Band {
  double from = -1e6;
  double to = 1e6;
  double edge = 0;
};

}  // namespace berm
