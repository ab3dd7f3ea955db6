# Apart from the shared library, so that the tests can also link it to the CPU back end.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(filterdeck_api OBJECT ${sources})
target_include_directories(filterdeck_api PUBLIC include)
target_link_libraries(filterdeck_api PUBLIC filterdeck_core)
set_target_properties(filterdeck_api PROPERTIES
    POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_library(filterdeck_library SHARED)
add_library(filterdeck::filterdeck ALIAS filterdeck_library)
target_link_libraries(filterdeck_library PRIVATE filterdeck_api filterdeck_gpu)
target_compile_features(filterdeck_library INTERFACE cxx_std_17)
target_sources(filterdeck_library PUBLIC FILE_SET HEADERS BASE_DIRS include
    FILES include/filterdeck/filterdeck.hpp include/filterdeck/opencv.hpp)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(filterdeck_library PRIVATE LINKER:--version-script=${exports},--no-undefined)
set_target_properties(filterdeck_library PROPERTIES
    OUTPUT_NAME filterdeck EXPORT_NAME filterdeck LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
