# Builds the library with Cargo, and installs it. It also works under add_subdirectory and FetchContent.
cmake_minimum_required(VERSION 3.19)
project(camrig VERSION 0.1.0 LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CAMRIG_PROFILE release CACHE STRING "Cargo's profile")
set(CAMRIG_FEATURES "" CACHE STRING "Cargo features to add")
set(CAMRIG_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
find_program(CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" REQUIRED)

string(REGEX REPLACE "^dev$" debug profile_folder "${CAMRIG_PROFILE}")
set(camrig_lib_dir "${CAMRIG_TARGET_DIR}/${profile_folder}")
set(camrig_bin_dir "${camrig_lib_dir}")
set(camrig_include_dir "${PROJECT_SOURCE_DIR}/include")
include(cmake/camrig-targets.cmake)

add_custom_target(camrig_cargo ALL
    COMMAND "${CARGO}" build --manifest-path "${PROJECT_SOURCE_DIR}/Cargo.toml" --profile "${CAMRIG_PROFILE}"
        "--features=${CAMRIG_FEATURES}" --target-dir "${CAMRIG_TARGET_DIR}"
    BYPRODUCTS "${camrig_static}" "${camrig_shared}" ${camrig_import}
    USES_TERMINAL VERBATIM)
add_dependencies(camrig::camrig camrig_cargo)
add_dependencies(camrig::shared camrig_cargo)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/camrig")
configure_package_config_file(cmake/camrig-config.cmake.in camrig-config.cmake INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(camrig-config-version.cmake COMPATIBILITY AnyNewerVersion)
list(TRANSFORM camrig_system_libs PREPEND -l OUTPUT_VARIABLE private_libs)
list(JOIN private_libs " " private_libs)
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/camrig.pc.in camrig.pc @ONLY)

install(FILES include/camrig.h TYPE INCLUDE)
install(FILES "${camrig_static}" ${camrig_import} TYPE LIB)
if(WIN32)
    install(PROGRAMS "${camrig_shared}" TYPE BIN)
else()
    install(PROGRAMS "${camrig_shared}" TYPE LIB)
endif()
install(FILES cmake/camrig-targets.cmake "${PROJECT_BINARY_DIR}/camrig-config.cmake"
    "${PROJECT_BINARY_DIR}/camrig-config-version.cmake" DESTINATION "${package_dir}")
install(FILES "${PROJECT_BINARY_DIR}/camrig.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES ../../LICENSE-APACHE ../../LICENSE-MIT TYPE DOC)
