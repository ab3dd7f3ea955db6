filterdeck_add_tests(e2e-tests filterdeck_clip_kit)
target_compile_options(e2e-tests PRIVATE -O0)
add_dependencies(e2e-tests filterdeck)
