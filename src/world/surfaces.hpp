#pragma once

#include <memory>
#include <span>

#include <berm/ground.hpp>

#include "ground/source.hpp"
#include "store/content.hpp"

namespace berm {

/// Composes one surface from a world's content, which must outlive it.
std::unique_ptr<const SurfaceSource> make_surface(const Content& content, Surface surface);

/// The ground that the first `features` of the stack leave.
std::unique_ptr<const SurfaceSource> make_ground(const Content& content, std::size_t features);

}  // namespace berm
