#include "variant.hpp"

#include <algorithm>
#include <cstring>

namespace berm::godot {

Name::Name(const char* text) { api().string_name_new_with_utf8_chars(pointer(), text); }

Name::~Name() { api().variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(pointer()); }

Variant::Variant(std::string_view text) : Variant(empty(GDEXTENSION_VARIANT_TYPE_STRING)) {
  // An empty String holds nothing, so another may be made in its place.
  api().string_new_with_utf8_chars_and_len2(inside(), std::data(text), std::ssize(text));
}

Variant Variant::empty(GDExtensionVariantType type) {
  Variant made;
  GDExtensionCallError error{};
  api().variant_construct(type, &made, nullptr, 0, &error);
  return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
  Variant made = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const auto& [key, value] : entries) made.set(key, value);
  return made;
}

Variant Variant::of_bytes(std::span<const std::byte> bytes) {
  Variant made = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (bytes.empty()) return made;
  made.call("resize", {bytes.size()});
  // It is null if Godot had no room, which Godot has then reported.
  if (std::uint8_t* first = api().packed_byte_array_operator_index(made.inside(), 0))
    std::memcpy(first, bytes.data(), bytes.size());
  return made;
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const {
  std::vector<GDExtensionConstVariantPtr> each(arguments.size());
  std::ranges::transform(arguments, each.begin(), [](const Variant& own) { return &own; });
  Variant answer;
  GDExtensionCallError error{};
  api().variant_call(&opaque_, Name(method).pointer(), each.data(), std::ssize(each), &answer,
                     &error);
  if (error.error != GDEXTENSION_CALL_OK) report(std::string("could not call ") + method);
  return answer;
}

void Variant::set(const char* key, const Variant& value) {
  const Variant name(key);
  GDExtensionBool is_valid = 0;
  api().variant_set_keyed(this, &name, &value, &is_valid);
}

bool Variant::read(std::string& text) const {
  if (type() != GDEXTENSION_VARIANT_TYPE_STRING) return false;
  text.resize(api().string_to_utf8_chars(inside(), nullptr, 0));
  api().string_to_utf8_chars(inside(), text.data(), std::ssize(text));
  return true;
}

bool Variant::read(std::span<const std::byte>& bytes) const {
  std::int64_t size = 0;
  if (type() != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY || !call("size").read(size))
    return false;
  const std::uint8_t* first =
      size > 0 ? api().packed_byte_array_operator_index_const(inside(), 0) : nullptr;
  bytes = std::as_bytes(std::span(first, size));
  return true;
}

GDExtensionObjectPtr Variant::object() const {
  GDExtensionObjectPtr object = nullptr;
  take(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object));
  return object;
}

void Variant::make(GDExtensionVariantType type, void* value) {
  api().get_variant_from_type_constructor(type)(this, value);
}

bool Variant::take(GDExtensionVariantType wanted, void* value) const {
  if (type() != wanted) return false;
  api().get_variant_to_type_constructor(wanted)(value, &opaque_);
  return true;
}

void* Variant::inside() const { return api().variant_get_ptr_internal_getter(type())(&opaque_); }

}  // namespace berm::godot
