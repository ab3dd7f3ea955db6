filterdeck_add_tests(unit_tests filterdeck_core rapidcheck)
target_compile_definitions(unit_tests PRIVATE FILTERDECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(unit_tests PRIVATE -O0)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_custom_target(filter-reference
    COMMAND ${CMAKE_COMMAND} -E env FILTERDECK_WRITE_REFERENCE=1 $<TARGET_FILE:unit_tests> --gtest_filter=ReferencePage.*
    DEPENDS unit_tests VERBATIM)
