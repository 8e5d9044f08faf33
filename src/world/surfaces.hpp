#pragma once

#include <memory>
#include <span>

#include <berm/ground.hpp>

#include "earthworks/site.hpp"
#include "generate/rooms/zones.hpp"
#include "ground/source.hpp"
#include "store/content.hpp"

namespace berm {

/// Composes one surface from a world's content, which must outlive it.
std::unique_ptr<const SurfaceSource> make_surface(const Content& content, Surface surface);

/// The ground that the first `features` of the stack leave.
std::unique_ptr<const SurfaceSource> make_ground(const Content& content, std::size_t features);

/// The same, for scattered points. It passes by the world's resident tiles.
GroundAt ground_below(const Content& content, std::size_t features, const Executor& executor);

/// Null if the recipe has no rooms.
const Zones* zones_of(const Content& content);

/// What the cells' channel holds for a class.
GroundClass as_stored(const Content& content, GroundClass ground_class);

/// Each is false only if a box of posts is left alone: by the features, or by any edit of the
/// ground.
bool has_features_in(const Content& content, const PostBox& box);
bool is_edited_in(const Content& content, const PostBox& box);

/// The world's bounds, or all that is within the limits.
Area whole_area(const Content& content);

/// Holds the features, the lakes and every edited tile, plot and chunk; nothing if there are none.
std::optional<Area> edited_area(const Content& content);

}  // namespace berm
