#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include <berm/geometry.hpp>
#include <berm/result.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"

/// Reading JSON that a person wrote into plain values, with errors in that person's terms.

namespace berm {

using Json = nlohmann::json;

/// Takes comments. Refuses deep nesting and repeated keys.
Result<Json> parse_json(std::string_view bytes);

/// The error for a value of the wrong kind: `is "4"; it must be a number`.
Error must_be(const Json& json, std::string_view what);

Result<void> convert(const Json& json, double& value);
Result<void> convert(const Json& json, int& value);
Result<void> convert(const Json& json, std::string& value);
Result<void> convert(const Json& json, std::array<double, 2>& value);
Result<void> convert(const Json& json, bool& value);
Result<void> convert(const Json& json, std::uint64_t& value);
Result<void> convert(const Json& json, Vec2& value);

template <class T>
Result<void> convert(const Json& json, std::optional<T>& value);

template <class T>
Result<void> convert(const Json& json, std::vector<T>& values) {
  if (!json.is_array()) return must_be(json, "a list in [ ]");
  values.resize(json.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const Result<void> read = convert(json[i], values[i]); !read)
      return fail("item {} {}", i + 1, read.error().message);
  }
  return {};
}

template <class T>
Result<void> convert(const Json& json, std::optional<T>& value) {
  if (!json.is_null()) return convert(json, value.emplace());
  value.reset();
  return {};
}

/// The index of a key's value among `names`. A refusal suggests the nearest.
Result<std::size_t> read_name(const Json& json, std::string_view key,
                              std::span<const std::string_view> names);

/// The keys of one object. Ask for each, then `finish`: a key that nobody asked for is an error.
class Fields {
 public:
  /// `object` is an object, and outlives this.
  explicit Fields(const Json& object) : object_(object) {}

  /// Null if the key is not there.
  const Json* find(std::string_view key);

  /// Leaves `value` as it is if the key is not there.
  template <class T>
  void optional(std::string_view key, T& value) {
    const Json* json = find(key);
    if (json == nullptr) return;
    if (const Result<void> read = convert(*json, value); !read)
      refuse(fail("\"{}\" {}", key, read.error().message));
  }

  template <class T>
  void required(std::string_view key, T& value) {
    if (!object_.contains(key)) refuse(fail("\"{}\" is missing", key));
    optional(key, value);
  }

  /// The index of a required key's value among `names`.
  Result<std::size_t> choice(std::string_view key, std::span<const std::string_view> names);

  void refuse(const Error& error);

  /// The first error. An unknown key comes before all others, since a typo also causes those.
  Result<void> finish() const;

 private:
  const Json& object_;
  std::vector<std::string_view> known_;
  Result<void> status_;
};

}  // namespace berm
