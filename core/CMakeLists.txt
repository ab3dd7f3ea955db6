file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/core/cpu/[^/]*$")
add_library(filterdeck_core STATIC ${sources})
target_link_libraries(filterdeck_core PUBLIC fmt::fmt Threads::Threads)
filterdeck_embed(filterdeck_core kernel_assets ${PROJECT_SOURCE_DIR}/assets/kernels/*.txt)
filterdeck_embed(filterdeck_core preset_assets ${PROJECT_SOURCE_DIR}/assets/presets/*.preset)

# Short files spend most of their time in the headers that they share, so each of these folders compiles as one.
set_target_properties(filterdeck_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder faces filters kernels live plan text text/kernel_syntax)
    file(GLOB group ${folder}/*.cpp)
    get_filename_component(name ${folder} NAME)
    set_source_files_properties(${group} PROPERTIES UNITY_GROUP ${name})
endforeach()
