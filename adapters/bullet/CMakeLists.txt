berm_find_dependencies(bullet REQUIRED)

berm_sources(sources .)
berm_library(bullet STATIC ${sources})
target_link_libraries(berm_bullet PUBLIC berm::core PkgConfig::bullet)
