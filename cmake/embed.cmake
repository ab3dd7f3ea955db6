# Adds to a target the function `std::span<const Asset> NAME()`, which gives the text files that match a pattern.
function(filterdeck_embed target name pattern)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(entries "")
    foreach(file IN LISTS files)
        get_filename_component(stem ${file} NAME_WLE)
        file(READ ${file} text)
        string(APPEND entries "    {\"${stem}\", R\"embedded(${text})embedded\"},\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "core/assets.hpp"

namespace filterdeck {
static constexpr Asset @name@_list[] = {
@entries@};

std::span<const Asset> @name@() {
    return @name@_list;
}
}  // namespace filterdeck
]])
    target_sources(${target} PRIVATE ${source})
endfunction()
