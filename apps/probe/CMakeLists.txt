# What `berm fly`, berm-bench and the tests measure a streamed scene with.
berm_sources(sources .)
add_library(berm_probe STATIC EXCLUDE_FROM_ALL ${sources})
berm_configure(berm_probe)
target_include_directories(berm_probe PUBLIC ..)
target_link_libraries(berm_probe PUBLIC berm::core)
