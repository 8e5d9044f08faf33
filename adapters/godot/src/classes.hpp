#pragma once

#include <new>
#include <tuple>
#include <type_traits>

#include <berm/result.hpp>

#include "variant.hpp"

/// Shows a C++ class to GDScript as a RefCounted. The class has a `name`, and its methods take what
/// a Variant can be read as, or pointers to such classes. One that fails reports that, and gives
/// null.

namespace berm::godot {

/// It tells one class's objects from those of others.
template <class Class>
void* token_of() {
  static char token = 0;
  return &token;
}

template <class T>
bool read_argument(const Variant& given, T& value) {
  if constexpr (std::is_pointer_v<T>) {
    const GDExtensionObjectPtr object = given.object();  // NOLINT(misc-misplaced-const)
    void* token = token_of<std::remove_const_t<std::remove_pointer_t<T>>>();
    value = object != nullptr
                ? static_cast<T>(api().object_get_instance_binding(object, token, nullptr))
                : nullptr;
    return value != nullptr;
  } else {
    return given.read(value);
  }
}

inline Variant answer_of(Variant value) { return value; }

template <class T>
Variant answer_of(const Result<T>& result) {
  if (!result) {
    report(result.error().message);
    return {};
  }
  if constexpr (std::is_void_v<T>) {
    return true;
  } else {
    return *result;
  }
}

template <class Method>
struct Signature;

template <class Class, class Answer, class... Parameters>
struct Signature<Answer (Class::*)(Parameters...)> {
  using Values = std::tuple<std::remove_cvref_t<Parameters>...>;
};

template <class Class, class Answer, class... Parameters>
struct Signature<Answer (Class::*)(Parameters...) const>
    : Signature<Answer (Class::*)(Parameters...)> {};

template <class Class>
class Exposed {
 public:
  Exposed() {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.create_instance_func = create;
    info.free_instance_func = [](void*, GDExtensionClassInstancePtr self) {
      delete static_cast<Class*>(self);
    };
    api().classdb_register_extension_class5(api().library, Name(Class::name).pointer(),
                                            Name("RefCounted").pointer(), &info);
  }

  template <auto method>
  Exposed& add(const char* name) {
    const Name own(name);
    const Name none("");
    void* no_hint = nullptr;
    constexpr std::uint32_t null_is_any_variant = 1U << 17U;
    GDExtensionPropertyInfo answer{
        GDEXTENSION_VARIANT_TYPE_NIL, none.pointer(),     none.pointer(), 0,
        static_cast<void*>(&no_hint), null_is_any_variant};
    GDExtensionClassMethodInfo info{};
    info.name = own.pointer();
    info.call_func = invoke<method>;
    info.method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT | GDEXTENSION_METHOD_FLAG_VARARG;
    info.has_return_value = 1;
    info.return_value_info = &answer;
    api().classdb_register_extension_class_method(api().library, Name(Class::name).pointer(),
                                                  &info);
    return *this;
  }

 private:
  static GDExtensionObjectPtr create(void* /*unused*/, GDExtensionBool /*notify*/) {
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    GDExtensionObjectPtr object = api().classdb_construct_object2(Name("RefCounted").pointer());
    auto* self = new Class();
    api().object_set_instance(object, Name(Class::name).pointer(), self);
    api().object_set_instance_binding(object, token_of<Class>(), self, &no_callbacks);
    return object;
  }

  template <auto method>
  static void invoke(void* /*unused*/, GDExtensionClassInstancePtr self,
                     const GDExtensionConstVariantPtr* given, GDExtensionInt count,
                     GDExtensionVariantPtr answer, GDExtensionCallError* error) {
    error->error = GDEXTENSION_CALL_OK;
    const auto call = [&](auto&&... values) -> Variant {
      if (count != sizeof...(values) ||
          !(read_argument(*static_cast<const Variant*>(*given++), values) && ...)) {
        report(std::string(Class::name) +
               " was given the wrong arguments; use BermTerrain and BermSnapshot");
        return {};
      }
      return answer_of((static_cast<Class*>(self)->*method)(values...));
    };
    try {
      *static_cast<Variant*>(answer) =
          std::apply(call, typename Signature<decltype(method)>::Values{});
    } catch (const std::bad_alloc&) {
      report("out of memory");
    }
  }
};

}  // namespace berm::godot
