find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
add_subdirectory(media)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(filterdeck main.cpp ${commands})
target_link_libraries(filterdeck PRIVATE
    filterdeck_media filterdeck_ui filterdeck_cpu filterdeck_gpu CLI11::CLI11 nlohmann_json::nlohmann_json)
set_property(SOURCE commands/command_line.cpp PROPERTY COMPILE_DEFINITIONS FILTERDECK_VERSION="${PROJECT_VERSION}")
# These run once, and optimising their templates would take a good part of the build.
set_property(SOURCE commands/command_line.cpp commands/json.cpp PROPERTY COMPILE_OPTIONS -O0)
