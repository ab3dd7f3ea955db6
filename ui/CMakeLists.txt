pkg_check_modules(gui REQUIRED IMPORTED_TARGET imgui glfw3 epoxy xcb xcb-shm)
find_package(nlohmann_json REQUIRED)
set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/inter)
find_file(FILTERDECK_REGULAR_FONT NAMES Inter-Regular.otf Inter-Regular.ttf PATHS ${font_folders} REQUIRED)
find_file(FILTERDECK_STRONG_FONT NAMES Inter-SemiBold.otf Inter-SemiBold.ttf PATHS ${font_folders} REQUIRED)
find_file(FILTERDECK_CODE_FONT NAMES DejaVuSansMono.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED)
set_property(SOURCE embedded.cpp PROPERTY COMPILE_DEFINITIONS
    FILTERDECK_REGULAR_FONT="${FILTERDECK_REGULAR_FONT}" FILTERDECK_STRONG_FONT="${FILTERDECK_STRONG_FONT}"
    FILTERDECK_CODE_FONT="${FILTERDECK_CODE_FONT}")

# These files spend most of their time on the same headers, so each folder compiles as one unit.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(filterdeck_ui STATIC ${sources})
set_target_properties(filterdeck_ui PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    string(REGEX MATCH "([^/]*)/[^/]*$" ignored ${source})
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${CMAKE_MATCH_1})
endforeach()

target_link_libraries(filterdeck_ui PUBLIC filterdeck_core PRIVATE PkgConfig::gui nlohmann_json::nlohmann_json)
target_compile_definitions(filterdeck_ui PRIVATE GLFW_INCLUDE_NONE IMGUI_DEFINE_MATH_OPERATORS)
# The panels' own code is a small part of a frame's time, and builds much sooner this way.
target_compile_options(filterdeck_ui PRIVATE -Og)

filterdeck_embed(filterdeck_ui vertex_shaders ${PROJECT_SOURCE_DIR}/shaders/cover.vert)
filterdeck_embed(filterdeck_ui fragment_shaders ${PROJECT_SOURCE_DIR}/shaders/picture.frag)
