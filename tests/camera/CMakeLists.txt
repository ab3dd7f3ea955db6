filterdeck_add_tests(camera-tests filterdeck_clip_kit filterdeck_media)
target_compile_definitions(camera-tests PRIVATE FILTERDECK_SHARED_DEFAULT="${PROJECT_SOURCE_DIR}/../shared")

# CameraSuite.PassesOnRealDrivers runs this one in a virtual machine.
add_executable(camera-driver-tests drivers/drivers_test.cpp)
target_link_libraries(camera-driver-tests PRIVATE filterdeck_clip_kit filterdeck_media GTest::gmock GTest::gtest_main)
add_dependencies(camera-tests camera-driver-tests filterdeck)

set_target_properties(camera-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(camera-tests PRIVATE -O0)
target_compile_options(camera-driver-tests PRIVATE -O0)
