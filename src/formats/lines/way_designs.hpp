#pragma once

#include "formats/lines/line.hpp"

/// What OpenStreetMap's tags say of a way; docs/networks.md has the defaults.

namespace berm {

struct WayDesign {
  Corridor::Running running = Corridor::Running::road;
  /// As in Corridor and Profile.
  double width = 0;
  int lanes = 0;
  int tracks = 0;
  double gauge = Corridor{}.gauge;
  double max_grade = 0;
  bool is_roundabout = false;
};

/// All that the functions here look at.
std::vector<std::string> keys_of_way_designs();

/// Whether a way has one of some tags.
bool has_any_tag(const FileLine& way, std::span<const std::string> tags);

/// False for what is planned, gone or no way at all, and for paths and steps.
bool is_laid_unasked(const FileLine& way);

/// `usual` is for a way whose tags do not say what it is. A value that makes no sense goes to
/// `log`, and is passed over.
WayDesign design_of_way(const FileLine& way, Corridor::Running usual, const Log& log);

/// Gives a way that has no id the one in its tags.
void take_id_from_tags(FileLine& way);

/// These give nothing if it does not say. A width is in metres.
std::optional<double> width_of_way(const FileLine& way, double most, const Log& log);
std::optional<int> layer_of_way(const FileLine& way);

}  // namespace berm
