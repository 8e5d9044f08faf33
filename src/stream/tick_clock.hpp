#pragma once

#include <functional>

namespace berm {

/// How much of one tick's budget has gone.
class TickClock {
 public:
  TickClock(const std::function<double()>& clock, double budget)
      : clock_(clock), budget_(budget), began_(clock()) {}

  double now() const { return clock_(); }
  /// Whether a share of it is used, or would be after some more seconds.
  bool has_used(double share, double after = 0) const {
    return now() - began_ + after >= share * budget_;
  }

 private:
  const std::function<double()>& clock_;
  double budget_;
  double began_;
};

}  // namespace berm
