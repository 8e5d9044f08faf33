#pragma once

#include <string>

#include <gdextension_interface.h>

namespace berm::godot {

/// The functions of Godot's C interface that the add-on uses.
struct Interface {
  /// False if this Godot lacks any of them.
  bool load(GDExtensionInterfaceGetProcAddress find);

  GDExtensionClassLibraryPtr library;
  GDExtensionInterfacePrintError print_error;
  GDExtensionInterfaceVariantNewCopy variant_new_copy;
  GDExtensionInterfaceVariantDestroy variant_destroy;
  GDExtensionInterfaceVariantConstruct variant_construct;
  GDExtensionInterfaceVariantCall variant_call;
  GDExtensionInterfaceVariantSetKeyed variant_set_keyed;
  GDExtensionInterfaceVariantGetType variant_get_type;
  GDExtensionInterfaceVariantGetPtrDestructor variant_get_ptr_destructor;
  GDExtensionInterfaceGetVariantFromTypeConstructor get_variant_from_type_constructor;
  GDExtensionInterfaceGetVariantToTypeConstructor get_variant_to_type_constructor;
  GDExtensionInterfaceGetVariantGetInternalPtrFunc variant_get_ptr_internal_getter;
  GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 string_new_with_utf8_chars_and_len2;
  GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars;
  GDExtensionInterfaceStringNameNewWithUtf8Chars string_name_new_with_utf8_chars;
  GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
  GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const;
  GDExtensionInterfaceObjectSetInstance object_set_instance;
  GDExtensionInterfaceObjectSetInstanceBinding object_set_instance_binding;
  GDExtensionInterfaceObjectGetInstanceBinding object_get_instance_binding;
  GDExtensionInterfaceClassdbConstructObject2 classdb_construct_object2;
  GDExtensionInterfaceClassdbRegisterExtensionClass5 classdb_register_extension_class5;
  GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
  GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;
};

/// It is filled in once, as the library starts.
inline Interface& api() {
  static Interface functions{};
  return functions;
}

/// Shows it as an error of Godot's.
void report(const std::string& message);

}  // namespace berm::godot
