#pragma once

/// All of berm::core. The importers, exporters and the renderer have headers of their own.

#include <berm/limits.hpp>
#include <berm/look.hpp>
#include <berm/multiplayer.hpp>
#include <berm/repair.hpp>
#include <berm/select.hpp>
#include <berm/slope.hpp>
#include <berm/stream.hpp>
#include <berm/world.hpp>
