#include <fmt/ranges.h>

#include <berm/text.hpp>

#include "base/bytes.hpp"
#include "formats/text/json.hpp"
#include "generate/recipe_fields.hpp"

namespace berm {
namespace {

/// A part that is no longer than this is printed on one line.
constexpr std::size_t longest_line = 190;

template <class Part>
void read_fields(Fields& fields, Part& part);

/// `name` is how a message calls it.
template <class T>
Result<void> parse_value(const Json& json, std::string_view key, const std::string& name,
                         T& value) {
  if constexpr (is_optional<T>) {
    value.reset();
    return json.is_null() ? Result<void>()
                          : parse_value(json, key, name, value.emplace(typename T::value_type{}));
  } else if constexpr (is_list<T>) {
    if (!json.is_array()) return fail("{} {}", name, must_be(json, "a list in [ ]").message);
    value.resize(json.size());
    for (std::size_t i = 0; i < value.size(); ++i) {
      BERM_TRY(parse_value(json[i], key, item_of(key, i), value[i]));
    }
    return {};
  } else if constexpr (std::is_enum_v<T>) {
    const Result<std::size_t> index = read_name(json, key, names_of(value));
    BERM_TRY(index);
    value = static_cast<T>(*index);
    return {};
  } else if constexpr (std::is_same_v<T, std::array<int, 2>>) {
    if (!json.is_array() || json.size() != 2)
      return fail("{} {}", name, must_be(json, "two numbers in [ ]").message);
    BERM_TRY(parse_value(json[0], key, name, value[0]));
    return parse_value(json[1], key, name, value[1]);
  } else if constexpr (std::is_same_v<T, std::size_t> && !std::is_same_v<T, std::uint64_t>) {
    std::uint64_t wide = 0;
    BERM_TRY(parse_value(json, key, name, wide));
    value = static_cast<T>(as_size(wide));
    return {};
  } else if constexpr (std::is_arithmetic_v<T> || is_pair<T> || std::is_same_v<T, std::string>) {
    const Result<void> read = convert(json, value);
    return read ? read : fail("{} {}", name, read.error().message);
  } else {
    if (!json.is_object()) return fail("{} {}", name, must_be(json, "an object in { }").message);
    Fields fields(json);
    if constexpr (std::is_same_v<T, Layer>) {
      const Result<std::size_t> kind = fields.choice("kind", layer_kinds);
      if (!kind) return within(name, kind.error());
      value = layer_of_kind(*kind);
      std::visit([&](auto& layer) { read_fields(fields, layer); }, value);
    } else {
      read_fields(fields, value);
    }
    const Result<void> sound = fields.finish();
    return sound ? sound : within(name, sound.error());
  }
}

template <class Part>
void read_fields(Fields& fields, Part& part) {
  each_field(part, [&](std::string_view key, auto& member, Limits) {
    const Json* json = fields.find(key);
    if (json == nullptr) return;
    if (const Result<void> read = parse_value(*json, key, quote(key), member); !read)
      fields.refuse(read.error());
  });
}

/// On one line if that is short and holds no list of parts, and otherwise an item to a line.
std::string enclosed(const std::vector<std::string>& items, std::string_view brackets) {
  std::string line = fmt::format("{}{}{}", brackets[0], fmt::join(items, ", "), brackets[1]);
  if (line.size() <= longest_line && line.find("[{") == std::string::npos &&
      line.find('\n') == std::string::npos)
    return line;
  std::string lines(1, brackets[0]);
  for (const char letter : fmt::format("\n{}", fmt::join(items, ",\n")))
    lines += letter == '\n' ? std::string("\n  ") : std::string(1, letter);
  return lines + '\n' + brackets[1];
}

template <class T>
std::string format_value(T& value, std::string_view kind = {}) {
  std::vector<std::string> items;
  if (!kind.empty()) items.push_back(fmt::format(R"("kind": "{}")", kind));
  if constexpr (is_optional<T>) {
    return value ? format_value(*value) : "";
  } else if constexpr (is_list<T>) {
    for (auto& item : value) items.push_back(format_value(item));
    return items.empty() ? "" : enclosed(items, "[]");
  } else if constexpr (std::is_enum_v<T>) {
    return fmt::format(R"("{}")",
                       names_of(value)[static_cast<std::size_t>(value) % names_of(value).size()]);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return fmt::format("{}", value);
  } else if constexpr (is_pair<T>) {
    auto& [first, second] = value;
    return fmt::format("[{}, {}]", first, second);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Json(value).dump(-1, ' ', false, Json::error_handler_t::replace);
  } else if constexpr (std::is_same_v<T, Layer>) {
    return std::visit([&](auto& layer) { return format_value(layer, layer_kinds[value.index()]); },
                      value);
  } else {
    each_field(value, [&](std::string_view key, auto& member, Limits) {
      const std::string text = format_value(member);
      if (!text.empty() && text != R"("")") items.push_back(fmt::format(R"("{}": {})", key, text));
    });
    return enclosed(items, "{}");
  }
}

}  // namespace

Result<Recipe> parse_recipe(std::string_view json) {
  const Result<Json> document = parse_json(json);
  BERM_TRY(document);
  if (!document->is_object())
    return must_be(*document, R"(a recipe: {"height": ..., "layers": [...]})");
  Recipe recipe;
  Fields fields(*document);
  read_fields(fields, recipe);
  BERM_TRY(fields.finish());
  return recipe;
}

std::string format_recipe(const Recipe& recipe) {
  Recipe copy = recipe;
  return format_value(copy) + '\n';
}

}  // namespace berm
