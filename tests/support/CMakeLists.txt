# Free of GoogleTest, so that the benchmark can check its results too.
file(GLOB sources CONFIGURE_DEPENDS reference/*.cpp)
add_library(filterdeck_reference STATIC host_image.cpp ${sources})
target_link_libraries(filterdeck_reference PUBLIC filterdeck_core)
set_target_properties(filterdeck_reference PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_library(filterdeck_test_support STATIC backend_test.cpp)
target_link_libraries(filterdeck_test_support PUBLIC filterdeck_reference filterdeck_cpu filterdeck_gpu GTest::gtest)
target_compile_options(filterdeck_test_support PRIVATE -O1)
