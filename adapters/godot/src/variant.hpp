#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interface.hpp"

namespace berm::godot {

/// These lie in memory as Godot's do, in its usual build of single precision.
struct Vector3 {
  static constexpr auto type = GDEXTENSION_VARIANT_TYPE_VECTOR3;
  float x, y, z;

  friend bool operator==(const Vector3&, const Vector3&) = default;
};
struct Vector3i {
  static constexpr auto type = GDEXTENSION_VARIANT_TYPE_VECTOR3I;
  std::int32_t x, y, z;
};
struct Vector4 {
  static constexpr auto type = GDEXTENSION_VARIANT_TYPE_VECTOR4;
  std::array<float, 4> parts;
};
struct Rect2 {
  static constexpr auto type = GDEXTENSION_VARIANT_TYPE_RECT2;
  float x, y, width, height;
};
struct Aabb {
  static constexpr auto type = GDEXTENSION_VARIANT_TYPE_AABB;
  Vector3 position, size;
};

template <class T>
concept PlainValue = requires { T::type; };

/// A StringName.
class Name {
 public:
  explicit Name(const char* text);
  Name(const Name&) = delete;
  Name& operator=(const Name&) = delete;
  ~Name();

  void* pointer() const { return static_cast<void*>(&opaque_); }

 private:
  mutable void* opaque_ = nullptr;
};

/// Any of Godot's values.
class Variant {
 public:
  // NOLINTBEGIN(google-explicit-constructor): each stands for its value.
  Variant() = default;
  Variant(bool value) { make(GDEXTENSION_VARIANT_TYPE_BOOL, &value); }
  Variant(double value) { make(GDEXTENSION_VARIANT_TYPE_FLOAT, &value); }
  Variant(std::string_view text);
  Variant(const char* text) : Variant(std::string_view(text)) {}
  Variant(const std::string& text) : Variant(std::string_view(text)) {}
  Variant(std::integral auto value) {
    auto wide = static_cast<std::int64_t>(value);
    make(GDEXTENSION_VARIANT_TYPE_INT, &wide);
  }
  template <PlainValue T>
  Variant(T value) {
    make(T::type, &value);
  }
  // NOLINTEND(google-explicit-constructor)

  Variant(const Variant& other) { api().variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept : opaque_(std::exchange(other.opaque_, {})) {}
  Variant& operator=(Variant other) noexcept {
    std::swap(opaque_, other.opaque_);
    return *this;
  }
  ~Variant() { api().variant_destroy(this); }

  static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);

  /// An Array of what `convert` makes of each.
  template <class Convert = std::identity>
  static Variant array(const auto& list, Convert convert = {}) {
    Variant all = empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const auto& each : list) all.call("push_back", {convert(each)});
    return all;
  }

  /// A PackedByteArray; or what that method of one makes of it, such as "to_vector3_array".
  template <class T>
  static Variant packed(const std::vector<T>& values, const char* conversion = nullptr) {
    const Variant bytes = of_bytes(std::as_bytes(std::span(values)));
    return conversion != nullptr ? bytes.call(conversion) : bytes;
  }

  GDExtensionVariantType type() const { return api().variant_get_type(this); }
  Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;
  void set(const char* key, const Variant& value);

  /// Each gives false for a value of another type. Bytes last as long as the variant.
  bool read(bool& value) const { return take(GDEXTENSION_VARIANT_TYPE_BOOL, &value); }
  bool read(std::int64_t& value) const { return take(GDEXTENSION_VARIANT_TYPE_INT, &value); }
  bool read(double& value) const { return take(GDEXTENSION_VARIANT_TYPE_FLOAT, &value); }
  bool read(std::string& text) const;
  bool read(std::span<const std::byte>& bytes) const;
  bool read(Variant& value) const {
    value = *this;
    return true;
  }
  template <PlainValue T>
  bool read(T& value) const {
    return take(T::type, &value);
  }
  /// Null for anything else.
  GDExtensionObjectPtr object() const;

 private:
  static Variant empty(GDExtensionVariantType type);
  static Variant of_bytes(std::span<const std::byte> bytes);
  void make(GDExtensionVariantType type, void* value);
  bool take(GDExtensionVariantType wanted, void* value) const;
  void* inside() const;

  /// All zeros is null. Godot's interface takes even those that it only reads as changeable.
  mutable std::array<std::uint64_t, 3> opaque_{};
};

}  // namespace berm::godot
