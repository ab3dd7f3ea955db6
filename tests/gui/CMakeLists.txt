pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
filterdeck_add_tests(gui_tests filterdeck_test_support filterdeck_ui PkgConfig::x11)
add_dependencies(gui_tests filterdeck)
set_property(SOURCE faces_test.cpp PROPERTY COMPILE_DEFINITIONS FILTERDECK_SHARED_DEFAULT="${PROJECT_SOURCE_DIR}/../shared")
