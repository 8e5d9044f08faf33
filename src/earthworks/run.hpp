#pragma once

#include <vector>

#include "earthworks/station_tables.hpp"
#include "ground/box_tree.hpp"

namespace berm {

/// The elements of a few legs. They follow from its chords and its station tables alone, so lines
/// that agree in those can share it.
class Run {
 public:
  /// `index` is its place in the line.
  Run(std::uint32_t index, Chords chords, StationTables station_tables);
  // Its elements point into it.
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  const Chords& chords() const { return chords_; }
  const StationTables& station_tables() const { return station_tables_; }
  const std::vector<Element>& elements() const { return elements_; }
  /// Their heights are those toward which the elements may move the ground.
  const BoxTree& boxes() const { return boxes_; }

 private:
  void apply_tables(Element& element) const;
  void mark_spans(Element& element) const;

  Chords chords_;
  StationTables station_tables_;
  std::vector<Element> elements_;
  BoxTree boxes_;
};

/// Of its line, with the heights toward which it may move the ground.
BoxTree::Box box_around(const Element& element);

}  // namespace berm
