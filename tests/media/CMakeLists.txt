add_library(filterdeck_clip_kit STATIC kit/shell.cpp kit/clips.cpp)
target_link_libraries(filterdeck_clip_kit PUBLIC filterdeck_test_support)
target_compile_options(filterdeck_clip_kit PRIVATE -O0)

filterdeck_add_tests(media-tests filterdeck_clip_kit filterdeck_media)
# Their time goes to the codecs, not to their own code.
target_compile_options(media-tests PRIVATE -O0)
target_compile_definitions(media-tests PRIVATE FILTERDECK_SHARED_DEFAULT="${PROJECT_SOURCE_DIR}/../shared")
