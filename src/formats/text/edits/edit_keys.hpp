#pragma once

#include <functional>
#include <span>
#include <string_view>

#include <berm/text.hpp>

#include "formats/text/json.hpp"
#include "generate/recipe_fields.hpp"

/// Each edit, and each object within one, has one function `declare_keys(EditKeys&, Value&)` that
/// names its keys. Running it reads the value from JSON, writes it as JSON or gives its schema,
/// according to the EditKeys that it is given.
///
/// A key that is not simply a member goes through a local: set the local from the value, declare
/// it, and set the value from it. That serves all three uses, since writing works on a copy.

namespace berm {

using OrderedJson = nlohmann::ordered_json;

/// How a type looks in JSON; see value_forms.hpp.
template <class T>
struct ValueForm;

/// The ranges that many keys have.
namespace edit_limits {
inline constexpr Limits share{0, 1};
inline constexpr Limits height{-limits::height, limits::height};
inline constexpr Limits position{-limits::coordinate, limits::coordinate};
}  // namespace edit_limits

/// What an edit that names a file is read with.
struct EditSources {
  const EditFileSettings& settings;
  const FileReaders& readers;
};

/// Where a value stands, for messages: under a key, or in a list that does.
struct KeyPlace {
  std::string_view key;
  const KeyPlace* list = nullptr;
  std::size_t index = 0;

  /// Such as `"points" item 2`.
  std::string name() const;
  Error must_be(const Json& json, std::string_view what) const;
};

/// The keys of one object.
class EditKeys {
 public:
  /// `sources` is needed only where a key names a file. Both arguments outlive the result.
  static EditKeys reading(Fields& fields, const EditSources* sources = nullptr);
  /// Optional keys that have the same value in `inherited` are left out.
  static EditKeys writing(OrderedJson inherited = OrderedJson::object());
  static EditKeys describing();

  /// The key's default is what `value` holds before it is read. `limits` are for the schema alone:
  /// World::apply enforces them, since it also gets edits that were never JSON.
  template <class T>
  void optional(std::string_view key, T& value, std::string_view about, Limits limits = {}) {
    declare(key, value, about, limits, false);
  }

  template <class T>
  void required(std::string_view key, T& value, std::string_view about, Limits limits = {}) {
    if constexpr (std::is_enum_v<T>) {
      require(key, names_of(value));
    } else {
      require(key);
    }
    declare(key, value, about, limits, true);
  }

  /// Makes an optional key required. A refusal lists the `choices`, if there are any.
  void require(std::string_view key, std::span<const std::string_view> choices = {});

  /// These two tell the schema alone what World::apply will ask: that a list which has been
  /// declared has so many items, and that one of two keys is given.
  void at_least(std::string_view key, int items);
  void require_either(std::string_view key, std::string_view other);

  /// For an edit that has two forms. Reading takes the first if `key` is given, writing takes it if
  /// `writes_first`, and the schema has both.
  void either(std::string_view key, bool writes_first, const std::function<void()>& first,
              const std::function<void()>& second) {
    either_of({key}, writes_first, first, second);
  }
  /// The same, where any of some keys chooses the first.
  void either_of(std::initializer_list<std::string_view> choosers, bool writes_first,
                 const std::function<void()>& first, const std::function<void()>& second);

  /// Declares the keys of a part that recipes have too, which recipe_fields.hpp lists.
  template <class Part>
  void of_recipe_part(Part& part,
                      std::initializer_list<std::pair<std::string_view, std::string_view>> abouts) {
    each_field(part, [&](std::string_view key, auto& member, Limits limits) {
      std::string_view about;
      for (const auto& [name, text] : abouts) about = name == key ? text : about;
      optional(key, member, about, limits);
    });
  }

  /// Declares the key "file". Writing refuses the edit, since it no longer knows the file.
  std::filesystem::path file(std::string_view about);

  /// Of a file that the edit names. Empty unless this is reading.
  std::filesystem::path path_of(std::string_view name) const;
  /// For writing an edit that has what only a file can give.
  void refuse_arrays();

  /// Sets `value` to `read(sources)`, if this is reading and all of the keys are sound. So it must
  /// come after them.
  template <class Value, class Read>
  void read_file(Value& value, Read read) {
    if (sources_ == nullptr || !fields_->finish()) return;
    if (Result<Value> result = read(*sources_)) {
      value = std::move(*result);
    } else {
      refuse(result.error());
    }
  }

  /// Keeps defaults out of the schema, for an object that takes them from the one around it.
  void inherit_defaults() { shows_defaults_ = false; }

  /// The first refusal counts. The schema takes no notice of any.
  void refuse(const Error& error);
  /// Refuses `other`, if it is given, for standing beside `key`.
  void refuse_beside(std::string_view key, std::string_view other);

  /// Null unless this is reading and the key is there.
  const Json* given(std::string_view key);
  /// Null unless this is reading an edit's own keys.
  const EditSources* sources() const { return sources_; }
  bool is_reading() const { return use_ == Use::reading; }
  bool is_writing() const { return use_ == Use::writing; }

  /// Of writing.
  const Result<void>& status() const { return status_; }
  /// The object that was written, or the schema.
  OrderedJson take();

 private:
  enum class Use : std::uint8_t { reading, writing, describing };

  explicit EditKeys(Use use) : use_(use) {}

  template <class T>
  static bool is_left_out(const T& value) {
    if constexpr (is_optional<T>) {
      return !value;
    } else if constexpr (requires { value.empty(); } && !std::is_same_v<T, std::string>) {
      return value.empty();
    } else {
      return false;
    }
  }

  template <class T>
  void declare(std::string_view key, T& value, std::string_view about, Limits limits,
               bool is_required) {
    if (is_reading()) {
      const Json* json = given(key);
      if (json == nullptr) return;
      if (const Result<void> read = ValueForm<T>::read(*json, {key}, value); !read)
        refuse(read.error());
      return;
    }
    if (!is_writing()) describe(key, about, ValueForm<T>::schema(limits));
    if (is_required ? is_writing() : !is_left_out(value))
      put(key, ValueForm<T>::write(value), is_required);
  }

  void describe(std::string_view key, std::string_view about, const OrderedJson& schema);
  /// In a schema, the value is the key's default.
  void put(std::string_view key, OrderedJson value, bool is_required);

  Use use_;
  Fields* fields_ = nullptr;
  const EditSources* sources_ = nullptr;
  /// The values that are written, or each key's schema.
  OrderedJson keys_ = OrderedJson::object();
  OrderedJson inherited_;
  /// Which keys the schema requires, in the form that is being declared.
  OrderedJson rules_ = OrderedJson::object();
  bool shows_defaults_ = true;
  Result<void> status_;
};

/// The refusals of an edit whose file cannot be read with these EditSources.
Error lacks_reader(const std::filesystem::path& file);
Error lacks_ground();

}  // namespace berm
