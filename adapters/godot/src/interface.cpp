#include "interface.hpp"

namespace berm::godot {

bool Interface::load(GDExtensionInterfaceGetProcAddress find) {
  const auto get = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find(name));
    return function != nullptr;
  };
#define BERM_GET(name) get(name, #name)
  return BERM_GET(print_error) && BERM_GET(variant_new_copy) && BERM_GET(variant_destroy) &&
         BERM_GET(variant_construct) && BERM_GET(variant_call) && BERM_GET(variant_set_keyed) &&
         BERM_GET(variant_get_type) && BERM_GET(variant_get_ptr_destructor) &&
         BERM_GET(get_variant_from_type_constructor) && BERM_GET(get_variant_to_type_constructor) &&
         BERM_GET(variant_get_ptr_internal_getter) &&
         BERM_GET(string_new_with_utf8_chars_and_len2) && BERM_GET(string_to_utf8_chars) &&
         BERM_GET(string_name_new_with_utf8_chars) && BERM_GET(packed_byte_array_operator_index) &&
         BERM_GET(packed_byte_array_operator_index_const) && BERM_GET(object_set_instance) &&
         BERM_GET(object_set_instance_binding) && BERM_GET(object_get_instance_binding) &&
         BERM_GET(classdb_construct_object2) && BERM_GET(classdb_register_extension_class5) &&
         BERM_GET(classdb_register_extension_class_method) &&
         BERM_GET(classdb_unregister_extension_class);
#undef BERM_GET
}

void report(const std::string& message) {
  api().print_error(("Berm: " + message).c_str(), "Berm", "addons/berm", 0, 0);
}

}  // namespace berm::godot
