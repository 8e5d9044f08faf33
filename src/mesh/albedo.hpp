#pragma once

#include <array>
#include <string_view>

namespace berm {

/// A colour, in linear red, green and blue, for the name of a ground class, a paint layer or a
/// material. A name that it does not know gets a muted colour of its own.
std::array<double, 3> albedo_of(std::string_view name);

}  // namespace berm
