# berm.wasm, which is the C library, and berm.js, which loads it in a browser, a worker or node.

add_executable(berm_web ${sources} $<TARGET_OBJECTS:berm_text>)
berm_configure(berm_web)
set_target_properties(berm_web PROPERTIES OUTPUT_NAME berm)
target_compile_definitions(berm_web PRIVATE BERM_BUILDING_C)
target_link_libraries(berm_web PRIVATE berm::core fmt::fmt)

# The C library and the readers of text refuse by throwing.
target_compile_options(berm_web PRIVATE -fwasm-exceptions)
target_compile_options(berm_text PRIVATE -fwasm-exceptions)

# These take little of the time, and much of the download.
foreach(target berm_web berm_text berm_sqlite berm_fmt)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()
# Optimising at the link drops what nothing calls, and joins what is the same.
foreach(target berm_web berm_text berm_core berm_fmt berm_sqlite berm_zstd)
  target_compile_options(${target} PRIVATE -flto)
endforeach()
target_compile_options(berm_zstd PRIVATE -Os)
target_compile_definitions(berm_zstd PRIVATE ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1
  ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_STRIP_ERROR_STRINGS)
target_compile_definitions(berm_sqlite PRIVATE SQLITE_THREADSAFE=0 SQLITE_OMIT_DEPRECATED
  SQLITE_OMIT_JSON SQLITE_OMIT_SHARED_CACHE SQLITE_OMIT_TRACE SQLITE_OMIT_UTF16
  SQLITE_OMIT_AUTHORIZATION SQLITE_OMIT_DATETIME_FUNCS SQLITE_OMIT_FOREIGN_KEY SQLITE_OMIT_INCRBLOB
  SQLITE_OMIT_INTROSPECTION_PRAGMAS SQLITE_OMIT_SCHEMA_PRAGMAS SQLITE_OMIT_WAL SQLITE_UNTESTABLE
  SQLITE_OMIT_AUTOMATIC_INDEX SQLITE_OMIT_OR_OPTIMIZATION SQLITE_OMIT_LIKE_OPTIMIZATION
  SQLITE_OMIT_BETWEEN_OPTIMIZATION SQLITE_OMIT_XFER_OPT SQLITE_OMIT_AUTOINCREMENT
  SQLITE_OMIT_COMPILEOPTION_DIAGS SQLITE_OMIT_LOOKASIDE)

target_link_options(berm_web PRIVATE -Oz -flto -fwasm-exceptions --no-entry -Wno-version-check
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=2MB -sALLOW_TABLE_GROWTH
  -sINCOMING_MODULE_JS_API=locateFile -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction)
