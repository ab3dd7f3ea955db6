filterdeck_add_tests(face-tests filterdeck_clip_kit filterdeck_media opencv_dnn)
target_compile_definitions(face-tests PRIVATE FILTERDECK_SHARED_DEFAULT="${PROJECT_SOURCE_DIR}/../shared")
add_dependencies(face-tests filterdeck)
target_compile_options(face-tests PRIVATE -O0)

file(GLOB recall CONFIGURE_DEPENDS recall/*.cpp)
add_executable(filterdeck-face-recall ${recall})
target_link_libraries(filterdeck-face-recall PRIVATE filterdeck_media filterdeck_cpu filterdeck_gpu opencv_dnn opencv_imgproc)
target_compile_options(filterdeck-face-recall PRIVATE -O0)

set_target_properties(face-tests filterdeck-face-recall PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
