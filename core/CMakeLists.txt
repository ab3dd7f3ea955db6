file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/core/cpu/[^/]*$")
add_library(filterdeck_core STATIC ${sources})
target_link_libraries(filterdeck_core PUBLIC fmt::fmt Threads::Threads)
