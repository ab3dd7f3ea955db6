add_test(NAME Install.ServesAProgramAndALibraryElsewhere
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR} ${CMAKE_COMMAND})
