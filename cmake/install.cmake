# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS filterdeck)
install(TARGETS filterdeck_library EXPORT filterdeck FILE_SET HEADERS)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/filterdeck)
install(EXPORT filterdeck NAMESPACE filterdeck:: FILE filterdeck-config.cmake DESTINATION ${config_folder})
write_basic_package_version_file(filterdeck-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/filterdeck-config-version.cmake DESTINATION ${config_folder})

set_target_properties(filterdeck filterdeck_library PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
if(FILTERDECK_HAS_CUDA)
    # A machine without the toolkit has no CUDA runtime, so ours goes along, where no other program finds it.
    file(REAL_PATH ${CUDA_CUDART} runtime)
    install(FILES ${runtime} DESTINATION ${CMAKE_INSTALL_LIBDIR}/filterdeck
            RENAME libcudart.so.${CUDAToolkit_VERSION_MAJOR})
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(filterdeck PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries}/filterdeck)
    set_target_properties(filterdeck_library PROPERTIES INSTALL_RPATH $ORIGIN/filterdeck)
endif()

install(FILES assets/desktop/filterdeck.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/desktop/filterdeck.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY assets/custom assets/kernels assets/presets DESTINATION ${CMAKE_INSTALL_DATADIR}/filterdeck
        PATTERN .* EXCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)
# These are inside the program, so their notices go with it.
foreach(package fonts-dejavu-core fonts-inter libimgui-dev)
    install(FILES /usr/share/doc/${package}/copyright TYPE DOC RENAME copyright.${package} OPTIONAL)
endforeach()

install(CODE "
    set(page \"${PROJECT_BINARY_DIR}/filterdeck.1.gz\")
    execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/scripts/man-page\" \"$<TARGET_FILE:filterdeck>\" COMMAND gzip -9n
                    OUTPUT_FILE \"\${page}\" COMMAND_ERROR_IS_FATAL ANY)
    cmake_path(APPEND CMAKE_INSTALL_PREFIX \"${CMAKE_INSTALL_MANDIR}\" man1 OUTPUT_VARIABLE folder)
    file(INSTALL \"\${page}\" DESTINATION \"\${folder}\")
    file(REMOVE \"\${page}\")")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The filterdeck developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "filter live and recorded video on the GPU")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A window, a command line and a C++ library that apply one chain of filters\nto cameras, videos and stills.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What is opened or started while the program runs, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "zenity | kdialog")
include(CPack)
