#include "generate/recipe.hpp"

#include <algorithm>

#include "generate/recipe_fields.hpp"

namespace berm {
namespace {

template <class T>
void write_value(T& value, ByteWriter& out) {
  if constexpr (std::is_same_v<T, double>) {
    out.put(value + 0.0);  // Or -0 would hash differently.
  } else if constexpr (std::is_same_v<T, std::size_t>) {
    out.put(std::uint64_t{value});
  } else if constexpr (std::is_scalar_v<T>) {
    out.put(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    out.put_text(value);
  } else if constexpr (is_pair<T>) {
    auto& [first, second] = value;
    write_value(first, out);
    write_value(second, out);
  } else if constexpr (is_optional<T>) {
    out.put_count(value ? 1 : 0);
    if (value) write_value(*value, out);
  } else if constexpr (is_list<T>) {
    out.put_count(value.size());
    for (auto& item : value) write_value(item, out);
  } else if constexpr (std::is_same_v<T, Layer>) {
    out.put_count(value.index());
    std::visit([&](auto& kind) { write_value(kind, out); }, value);
  } else {
    each_field(value, [&](std::string_view, auto& member, Limits) { write_value(member, out); });
  }
}

template <class T>
void read_value(T& value, ByteReader& in) {
  if constexpr (std::is_same_v<T, bool>) {
    value = in.get<std::uint8_t>() != 0;
  } else if constexpr (std::is_same_v<T, std::size_t>) {
    value = static_cast<T>(as_size(in.get<std::uint64_t>()));
  } else if constexpr (std::is_scalar_v<T>) {
    in.get_into(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in.get_text();
  } else if constexpr (is_pair<T>) {
    auto& [first, second] = value;
    in.get_into(first, second);
  } else if constexpr (is_optional<T>) {
    if (in.get_count() != 0) read_value(value.emplace(typename T::value_type{}), in);
  } else if constexpr (is_list<T>) {
    for (std::size_t left = in.get_size(); left > 0 && !in.failed(); --left)
      read_value(value.emplace_back(), in);
  } else if constexpr (std::is_same_v<T, Layer>) {
    const std::uint64_t kind = in.get_count();
    if (kind >= layer_kinds.size()) in.reject();
    value = layer_of_kind(kind % layer_kinds.size());
    std::visit([&](auto& layer) { read_value(layer, in); }, value);
  } else {
    each_field(value, [&](std::string_view, auto& member, Limits) { read_value(member, in); });
  }
}

}  // namespace

void write_recipe(Recipe recipe, ByteWriter& out) { write_value(recipe, out); }

Recipe read_recipe(ByteReader& in) {
  Recipe recipe;
  read_value(recipe, in);
  return recipe;
}

void write_instance_types(std::vector<InstanceType> types, ByteWriter& out) {
  write_value(types, out);
}

std::vector<InstanceType> read_instance_types(ByteReader& in) {
  std::vector<InstanceType> types;
  read_value(types, in);
  const auto is_sound = [](const InstanceType& type) {
    return validate(type) && type.model && type.height;
  };
  if (!std::ranges::all_of(types, is_sound)) in.reject();
  return types;
}

}  // namespace berm
