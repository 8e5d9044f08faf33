#pragma once

#include <array>
#include <span>
#include <vector>

#include <berm/layout.hpp>

/// Which rooms are joined, and in what order they come.

namespace berm {

using Link = std::array<std::size_t, 2>;

/// A minimum spanning tree of the rooms' centres.
std::vector<Link> spanning_tree(std::span<const Room> rooms);

/// The shortest links that are not in the tree and have no room in their way.
std::vector<Link> extra_links(std::span<const Room> rooms, std::span<const Link> tree,
                              std::size_t count);

/// Puts rooms in order along the tree's longest route, tags those on it, and renumbers the tree.
void order_rooms(std::vector<Room>& rooms, std::vector<Link>& tree);

/// Tags the hubs, and the dead ends that are off the route.
void tag_junctions(std::vector<Room>& rooms, std::span<const Link> links);

}  // namespace berm
