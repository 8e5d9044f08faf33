#include "formats/text/edits/value_forms.hpp"

#include <algorithm>

namespace berm {
namespace {

/// A whole limit is printed with no decimals.
OrderedJson limit_in_json(double limit) {
  const bool is_whole = limit == std::floor(limit) && std::abs(limit) < 0x1p53;
  return is_whole ? OrderedJson(static_cast<std::int64_t>(limit)) : OrderedJson(limit);
}

}  // namespace

OrderedJson schema_of_type(std::string_view type, Limits limits) {
  OrderedJson schema{{"type", type}};
  if (limits.least == limits.most) return schema;
  schema["minimum"] = limit_in_json(limits.least);
  if (std::isfinite(limits.most)) schema["maximum"] = limit_in_json(limits.most);
  return schema;
}

OrderedJson schema_of_list(OrderedJson item, Limits limits, std::size_t length) {
  OrderedJson schema = schema_of_type("array");
  schema["items"] = std::move(item);
  if (length > 0) schema["minItems"] = length;
  if (const std::size_t most = std::max(length, limits.longest); most > 0)
    schema["maxItems"] = most;
  return schema;
}

OrderedJson schema_of_any(std::vector<OrderedJson> alternatives) {
  OrderedJson schema;
  schema["anyOf"] = std::move(alternatives);
  return schema;
}

OrderedJson schema_of_names(std::span<const std::string_view> names) {
  OrderedJson schema;
  for (const std::string_view name : names) schema["enum"].push_back(name);
  return schema;
}

}  // namespace berm
