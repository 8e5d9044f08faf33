#pragma once

#include <memory>
#include <span>
#include <vector>

#include "generate/program.hpp"
#include "generate/rooms/zones.hpp"
#include "ground/source.hpp"

namespace berm {

/// What a recipe's rooms do to the ground about them.
class Carving {
 public:
  /// `biome` is as for Program::compile.
  Carving(const Rooms& rooms, std::uint64_t seed, const Grid& grid,
          const std::shared_ptr<const Program>& biome);

  const Zones& zones() const { return zones_; }

  void carve(const Window& window, std::span<std::int32_t> heights) const;
  /// The heights toward which it may move the ground in a box.
  HeightRange range(const PostBox& box) const;

  /// Each sets all but the biome, and is given zeros.
  void add_contexts(const Window& window, std::span<Context> contexts) const;
  void add_context(Vec2 point, Context& context) const;

 private:
  struct Landforms {
    std::shared_ptr<const Program> ground;
    std::shared_ptr<const Program> shift;
  };

  /// Calls `visit(index, position)` for the posts of a window that are in an area.
  template <class Visit>
  void for_posts_in(const Window& window, const Area& area, Visit visit) const;
  /// Calls `visit(cluster's index, shift, post's index, position)` for the posts that may be within
  /// a margin of each cluster.
  template <class Visit>
  void for_clusters_near(const Window& window, double margin, Visit visit) const;

  Grid grid_;
  Zones zones_;
  std::vector<Landforms> clusters_;
  Program room_;
  Blend cluster_blend_;
  Blend path_blend_;
  Blend room_blend_;
  /// The most that any boundary moves outward, in metres.
  double greatest_shift_ = 0;
};

}  // namespace berm
