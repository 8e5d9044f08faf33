#include "formats/text/edits/edit_keys.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/paths.hpp"
#include "base/utf8.hpp"
#include "formats/text/edits/value_forms.hpp"

namespace berm {
namespace {

bool can_be_written(const OrderedJson& json) {
  if (json.is_structured()) return std::ranges::all_of(json, can_be_written);
  if (json.is_string())
    return is_utf8(json.get_ref<const std::string&>(), [](std::uint32_t /*code*/) { return true; });
  return !json.is_number_float() || std::isfinite(json.get<double>());
}

}  // namespace

std::string KeyPlace::name() const {
  return list != nullptr ? fmt::format("{} item {}", list->name(), index + 1) : quote(key);
}

Error KeyPlace::must_be(const Json& json, std::string_view what) const {
  return fail("{} {}", name(), berm::must_be(json, what).message);
}

EditKeys EditKeys::reading(Fields& fields, const EditSources* sources) {
  EditKeys keys(Use::reading);
  keys.fields_ = &fields;
  keys.sources_ = sources;
  return keys;
}

EditKeys EditKeys::writing(OrderedJson inherited) {
  EditKeys keys(Use::writing);
  keys.inherited_ = std::move(inherited);
  return keys;
}

EditKeys EditKeys::describing() { return EditKeys(Use::describing); }

void EditKeys::require(std::string_view key, std::span<const std::string_view> choices) {
  if (use_ == Use::describing) rules_["required"].push_back(key);
  if (!is_reading() || given(key) != nullptr) return;
  refuse(fail("\"{}\" is missing{}", key,
              choices.empty() ? "" : "; " + suggest("", choices, choices.size())));
}

void EditKeys::at_least(std::string_view key, int items) {
  if (use_ == Use::describing) keys_[std::string(key)]["minItems"] = items;
}

void EditKeys::require_either(std::string_view key, std::string_view other) {
  if (use_ != Use::describing) return;
  for (const std::string_view one : {key, other})
    rules_["anyOf"].emplace_back()["required"].push_back(one);
}

void EditKeys::either_of(std::initializer_list<std::string_view> choosers, bool writes_first,
                         const std::function<void()>& first, const std::function<void()>& second) {
  if (use_ != Use::describing) {
    const auto is_given = [&](std::string_view key) { return given(key) != nullptr; };
    const bool is_first = is_reading() ? std::ranges::any_of(choosers, is_given) : writes_first;
    (is_first ? first : second)();
    return;
  }
  OrderedJson outer = std::exchange(rules_, OrderedJson::object());
  OrderedJson rule;
  for (const std::string_view key : choosers) {
    (choosers.size() == 1 ? rule["if"] : rule["if"]["anyOf"].emplace_back())["required"].push_back(
        key);
  }
  first();
  rule["then"] = std::exchange(rules_, OrderedJson::object());
  second();
  rule["else"] = std::exchange(rules_, std::move(outer));
  rules_["allOf"].push_back(std::move(rule));
}

void EditKeys::refuse_arrays() {
  if (is_writing())
    refuse(fail("it holds arrays of values, which an edit file can only take from another file"));
}

std::filesystem::path EditKeys::file(std::string_view about) {
  refuse_arrays();
  std::string name;
  required("file", name, about);
  return path_of(name);
}

std::filesystem::path EditKeys::path_of(std::string_view name) const {
  if (sources_ == nullptr) return {};
  const std::filesystem::path& folder = sources_->settings.folder;
  // The path may have been typed on Windows.
  std::u8string path(name.begin(), name.end());
  if (std::error_code ignored; !std::filesystem::exists(folder / path, ignored))
    std::ranges::replace(path, u8'\\', u8'/');
  return folder / path;
}

void EditKeys::refuse(const Error& error) {
  if (is_reading()) {
    fields_->refuse(error);
  } else if (status_) {
    status_ = error;
  }
}

void EditKeys::refuse_beside(std::string_view key, std::string_view other) {
  if (given(other) != nullptr) refuse(fail(R"(it has both "{}" and "{}"; give one)", key, other));
}

const Json* EditKeys::given(std::string_view key) {
  return is_reading() ? fields_->find(key) : nullptr;
}

OrderedJson EditKeys::take() {
  if (is_writing()) return std::move(keys_);
  OrderedJson schema{{"type", "object"}};
  schema.update(rules_);
  // Fields::finish lets this key through in any object.
  keys_["$schema"] = OrderedJson::object();
  schema["properties"] = std::move(keys_);
  schema["additionalProperties"] = false;
  return schema;
}

void EditKeys::describe(std::string_view key, std::string_view about, const OrderedJson& schema) {
  OrderedJson& entry = keys_[std::string(key)] = OrderedJson{{"description", about}};
  entry.update(schema);
}

void EditKeys::put(std::string_view key, OrderedJson value, bool is_required) {
  const std::string name(key);
  if (!is_writing()) {
    const bool is_blank = value.is_string() && value.get_ref<const std::string&>().empty();
    if (shows_defaults_ && !is_blank) keys_[name]["default"] = std::move(value);
    return;
  }
  if (!can_be_written(value))
    refuse(fail("\"{}\" holds NaN, infinity, an unknown enumerator or text not in UTF-8", key));
  if (is_required || !inherited_.contains(name) || inherited_[name] != value)
    keys_[name] = std::move(value);
}

Error lacks_reader(const std::filesystem::path& file) {
  return fail(ErrorCode::unavailable,
              "{}: this program reads no such file; give it the values, or use `berm apply`",
              utf8_of(file));
}

Error lacks_ground() { return fail("its file is read onto a world's ground, and none was given"); }

}  // namespace berm
