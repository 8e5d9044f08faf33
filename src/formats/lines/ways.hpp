#pragma once

#include "formats/lines/line.hpp"

/// Lines on maps, which come in pieces that are tagged as OpenStreetMap tags them.

namespace berm {

/// Gives a tag's value; empty if there is no such tag.
using Tags = std::function<std::string(const char* key)>;

/// The same tags, and those that GDAL packs into the one called "other_tags".
Tags with_other_tags(Tags tags);

/// The ways of a file, as they are read.
struct WayList {
  /// Adds a way, unless it has under two points. Its tags give its name, its kind and any span.
  void add(FileLine way, const Tags& tags);

  const LineRequest& request;
  std::vector<FileLine> ways{};
};

/// Any value but a no is a yes.
bool is_yes(const std::string& value);

/// Each that is `wanted` is "key=value", or "key" for any value but a no.
bool has_any_tag(const Tags& tags, std::span<const std::string> wanted);

/// Drops fences and the like, if there is any road or railway among them. Waterways go too, unless
/// their tag was asked for.
void keep_roads_and_rails(std::vector<FileLine>& ways);

/// Joins ways that meet end to end, going on as straight as it can. A line runs the same way as its
/// longest piece. `east_scale` is the length of a unit of x over that of one of y.
std::vector<FileLine> join_ways(std::span<const FileLine> ways, double east_scale);

/// Null if it is not there.
const Json& member(const Json& object, const char* key);

/// The members of an object, and of any object called "tags" in it.
Tags tags_in(const Json& properties);

}  // namespace berm
