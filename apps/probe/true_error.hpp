#pragma once

#include <vector>

#include "probe/keeping_host.hpp"

namespace berm::probe {

/// How far a picture of a host's tiles of images is from the truth.
class TrueError {
 public:
  /// Draws a picture, and adds every `stride`-th pixel each way that shows ground. A viewer with no
  /// direction looks east.
  Result<void> add(const KeepingHost& host, const Snapshot& ground, const Viewer& viewer,
                   int stride);

  std::size_t pixels() const { return errors_.size(); }
  /// The pixels of error that a share of those are within; 0 if there are none.
  double within(double share) const;

 private:
  std::vector<double> errors_;
};

}  // namespace berm::probe
