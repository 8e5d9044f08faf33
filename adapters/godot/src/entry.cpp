// Where Godot starts the library.

#include "handles.hpp"

#ifdef _WIN32
#define BERM_ENTRY __declspec(dllexport)
#else
#define BERM_ENTRY
#endif

extern "C" BERM_ENTRY GDExtensionBool berm_godot_start(GDExtensionInterfaceGetProcAddress find,
                                                       GDExtensionClassLibraryPtr library,
                                                       GDExtensionInitialization* start) {
  using namespace berm::godot;
  if (!api().load(find)) return 0;
  api().library = library;
  start->minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
  start->initialize = [](void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    WorldHandle::expose();
    SnapshotHandle::expose();
    expose_view();
    expose_collision();
  };
  start->deinitialize = [](void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    for (const char* name :
         {"BermNativeCollision", "BermNativeView", SnapshotHandle::name, WorldHandle::name})
      api().classdb_unregister_extension_class(api().library, Name(name).pointer());
  };
  return 1;
}
