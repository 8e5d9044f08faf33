#pragma once

#include <string>

#include <berm/instances.hpp>

#include "world/edits/draft.hpp"

/// The edits that define, place and erase instances; see edits.hpp.

namespace berm {

std::string label(const InstanceType& type);
std::string label(const Place& place);
std::string label(const Scatter& scatter);
inline std::string label(const Erase& /*edit*/) { return "erase"; }
inline std::string label(const EraseById& /*edit*/) { return "erase"; }

Result<void> perform(const InstanceType& given, Draft& draft);
Result<void> perform(const Place& place, Draft& draft);
Result<void> perform(const Scatter& scatter, Draft& draft);
Result<void> perform(const Erase& erase, Draft& draft);
Result<void> perform(const EraseById& erase, Draft& draft);

/// For an id that no instance has.
Error stale(InstanceId id);

/// Its index, or an error that suggests another.
Result<std::size_t> find_instance_type(std::string_view name, Draft& draft);

}  // namespace berm
