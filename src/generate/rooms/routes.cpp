// Rooms are joined by their shortest spanning tree, and loops are added from the shortest links
// that Gabriel's rule allows. The main route is the tree's longest way, and rooms are numbered
// along it, each followed by its side branches.

#include "generate/rooms/routes.hpp"

#include <algorithm>
#include <set>

#include "base/vectors.hpp"

namespace berm {
namespace {

double apart(const Room& a, const Room& b) { return length(a.centre - b.centre); }

using Neighbours = std::vector<std::vector<std::size_t>>;

/// For each room, the next on its way through the tree to `root`; and the room that is furthest.
std::pair<std::vector<std::size_t>, std::size_t> ways_to(std::size_t root,
                                                         std::span<const Room> rooms,
                                                         const Neighbours& neighbours) {
  std::vector<std::size_t> toward(rooms.size(), root);
  std::vector<double> distances(rooms.size());
  for (std::vector<std::size_t> open{root}; !open.empty();) {
    const std::size_t room = open.back();
    open.pop_back();
    for (const std::size_t next : neighbours[room]) {
      if (next == toward[room]) continue;
      toward[next] = room;
      distances[next] = distances[room] + apart(rooms[room], rooms[next]);
      open.push_back(next);
    }
  }
  return {toward, std::ranges::max_element(distances) - distances.begin()};
}

}  // namespace

/// Prim's method.
std::vector<Link> spanning_tree(std::span<const Room> rooms) {
  struct Offer {
    double distance;
    Link link;
  };
  std::vector<Offer> offers;
  for (std::size_t i = 1; i < rooms.size(); ++i)
    offers.push_back({apart(rooms[0], rooms[i]), {0, i}});
  std::vector<Link> tree;
  while (!offers.empty()) {
    const auto best = std::ranges::min_element(offers, {}, &Offer::distance);
    const std::size_t joined = tree.emplace_back(best->link)[1];
    offers.erase(best);
    for (Offer& offer : offers) {
      const double distance = apart(rooms[joined], rooms[offer.link[1]]);
      if (distance < offer.distance) offer = {distance, {joined, offer.link[1]}};
    }
  }
  return tree;
}

std::vector<Link> extra_links(std::span<const Room> rooms, std::span<const Link> tree,
                              std::size_t count) {
  constexpr std::size_t most_tried = 8;
  std::set<Link> taken;
  for (const auto [a, b] : tree) taken.insert({std::min(a, b), std::max(a, b)});
  std::set<std::pair<double, Link>> candidates;
  std::vector<std::pair<double, std::size_t>> others(rooms.size());
  for (std::size_t a = 0; a < rooms.size() && count > 0; ++a) {
    for (std::size_t b = 0; b < rooms.size(); ++b) others[b] = {apart(rooms[a], rooms[b]), b};
    const auto nearest = std::span(others).first(std::min(most_tried + 1, others.size()));
    std::ranges::partial_sort(others, others.begin() + std::ssize(nearest));
    for (std::size_t i = 1; i < nearest.size(); ++i) {
      const std::size_t b = nearest[i].second;
      // Gabriel's rule: no third room is in the circle that has the link for its diameter.
      const bool is_clear = std::ranges::none_of(nearest.first(i), [&](const auto& other) {
        const Vec2 third = rooms[other.second].centre;
        return dot(rooms[a].centre - third, rooms[b].centre - third) < 0;
      });
      const Link link{std::min(a, b), std::max(a, b)};
      if (is_clear && !taken.contains(link)) candidates.emplace(nearest[i].first, link);
    }
  }
  std::vector<Link> links;
  for (const auto& [distance, link] : candidates) {
    if (links.size() < count) links.push_back(link);
  }
  return links;
}

void tag_junctions(std::vector<Room>& rooms, std::span<const Link> links) {
  std::vector<int> ways(rooms.size());
  for (const Link link : links) {
    for (const std::size_t room : link) ++ways[room];
  }
  for (std::size_t room = 0; room < rooms.size(); ++room) {
    std::vector<std::string>& tags = rooms[room].tags;
    if (ways[room] > 2) tags.emplace_back("hub");
    if (ways[room] == 1 && tags.empty()) tags.emplace_back("dead_end");
  }
}

void order_rooms(std::vector<Room>& rooms, std::vector<Link>& tree) {
  Neighbours neighbours(rooms.size());
  for (const auto [a, b] : tree) {
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
  }
  // The furthest room from any is one end of the longest route, and the furthest from that is the
  // other.
  const std::size_t end = ways_to(0, rooms, neighbours).second;
  const auto [toward_end, start] = ways_to(end, rooms, neighbours);

  constexpr std::size_t unplaced = SIZE_MAX;
  std::vector<std::size_t> places(rooms.size(), unplaced);
  std::vector<Room> ordered;
  for (std::size_t stop = start; places[stop] == unplaced; stop = toward_end[stop]) {
    rooms[stop].tags.emplace_back("route");
    if (stop == start) rooms[stop].tags.emplace_back("start");
    if (stop == end) rooms[stop].tags.emplace_back("end");
    for (std::vector<std::size_t> open{stop}; !open.empty();) {
      const std::size_t room = open.back();
      open.pop_back();
      places[room] = ordered.size();
      ordered.push_back(rooms[room]);
      for (const std::size_t next : neighbours[room]) {
        if (places[next] == unplaced && next != toward_end[room]) open.push_back(next);
      }
    }
  }
  rooms = std::move(ordered);
  for (Link& link : tree)
    link = {std::min(places[link[0]], places[link[1]]), std::max(places[link[0]], places[link[1]])};
}

}  // namespace berm
