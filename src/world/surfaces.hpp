#pragma once

#include <memory>
#include <span>

#include <berm/ground.hpp>

#include "features/site.hpp"
#include "generate/rooms/zones.hpp"
#include "ground/source.hpp"
#include "ground/tile_cache.hpp"
#include "store/content.hpp"

namespace berm {

/// Composes one surface from a world's content, which must outlive it.
std::unique_ptr<const SurfaceSource> make_surface(const Content& content, Surface surface);

/// The ground that the features under a label leave.
std::unique_ptr<const SurfaceSource> make_ground(const Content& content, Label below);

/// The same, for scattered points. It reads the world's resident tiles, and adds none.
GroundAt ground_below(const Content& content, Label below, TileCache& resident,
                      const Executor& executor);

/// The same again, for points along a line, at any level. It makes no whole tile.
GroundAt trail_below(const Content& content, Label below, int level = 0);
/// The ground that all features leave, for one thread. It keeps what it has read.
GroundAt finished_ground(const Content& content, int level = 0);

/// A site that has a content's features and bounds.
BuildingSite site_among(const Content& content, GroundAt ground, GroundAt finished = {});

/// Appends what a feature has built in a small area. It makes no whole tile of the ground under it.
Result<void> build_on_trail(const Content& content, std::span<const StackedFeature> features,
                            const Area& area, std::vector<Structure>& structures);

/// Writes all that the features under a label do to a tile.
Result<void> describe_features(const Content& content, TileKey key, Label below, ByteWriter& out);

/// Null if the recipe has no rooms.
const Zones* zones_of(const Content& content);

/// What the cells' channel holds for a class.
GroundClass as_stored(const Content& content, GroundClass ground_class);

/// Each is false only if a box of posts is left alone: by the features, or by brushes and hosts.
bool has_features_in(const Content& content, const PostBox& box);
bool is_written_in(const Content& content, const PostBox& box);

}  // namespace berm
