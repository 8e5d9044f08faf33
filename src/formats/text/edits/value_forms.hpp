#pragma once

#include <bit>
#include <cmath>
#include <variant>

#include "formats/text/edits/edit_keys.hpp"

/// How each type of value looks in JSON. A ValueForm has:
///
/// - `read(json, place, value)`, `write(value)` and `schema(limits)`;
/// - `fits(json)` and `what()`, if it is an alternative of a variant. The first says whether some
///   JSON is meant for it, and the second names it in a refusal.

namespace berm {

/// A key that may be left out. Unlike in a std::optional, null does not stand for that.
template <class T>
struct Omissible {
  std::optional<T> given{};

  bool empty() const { return !given; }
};

/// A list of objects, each of which takes the keys that it lacks from `usual`.
template <class T>
struct InheritingList {
  std::vector<T>& items;
  T usual;

  bool empty() const { return items.empty(); }
};

/// Chooses among the things in a file, by a name or by any other value as it is spelled.
struct FileSelection {
  std::string text{};

  static FileSelection of(const Json& json) {
    return {json.is_string() ? json.get<std::string>() : json.dump()};
  }
  bool empty() const { return text.empty(); }
};

OrderedJson schema_of_type(std::string_view type, Limits limits = {});
/// A `length` of 0 stands for any.
OrderedJson schema_of_list(OrderedJson item, Limits limits, std::size_t length = 0);
OrderedJson schema_of_any(std::vector<OrderedJson> alternatives);
OrderedJson schema_of_names(std::span<const std::string_view> names);

/// A type that has no other form is an object, with the keys that its `declare_keys` names.
template <class T>
struct ValueForm {
  static bool fits(const Json& json) { return json.is_object(); }
  static std::string what() { return "an object in { }"; }

  static Result<void> read(const Json& json, const KeyPlace& place, T& value) {
    if (!fits(json)) return place.must_be(json, what());
    Fields fields(json);
    EditKeys keys = EditKeys::reading(fields);
    declare_keys(keys, value);
    const Result<void> sound = fields.finish();
    return sound ? sound : within(place.name(), sound.error());
  }

  static OrderedJson write(T value, EditKeys keys = EditKeys::writing()) {
    declare_keys(keys, value);
    return keys.take();
  }

  static OrderedJson schema(Limits /*limits*/) { return write(T{}, EditKeys::describing()); }
};

template <class T>
  requires std::is_arithmetic_v<T> || std::is_same_v<T, std::string>
struct ValueForm<T> {
  static constexpr bool is_text = std::is_same_v<T, std::string>;

  static bool fits(const Json& json) { return is_text ? json.is_string() : json.is_number(); }
  static std::string what() { return is_text ? "text in quotes" : "a number"; }

  static Result<void> read(const Json& json, const KeyPlace& place, T& value) {
    const Result<void> sound = convert(json, value);
    return sound ? sound : fail("{} {}", place.name(), sound.error().message);
  }

  static OrderedJson write(const T& value) { return value; }

  static OrderedJson schema(Limits limits) {
    if (is_text || std::is_same_v<T, bool>) return schema_of_type(is_text ? "string" : "boolean");
    return schema_of_type(std::is_integral_v<T> ? "integer" : "number", limits);
  }
};

/// An enumerator is its name in `names_of`.
template <class T>
  requires std::is_enum_v<T>
struct ValueForm<T> {
  static bool fits(const Json& json) { return bool(read_name(json, {}, names_of(T{}))); }
  static std::string what() { return quote(names_of(T{}).front()); }

  static Result<void> read(const Json& json, const KeyPlace& place, T& value) {
    const Result<std::size_t> index = read_name(json, place.key, names_of(value));
    BERM_TRY(index);
    value = static_cast<T>(*index);
    return {};
  }

  /// One that has no name becomes NaN, which EditKeys refuses.
  static OrderedJson write(T value) {
    const auto index = static_cast<std::size_t>(value);
    return index < names_of(value).size() ? OrderedJson(names_of(value)[index]) : OrderedJson(NAN);
  }

  static OrderedJson schema(Limits /*limits*/) { return schema_of_names(names_of(T{})); }
};

/// A struct of so many numbers is a list of them.
template <class T, class Number>
struct NumbersForm {
  using Numbers = std::array<Number, sizeof(T) / sizeof(Number)>;

  static bool fits(const Json& json) { return json.is_array() && json.size() == Numbers().size(); }

  static Result<void> read(const Json& json, const KeyPlace& place, T& value) {
    Numbers numbers{};
    bool is_sound = fits(json);
    for (std::size_t i = 0; is_sound && i < numbers.size(); ++i)
      is_sound = bool(convert(json[i], numbers[i]));
    if (!is_sound) return place.must_be(json, ValueForm<T>::what());
    value = std::bit_cast<T>(numbers);
    return {};
  }

  static OrderedJson write(const T& value) { return std::bit_cast<Numbers>(value); }

  static OrderedJson schema(Limits limits) {
    return schema_of_list(ValueForm<Number>::schema(limits), {}, Numbers().size());
  }
};

template <class Number>
struct ValueForm<std::array<Number, 2>> : NumbersForm<std::array<Number, 2>, Number> {
  static std::string what() {
    return std::is_integral_v<Number> ? "two whole numbers in [ ]" : "two numbers in [ ]";
  }
};
template <>
struct ValueForm<Vec2> : NumbersForm<Vec2, double> {
  static std::string what() { return "two numbers: [x, y]"; }
};
template <>
struct ValueForm<Vec3> : NumbersForm<Vec3, double> {
  static std::string what() { return "three numbers: [x, y, z]"; }
};
template <>
struct ValueForm<Area> : NumbersForm<Area, double> {
  static std::string what() { return "four numbers: [x0, y0, x1, y1]"; }
};
template <>
struct ValueForm<BlockIndex> : NumbersForm<BlockIndex, int> {
  static std::string what() { return "three whole numbers: [i, j, k]"; }
};

template <class T>
struct ValueForm<std::vector<T>> {
  static bool fits(const Json& json) { return json.is_array(); }
  static std::string what() { return "a list in [ ]"; }

  static Result<void> read(const Json& json, const KeyPlace& place, std::vector<T>& items,
                           const T& usual = {}) {
    if (!fits(json)) return place.must_be(json, what());
    items.assign(json.size(), usual);
    for (std::size_t i = 0; i < items.size(); ++i) {
      BERM_TRY(ValueForm<T>::read(json[i], {place.key, &place, i}, items[i]));
    }
    return {};
  }

  static OrderedJson write(const std::vector<T>& items) {
    OrderedJson list = OrderedJson::array();
    for (const T& item : items) list.push_back(ValueForm<T>::write(item));
    return list;
  }

  static OrderedJson schema(Limits limits) {
    return schema_of_list(ValueForm<T>::schema(limits), limits);
  }
};

template <class T>
struct ValueForm<InheritingList<T>> {
  static Result<void> read(const Json& json, const KeyPlace& place, InheritingList<T>& list) {
    return ValueForm<std::vector<T>>::read(json, place, list.items, list.usual);
  }

  static OrderedJson write(const InheritingList<T>& list) {
    const OrderedJson usual = ValueForm<T>::write(list.usual);
    OrderedJson items = OrderedJson::array();
    for (const T& item : list.items)
      items.push_back(ValueForm<T>::write(item, EditKeys::writing(usual)));
    return items;
  }

  static OrderedJson schema(Limits limits) { return ValueForm<std::vector<T>>::schema(limits); }
};

template <class T>
struct ValueForm<std::optional<T>> {
  static bool fits(const Json& json) { return json.is_null() || ValueForm<T>::fits(json); }
  static std::string what() { return ValueForm<T>::what(); }

  static Result<void> read(const Json& json, const KeyPlace& place, std::optional<T>& value) {
    value.reset();
    return json.is_null() ? Result<void>() : ValueForm<T>::read(json, place, value.emplace(T{}));
  }

  static OrderedJson write(const std::optional<T>& value) {
    return value ? ValueForm<T>::write(*value) : OrderedJson();
  }

  static OrderedJson schema(Limits limits) {
    return schema_of_any({ValueForm<T>::schema(limits), schema_of_type("null")});
  }
};

template <class T>
struct ValueForm<Omissible<T>> {
  static Result<void> read(const Json& json, const KeyPlace& place, Omissible<T>& value) {
    return ValueForm<T>::read(json, place, value.given.emplace(T{}));
  }

  static OrderedJson write(const Omissible<T>& value) {
    return value.given ? ValueForm<T>::write(*value.given) : OrderedJson();
  }

  static OrderedJson schema(Limits limits) { return ValueForm<T>::schema(limits); }
};

/// A variant is the first of its alternatives that fits.
template <class... Ts>
struct ValueForm<std::variant<Ts...>> {
  static Result<void> read(const Json& json, const KeyPlace& place, std::variant<Ts...>& value) {
    Result<void> sound;
    const auto take = [&]<class T>(T blank) {
      sound = ValueForm<T>::read(json, place, value.template emplace<T>(std::move(blank)));
      return true;
    };
    if (((ValueForm<Ts>::fits(json) && take(Ts{})) || ...)) return sound;
    std::string choices;
    ((choices += (choices.empty() ? "" : ", or ") + ValueForm<Ts>::what()), ...);
    return place.must_be(json, choices);
  }

  static OrderedJson write(const std::variant<Ts...>& value) {
    return std::visit([]<class T>(const T& held) { return ValueForm<T>::write(held); }, value);
  }

  static OrderedJson schema(Limits limits) {
    return schema_of_any({ValueForm<Ts>::schema(limits)...});
  }
};

template <>
struct ValueForm<FileSelection> {
  static Result<void> read(const Json& json, const KeyPlace& /*place*/, FileSelection& value) {
    value = FileSelection::of(json);
    return {};
  }

  static OrderedJson write(const FileSelection& value) { return value.text; }
  static OrderedJson schema(Limits /*limits*/) { return OrderedJson::object(); }
};

}  // namespace berm
