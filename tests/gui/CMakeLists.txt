pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
filterdeck_add_tests(gui_tests filterdeck_test_support filterdeck_ui PkgConfig::x11)
add_dependencies(gui_tests filterdeck)
set_property(SOURCE faces_test.cpp PROPERTY COMPILE_DEFINITIONS FILTERDECK_SHARED_DEFAULT="${PROJECT_SOURCE_DIR}/../shared")

# The program's own objects, with a stand-in for the GPU that the linker finds first.
add_executable(filterdeck-fake-gpu fake_gpu/fake_gpu.cpp $<TARGET_OBJECTS:filterdeck>)
target_link_libraries(filterdeck-fake-gpu PRIVATE filterdeck_media filterdeck_ui filterdeck_cpu filterdeck_gpu)
add_dependencies(gui_tests filterdeck-fake-gpu)
