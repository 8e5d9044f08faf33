#pragma once

#include "earthworks/table.hpp"
#include "formats/landxml_frame.hpp"
#include "formats/lines/trace.hpp"

namespace berm {

/// What a <CoordGeom> holds.
struct LandXmlPlan {
  std::vector<PlanElement> elements;
  double length = 0;
  Misfit misfit;
  /// Of the ends of its elements, by distance; empty unless they all have one.
  Table<double> heights;
};

/// `line` has its first station, and takes any notes.
LandXmlPlan read_plan(Xml& xml, pugi::xml_node geometry, const LandXmlFrame& frame, FileLine& line);

}  // namespace berm
